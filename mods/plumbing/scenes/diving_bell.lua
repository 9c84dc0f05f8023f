-- A bell is lowered on a rope. The deeper it goes, the more the water squeezes its air.
local props = require("props")
world.new { width = 320, height = 300, pressure = true, collapse = true }
props.yard(288)
world.fill(0, 70, 320, 218, "water")
world.fill(0, 60, 50, 228, "stone")
world.fill(40, 4, 6, 56, "steel")
world.fill(40, 4, 130, 4, "steel")
for x = 70, 310, 17 do
    world.fill(x, 284, 1, 4, "kelp")
end

world.circle(160, 40, 17, "aluminium")
world.fill(143, 40, 35, 26, "aluminium")
world.fill(142, 54, 37, 12, "steel")
world.circle(160, 40, 14, "empty")
world.fill(146, 40, 29, 26, "empty")
world.fill(158, 23, 5, 5, "gauge")
local bell = world.loosen(130, 12, 60, 56)[1]
world.joint { kind = "rope", a = bell, x = 160.5, y = 23.5, x2 = 160.5, y2 = 7.5, length = 200 }
