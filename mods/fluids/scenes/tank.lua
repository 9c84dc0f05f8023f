-- A column of 10,560 particles collapses round a pillar. Press Tab to step inside.
local scenery = require("siltkit:scenery")
world.new { width = 80, height = 45, sky = "workshop" }
for tile = 0, 19 do
    world.fill(4 * tile, 43, 4, 2, "wall", { tint = if tile % 2 == 0 then 0xD9D2C4 else 0x4A5160 })
end
for band = 0, 10 do
    world.fill(46, 21 + 2 * band, 7, 2, "pillar", { tint = if band // 2 % 2 == 0 then 0xD9483C else 0xF0EADC })
end
world.fill(0, 10, 16, 33, "water")
world.sign(30, 7, "This tank is 20 cells deep. Press Tab to step inside")
world.sign(64, 14, "Inside, the arrow keys tilt it")
world.sph_zone { depth = 20 }
