-- Oil is alight under the stairs of a timber house. As its posts burn through, the floors, the roof and the chimney fall.
local props = require("props")
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, collapse = true, open_top = true, sky = "night" }
local LEFT, RIGHT, GROUND, UPSTAIRS, EAVES = 96, 224, 156, 116, 78
local MIDDLE = (LEFT + RIGHT) // 2

scenery.rock(0, 319, GROUND + 2, scenery.SHALE, "stone")
scenery.turf(0, 319, 2, "life:grass")
scenery.masonry(LEFT - 40, GROUND, RIGHT - LEFT + 84, 12, 9, 4, 0x8A8792, "stone")
scenery.cottage(4, GROUND + 2, 3, 2, 0xE2D2B0, "stone")
scenery.lamp_post(52, GROUND + 2, 32)
scenery.pine(308, GROUND + 2, 50, "life:leaves")
scenery.tree(286, GROUND + 2, 44, 0x5F9A3F, "life:leaves")

for _, x in { LEFT, MIDDLE, RIGHT } do
    world.fill(x, EAVES, 3, GROUND - EAVES, "wood")
end
for _, floor in { UPSTAIRS, EAVES } do
    world.fill(LEFT - 3, floor, RIGHT - LEFT + 9, 4, "wood")
    for _, brace in { { LEFT + 2, 1 }, { MIDDLE, -1 }, { MIDDLE + 2, 1 }, { RIGHT, -1 } } do
        props.beam(brace[1], floor + 12, brace[1] + 10 * brace[2], floor + 2, 2, "wood")
    end
    world.fill(LEFT + 1, floor + 16, 1, 11, "glass")
    world.fill(RIGHT + 1, floor + 16, 1, 11, "glass")
end

-- The roof is rafters under brick tiles.
for _, edge in { LEFT - 12, RIGHT + 14 } do
    props.beam(edge, EAVES + 3, MIDDLE + 1, EAVES - 44, 4, "wood")
    for x = math.min(edge, MIDDLE + 1), math.max(edge, MIDDLE + 1) do
        if x % 9 ~= 0 then
            world.fill(x, math.round(EAVES + 1 - 47 * (x - edge) / (MIDDLE + 1 - edge)), 1, 2, "brick")
        end
    end
    props.beam(MIDDLE + 1, EAVES - 2, (edge + MIDDLE) // 2, EAVES - 20, 3, "wood")
end
world.fill(MIDDLE, EAVES - 42, 3, 42, "wood")
world.fill(RIGHT - 32, EAVES - 46, 9, 24, "brick")
world.fill(RIGHT - 33, EAVES - 48, 11, 2, "stone")

-- Downstairs are the stairs and a table. Upstairs are a bed, a safe and a full bath.
for step = 0, 8 do
    world.fill(LEFT + 10 + 5 * step, GROUND - 4 * step - 4, 7, 2, "wood")
    world.fill(LEFT + 15 + 5 * step, GROUND - 4 * step - 6, 2, 2, "wood")
end
world.fill(LEFT + 10, GROUND - 2, 2, 2, "wood")
world.fill(MIDDLE + 18, GROUND - 13, 30, 2, "wood")
world.fill(MIDDLE + 21, GROUND - 11, 2, 11, "wood")
world.fill(MIDDLE + 43, GROUND - 11, 2, 11, "wood")
world.fill(LEFT + 10, UPSTAIRS - 7, 30, 3, "cork")
world.fill(LEFT + 8, UPSTAIRS - 13, 2, 13, "wood")
world.fill(LEFT + 40, UPSTAIRS - 9, 2, 9, "wood")
props.block(MIDDLE + 8, UPSTAIRS - 11, 10, 11, "iron")
world.fill(MIDDLE + 28, UPSTAIRS - 10, 26, 10, "steel")
world.fill(MIDDLE + 29, UPSTAIRS - 10, 24, 9, "empty")
world.loosen(MIDDLE + 28, UPSTAIRS - 10, 26, 10)
world.fill(MIDDLE + 29, UPSTAIRS - 7, 24, 6, "water")

world.fill(MIDDLE - 14, GROUND - 3, 14, 3, "oil")
world.fill(MIDDLE - 15, GROUND - 4, 1, 4, "wood")
world.ignite(MIDDLE - 4, GROUND - 3)
world.sign(50, 70, "When the posts burn through, the house falls")
world.sign(272, 70, "Pour water on to save the house")
world.step(30)
