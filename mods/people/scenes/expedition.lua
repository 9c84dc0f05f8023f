-- Walk an explorer through a village, ride a cart, paddle over a lake and dig for gold. F5 gives you the keys.
local scenery = require("siltkit:scenery")
local ground = require("siltkit:ground")
world.new { width = 720, height = 405, collapse = true, open_top = true, sky = "day" }
local LEVEL, SHORE, FAR_SHORE = 250, 330, 520

local function height_at(x: number): number
    if x < SHORE then
        return LEVEL
    elseif x < FAR_SHORE then
        return LEVEL + 50 * math.min(1, math.min(x - SHORE, FAR_SHORE - x) / 22) + 3 * math.noise(x / 17, 0.5)
    end
    return LEVEL - 62 * math.sin(math.clamp((x - FAR_SHORE - 24) / 150, 0, 1) * math.pi / 2) ^ 2
end

for x = 0, 719 do
    local top, wobble = height_at(x), 4 * math.noise(x / 21, 1.5)
    local bands = { { material = "life:grass", depth = 1 }, { material = "earth:dirt", depth = 9 + wobble } }
    if x > 170 and x < FAR_SHORE + 6 then
        bands = { { material = if x < SHORE - 6 then "earth:concrete" else "earth:sandstone", depth = 4 + wobble / 2 } }
    end
    ground.column(x, top, bands, "stone")
    scenery.strata(x, scenery.ground_below(x, 0), 404, scenery.SHALE, "stone")
end
ground.flood(SHORE, LEVEL + 4, FAR_SHORE - SHORE, 60, "water")

-- The cottages have no near wall, so that people can be seen in them.
for _, left in { 14, 76 } do
    for _, post in { left, left + 38 } do
        world.fill(post, LEVEL - 26, 3, 9, "wood")
    end
    for row = 0, 13 do
        world.fill(left - 5 + 2 * row, LEVEL - 27 - row, 51 - 4 * row, 1, if row < 2 then "wood" else "brick")
    end
    for _, body in world.loosen(left - 6, LEVEL - 42, 54, 26) do
        body.freeze()
    end
    world.fill(left, LEVEL - 17, 3, 17, "leaves")
    world.fill(left + 38, LEVEL - 17, 3, 17, "leaves")
    world.set(left + 14, LEVEL - 1, "villager")
    world.set(left + 27, LEVEL - 1, "villager")
end

world.fill(186, LEVEL - 8, 34, 2, "wood")
local cart = world.loosen(186, LEVEL - 8, 34, 2)[1]
for _, x in { 191, 214 } do
    world.circle(x, LEVEL - 3, 2.3, "iron")
    world.joint { kind = "hinge", a = world.loosen(x - 3, LEVEL - 5, 7, 5, "iron")[1], b = cart, x = x + 0.5, y = LEVEL - 2.5 }
end
world.fill(SHORE - 14, LEVEL - 3, 3, 3, "wall")

for row = 0, 9 do
    local inset = row * row // 12
    world.fill(SHORE + 14 + inset, LEVEL - 2 + row, 50 - 2 * inset, 1, "wood")
end
world.loosen(SHORE + 14, LEVEL - 2, 50, 10, "wood")

-- Trees grow only at the ends of the world, where they are in no one's way.
scenery.tree(3, LEVEL, 92, 0x58983C, "wood")
for _, x in { 668, 686, 701, 713 } do
    scenery.pine(x, height_at(x) // 1, 26 + x % 13, "wood")
end

world.circle(660, LEVEL - 8, 16, "empty")
world.fill(640, LEVEL - 2, 41, 12, "stone")
world.circle(668, LEVEL - 4, 4, "gold")
world.set(652, LEVEL - 3, "zombie")

-- Caves of crystal lie deep in the rock, for those who dig.
for number, cave in { { 110, 336 }, { 290, 362 }, { 560, 346 } } do
    for dx = -44, 44 do
        local half = (20 + 8 * math.noise((cave[1] + dx) / 9, 0.5)) * math.sqrt(1 - (dx / 45) ^ 2)
        world.fill(cave[1] + dx, cave[2] - half, 1, 2 * half, "empty")
    end
    for dx = -26, 26, 17 do
        local x = cave[1] + dx
        local floor = scenery.ground_below(x, cave[2])
        scenery.crystals(x, floor, 16, -1, scenery.bright(number + 3), "stone")
        scenery.glow(x - 1, floor - 17, 3, 3)
    end
end

world.set(146, LEVEL - 1, "explorer")
world.sign(150, LEVEL - 56, "Press F5, then walk with A and D, and jump with W")
world.sign(370, LEVEL - 30, "On a cart or a boat, hold S as well to drive it")
world.sign(590, LEVEL - 96, "Click to dig. There is gold in this hill, and something else")
world.step(60)
