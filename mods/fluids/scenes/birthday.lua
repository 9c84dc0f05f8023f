-- A cake's candles fill a room with smoke. Press Tab to walk in, blow them out, and open the window.
world.new { width = 128, height = 72 }
world.fill(0, 0, 128, 1, "drain")
world.fill(0, 69, 128, 3, "stone")
world.fill(12, 10, 96, 59, "plaster")
world.fill(15, 13, 90, 53, "empty")
world.fill(15, 66, 90, 3, "wood")
-- Smoke gathers under the ceiling, so the window goes right up to it.
world.fill(105, 13, 3, 33, "empty")
world.fill(106, 13, 1, 33, "pane")
-- A gap under the door lets fresh air in.
world.fill(12, 62, 3, 4, "empty")
require("props").cake_on_table(56, 66, 1, 4)
world.smoke_zone { x = 6, y = 4, w = 118, h = 66, depth = 56 }
world.step(240)
