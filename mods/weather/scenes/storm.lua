-- A hot spring feeds the clouds, a storm breaks over the dunes, and snow falls on the peak.
local scenery = require("siltkit:scenery")
local WIDTH, HEIGHT = 480, 270
local SNOW_CAP = 0xE4ECF8
world.new { width = WIDTH, height = HEIGHT }

for x = 0, WIDTH - 1 do
    local peak = 130 * math.exp(-math.abs(x - 410) / 55) + 12 * math.noise(x / 13, 4.5) * math.clamp((x - 340) / 40, 0, 1)
    local spring = 26 * math.exp(-((x - 60) / 42) ^ 4)
    local top = (232 - peak + spring + 5 * math.noise(x / 20, 0.5)) // 1
    scenery.strata(x, top, HEIGHT - 1, scenery.BASALT, "stone")
    if peak > 56 then
        scenery.recolor(x, top, 1, 3, SNOW_CAP, "stone")
    elseif spring < 2 then
        scenery.turf(x, x)
    end
    if peak > 50 then
        for y = top, HEIGHT - 1 do
            world.set_temp(x, y, -25)
        end
    elseif x > 312 and x % 9 == 0 then
        scenery.pine(x, top, math.random(18, 30), "wood")
    end
    if spring > 8 then
        world.fill(x, 238, 1, top - 238, "water", { temperature = 99 })
        world.fill(x, top, 1, 2, if spring > 24 then "machines:heater" else "stone")
    elseif x > 125 and x < 310 then
        local dune = (16 * math.sin((x - 125) / 185 * math.pi) * (1 + 0.6 * math.sin(x / 16))) // 1
        world.fill(x, top - dune, 1, dune, "sand")
    elseif peak > 60 then
        world.fill(x, top - (peak - 60) // 12, 1, (peak - 60) // 12, "snow")
    end
end

-- A lighthouse stands on the left, beyond the spring.
scenery.lighthouse(11, 239, 71)

for _ = 1, 46 do
    local across = math.random() * 2 - 1
    local y = 52 - math.random() * 20 * (1 - across * across)
    world.circle(225 + 85 * across, y, 6 + 9 * (1 - math.abs(across)), "thundercloud")
end
world.fill(370, 0, 90, 12, "cloud", { temperature = -10 })
world.sign(60, 140, "Steam rises, and becomes cloud")
world.sign(240, 262, "Lightning fuses sand, and lights trees")
world.sign(410, 84, "Cold cloud snows")
world.step(300)
world.set(230, 75, "lightning")
world.step(2)
