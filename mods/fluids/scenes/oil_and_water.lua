-- Oil is trapped under water, and honey is poured on top. They sort themselves out.
world.new { width = 240, height = 135 }
require("props").basin(30, 20, 180, 115, "glass")
world.fill(33, 62, 174, 48, "water")
world.fill(33, 110, 174, 22, "oil")
-- Flat layers would balance for a long time.
for x = 60, 180, 60 do
    world.circle(x, 110, 12, "oil")
end
world.circle(90, 24, 12, "honey")
world.sph_zone { x = 20, y = 0, w = 200, h = 135 }
