-- Trees grow by a pond, among grass, wheat, cacti and the creatures that live on them.
local WIDTH, HEIGHT, POND_X, WATER_LINE = 320, 180, 170, 134
local ROCKS = { 0x847C70, 0x746C64, 0x948874, 0x6C6862 }
world.new { sky = "cycle", width = WIDTH, height = HEIGHT }

local function ground(x: number): number
    return (128 + 4 * math.noise(x / 40, 0.5) + 36 * math.exp(-((x - POND_X) / 36) ^ 4 * 0.8)) // 1
end

-- The rock rises from under the soil on both sides, and holds the pond.
local function bedrock(x: number): number
    local bank = 44 * math.exp(-math.max(0, math.abs(x - POND_X) - 46) / 19)
    return 169 - bank + 9 * math.noise(x / 25, 3.5) + 4 * math.noise(x / 6, 5.5)
end

local function rock(x: number, top: number, bottom: number)
    for y = top // 1, bottom do
        world.set(x, y, "stone", { tint = ROCKS[(y + 7 * math.noise(x / 22, y / 9)) // 4 % #ROCKS + 1] })
    end
end

for x = 0, WIDTH - 1 do
    local top, is_pond = ground(x), math.abs(x - POND_X) < 50
    for y = top, HEIGHT - 1 do
        -- The sand lies over the soil in a wedge.
        local is_sand = x > 276 + 1.3 * (y - 128) + 9 * math.noise(x / 11, y / 5, 1.5)
        world.set(x, y, if is_sand then "sand" else "dirt")
    end
    rock(x, if is_pond then top else math.max(top, bedrock(x)), HEIGHT - 1)
    world.fill(x, WATER_LINE, 1, top - WATER_LINE, "water")
    if is_pond and top > 150 and x % 6 == 0 then
        world.fill(x, top - 3, 1, 3, "kelp")
    elseif x > 236 and x < 272 then
        world.set(x, top, "mud")
        world.set(x, top - 1, if x % 2 == 0 then "wheat" else "empty")
    elseif x < 120 and x % 9 == 0 then
        world.fill(x, top - 2, 1, 2, "grass")
        world.set(x, top - 3, "flower")
    end
end
for _, x in { 22, 64, 104, 227 } do
    world.set(x, ground(x) - 1, "seed")
end
for _, x in { 290, 299, 311 } do
    world.fill(x, ground(x) - 3, 1, 3, "cactus")
end
-- A mossy boulder lies half buried.
for dx = -8, 8 do
    local half = 5 * math.sqrt(1 - (dx / 8.5) ^ 2) + 2 * math.noise(dx / 4, 2.5)
    rock(85 + dx, ground(85) - half, ground(85) + half)
    world.set(85 + dx, (ground(85) - half) // 1, if dx < 3 then "moss" else "stone")
end

-- A footbridge arches over the pond. It is of wall, which no creature gnaws.
for dx = -48, 48 do
    local x, deck = POND_X + dx, (112 + 16 * (dx / 48) ^ 2) // 1
    world.fill(x, deck, 1, 3, "wall", { tint = if dx % 4 == 0 then 0x7A2820 else 0xA83828 })
    world.set(x, deck - 7, "wall", { tint = 0xD04830 })
    if dx % 12 == 0 then
        world.fill(x, deck - 9, 1, 9, "wall", { tint = 0xC04030 })
    end
end
world.sign(64, 76, "Drop a seed on open soil to grow a tree")
world.sign(POND_X, 98, "Add a pike, and it hunts the fish")
world.sign(270, 86, "Blight turns plants to compost")
world.step(700)

local function scatter(material: string, count: number, x: number, y: number, width: number, height: number, into: string)
    for _ = 1, count do
        local at_x, at_y = x + math.random(width), y + math.random(height)
        if world.is(at_x, at_y, into) then
            world.set(at_x, at_y, material)
        end
    end
end

scatter("fish", 14, POND_X - 30, 137, 60, 20, "water")
scatter("compost", 200, 0, 134, 116, 28, "dirt")
scatter("worm", 10, 0, 134, 116, 28, "dirt")
scatter("bee", 8, 0, 100, 130, 20, "empty")
scatter("firefly", 14, 0, 20, 320, 80, "empty")
scatter("ant", 8, 230, 105, 40, 6, "empty")
