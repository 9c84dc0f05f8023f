-- A full tube carries water over the rim of a tank, and down to a lower one. Erase a cell of its bend to stop it.
-- Beside it, the open air holds up 17 cells of mercury in a tube with a vacuum at its top.
local props = require("props")
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, pressure = true, collapse = true, sky = "room" }
scenery.floorboards(168, "stone")
scenery.pendant(196, 0, 35, 0xC9553F)
-- Two rods hang the siphon from the ceiling.
for _, x in { 102, 139 } do
    world.fill(x, 0, 1, 25, "wall", { tint = scenery.BRASS })
end
scenery.shelf(274, 64, 46, "wood")
scenery.bottles(278, 64, 38, "stone")
scenery.shelf(166, 84, 32, "wood")
scenery.books(169, 84, 26, "wood")
scenery.fern(11, 168, 9, "life:leaves")

local function tank(x: number, y: number, width: number, height: number)
    props.vessel(x, y, width, height, "sight_glass", 2)
    world.fill(x, y - 2, width, 2, "empty")
end

scenery.table(24, 168, 92, 66, "wood")
scenery.block(30, 146, 80, 3, scenery.OAK, "wood")
scenery.books(33, 146, 34, "wood")
scenery.bottles(76, 146, 28, "stone")
scenery.crate(36, 168, 15, "wood")
tank(30, 50, 80, 50)
world.fill(30, 54, 80, 46, "water")
tank(126, 126, 110, 40)
props.pipes({ { 96, 26, 2, 70 }, { 96, 26, 50, 2 }, { 144, 26, 2, 84 } }, "water")
world.fill(95, 96, 4, 1, "water")
world.fill(143, 110, 4, 1, "empty")

tank(264, 154, 36, 12)
world.fill(264, 158, 36, 8, "mercury")
props.pipes({ { 280, 112, 4, 50 } }, "mercury")
world.fill(279, 162, 6, 1, "mercury")

world.sign(120, 22, "Erase the bend to stop the siphon")
world.sign(272, 106, "The air holds up this mercury")
