-- A volcano erupts between a lake and a glacier.
local scenery = require("siltkit:scenery")
local WIDTH, HEIGHT, PEAK_X = 640, 360, 330
local TREE_LINE, LAKE_LINE = 226, 288
world.new { width = WIDTH, height = HEIGHT, open_top = true, sky = "dusk" }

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
        if y > top + 12 and math.noise(x / 34, y / 9, 3.5) > 0.5 then
            world.set(x, y, "coal")
        elseif rock == "stone" then
            local is_turf = y < top + 3 and top > TREE_LINE and top < LAKE_LINE and x <= 500
            local band = 1 + 0.55 * math.noise(depth / 5, x / 70, 5.5)
            world.set(x, y, rock, { tint = scenery.shade(if is_turf then 0x5A8438 else 0x5E5258, band) })
        else
            world.set(x, y, rock)
        end
    end
    if x < 170 then
        world.fill(x, LAKE_LINE, 1, top - LAKE_LINE, "water")
    elseif x > 500 then
        local thickness = 34 * math.sqrt((x - 500) / 140) // 1
        world.fill(x, top - thickness, 1, thickness, "ice")
    end
end

for x = 140, 500, 9 do
    if surface(x) > TREE_LINE + 8 and surface(x) < LAKE_LINE - 3 then
        scenery.pine(x, surface(x) // 1, math.random(15, 27), "wood")
    end
end

-- A hut stands on stilts in the lake.
for _, x in { 34, 52, 70, 88 } do
    world.fill(x, LAKE_LINE - 6, 2, surface(x) - LAKE_LINE + 8, "wood")
end
world.fill(30, LAKE_LINE - 8, 64, 2, "wood")
world.fill(36, LAKE_LINE - 24, 30, 16, "wood")
for row = 0, 10 do
    local thatch = if row % 2 == 0 then 0xB89850 else 0x987C40
    world.fill(31 + 1.8 * row, LAKE_LINE - 25 - row, 40 - 3.6 * row, 1, "wood", { tint = thatch })
end
scenery.glow(41, LAKE_LINE - 20, 6, 6)
scenery.lamp_post(88, LAKE_LINE - 8, 16)

world.circle(PEAK_X, 318, 34, "obsidian")
world.fill(PEAK_X - 9, surface(PEAK_X), 18, 170, "obsidian")
world.circle(PEAK_X, 318, 30, "lava")
world.fill(PEAK_X - 6, surface(PEAK_X) - 3, 12, 180, "lava")
world.fill(PEAK_X - 6, 344, 12, 2, "magma_vent")
world.sign(PEAK_X + 110, 130, "The vent below erupts in bursts")
world.sign(200, 150, "Blast (X) the chimney to let lava out")
world.sign(500, 200, "Its lava sets the forest alight")
world.sign(570, 250, "Pour lava on the glacier")
world.step(240)
