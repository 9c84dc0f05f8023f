-- A corked jar in which nothing runs out: plants feed fish, bees, ants and worms, and grow again.
local WIDTH, HEIGHT, MIDDLE = 256, 144, 128
local TABLE_TOP, NECK_TOP, NECK_BOTTOM = 136, 8, 18
local BELLY_HALF_WIDTH, NECK_HALF_WIDTH, SHOULDER_HEIGHT, FOOT_RADIUS = 108, 26, 44, 10
local POND_X, POND_HALF_WIDTH, WATER_LINE = 140, 34, 101
world.new { width = WIDTH, height = HEIGHT, sky = "room" }

-- Half the width of the jar's inside, in row `y`.
local function half_width(y: number): number
    local above_belly = math.clamp((NECK_BOTTOM + SHOULDER_HEIGHT - y) / SHOULDER_HEIGHT, 0, 1)
    local into_foot = math.max(y - (TABLE_TOP - 3 - FOOT_RADIUS), 0) / FOOT_RADIUS
    local shoulder = (BELLY_HALF_WIDTH - NECK_HALF_WIDTH) * math.sqrt(1 - above_belly ^ 2)
    return (NECK_HALF_WIDTH + shoulder - FOOT_RADIUS * (1 - math.sqrt(1 - into_foot ^ 2))) // 1
end

local function ground(x: number): number
    return (103 - 9 * ((x - POND_X) / 120) ^ 2 + 2 * math.noise(x / 30, 0.5)) // 1
end

local function is_inside(x: number, y: number): boolean
    return math.abs(x - MIDDLE) <= half_width(y)
end

-- What fills the jar at a place: a lined pond, in soil that lies on layers for drainage.
local function filling(x: number, y: number): string
    local from_pond = math.sqrt(((x - POND_X) / POND_HALF_WIDTH) ^ 2 + ((y - WATER_LINE) / 24) ^ 2)
    local layer = y + 2 * math.noise(x / 18, 4.5)
    if from_pond < 1 then
        return if y >= WATER_LINE then "water" else "empty"
    elseif from_pond < 1.12 and y >= WATER_LINE - 2 then
        return "concrete"
    elseif y < ground(x) then
        return "empty"
    end
    return if layer > 128 then "gravel" elseif layer > 125 then "charcoal" elseif layer > 121 then "sand" else "dirt"
end

world.fill(0, TABLE_TOP, WIDTH, HEIGHT - TABLE_TOP, "wood")
for y = NECK_TOP, TABLE_TOP - 3 do
    world.fill(MIDDLE - half_width(y) - 2, y - 2, 2 * half_width(y) + 5, 5, "glass")
end
for y = NECK_TOP, TABLE_TOP - 3 do
    for x = MIDDLE - half_width(y), MIDDLE + half_width(y) do
        world.set(x, y, filling(x, y))
    end
end
world.fill(MIDDLE - NECK_HALF_WIDTH - 4, NECK_TOP - 2, 2 * NECK_HALF_WIDTH + 9, 3, "glass")
world.fill(MIDDLE - NECK_HALF_WIDTH, NECK_TOP - 6, 2 * NECK_HALF_WIDTH + 1, 12, "wood")

-- The first cell of column `x` that is not `material`, going down from `y`, or up with a `step` of -1.
local function first_beyond(material: string, x: number, y: number, step: number): number
    while world.is(x, y, material) do
        y += step
    end
    return y
end

for x = POND_X - 24, POND_X + 24, 6 do
    world.fill(x, first_beyond("water", x, WATER_LINE, 1) - 3, 1, 3, "kelp")
end
for x = 24, 98, 6 do
    world.fill(x, ground(x) - 2, 1, 2, "grass")
    world.set(x, ground(x) - 3, "flower")
end
for x = 184, 214, 3 do
    local height = math.random(4, 9)
    world.fill(x, ground(x) - height, 1, height, "wheat")
    world.set(x, ground(x) - height - 1, "ear")
end
world.set(217, ground(217) - 1, "grass")
-- Vines drink whatever water they reach, so none hangs over the pond.
for _, x in { 34, 40, 47, 88, 95, 186, 193, 201, 208, 216, 223 } do
    world.fill(x, first_beyond("empty", x, 70, -1) + 1, 1, 5, "vine")
end
world.circle(226, ground(226) + 1, 7, "moss")
world.circle(226, ground(226) + 3, 7, "stone")
world.set(66, ground(66) - 1, "sprout", { state = { vigour = 50, until_fork = 14 } })
world.step(700)

local function scatter(material: string, count: number, x: number, y: number, width: number, height: number, into: string)
    for _ = 1, count do
        local at_x, at_y = x + math.random(width), y + math.random(height)
        if world.is(at_x, at_y, into) and is_inside(at_x, at_y) then
            world.set(at_x, at_y, material)
        end
    end
end

scatter("fish", 10, POND_X - 24, WATER_LINE, 48, 12, "water")
scatter("compost", 120, 20, 102, 80, 18, "dirt")
scatter("worm", 10, 20, 102, 80, 18, "dirt")
scatter("bee", 7, 24, 78, 76, 14, "empty")
scatter("firefly", 16, 40, 30, 176, 56, "empty")
scatter("ant", 8, 184, 80, 32, 8, "empty")
world.sign(MIDDLE + 10, 42, "Nothing in this jar runs out")
world.sign(POND_X, 92, "Add a pike, and it hunts the fish")
world.step(100)
