-- A full tube carries water over the rim of a tank, and down to a lower one. Erase a cell of its bend to stop it.
-- Beside it, the open air holds up 17 cells of mercury in a tube with a vacuum at its top.
local props = require("props")
world.new { width = 320, height = 180, pressure = true, collapse = true }
props.yard(168)

local function tank(x: number, y: number, width: number, height: number)
    props.vessel(x, y, width, height, "sight_glass", 2)
    world.fill(x, y - 2, width, 2, "empty")
end

world.fill(26, 102, 88, 66, "brick")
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
