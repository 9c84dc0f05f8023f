-- Two boilers on one fire. The one with a safety valve blows off; the other strains, and bursts.
local props = require("props")
world.new { width = 320, height = 180, pressure = true, collapse = true, open_top = true }
props.yard(160)

local function boiler(x: number)
    world.fill(x - 30, 138, 60, 22, "brick")
    world.circle(x, 104, 36, "glass")
    world.circle(x, 104, 33, "empty")
    for _, at in world.find("empty", x - 33, 100, 67, 38) do
        if (at.x - x) ^ 2 + (at.y - 104) ^ 2 <= 33.5 ^ 2 then
            world.set(at.x, at.y, "water", { temperature = 100 })
        end
    end
    world.fill(x - 22, 128, 45, 14, "heater")
    world.fill(x - 37, 86, 10, 5, "gauge")
end

boiler(85)
boiler(235)
world.fill(83, 63, 5, 10, "iron")
world.fill(84, 63, 3, 10, "safety_valve")
world.sign(85, 170, "With a safety valve")
world.sign(235, 170, "Without")
