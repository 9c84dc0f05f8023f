-- A stream falls into a zone as cells, tumbles down it as particles, and leaves as cells again.
local props = require("props")
world.new { width = 320, height = 180 }

local function ledge(x: number, y: number, length: number, slope: number)
    for step = 0, length do
        world.fill(x + step, y + step * slope, 1, 5 + 3 * math.noise(step / 9, y), "stone")
    end
end

props.spout(44, 8, 12, "water", 0.8)
ledge(34, 44, 70, 0.25)
world.fill(32, 30, 4, 18, "stone")
props.basin(104, 84, 70, 26, "stone")
world.fill(171, 84, 3, 6, "empty")
ledge(174, 116, 56, 0.3)
props.basin(200, 156, 110, 24, "stone")
world.fill(304, 162, 3, 3, "drain")
world.fill(0, 179, 200, 1, "drain")
world.fill(310, 179, 10, 1, "drain")
world.sph_zone { x = 20, y = 24, w = 240, h = 120 }
world.step(420)
