-- A wall of water collapses, breaks over a sea wall, and runs up the cliff under a village.
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, sky = "day" }
local BED = 166

local land = { { 0, BED }, { 205, BED }, { 232, 156 }, { 248, 136 }, { 256, 106 }, { 264, 100 }, { 319, 96 } }
scenery.rock(0, 319, scenery.outline(land, 3), scenery.RED_ROCK, "stone")
scenery.turf(254, 319, 2, "life:grass")
scenery.cottage(266, 99, 2, 2, 0xEFE0C0, "stone")
scenery.pine(306, 97, 48, "life:leaves")

-- A beacon stands on the sea wall.
scenery.masonry(170, BED - 22, 18, 26, 6, 4, 0x9A948F, "stone")
scenery.lighthouse(179, BED - 22, 24, "stone")

for x = 0, 83 do
    world.fill(x, 50, 1, scenery.ground_below(x, 0) - 50, "water")
end
for _, x in { 24, 56 } do
    scenery.crate(x, 50, 10, "wood")
    world.loosen(x, 40, 10, 10)
end

world.sign(130, 26, "The dam has gone. Drag Stir (G) through the water for another wave")
world.sign(284, 150, "Rewind with the slider, and draw a better wall")
world.sph_zone {}
