-- A volcano erupts between a lake and a glacier.
local WIDTH, HEIGHT, PEAK_X = 640, 360, 330
world.new { width = WIDTH, height = HEIGHT }

local function surface(x: number): number
    local from_peak = math.abs(x - PEAK_X)
    local crater = 1.1 * math.max(0, 18 - from_peak)
    return 322 - 205 * math.exp(-from_peak / 105) + crater + 9 * math.noise(x / 45, 0.5) + 3 * math.noise(x / 9, 7.5)
end

for x = 0, WIDTH - 1 do
    local top = surface(x) // 1
    for y = top, HEIGHT - 1 do
        local depth = y - top + 14 * math.noise(x / 60, y / 25)
        local rock = if depth < 34 then "stone" elseif depth < 62 then "sandstone" elseif depth < 84 then "limestone" else "stone"
        world.set(x, y, if y > top + 12 and math.noise(x / 34, y / 9, 3.5) > 0.5 then "coal" else rock)
    end
    if x < 170 then
        world.fill(x, 288, 1, top - 288, "water")
    elseif x > 500 then
        local thickness = 34 * math.sqrt((x - 500) / 140) // 1
        world.fill(x, top - thickness, 1, thickness, "ice")
    end
end

world.circle(PEAK_X, 318, 34, "obsidian")
world.fill(PEAK_X - 9, surface(PEAK_X), 18, 170, "obsidian")
world.circle(PEAK_X, 318, 30, "lava")
world.fill(PEAK_X - 6, surface(PEAK_X) - 3, 12, 180, "lava")
world.fill(PEAK_X - 6, 344, 12, 2, "magma_vent")
world.step(240)
