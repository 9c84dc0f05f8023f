--!strict
-- The caves are first worked out in a buffer, with a byte for each cell, and only then drawn.
local features = require("features")
local ground = require("siltkit:ground")

-- What a byte says. Rock is `HELD` once it is known to be joined to the floor, and a hollow `SEEN` once it has its pool.
local ROCK, HOLLOW, HELD, SEEN = 0, 1, 2, 3
-- The height of the ground, as a share of the world's.
local SURFACE = 0.86
-- A cave whose floor is deeper than this share of the world holds lava.
local LAVA_DEPTH = 0.9
-- No cave comes within this many cells of the floor or a side, so that the roof has something to stand on.
local MARGIN = 4

type Map = { cells: buffer, width: number, height: number }
-- A piece of one row, from `left` to `right`.
type Run = { left: number, right: number, y: number }

-- Turns the patch of `from` that has the cell `x`, `y` into `into`, a run at a time, and returns those runs.
local function flood(map: Map, x: number, y: number, from: number, into: number): { Run }
    local function is_from(column: number, row: number): boolean
        return column >= 0 and column < map.width and row >= 0 and row < map.height and buffer.readu8(map.cells, row * map.width + column) == from
    end
    local runs: { Run } = {}
    local function add_run(column: number, row: number): number
        local left, right = column, column
        while is_from(left - 1, row) do
            left -= 1
        end
        while is_from(right + 1, row) do
            right += 1
        end
        buffer.fill(map.cells, row * map.width + left, into, right - left + 1)
        runs[#runs + 1] = { left = left, right = right, y = row }
        return right
    end
    add_run(x, y)
    local next = 1
    while runs[next] do
        local run = runs[next]
        for row = run.y - 1, run.y + 1, 2 do
            local column = run.left
            while column <= run.right do
                column = 1 + (if is_from(column, row) then add_run(column, row) else column)
            end
        end
        next += 1
    end
    return runs
end

-- Marks the hollows: winding tunnels where one noise is near 0, and halls where another is high.
local function carve(map: Map, tops: { [number]: number }, size: number, hollowness: number)
    local pattern = features.new_pattern()
    for x = MARGIN, map.width - 1 - MARGIN do
        for y = tops[x] + 24, map.height - 1 - MARGIN do
            local hall = ground.noise(x / (2.2 * size), y / size, pattern, 3)
            -- They narrow toward the surface, the sides and the floor, and are not cut off flat there.
            local narrowing = math.max(1 - (y - tops[x] - 24) / 20, 1 - math.min(map.height - y, x, map.width - x) / 24, 0)
            local is_tunnel = hall > -0.08 + narrowing and math.abs(math.noise(x / (3 * size), y / (2 * size), pattern)) < 0.05 + 0.1 * hall
            if is_tunnel or hall > 0.55 - 0.55 * hollowness + narrowing then
                buffer.writeu8(map.cells, y * map.width + x, HOLLOW)
            end
        end
    end
end

-- Draws one cave, with a pool in its lowest part, and things that grow in the dark.
local function draw_cave(runs: { Run }, height: number, has_lava: boolean)
    local top, bottom = height, 0
    for _, run in runs do
        top, bottom = math.min(top, run.y), math.max(bottom, run.y)
    end
    local is_molten = has_lava and bottom > LAVA_DEPTH * height
    local level = bottom - math.min((bottom - top) * 0.4 * math.random(), 0.07 * height)
    for _, run in runs do
        local pool = if is_molten then "lava" else "water"
        world.fill(run.left, run.y, run.right - run.left + 1, 1, if run.y > level then pool else "empty")
    end
    for _, run in runs do
        for x = run.left, if run.y > level then -1 else run.right, 3 do
            local roll = math.random()
            if roll < 0.16 and world.is(x, run.y - 1, "#rock") then
                for depth = 0, math.random(2, 9) do
                    if world.is(x, run.y + depth + 3, "empty") then
                        world.set(x, run.y + depth, "stalactite")
                    end
                end
            elseif roll < 0.05 and world.is(x, run.y + 1, "#rock") then
                world.fill(x, run.y - 2, 1, 3, "crystal")
            elseif roll > 0.998 and not is_molten then
                world.set(x, run.y, "firefly")
            end
        end
    end
end

silt.generator("caves", {
    description = "Halls and tunnels under a meadow, with pools, crystals and lava.",
    options = {
        size = { default = 45, min = 20, max = 120, step = 5, description = "About how tall a hall is, in cells." },
        hollowness = { default = 0.6, min = 0, max = 1, step = 0.1 },
        lava = true,
        riches = features.RICHNESS,
    },
    on_generate = function(options)
        local width, height = world.size()
        local pattern, tops = features.new_pattern(), {}
        for x = 0, width - 1 do
            tops[x] = math.floor(height * (1 - SURFACE) + 9 * ground.noise(x / 110, 0.5, pattern, 2))
            ground.column(x, tops[x], {
                { material = "life:grass", depth = 1 },
                { material = "earth:dirt", depth = 8 + 3 * ground.noise(x / 20, 4.5, pattern, 2) },
                { material = "earth:sandstone", depth = 10 + 8 * ground.noise(x / 60, 8.5, pattern, 3) },
            }, "base:stone")
        end

        local map = { cells = buffer.create(width * height), width = width, height = height }
        carve(map, tops, options.size, options.hollowness)
        -- Rock that nothing holds up would fall at once, so it is made hollow too.
        flood(map, 0, height - 1, ROCK, HELD)
        for index = 0, width * height - 1 do
            if buffer.readu8(map.cells, index) == ROCK then
                buffer.writeu8(map.cells, index, HOLLOW)
            end
        end
        for index = 0, width * height - 1 do
            if buffer.readu8(map.cells, index) == HOLLOW then
                draw_cave(flood(map, index % width, index // width, HOLLOW, SEEN), height, options.lava)
            end
        end
        features.seams(options.riches)
    end,
})

return {}
