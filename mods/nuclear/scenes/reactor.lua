-- A reactor holds itself steady and boils water to drive a wheel.
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 216, pressure = true, collapse = true, open_top = true, sky = "workshop" }
scenery.masonry(0, 160, 320, 56, 16, 8, 0x6C6C76)
scenery.hazard(0, 160, 320, 3)

-- Lamps hang over the hall, and drums of waste are kept in a cellar.
scenery.girder(311, 0, 7, 160, 0x5E7488)
for _, x in { 110, 180, 280 } do
    scenery.pendant(x, 0, 26, 0x3A8A62)
end
scenery.crate(292, 160, 16)
world.fill(196, 172, 112, 36, "empty")
scenery.pendant(252, 172, 8, scenery.IRON)
for _, x in { 200, 213, 226, 266, 279, 292 } do
    scenery.barrel(x, 208, 0xE0B830)
end
require("reactor")()
world.fill(30, 60, 3, 10, "safety_valve", { state = { opens_at = 4.5 } })
world.fill(52, 63, 8, 7, "gauge")
local wheel = require("plumbing:engine")()
scenery.recolor(200, 66, 84, 81, 0xE0B830, "iron")
-- The stays of the flywheel are ropes, since a solid frame would be in its way.
scenery.masonry(212, 148, 60, 12, 6, 3, 0xA8583F)
for _, x in { 218, 267 } do
    world.joint { kind = "rope", a = wheel, x = 242.5, y = 108.5, x2 = x, y2 = 148.5, length = 47.2 }
end
world.add_pressure(40, 80, 3)
world.sign(160, 62, "The core boils water to drive the wheel")
world.sign(134, 184, "Press F5, and set the power with the up and down keys")
world.sign(134, 208, "Click the yellow bar to draw the rods right out")
