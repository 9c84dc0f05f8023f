-- Water from the basin runs down to the low flask, and squeezes its air. That air presses on the high flask, and drives
-- its water out of the nozzle, higher than the basin. It plays until the high flask is empty.
local props = require("props")
world.new { width = 320, height = 240, pressure = true, collapse = true }
props.yard(228)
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
world.fill(210, 108, 8, 4, "gauge")

-- This is the pressure that pouring the drain full would have given.
world.add_pressure(100, 200, 0.52)
