-- Oil is trapped under water, and honey is dropped on top. They sort themselves out.
local props = require("props")
local scenery = require("siltkit:scenery")
world.new { width = 240, height = 135, sky = "room" }
local COUNTER, LEFT, WIDTH = 116, 56, 128

scenery.counter(0, COUNTER, 240, 24, 0x4F8A8A, 0xD9D2C4, "stone")
scenery.shelf(0, 44, 30, "wood")
scenery.books(1, 44, 26, "wood")
scenery.bottles(8, COUNTER, 38, "stone")
scenery.shelf(206, 52, 34, "wood")
scenery.bottles(209, 52, 28, "stone")
scenery.fern(212, COUNTER, 11, "life:leaves")
scenery.pendant(120, 0, 11, 0xC9553F)

props.basin(LEFT, 34, WIDTH, COUNTER - 34, "glass")
for y = 44, COUNTER - 8, 8 do
    scenery.recolor(LEFT, y, 3, 1, 0xFFFFFF, "glass")
end
world.fill(LEFT + 3, 58, WIDTH - 6, 36, "water")
world.fill(LEFT + 3, 94, WIDTH - 6, COUNTER - 97, "oil")
-- Flat layers would balance for a long time.
for x = LEFT + 24, LEFT + WIDTH - 24, 40 do
    world.circle(x, 94, 10, "oil")
end
world.circle(96, 28, 12, "honey")

world.sign(160, 30, "Oil floats on water, and honey sinks")
world.sign(120, 131, "Stir (G) them, and they part again")
world.sph_zone { x = LEFT - 6, y = 14, w = WIDTH + 12, h = COUNTER - 14 }
