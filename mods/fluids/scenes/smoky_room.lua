-- A room fills with smoke. Erase its window, and it clears.
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, open_top = true, sky = "night" }
local LEFT, RIGHT, EAVES, FLOOR = 70, 230, 72, 158

scenery.rock(0, 319, scenery.outline({ { 0, 152 }, { 56, 162 }, { 250, 162 }, { 319, 154 } }, 2), scenery.SHALE, "stone")
scenery.turf(0, 319, 2, "life:grass")
for _, pine in { { 14, 84 }, { 42, 56 }, { 284, 62 }, { 306, 92 } } do
    scenery.pine(pine[1], scenery.ground_below(pine[1], 0), pine[2], "life:leaves")
end
scenery.lamp_post(254, 162, 34)

scenery.masonry(LEFT, EAVES, RIGHT - LEFT, FLOOR - EAVES, 40, 4, 0xB0744A, "stone")
world.fill(LEFT + 6, EAVES + 4, RIGHT - LEFT - 12, FLOOR - EAVES - 4, "empty")
scenery.masonry(LEFT - 4, FLOOR, RIGHT - LEFT + 8, 9, 8, 4, 0x8A8792, "stone")
scenery.masonry(190, 34, 11, 28, 5, 3, 0xA8503A, "stone")
scenery.roof(LEFT - 12, EAVES, RIGHT - LEFT + 24, 38, 0xA04838, "stone")
world.fill(RIGHT - 6, EAVES + 6, 6, 46, "empty")
world.fill(RIGHT - 3, EAVES + 6, 1, 46, "pane")
-- A gap under the door lets fresh air in.
world.fill(LEFT, FLOOR - 8, 6, 8, "empty")

-- The lamp is of sieve, so that the smoke passes its chain.
scenery.pendant(160, EAVES + 4, 23, 0x3F8A66, "machines:sieve")
scenery.table(138, FLOOR, 44, 18, "wood")
scenery.bottles(144, FLOOR - 18, 18, "stone")
scenery.books(166, FLOOR - 18, 12, "wood")
scenery.fern(206, FLOOR, 9, "life:leaves")
scenery.shelf(LEFT + 6, 124, 20, "wood")
scenery.books(LEFT + 7, 124, 16, "wood")
scenery.block(109, FLOOR - 4, 6, 4, scenery.BRASS, "stone")
scenery.block(105, FLOOR - 7, 14, 3, scenery.BRASS, "stone")
world.fill(109, FLOOR - 8, 6, 1, "incense")

world.sign(112, 68, "Warm smoke gathers under the ceiling")
world.sign(262, 66, "Erase the window (E) to let it out")
world.smoke_zone { x = LEFT - 8, y = 40, w = 212, h = FLOOR - 38 }
world.step(500)
