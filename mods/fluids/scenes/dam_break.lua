-- A wall of water collapses, breaks over a sea wall, and runs up the cliff under a village.
local scenery = require("fluids:scenery")
world.new { width = 320, height = 180, sky = "day" }
local BED = 166

local land = { { 0, BED }, { 205, BED }, { 232, 156 }, { 248, 136 }, { 256, 106 }, { 264, 100 }, { 319, 96 } }
scenery.rock(0, 319, scenery.outline(land, 3), scenery.RED_ROCK)
scenery.turf(254, 319, 0, 2)
scenery.cottage(266, 99, 2, 2, 0xEFE0C0)
scenery.pine(306, 97, 48)

-- A beacon stands on the sea wall.
scenery.masonry(170, BED - 22, 18, 26, 0x9A948F, 6, 4)
for band = 0, 3 do
    scenery.box(175, BED - 28 - 6 * band, 9, 6, if band % 2 == 0 then 0xD9483C else 0xF0EADC, "stone")
end
scenery.box(173, BED - 48, 13, 2, scenery.IRON, "stone")
world.fill(177, BED - 53, 5, 5, "pane", { tint = 0xFFE9A0 })
scenery.roof(174, BED - 53, 11, 5, 0xD9483C)

for x = 0, 83 do
    world.fill(x, 50, 1, scenery.ground_below(x, 0) - 50, "water")
end
for _, x in { 24, 56 } do
    scenery.crate(x, 50, 10)
    world.loosen(x, 40, 10, 10)
end

world.sign(130, 26, "The dam has gone. Drag Stir (G) through the water for another wave")
world.sign(284, 150, "Rewind with the slider, and draw a better wall")
world.sph_zone {}
