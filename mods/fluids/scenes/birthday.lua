-- A cake's candles fill a room with smoke. Press Tab to walk in, blow them out, and open the window.
local props = require("props")
local scenery = require("siltkit:scenery")
world.new { width = 128, height = 72, open_top = true, sky = "night" }
scenery.masonry(0, 69, 128, 3, 6, 3, 0x74727F, "stone")
world.fill(12, 10, 96, 59, "plaster")
world.fill(15, 13, 90, 53, "empty")
world.fill(15, 66, 90, 3, "wood")
-- Smoke gathers under the ceiling, so the window goes right up to it.
world.fill(105, 13, 3, 33, "empty")
world.fill(106, 13, 1, 33, "pane")
-- A gap under the door lets fresh air in.
world.fill(12, 62, 3, 4, "empty")
scenery.roof(8, 10, 104, 8, 0xA04838, "stone")
scenery.bush(118, 65, 5, 0x3F8A46, "life:leaves")

props.cake_on_table(56, 66, 1, 4)
props.chair(28, 66, 1, 1)
props.chair(83, 66, 1, -1)
props.present(88, 66, 9, 0x45A9C9)
props.present(98, 66, 7, 0xB56CC9)
props.present(67, 50, 5, 0x62B865)
-- The flags are of candle wax, which is thin in a deep zone.
scenery.bunting(15, 59, 14, 5, 2, "fluids:candle")
scenery.bunting(60, 104, 14, 5, 2, "fluids:candle")

world.sign(30, 9, "Press Tab to walk into this room")
world.sign(32, 36, "Stir (G) blows candles out")
world.sign(106, 36, "Erase the window to air the room")
world.smoke_zone { x = 6, y = 4, w = 118, h = 66, depth = 56 }
world.step(240)
