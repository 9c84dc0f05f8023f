-- A fuse burns down to a charge of propellant, and the shot knocks a tower over.
local props = require("props")
local scenery = require("siltkit:scenery")
world.new { width = 440, height = 230, pressure = true, collapse = true, open_top = true, sky = "day" }
scenery.rock(0, 439, 180, scenery.SHALE, "stone")
scenery.turf(0, 439)
scenery.turf(112, 262, 3, "life:grass")
scenery.masonry(4, 180, 104, 8, 9, 4, 0x9A948F, "stone")
for _, bush in { { 150, 7 }, { 163, 5 }, { 214, 8 }, { 228, 5 } } do
    scenery.bush(bush[1], 183 - bush[2], bush[2], 0x5FA845, "life:leaves")
end
scenery.crate(92, 180, 12, "wood")

-- The tower stands before the keep of a castle.
scenery.masonry(406, 70, 28, 114, 8, 4, 0xB5AC9A, "stone")
scenery.masonry(402, 58, 36, 12, 8, 4, 0xC4BBA8, "stone")
scenery.roof(400, 58, 40, 30, 0x4F6FB0, "stone")
scenery.block(419, 12, 1, 18, scenery.IRON, "stone")
scenery.block(420, 12, 12, 6, 0xD9483C, "stone")
for y = 80, 150, 28 do
    scenery.block(418, y, 5, 11, 0x30343F, "stone")
end

local BORE_Y, BORE = 146, 9

world.fill(24, BORE_Y + BORE + 4, 62, 9, "wood")
for _, x in { 34, 76 } do
    world.circle(x, 170, 10, "wood")
    world.circle(x, 170, 8, "wood", { tint = 0x4A2E1C })
    for spoke = 0, 7 do
        local dx, dy = math.round(8 * math.cos(spoke * math.pi / 4)), math.round(8 * math.sin(spoke * math.pi / 4))
        world.line(x, 170, x + dx, 170 + dy, "wood", { tint = scenery.OAK })
    end
    world.circle(x, 170, 3, "iron")
end
world.circle(22, BORE_Y + 4, 10, "steel")
world.fill(22, BORE_Y - 6, 34, BORE + 12, "steel")
world.fill(56, BORE_Y - 4, 50, BORE + 8, "steel")
world.fill(102, BORE_Y - 5, 4, BORE + 10, "steel")
world.fill(26, BORE_Y, 80, BORE, "empty")
scenery.recolor(10, BORE_Y - 8, 100, 24, 0x4A5160, "metals:steel")
scenery.recolor(10, BORE_Y - 8, 100, 6, 0x76839A, "metals:steel")
for _, band in { 24, 53, 78, 103 } do
    scenery.recolor(band, BORE_Y - 8, 3, 24, scenery.BRASS, "metals:steel")
end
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
        if block[4] == 4 then
            scenery.recolor(block[1], block[2], block[3], block[4], 0xC9483C, "wood")
        end
        world.loosen(block[1], block[2], block[3], block[4])
    end
end

world.sign(66, 116, "Burning propellant makes gas, which drives the shot")
world.sign(200, 70, "Grab (A) the shot, and throw it at what is left")
