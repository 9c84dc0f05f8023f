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

-- Melts a disc of rock, and bakes what is around it to obsidian.
local function melt(x: number, y: number, radius: number)
    local reach = radius + 3
    for _, at in world.find({ "#solid", "coal" }, x - reach, y - reach, 2 * reach + 1, 2 * reach + 1) do
        local distance = math.sqrt((at.x - x) ^ 2 + (at.y - y) ^ 2)
        if distance <= reach then
            world.set(at.x, at.y, if distance <= radius then "lava" else "obsidian")
        end
    end
end

-- The chimney rises from a wide, ragged chamber, and cracks branch from it. The vent erupts only through a straight column of
-- lava, so the chimney wanders by less than its width.
local function chimney(y: number): number
    return PEAK_X + 7 * math.noise(y / 21, 2.3)
end
for dx = -96, 76, 2 do
    local swell = 1 - ((dx + 10) / 90) ^ 2
    melt(PEAK_X + dx, 330 + 14 * math.noise(dx / 37, 4.4), 2 + swell * (15 + 10 * math.noise(dx / 15, 6.3)))
end
for y = surface(PEAK_X) // 1 + 6, 320 do
    melt(chimney(y), y, 5.5 + math.abs(chimney(y) - PEAK_X) + math.max(0, y - 280) / 6)
end
for _, crack in { { y = 236, reach = -38 }, { y = 268, reach = 58 }, { y = 296, reach = -84 } } do
    for along = 0, 1, 1 / 64 do
        local rise = 0.4 * math.abs(crack.reach) * along + 12 * along * math.noise(4 * along, crack.y / 7)
        melt(chimney(crack.y) + crack.reach * along, crack.y - rise, 3.4 - 2.4 * along)
    end
end
world.fill(PEAK_X - 6, surface(PEAK_X) - 3, 12, 180, "lava")
world.fill(PEAK_X - 6, 338, 12, 2, "magma_vent")
world.sign(PEAK_X + 110, 130, "The vent below erupts in bursts")
world.sign(200, 150, "Blast (X) the chimney to let lava out")
world.sign(500, 200, "Its lava sets the forest alight")
world.sign(570, 250, "Pour lava on the glacier")
world.step(240)
