-- A boiler drives a piston, whose rod turns a flywheel.
local props = require("props")
world.new { width = 320, height = 180, pressure = true, collapse = true, open_top = true }
props.yard(160)

world.fill(14, 150, 68, 10, "brick")
props.vessel(18, 70, 60, 76, "sight_glass", 3)
world.fill(18, 112, 60, 34, "water", { temperature = 145 })
world.fill(18, 140, 60, 10, "heater")
-- A spout pours only into air, so this one keeps the water at its own level.
world.fill(18, 110, 4, 2, "spout", { state = { rate = 0.5 } })
world.fill(30, 63, 3, 7, "safety_valve", { state = { opens_at = 4.5 } })
world.fill(52, 63, 8, 7, "gauge")

require("engine")()
world.add_pressure(40, 80, 3)
