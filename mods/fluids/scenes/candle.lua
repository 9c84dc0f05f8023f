-- Candles smoke on a birthday cake. Take the Stir tool, and blow them out.
local props = require("props")
local scenery = require("siltkit:scenery")
world.new { width = 240, height = 135, open_top = true, sky = "room" }
local FLOOR = 127

scenery.floorboards(FLOOR, "stone")
props.cake_on_table(120, FLOOR, 2, 3)
props.chair(66, FLOOR, 2, 1)
props.chair(172, FLOOR, 2, -1)
props.present(184, FLOOR, 17, 0x45A9C9)
props.present(202, FLOOR, 11, 0xD9534A)
props.present(187, FLOOR - 17, 9, 0xB56CC9)
props.present(141, FLOOR - 32, 9, 0x62B865)
scenery.bunting(0, 90, 2, 12, 4, "fluids:candle")
scenery.bunting(149, 239, 2, 12, 4, "fluids:candle")
scenery.fern(226, FLOOR, 11, "life:leaves")

-- A bookcase stands against the left wall.
for shelf = FLOOR - 3, FLOOR - 60, -19 do
    scenery.block(2, shelf, 36, 3, scenery.WALNUT, "wood")
    scenery.books(5, shelf, if shelf > FLOOR - 60 then 30 else 14, "wood")
end
scenery.block(2, FLOOR - 60, 3, 60, scenery.WALNUT, "wood")
scenery.block(35, FLOOR - 60, 3, 60, scenery.WALNUT, "wood")

world.sign(72, 72, "Drag Stir (G) over the flames to blow them out")
world.sign(170, 72, "Heat (H) lights a wick again")
world.smoke_zone { x = 40, w = 160, h = FLOOR, cell_size = 1 }
world.step(300)
