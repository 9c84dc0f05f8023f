-- A hot spring feeds the clouds, a storm breaks over the dunes, and snow falls on the peak.
local WIDTH, HEIGHT = 480, 270
world.new { width = WIDTH, height = HEIGHT }

for x = 0, WIDTH - 1 do
    local peak = 130 * math.exp(-math.abs(x - 410) / 55)
    local spring = 26 * math.exp(-((x - 60) / 42) ^ 4)
    local top = (232 - peak + spring + 5 * math.noise(x / 20, 0.5)) // 1
    world.fill(x, top, 1, HEIGHT, "stone", { temperature = if peak > 50 then -25 else 20 })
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

for _ = 1, 46 do
    local across = math.random() * 2 - 1
    world.circle(225 + 85 * across, 52 - math.random() * 20 * (1 - across * across), 6 + 9 * (1 - math.abs(across)), "thundercloud")
end
world.fill(370, 0, 90, 12, "cloud", { temperature = -10 })
world.step(300)
world.set(230, 75, "lightning")
world.step(2)
