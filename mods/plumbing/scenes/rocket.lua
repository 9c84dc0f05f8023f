-- Fuel burns in a chamber with a narrow nozzle. The gas presses on the top of the chamber, and not on the hole.
local scenery = require("siltkit:scenery")
world.new { width = 640, height = 360, pressure = true, collapse = true, open_top = true, sky = "dusk" }
local X, BASE, GROUND = 320, 322, 344

local land = { { 0, 270 }, { 60, 280 }, { 110, 326 }, { 170, GROUND }, { 500, GROUND }, { 560, 318 }, { 639, 296 } }
scenery.rock(0, 639, scenery.outline(land, 4), scenery.RED_ROCK, "stone")
scenery.turf(0, 190, 3, "life:grass")
scenery.turf(470, 639, 3, "life:grass")
for _, pine in { { 16, 70 }, { 46, 54 }, { 112, 48 }, { 140, 36 }, { 548, 44 }, { 584, 66 }, { 618, 80 } } do
    scenery.pine(pine[1], scenery.ground_below(pine[1], 0), pine[2], "life:leaves")
end
world.fill(190, GROUND - 6, 280, 6, "empty")
scenery.masonry(190, GROUND, 280, 16, 18, 5, 0xA5A7A2, "stone")

-- The pad has a tower, floodlights, a fuel store and a house for the crew.
scenery.girder(X + 28, BASE - 110, 14, 132, 0xD9483C)
scenery.lamp_post(X + 35, BASE - 110, 12)
for _, y in { BASE - 84, BASE - 50, BASE - 24 } do
    scenery.girder(X + 21, y, 7, 5, 0xE2DACA)
end
scenery.lamp_post(X - 56, GROUND, 56)
scenery.lamp_post(X + 76, GROUND, 56)
scenery.cottage(200, GROUND, 4, 2, 0xE2DACA, "stone")
for x = 410, 450, 13 do
    scenery.barrel(x, GROUND, scenery.bright(x), "stone")
end
for _, side in { -1, 1 } do
    world.fill(X + side * 12 - 3, BASE + 6, 7, 16, "concrete")
end

world.fill(X - 6, BASE - 44, 13, 44, "aluminium")
for row = 0, 13 do
    world.fill(X - row // 2, BASE - 58 + row, 1 + 2 * (row // 2), 1, "wood")
    world.fill(X - 7 - row // 2, BASE - 8 + row, 2 + math.min(row // 2, 2), 1, "wood")
    world.fill(X + 6 + row // 2 - math.min(row // 2, 2), BASE - 8 + row, 2 + math.min(row // 2, 2), 1, "wood")
end
world.fill(X - 4, BASE - 42, 9, 39, "rocket_fuel")
world.fill(X - 4, BASE - 10, 9, 7, "empty")
world.fill(X - 1, BASE - 3, 3, 3, "empty")
scenery.recolor(X - 14, BASE - 60, 28, 66, 0xD9483C, "wood")
world.loosen(X - 20, BASE - 60, 41, 66)
world.fill(X - 4, BASE - 10, 9, 2, "fire")

world.sign(216, 250, "Gas presses on the top of the chamber, and not on the nozzle")
world.sign(460, 250, "Rewind with the slider, widen the nozzle, and fly it again")
