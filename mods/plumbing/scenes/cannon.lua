-- A fuse burns down to a charge of propellant, and the shot knocks a tower over.
local props = require("props")
world.new { width = 400, height = 200, pressure = true, collapse = true, open_top = true }
props.yard(180)
local BORE_Y, BORE = 146, 9

world.fill(24, BORE_Y + BORE + 4, 62, 9, "wood")
for _, x in { 34, 76 } do
    world.circle(x, 170, 10, "wood")
    world.circle(x, 170, 3, "iron")
end
world.circle(22, BORE_Y + 4, 10, "steel")
world.fill(22, BORE_Y - 6, 34, BORE + 12, "steel")
world.fill(56, BORE_Y - 4, 50, BORE + 8, "steel")
world.fill(102, BORE_Y - 5, 4, BORE + 10, "steel")
world.fill(26, BORE_Y, 80, BORE, "empty")
props.pin(10, BORE_Y - 8, 100, 24)
world.fill(26, BORE_Y, 9, BORE, "propellant")
world.circle(39, BORE_Y + 4, 4.5, "iron")
world.loosen(35, BORE_Y, 9, BORE, "iron")

world.line(30, BORE_Y - 1, 30, BORE_Y - 16, "fuse")
world.ignite(30, BORE_Y - 16)

-- Each storey is two posts and a lintel, which only rest on one another.
for storey = 0, 5 do
    local y, inset = 180 - 22 * (storey + 1), storey
    for _, block in { { 282 + inset, y + 4, 6, 18 }, { 312 - inset, y + 4, 6, 18 }, { 280 + inset, y, 40 - 2 * inset, 4 } } do
        world.fill(block[1], block[2], block[3], block[4], "wood")
        world.loosen(block[1], block[2], block[3], block[4])
    end
end
