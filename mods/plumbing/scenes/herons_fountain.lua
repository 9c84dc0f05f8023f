-- Water from the basin runs down to the low flask, and squeezes its air. That air presses on the high flask, and drives
-- its water out of the nozzle, higher than the basin. It plays until the high flask is empty.
local props = require("props")
local scenery = require("siltkit:scenery")
world.new { width = 426, height = 240, pressure = true, collapse = true, sky = "day" }
scenery.rock(0, 425, 228, scenery.SHALE, "stone")
scenery.turf(0, 48, 3, "life:grass")
scenery.turf(296, 425, 3, "life:grass")
scenery.masonry(48, 228, 248, 12, 12, 4, 0xC4BBA8, "stone")
scenery.pine(22, 228, 110, "life:leaves")
scenery.tree(378, 228, 120, 0xE89AB5, "life:leaves")
scenery.bush(410, 220, 12, 0x5FA845, "life:leaves")
scenery.bush(346, 223, 8, 0x4F9A45, "life:leaves")
scenery.lamp_post(318, 228, 52)

-- Marble columns stand on the low flask, and carry the basin and the high flask.
for _, column in { { x = 82, top = 106 }, { x = 122, top = 105 }, { x = 182, top = 148 }, { x = 238, top = 148 } } do
    for flute = 0, 2 do
        scenery.block(column.x + 3 * flute, column.top, 3, 186 - column.top, 0xE2DACA, "stone")
    end
    scenery.block(column.x - 3, column.top, 15, 4, 0xE2DACA, "stone")
    scenery.block(column.x - 3, 182, 15, 4, 0xE2DACA, "stone")
end
scenery.fern(156, 186, 9, "life:leaves")
scenery.fern(214, 186, 8, "life:leaves")

local NOZZLE_X = 150

props.vessel(70, 188, 190, 38, "sight_glass", 2)
world.fill(70, 220, 190, 6, "water")
props.vessel(170, 112, 90, 34, "sight_glass", 2)
world.fill(170, 116, 90, 30, "water")

-- The basin's floor slopes away from the nozzle, to a drain at each end.
for x = 58, 286 do
    local floor = math.min(100 + math.abs(x - NOZZLE_X) // 6, 105)
    world.fill(x, floor, 1, 2, "sight_glass")
    world.fill(x, 103, 1, floor - 103, "water")
end
world.fill(56, 90, 2, 17, "sight_glass")
world.fill(287, 90, 2, 17, "sight_glass")
props.pipes({ { 59, 107, 5, 118 }, { 59, 222, 9, 3 }, { 280, 107, 5, 118 }, { 262, 222, 23, 3 } }, "water")
for _, x in { 59, 280 } do
    world.fill(x, 105, 5, 2, "water")
end
for _, x in { 68, 260 } do
    world.fill(x, 222, 2, 3, "water")
end

props.pipes({ { 262, 190, 12, 3 }, { 271, 112, 3, 81 }, { 262, 112, 12, 3 } }, "empty")
world.fill(260, 190, 2, 3, "empty")
world.fill(260, 112, 2, 3, "empty")
props.pipes({ { NOZZLE_X, 97, 2, 49 }, { NOZZLE_X, 144, 18, 2 } }, "water")
world.fill(168, 144, 2, 2, "water")
world.fill(NOZZLE_X, 96, 2, 1, "empty")
-- Clear glass would be lost against the sky.
scenery.recolor(50, 88, 244, 140, 0x9A6B35, "plumbing:sight_glass")
world.fill(210, 108, 8, 4, "gauge")

-- This is the pressure that pouring the drain full would have given.
world.add_pressure(100, 200, 0.52)

world.sign(84, 76, "This fountain has no pump")
world.sign(164, 214, "Falling water squeezes this air")
world.sign(232, 84, "That air drives the jet, until the high flask is empty")
