--!strict
-- Rock, and what covers it.
local surfaces = require("scenery/surfaces")
local land = {}

-- These are the colours of the strata of each kind of rock.
land.GRANITE = { 0x8A8792, 0x74727F, 0x9A948F, 0x666675, 0x857C78 }
land.RED_ROCK = { 0xC9824F, 0xB0653F, 0xDDA56B, 0x99543A, 0xC0764A, 0xE0B784 }
land.SHALE = { 0x8B7660, 0x76634F, 0x9C8A70, 0x6A6058, 0x857059 }
land.BASALT = { 0x5A5060, 0x494254, 0x66585E, 0x403A4A }

local GROUND = { "base:stone", "base:wall" }
local GRASS, SOIL = 0x62A83F, 0x73502F

-- Returns a function that gives the y of a line through `points`, which are `{ x, y }` from left to right.
function land.outline(points: { { number } }, roughness: number): (x: number) -> number
    return function(x: number): number
        local index = 2
        while index < #points and points[index][1] < x do
            index += 1
        end
        local from, to = points[index - 1], points[index]
        local y = from[2] + (to[2] - from[2]) * (x - from[1]) / (to[1] - from[1])
        return math.floor(y + roughness * (math.noise(x / 13, 0.5) + 0.5 * math.noise(x / 4, 3.5)))
    end
end

-- Fills one column with rock, in strata that run on from one column to the next.
function land.strata(x: number, top: number, bottom: number, colors: { number }, material: string?)
    for y = math.floor(top), bottom do
        local level = (y + x / 14 + 9 * math.noise(x / 60, y / 45, 1.5) + 1.5 * math.noise(x / 7, y / 7, 4.5)) / 7
        level += 0.9 * math.noise(level * 0.8, 6.5)
        local tone = 1.06 - 0.16 * (level % 1) + 0.12 * math.noise(x / 5, y / 1.7, 8.5)
        surfaces.dot(x, y, colors[math.floor(level) % #colors + 1], tone, material)
    end
end

-- Fills the columns from `left` to `right` with rock, down to the bottom of the world. `top` is a y, or a function that gives one.
function land.rock(left: number, right: number, top: number | (x: number) -> number, colors: { number }, material: string?)
    local _, height = world.size()
    for x = left, right do
        land.strata(x, if type(top) == "number" then top else top(x), height - 1, colors, material)
    end
end

-- Returns the y of the first stone or wall at or below `x`, `y`.
function land.ground_below(x: number, y: number): number
    local _, height = world.size()
    while y < height and not world.is(x, y, GROUND) do
        y += 1
    end
    return y
end

-- Colours the top of the dry ground as grass and soil. If `blades` is given, blades of the material stand up to that tall.
function land.turf(left: number, right: number, blades: number?, material: string?)
    for x = left, right do
        local top = land.ground_below(x, 0)
        if world.is(x, top - 1, "empty") then
            local green = 3 + 3 * math.noise(x / 2.3, 0.5)
            for depth = 0, 8 + 4 * math.noise(x / 9, 2.5) do
                if world.is(x, top + depth, GROUND) then
                    world.tint(x, top + depth, surfaces.shade(if depth < green then GRASS else SOIL, 1.1 - depth / 25))
                end
            end
            local height = if blades then surfaces.pick(x, top, -blades, blades) else 0
            if height > 0 then
                world.fill(x, top - height, 1, height, material or "base:wall")
            end
            if height > 1 and surfaces.pick(top, x, 1, 5) == 1 then
                world.tint(x, top - height, surfaces.bright(x))
            end
        end
    end
end

-- Draws a fan of crystals. They point up if `way` is -1, and down if it is 1.
function land.crystals(x: number, y: number, size: number, way: number, color: number, material: string?)
    for _, shard in { { -5, 0.4 }, { 5, 0.5 }, { -3, 0.7 }, { 2, 0.75 }, { 0, 1 } } do
        local offset, length = shard[1], size * shard[2] // 1
        for along = -3, length do
            local half = math.min(2, (length - along) // 2)
            for across = -half, half do
                local facet = if across < 0 then 0.95 elseif across == 0 then 1.1 else 0.6
                surfaces.dot(x + offset + math.round(offset * along / 12) + across, y + way * along, color, facet, material)
            end
        end
    end
end

return land
