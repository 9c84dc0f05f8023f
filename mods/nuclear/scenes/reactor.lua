-- A reactor holds itself steady and boils water to drive a wheel.
world.new { width = 320, height = 216, pressure = true, collapse = true, open_top = true }
world.fill(0, 160, 320, 56, "stone")
world.fill(0, 160, 320, 4, "concrete")
require("reactor")()
world.fill(30, 60, 3, 10, "safety_valve", { state = { opens_at = 4.5 } })
world.fill(52, 63, 8, 7, "gauge")
require("plumbing:engine")()
world.add_pressure(40, 80, 3)
world.sign(130, 190, "Press F5, and set the power with the up and down keys. Or click the yellow bar to draw the rods right out")
