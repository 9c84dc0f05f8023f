-- Five metals and fuels burn in their colours, a tree of silver grows, and a bulb shines in argon.
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, open_top = true, sky = "workshop" }
scenery.floorboards(172)
scenery.shelf(4, 84, 200)

-- A chart of the elements hangs on the wall. Each digit picks the colour of a tile.
local CHART = { "1................5", "12..........344445", "12..........334445", "126666666666333445", "126666666666333345",
    "126666666666333335" }
local TILES = { 0xD85848, 0xE89840, 0x68B070, 0xE0D058, 0x9870D0, 0x5898D8 }
scenery.block(222, 14, 80, 32, scenery.OAK)
scenery.paint(224, 16, 76, 28, 0x20262E)
for row, tiles in CHART do
    for column = 1, #tiles do
        local kind = tonumber(tiles:sub(column, column))
        if kind then
            scenery.paint(222 + 4 * column, 14 + 4 * row, 3, 3, TILES[kind])
        end
    end
end
scenery.strut(230, 13, 230, 0, scenery.IRON)
scenery.strut(292, 13, 292, 0, scenery.IRON)
scenery.table(279, 172, 40, 26)
scenery.bottles(282, 146, 36)
scenery.crate(204, 172, 18)
scenery.bottles(205, 154, 18)
scenery.barrel(227, 172, 0x4878A8)
scenery.pendant(72, 87, 9, 0xB84838)

-- Each fuel trickles from a hopper at about the rate at which it burns. A heater keeps it alight, and drains take what spills.
local FUELS = {
    { name = "lithium", rate = 0.25 }, { name = "potassium", rate = 0.3 }, { name = "magnesium", rate = 0.15 },
    { name = "sulfur", rate = 0.15 }, { name = "green_spirit", rate = 0.3 },
}
for index, fuel in FUELS do
    local x = 38 * index - 28
    scenery.masonry(x, 74, 28, 10, 6, 3, 0xA85440)
    world.fill(x, 73, 28, 1, "drain")
    world.fill(x + 2, 73, 24, 5, fuel.name)
    world.fill(x + 2, 78, 24, 2, "heater")
    scenery.hopper(x + 14, 20, scenery.BRASS)
    world.set(x + 14, 20, "spout", { state = { material = fuel.name, rate = fuel.rate } })
    for column = x + 2, x + 25 do
        world.ignite(column, 73)
    end
end

world.fill(20, 104, 104, 68, "glass")
world.fill(22, 104, 100, 66, "lunar_caustic")
world.fill(22, 104, 100, 6, "empty")
for _, x in { 40, 70, 100 } do
    world.fill(x, 156, 4, 14, "copper")
end

world.fill(140, 130, 54, 42, "glass")
world.fill(142, 130, 50, 40, "empty")
world.fill(142, 158, 50, 12, "peroxide")
world.sign(167, 126, "Drop in soap, and then rust")

world.circle(260, 96, 30, "glass")
world.circle(260, 96, 28, "argon")
world.fill(248, 120, 25, 22, "brass")
world.fill(251, 100, 2, 20, "wall")
world.fill(268, 100, 2, 20, "tungsten")
for x = 251, 269 do
    world.fill(x, 96 + math.abs(x % 4 - 2), 1, 3, "tungsten")
end
world.fill(255, 142, 11, 8, "closed_switch")
world.fill(248, 150, 25, 22, "battery")
world.sign(100, 38, "Each fuel burns in its own colour")
world.sign(72, 124, "Drop in copper, and silver grows on it")
world.sign(260, 62, "In argon, the filament lasts")
world.step(70)
