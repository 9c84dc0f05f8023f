-- Islands from the generator, with a lighthouse, a cottage and a reef. World, New makes others, and caves and mountains too.
local scenery = require("siltkit:scenery")
local WIDTH, HEIGHT, SEA_LEVEL = 640, 360, 198
local LAND = { "stone", "sand", "sandstone", "dirt" }
world.new { width = WIDTH, height = HEIGHT, collapse = true, pressure = true, open_top = true, sky = "day" }
world.generate("islands")
for _, at in world.find("stone") do
    scenery.strata(at.x, at.y, at.y, scenery.RED_ROCK, "stone")
end

local function top_at(x: number): number
    return world.find(LAND, x, 0, 1, HEIGHT)[1].y
end

-- Clears the palms from the highest ground between two columns, and lays a footing there. Returns the middle of its top.
local function plot(left: number, right: number): (number, number)
    local summit = left
    for x = left, right do
        if top_at(x) < top_at(summit) then
            summit = x
        end
    end
    for _, at in world.find("wood", summit - 26, 0, 53, top_at(summit) + 12) do
        for _, part in world.find({ "wood", "leaves" }, at.x - 12, at.y - 8, 25, 20) do
            world.set(part.x, part.y, if part.y < top_at(part.x) then "empty" else "dirt")
        end
    end
    local floor = top_at(summit) - 2
    scenery.masonry(summit - 13, floor, 27, 20, 6, 3, 0x9A948F, "stone")
    return summit, floor
end

local tower_x, tower_floor = plot(0, WIDTH // 2)
scenery.lighthouse(tower_x, tower_floor, 72, "stone")
local cottage_x, cottage_floor = plot(WIDTH // 2, WIDTH - 1)
scenery.cottage(cottage_x - 11, cottage_floor, 2, 2, 0xEFE0C0, "stone")

for x = 8, WIDTH - 8, 19 do
    if top_at(x) > SEA_LEVEL + 24 then
        scenery.crystals(x, top_at(x), scenery.pick(x, 0, 9, 16), -1, scenery.bright(x), "stone")
    end
end

-- A boat lies in the strait. Its keel is of iron, and keeps it upright.
local BOAT_X, DECK = 326, SEA_LEVEL - 7
for row = 0, 12 do
    local half = 26 - row * row // 12
    local material = if row == 12 then "iron" else "mechanics:cork"
    scenery.paint(BOAT_X - half, DECK + row, 2 * half, 1, if row < 3 then 0xF0EADC else 0x9A3A30, material)
end
world.fill(BOAT_X, DECK - 32, 1, 32, "wood")
for row = 0, 26 do
    local color = if row // 5 % 2 == 0 then 0xF5EEDC else 0xE8836B
    scenery.paint(BOAT_X - row // 2, DECK - 31 + row, row // 2, 1, color, "mechanics:cork")
    scenery.paint(BOAT_X + 1, DECK - 31 + row, row // 2, 1, 0xE8DFC8, "mechanics:cork")
end
world.loosen(BOAT_X - 26, DECK - 32, 52, 45)

world.sign(320, 60, "World, New makes other islands, and caves and mountains")
world.sign(596, 170, "Pour lava in the sea")
