--!strict
-- Trees and other plants. The material is that of the leaves. If one is given, a trunk is wood and a pot is stone.
local surfaces = require("scenery/surfaces")
local plants = {}

local NEEDLES, FRONDS = 0x2F7A4C, 0x4FA552
-- Each clump of a crown is so many radii to the side, and at such a share of the tree's height. Later ones are in front.
local CLUMPS = { { -0.45, 0.78 }, { 0.5, 0.8 }, { -0.9, 0.62 }, { 0.9, 0.64 }, { -0.5, 0.52 }, { 0.5, 0.53 }, { 0, 0.64 } }

-- Tells whether a leaf may go in a cell, which must hold air or an earlier leaf of `leaves`.
local function has_room(x: number, y: number, leaves: { [string]: boolean }): boolean
    return leaves[`{x} {y}`] or world.is(x, y, "empty")
end

local function clump(x: number, y: number, radius: number, color: number, material: string?, leaves: { [string]: boolean })
    for dy = -radius, radius do
        for dx = -radius - 2, radius + 2 do
            local ruffle = math.noise((x + dx) / 2.6, (y + dy) / 2.2, 0.5)
            local is_inside = math.sqrt((dx / 1.2) ^ 2 + dy ^ 2) < radius * (0.92 + 0.2 * ruffle)
            if is_inside and has_room(x + dx, y + dy, leaves) then
                leaves[`{x + dx} {y + dy}`] = true
                surfaces.dot(x + dx, y + dy, color, 0.95 - 0.28 * (dy + dx / 2) / radius + 0.35 * ruffle, material)
            end
        end
    end
end

-- Draws a ragged clump of leaves that is lit from above, where there is air.
function plants.bush(x: number, y: number, radius: number, color: number, material: string?)
    clump(x, y, radius, color, material, {})
end

-- Plants a tree with a round crown.
function plants.tree(x: number, floor: number, height: number, color: number, material: string?)
    local radius, half_trunk, leaves = height // 5, height // 32, {}
    local fork = floor - height * 2 // 5
    surfaces.block(x - half_trunk, fork, 2 * half_trunk + 2, floor - fork + 3, surfaces.WALNUT, material and "base:wood")
    for _, at in CLUMPS do
        clump(x + math.round(at[1] * radius), floor - math.round(at[2] * height), radius, color, material, leaves)
    end
end

-- Plants a pine, whose boughs are in tiers.
function plants.pine(x: number, floor: number, height: number, material: string?)
    local tier, rows = if height < 36 then 5 else 7, height * 0.84 // 1
    local top = floor - height
    surfaces.block(x - 1, top + rows, if height < 36 then 2 else 3, height - rows + 3, surfaces.WALNUT, material and "base:wood")
    for row = 0, rows do
        local half = math.floor(row * 0.17 + row % tier * (0.25 + 0.3 * row / height) + surfaces.pick(x, row, 0, 9) / 10)
        for dx = -half, half do
            if world.is(x + dx, top + row, "empty") then
                surfaces.dot(x + dx, top + row, NEEDLES, 0.8 + 0.44 * (row % tier) / tier - 0.2 * dx / (half + 1), material)
            end
        end
    end
end

-- Stands a fern in a pot that is `size` cells high, with its middle at `x`.
function plants.fern(x: number, floor: number, size: number, material: string?)
    surfaces.block(x - size // 2, floor - size, size + 1, size, 0xB9623C, material and "base:stone")
    surfaces.block(x - size // 2 - 1, floor - size - 1, size + 3, 2, 0xCF7A4E, material and "base:stone")
    for frond = -3, 3 do
        for along = 0, 1, 0.02 do
            local dx = frond * size * 0.36 * along ^ 1.5
            local rise = size * (2.4 * along - math.abs(frond) * 0.5 * along ^ 3)
            local color = surfaces.shade(FRONDS, 0.7 + 0.5 * along - frond % 2 * 0.15)
            surfaces.paint(x + dx, floor - size - 2 - rise, if along > 0.4 then 2 else 1, 1, color, material)
        end
    end
end

return plants
