-- An island with a waterfall, a grove and a small volcano. Paint anything on it.
local WIDTH, HEIGHT, SEA_LEVEL = 640, 360, 296
local VOLCANO_X, CLIFF_X = 545, 112
world.new { width = WIDTH, height = HEIGHT, collapse = true, pressure = true, sky = "dusk" }

local function bump(x: number, centre: number, width: number, power: number): number
    return math.exp(-math.abs((x - centre) / width) ^ power)
end

local function ground(x: number): number
    local cliff = 168 / (1 + math.exp((x - CLIFF_X) / 5))
    local volcano = 150 * bump(x, VOLCANO_X, 62, 1.2) - 20 * bump(x, VOLCANO_X, 12, 2)
    return (334 - cliff - 58 * bump(x, 322, 92, 4) - volcano + 6 * math.noise(x / 30, 0.5) + 2 * math.noise(x / 7, 4.5)) // 1
end

for x = 0, WIDTH - 1 do
    local top = ground(x)
    local soil = if x > 250 and x < 396 then math.min(16, (SEA_LEVEL - 6 - top) * 1.5) else 0
    for y = top, HEIGHT - 1 do
        local band = math.noise(x / 150, (y + x / 7) / 22, 1.5)
        local rock = if y > top + 9 and band > 0.18 then "sandstone" elseif y > top + 9 and band < -0.3 then "limestone" else "stone"
        world.set(x, y, if y < top + soil then "dirt" else rock)
    end
    world.fill(x, SEA_LEVEL, 1, top - SEA_LEVEL, if x < VOLCANO_X then "water" else "empty")
    if soil > 3 then
        world.set(x, top - 1, "grass")
    elseif top > SEA_LEVEL + 20 and x < 250 and x % 7 == 0 then
        world.set(x, top - 1, "kelp")
    end
end
for _, x in { 272, 308, 346, 378 } do
    world.set(x, ground(x) - 1, "seed")
end

-- A spring on the cliff feeds the sea, and a drain in its face keeps it from rising.
world.fill(CLIFF_X - 16, ground(CLIFF_X - 16) - 12, 34, 5, "stone")
world.fill(CLIFF_X - 16, ground(CLIFF_X - 16) - 12, 8, 16, "stone")
world.fill(CLIFF_X + 8, ground(CLIFF_X - 16) - 7, 8, 1, "spout", { state = { rate = 0.45 } })
for y = SEA_LEVEL - 24, SEA_LEVEL - 1 do
    local x = CLIFF_X
    while ground(x + 1) <= y do
        x += 1
    end
    world.set(x, y, "drain")
end

world.fill(VOLCANO_X - 5, ground(VOLCANO_X), 10, 130, "obsidian")
world.circle(VOLCANO_X, 328, 19, "obsidian")
world.circle(VOLCANO_X, 328, 16, "lava")
world.fill(VOLCANO_X - 3, ground(VOLCANO_X) - 2, 6, 130, "lava")
world.fill(VOLCANO_X - 3, 341, 6, 2, "magma_vent")
world.step(420)

-- The title crumbles away as the game is played.
local LETTERS = {
    S = { ".####", "#....", ".###.", "....#", "####." },
    I = { "#", "#", "#", "#", "#" },
    L = { "#...", "#...", "#...", "#...", "####" },
    T = { "#####", "..#..", "..#..", "..#..", "..#.." },
    W = { "#...#", "#...#", "#.#.#", "#.#.#", ".#.#." },
    O = { ".###.", "#...#", "#...#", "#...#", ".###." },
    R = { "####.", "#...#", "####.", "#..#.", "#...#" },
    K = { "#...#", "#..#.", "###..", "#..#.", "#...#" },
}
local SCALE = 6
local left = 172
for letter in string.gmatch("SILTWORKS", ".") do
    for row, cells in LETTERS[letter] do
        for column in string.gmatch(cells, "()#") do
            world.fill(left + (column :: any) * SCALE, 50 + row * SCALE, SCALE, SCALE, "loose_sandstone")
        end
    end
    left += (#LETTERS[letter][1] + 1) * SCALE
end
for _ = 1, 12 do
    world.set(math.random(140, 220), math.random(SEA_LEVEL + 4, SEA_LEVEL + 14), "fish")
    world.set(math.random(250, 400), math.random(170, 200), "firefly")
end
