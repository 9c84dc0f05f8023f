-- A graphite pile ticks over with its control rods in. Take them out, and it melts through its floor.
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, open_top = true, sky = "dusk" }
scenery.rock(0, 319, 130, scenery.SHALE, "stone")
scenery.turf(0, 319)

-- A cooling tower stands on the left, and a pylon on the right.
for y = 56, 129 do
    local half = 15 * math.sqrt(1 + ((y - 78) / 40) ^ 2) // 1
    local color = if y < 68 and y // 4 % 2 == 0 then 0xC84838 else 0xC0BCB4
    for dx = -half, half do
        world.set(44 + dx, y, "concrete", { tint = scenery.shade(color, 1.05 - 0.4 * math.abs(dx / half - 0.3)) })
    end
end
world.fill(38, 55, 13, 1, "machines:spout_up", { state = { material = "smoke", rate = 0.2 }, tint = 0xC0BCB4 })
scenery.girder(286, 52, 7, 78, 0x68707C)
scenery.girder(274, 60, 31, 4, 0x68707C)
scenery.girder(270, 74, 39, 4, 0x68707C)
scenery.strut(286, 96, 277, 129, 0x68707C)
scenery.strut(291, 96, 300, 129, 0x68707C)
scenery.masonry(242, 108, 30, 22, 6, 3, 0xA85840)
scenery.block(240, 105, 34, 3, scenery.IRON)
scenery.glow(246, 113, 6, 6)
scenery.glow(261, 113, 6, 6)
scenery.pine(9, 130, 30, "wood")
scenery.pine(311, 130, 26, "wood")
world.fill(96, 124, 128, 14, "concrete")
world.fill(96, 138, 128, 30, "stone")
scenery.courses(96, 138, 128, 30, 8, 4, 0x84848C, "stone")
world.fill(102, 146, 116, 22, "water")
require("pile")(114, 124)

for _, x in { 84, 232 } do
    world.fill(x, 108, 4, 6, "geiger_counter")
    world.fill(x + 1, 114, 2, 16, "steel")
end
world.sign(160, 42, "Erase the red rods with Fill (F) and the right button")
world.sign(160, 178, "Without its rods, the pile melts down")
world.step(120)
