-- A boiler drives a piston, whose rod turns a flywheel.
local props = require("props")
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, pressure = true, collapse = true, open_top = true, sky = "workshop" }
props.hall(160, { 104, 196, 288 })
scenery.masonry(212, 148, 60, 12, 6, 3, 0xA8583F, "stone")
scenery.barrel(290, 160, 0xB5483C, "stone")
scenery.barrel(304, 160, 0x3F7FB5, "stone")
scenery.barrel(297, 144, 0xC9952F, "stone")
world.fill(180, 160, 32, 1, "drain")
scenery.girder(118, 124, 7, 36, scenery.IRON)

world.fill(14, 150, 68, 10, "brick")
props.vessel(18, 70, 60, 76, "sight_glass", 3)
world.fill(18, 112, 60, 34, "water", { temperature = 145 })
world.fill(18, 140, 60, 10, "heater")
-- A spout pours only into air, so this one keeps the water at its own level.
world.fill(18, 110, 4, 2, "spout", { state = { rate = 0.5 } })
world.fill(30, 63, 3, 7, "safety_valve", { state = { opens_at = 4.5 } })
world.fill(52, 63, 8, 7, "gauge")

scenery.recolor(15, 67, 66, 3, scenery.BRASS, "plumbing:sight_glass")
scenery.recolor(15, 138, 66, 11, scenery.BRASS, "plumbing:sight_glass")

local wheel = require("engine")()
scenery.recolor(200, 66, 84, 81, 0xC9483C, "iron")
-- The stays of the flywheel are ropes, since a solid frame would be in its way.
for _, x in { 218, 267 } do
    world.joint { kind = "rope", a = wheel, x = 242.5, y = 108.5, x2 = x, y2 = 148.5, length = 47.2 }
end
world.add_pressure(40, 80, 3)

world.sign(150, 76, "The piston works its own inlet valve")
world.sign(48, 54, "Cool (C) the boiler, and the engine slows")
