-- Lava is poured into a tank of water, and sets in clouds of smoke and steam.
local props = require("props")
world.new { width = 240, height = 135 }
props.basin(20, 60, 200, 75, "obsidian")
world.fill(23, 108, 194, 24, "water")
props.spout(60, 8, 5, "lava", 0.6)
for step = 0, 44 do
    world.fill(54 + step, 34 + step // 3, 1, 3, "obsidian")
end
world.fill(52, 24, 3, 13, "obsidian")
world.sph_zone { x = 10, y = 14, w = 220, h = 121 }
world.smoke_zone {}
world.step(120)
