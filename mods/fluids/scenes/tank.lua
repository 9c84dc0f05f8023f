-- A column of 10,560 particles collapses round a pillar. Press Tab to step inside.
local scenery = require("siltkit:scenery")
world.new { width = 80, height = 45, sky = "workshop" }
for tile = 0, 19 do
    world.fill(4 * tile, 43, 4, 2, "wall", { tint = if tile % 2 == 0 then 0xD9D2C4 else 0x4A5160 })
end
for band = 0, 10 do
    world.fill(46, 21 + 2 * band, 7, 2, "pillar", { tint = if band // 2 % 2 == 0 then 0xD9483C else 0xF0EADC })
end
-- The pillar is dressed as a lighthouse.
scenery.block(44, 20, 11, 1, scenery.IRON, "fluids:pillar")
scenery.paint(47, 16, 5, 4, 0xFFE070, "fluids:pillar")
scenery.roof(45, 16, 9, 4, 0xD9483C, "fluids:pillar")
world.fill(0, 10, 16, 33, "water")
world.sign(28, 9, "This tank is 20 cells deep. Press Tab to step inside")
world.sign(67, 22, "Inside, the arrow keys tilt it")
world.sph_zone { depth = 20 }
