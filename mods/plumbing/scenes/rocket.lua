-- Fuel burns in a chamber with a narrow nozzle. The gas presses on the top of the chamber, and not on the hole.
-- One rocket goes at once, and fuses launch two more.
local scenery = require("siltkit:scenery")
world.new { width = 640, height = 360, pressure = true, collapse = true, open_top = true, sky = "dusk" }
local BASE, GROUND, APRON_LEFT, APRON_RIGHT = 322, 344, 110, 540

local land = { { 0, 270 }, { 44, 280 }, { 80, 330 }, { APRON_LEFT, GROUND }, { 550, GROUND }, { 590, 318 }, { 639, 296 } }
scenery.rock(0, 639, scenery.outline(land, 4), scenery.RED_ROCK, "stone")
scenery.turf(0, APRON_LEFT - 1, 3, "life:grass")
scenery.turf(APRON_RIGHT, 639, 3, "life:grass")
for _, pine in { { 14, 70 }, { 40, 54 }, { 88, 44 }, { 566, 44 }, { 594, 66 }, { 622, 80 } } do
    scenery.pine(pine[1], scenery.ground_below(pine[1], 0), pine[2], "life:leaves")
end
world.fill(APRON_LEFT, GROUND - 6, APRON_RIGHT - APRON_LEFT, 6, "empty")
scenery.masonry(APRON_LEFT, GROUND, APRON_RIGHT - APRON_LEFT, 16, 18, 5, 0xA5A7A2, "stone")
scenery.cottage(116, GROUND, 3, 2, 0xE2DACA, "stone")
for x = 506, 530, 13 do
    scenery.barrel(x, GROUND, scenery.bright(x), "stone")
end

-- Builds a pad with a floodlit tower, and stands a rocket on it.
local function rocket(x: number, hull: string, color: number)
    scenery.girder(x + 30, BASE - 70, 10, 92, color)
    scenery.lamp_post(x + 35, BASE - 70, 12)
    for _, y in { BASE - 56, BASE - 28 } do
        scenery.girder(x + 23, y, 7, 5, 0xE2DACA)
    end
    for _, side in { -1, 1 } do
        world.fill(x + side * 12 - 3, BASE + 6, 7, 16, "concrete")
    end
    scenery.hazard(x - 20, GROUND, 41, 3)

    -- A hull that is thinner than three cells bursts.
    world.fill(x - 7, BASE - 44, 15, 44, hull)
    for row = 0, 13 do
        local fin = 2 + math.min(row // 2, 2)
        scenery.paint(x - row // 2, BASE - 58 + row, 1 + 2 * (row // 2), 1, color, "wood")
        scenery.paint(x - 7 - row // 2, BASE - 8 + row, fin, 1, color, "wood")
        scenery.paint(x + 8 + row // 2 - fin, BASE - 8 + row, fin, 1, color, "wood")
    end
    world.fill(x - 4, BASE - 42, 9, 32, "rocket_fuel")
    world.fill(x - 4, BASE - 10, 9, 7, "empty")
    world.fill(x - 1, BASE - 3, 3, 3, "empty")
    -- A slider stands in for guidance, without which the uneven burning tips it over.
    local body = world.loosen(x - 20, BASE - 60, 41, 66)[1]
    world.joint { kind = "slider", a = body, x = x + 0.5, y = BASE - 20, y2 = BASE - 21 }
end

-- Lights a fuse that runs under a pad for `length` cells, and then up into the rocket's nozzle.
local function fuse(x: number, length: number)
    world.line(x - length, GROUND + 5, x, GROUND + 5, "fuse")
    world.line(x, GROUND + 5, x, BASE - 9, "fuse")
    world.ignite(x - length, GROUND + 5)
end

rocket(320, "aluminium", 0xD9483C)
world.fill(316, BASE - 10, 9, 2, "fire")
rocket(204, "steel", 0x45A9C9)
fuse(204, 16)
rocket(436, "steel", 0xE6B23C)
fuse(436, 70)

world.sign(116, 236, "Gas presses on the top of the chamber, and not on the nozzle")
world.sign(540, 220, "Rewind with the slider, widen a nozzle, and fly it again")
