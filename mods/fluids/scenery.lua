--!strict
-- Land, plants, buildings and furniture for scenes. Most of it is tinted stone or wood, so it breaks and burns as those do.
-- Colours are numbers, such as 0xFF8800. A `floor` is the y of the first row that a thing stands on.
local scenery = {}

local STONE, WOOD, WALL, LEAVES = "base:stone", "base:wood", "base:wall", "life:leaves"

scenery.OAK, scenery.WALNUT, scenery.IRON, scenery.BRASS = 0xB98450, 0x7A4C2E, 0x56637A, 0xD2A445
scenery.PAINTS = { 0xD9534A, 0xE89A3C, 0xE6CF5A, 0x62B865, 0x45A9C9, 0x6C7BD9, 0xB56CC9 }

-- The colours of the strata of each kind of rock.
scenery.GRANITE = { 0x8A8792, 0x74727F, 0x9A948F, 0x666675, 0x857C78 }
scenery.RED_ROCK = { 0xC9824F, 0xB0653F, 0xDDA56B, 0x99543A, 0xC0764A, 0xE0B784 }
scenery.SHALE = { 0x8B7660, 0x76634F, 0x9C8A70, 0x6A6058, 0x857059 }
scenery.BASALT = { 0x5A5060, 0x494254, 0x66585E, 0x403A4A }

-- Returns a colour that is `factor` times as bright. It goes in steps, which keeps to the few tones of pixel art.
function scenery.shade(color: number, factor: number): number
    local stepped, result = math.round(factor * 16) / 16, 0
    for _, place in { 0x10000, 0x100, 1 } do
        result += math.clamp(math.round(color // place % 256 * stepped), 0, 255) * place
    end
    return result
end

-- Returns the paint with a number, going round and round the list.
function scenery.paint_number(number: number): number
    return scenery.PAINTS[number % #scenery.PAINTS + 1]
end

local function grain(x: number, y: number): number
    return 0.1 * math.noise(x * 0.73, y * 0.81, 0.5)
end

local function dot(x: number, y: number, material: string, color: number, brightness: number)
    world.set(x, y, material, { tint = scenery.shade(color, brightness + grain(x, y)) })
end

-- Colours the cells of a rectangle that match, and leaves them what they are. Give another mod's material in full.
function scenery.paint(x: number, y: number, width: number, height: number, match: string, color: number)
    for _, at in world.find(match, x, y, width, height) do
        world.tint(at.x, at.y, scenery.shade(color, 1 + grain(at.x, at.y)))
    end
end

-- Draws a bevelled block, of wood unless a material is given.
function scenery.box(x: number, y: number, width: number, height: number, color: number, material: string?)
    for row = 0, height - 1 do
        for column = 0, width - 1 do
            local is_lit, is_shaded = row == 0 or column == 0, row == height - 1 or column == width - 1
            dot(x + column, y + row, material or WOOD, color, if is_lit then 1.15 elseif is_shaded then 0.75 else 1)
        end
    end
end

-- Lays courses of blocks, each `length` long and `course` high.
function scenery.masonry(x: number, y: number, width: number, height: number, color: number, length: number, course: number)
    for row = 0, height - 1 do
        for column = 0, width - 1 do
            local along = column + row // course * (length // 2)
            local is_joint = row % course == course - 1 or along % length == 0
            local tone = 1 + 0.25 * math.noise(along // length * 1.7, row // course * 2.3, 0.5)
            dot(x + column, y + row, STONE, color, if is_joint then 0.68 else tone)
        end
    end
end

-- Land

-- Returns a function that gives the y of a line through `points`, which are `{ x, y }` from left to right.
function scenery.outline(points: { { number } }, roughness: number): (x: number) -> number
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
function scenery.strata(x: number, top: number, bottom: number, colors: { number })
    for y = math.floor(top), bottom do
        local level = (y + x / 14 + 9 * math.noise(x / 60, y / 45, 1.5) + 1.5 * math.noise(x / 7, y / 7, 4.5)) / 7
        level += 0.9 * math.noise(level * 0.8, 6.5)
        local tone = 1.06 - 0.16 * (level % 1) + 0.12 * math.noise(x / 5, y / 1.7, 8.5)
        dot(x, y, STONE, colors[math.floor(level) % #colors + 1], tone)
    end
end

-- Fills the columns from `left` to `right` with rock, from the y that `top` gives down to the bottom of the world.
function scenery.rock(left: number, right: number, top: (x: number) -> number, colors: { number })
    local _, height = world.size()
    for x = left, right do
        scenery.strata(x, top(x), height - 1, colors)
    end
end

-- Returns the y of the first stone at or below `x`, `y`.
function scenery.ground_below(x: number, y: number): number
    local _, height = world.size()
    while y < height and not world.is(x, y, STONE) do
        y += 1
    end
    return y
end

-- Gives a green skin and some soil to the first dry rock below `from`. Its blades of grass are up to `blades` tall.
function scenery.turf(left: number, right: number, from: number, blades: number)
    for x = left, right do
        local top = scenery.ground_below(x, from)
        if world.is(x, top - 1, "empty") then
            local green = 3 + 3 * math.noise(x / 2.3, 0.5)
            for depth = 0, 8 + 4 * math.noise(x / 9, 2.5) do
                if world.is(x, top + depth, STONE) then
                    dot(x, top + depth, STONE, if depth < green then 0x62A83F else 0x73502F, 1.1 - depth / 25)
                end
            end
            local height = math.random(-blades, blades)
            world.fill(x, top - height, 1, math.max(height, 0), "life:grass")
            if height > 1 and math.random() < 0.2 then
                world.tint(x, top - height, scenery.paint_number(x))
            end
        end
    end
end

-- Draws a fan of glowing crystals. They point up if `way` is -1, and down if it is 1.
function scenery.crystals(x: number, y: number, size: number, way: number, color: number)
    for _, shard in { { -5, 0.4 }, { 5, 0.5 }, { -3, 0.7 }, { 2, 0.75 }, { 0, 1 } } do
        local offset, length = shard[1], size * shard[2] // 1
        for along = -3, length do
            local half = math.min(2, (length - along) // 2)
            for across = -half, half do
                local facet = if across < 0 then 0.95 elseif across == 0 then 1.1 else 0.6
                dot(x + offset + math.round(offset * along / 12) + across, y + way * along, "fluids:pane", color, facet)
            end
        end
    end
end

-- Plants

-- Draws a ragged clump of leaves that is lit from above, where there is air.
function scenery.bush(x: number, y: number, radius: number, color: number)
    for dy = -radius, radius do
        for dx = -radius - 2, radius + 2 do
            local ruffle = math.noise((x + dx) / 2.6, (y + dy) / 2.2, 0.5)
            local is_inside = math.sqrt((dx / 1.2) ^ 2 + dy ^ 2) < radius * (0.92 + 0.2 * ruffle)
            if is_inside and world.is(x + dx, y + dy, { "empty", LEAVES }) then
                dot(x + dx, y + dy, LEAVES, color, 0.95 - 0.28 * (dy + dx / 2) / radius + 0.35 * ruffle)
            end
        end
    end
end

function scenery.tree(x: number, floor: number, height: number, color: number)
    local radius, half_trunk = height // 5, height // 28
    scenery.box(x - half_trunk, floor - height // 2, 2 * half_trunk + 2, height // 2 + 3, scenery.WALNUT)
    for _, clump in { { 0, 0.8 }, { -0.9, 0.66 }, { 0.9, 0.68 }, { -0.6, 0.5 }, { 0.6, 0.52 }, { 0, 0.62 } } do
        scenery.bush(x + math.round(clump[1] * radius), floor - math.round(clump[2] * height), radius, color)
    end
end

function scenery.pine(x: number, floor: number, height: number)
    local TIER = 7
    scenery.box(x - 1, floor - height // 4, 3, height // 4 + 3, scenery.WALNUT)
    for row = 0, height * 0.84 do
        local half = math.floor(row * 0.17 + row % TIER * (0.25 + 0.3 * row / height) + math.random())
        for dx = -half, half do
            if world.is(x + dx, floor - height + row, { "empty", WOOD }) then
                dot(x + dx, floor - height + row, LEAVES, 0x2F7A4C, 0.75 + row % TIER / 16 - 0.2 * dx / (half + 1))
            end
        end
    end
end

function scenery.pot_plant(x: number, floor: number, size: number)
    scenery.box(x - size // 2, floor - size, size + 1, size, 0xB9623C, STONE)
    scenery.box(x - size // 2 - 1, floor - size - 1, size + 3, 2, 0xCF7A4E, STONE)
    for frond = -3, 3 do
        for along = 0, 1, 0.02 do
            local dx = frond * size * 0.36 * along ^ 1.5
            local rise = size * (2.4 * along - math.abs(frond) * 0.5 * along ^ 3)
            local tint = scenery.shade(0x4FA552, 0.7 + 0.5 * along - frond % 2 * 0.15)
            world.fill(x + dx, floor - size - 2 - rise, if along > 0.4 then 2 else 1, 1, LEAVES, { tint = tint })
        end
    end
end

-- Lights. Each bulb has a cell of battery in its holder.

local function bulb(x: number, y: number, half_width: number, height: number)
    world.fill(x - half_width, y, 2 * half_width + 1, height, "electronics:lit_lamp")
    world.set(x, y - 1, "electronics:battery", { tint = scenery.BRASS })
end

-- Hangs a shaded lamp on a cord that is `drop` cells long.
function scenery.pendant(x: number, ceiling: number, drop: number, color: number)
    world.fill(x, ceiling, 1, drop, WALL, { tint = 0x30343F })
    for row, half in { 1, 3, 5, 6, 7 } do
        world.fill(x - half, ceiling + drop + row - 1, 2 * half + 1, 1, WALL, { tint = scenery.shade(color, 1.25 - row / 12) })
    end
    bulb(x, ceiling + drop + 5, 3, 2)
    bulb(x, ceiling + drop + 5, 2, 3)
end

function scenery.lamp_post(x: number, floor: number, height: number)
    local top, pen = floor - height, { tint = 0x343A48 }
    world.fill(x, top - 4, 1, height + 4, WALL, pen)
    world.fill(x - 1, floor - 6, 3, 8, WALL, pen)
    world.fill(x - 3, top - 1, 7, 1, WALL, pen)
    world.fill(x - 1, top - 2, 3, 9, WALL, pen)
    bulb(x, top, 2, 5)
end

-- Buildings

-- Draws a lattice girder along the longer side of a rectangle. It is anchored.
function scenery.girder(x: number, y: number, width: number, height: number, color: number)
    local depth, length = math.min(width, height), math.max(width, height)
    for along = 0, length - 1 do
        local zigzag = math.abs(along % (2 * depth - 2) - depth + 1)
        for across = 0, depth - 1 do
            local is_chord = across < depth // 8 + 1 or across >= depth - depth // 8 - 1
            if is_chord or across == zigzag or along == 0 or along == length - 1 then
                local dx, dy = if width > height then along else across, if width > height then across else along
                dot(x + dx, y + dy, WALL, color, if across == 0 then 1.2 elseif is_chord then 1 else 0.8)
            end
        end
    end
end

-- Draws a pitched roof of tiles whose eaves are at `y`.
function scenery.roof(x: number, y: number, width: number, height: number, color: number)
    for row = 0, height - 1 do
        local inset = math.floor(row * width / (2 * height))
        for column = inset, width - 1 - inset do
            local is_seam = row % 3 == 0 or (column + row // 3 * 2) % 5 == 0
            dot(x + column, y - 1 - row, STONE, color, if is_seam then 0.78 else 1.05)
        end
    end
end

-- Draws a house as it is seen from the street, with a lit window in each bay.
function scenery.cottage(x: number, floor: number, bays: number, storeys: number, color: number)
    local BAY, STOREY = 10, 13
    local width, eaves = bays * BAY + 3, floor - storeys * STOREY - 2
    scenery.masonry(x, floor - 2, width, 8, 0x8A8792, 5, 3)
    scenery.box(x, eaves, width, storeys * STOREY, color, STONE)
    scenery.masonry(x + width - 9, eaves - width // 3 - 2, 4, width // 3, 0xA8503A, 4, 2)
    scenery.roof(x - 3, eaves, width + 6, width // 3 + 2, 0xB5503C)
    for storey = 0, storeys - 1 do
        for bay = 0, bays - 1 do
            local left, top = x + 4 + bay * BAY, eaves + 3 + storey * STOREY
            if storey == storeys - 1 and bay == 0 then
                scenery.box(left, top, 6, 10, scenery.WALNUT, STONE)
            else
                scenery.box(left - 1, top - 1, 7, 8, scenery.WALNUT, STONE)
                world.fill(left, top, 2, 6, "fluids:pane", { tint = 0xFFD98A })
                world.fill(left + 3, top, 2, 6, "fluids:pane", { tint = 0xFFD98A })
            end
        end
    end
end

-- Furniture

-- Fills the world from `y` down with boards. They are tinted stone, and so do not burn.
function scenery.floorboards(y: number)
    local width, height = world.size()
    scenery.masonry(0, y, width, height - y, 0x9A683E, 38, 4)
end

function scenery.table(x: number, floor: number, width: number, height: number)
    scenery.box(x + 3, floor - height, width - 6, 6, scenery.WALNUT)
    for _, leg in { x + 3, x + width - 6 } do
        scenery.box(leg, floor - height, 3, height, scenery.WALNUT)
    end
    scenery.box(x, floor - height, width, 3, scenery.OAK)
end

-- Draws a shelf on two brackets, which are anchored.
function scenery.shelf(x: number, y: number, width: number)
    scenery.box(x, y, width, 3, scenery.OAK)
    for _, bracket in { x + 4, x + width - 9 } do
        for row = 0, 4 do
            world.fill(bracket, y + 3 + row, 5 - row, 1, WALL, { tint = scenery.BRASS })
        end
    end
end

function scenery.books(x: number, floor: number, width: number)
    local right = x + width
    while x + 4 <= right do
        local thickness, height = math.random(3, 4), math.random(9, 14)
        scenery.box(x, floor - height, thickness, height, scenery.shade(scenery.paint_number(math.random(7)), 0.8))
        scenery.paint(x, floor - height + 2, thickness - 1, 1, WOOD, 0xE8D9A8)
        x += thickness
    end
end

-- Draws a row of jars of preserves.
function scenery.jars(x: number, floor: number, count: number)
    for number = 0, count - 1 do
        local left, height = x + 10 * number, math.random(9, 14)
        scenery.box(left, floor - height, 7, height, 0xA9C9CC, STONE)
        scenery.box(left, floor - height + 3, 7, height - 3, scenery.paint_number(x + 3 * number), STONE)
        scenery.box(left + 1, floor - height - 2, 5, 2, scenery.BRASS, STONE)
        scenery.paint(left + 2, floor - 5, 3, 3, STONE, 0xF0E6CC)
    end
end

function scenery.crate(x: number, floor: number, size: number)
    scenery.box(x, floor - size, size, size, scenery.OAK)
    scenery.paint(x + 2, floor - size + 2, size - 4, size - 4, WOOD, scenery.WALNUT)
    for step = 1, size - 3 do
        scenery.paint(x + step, floor - size + step, 2, 1, WOOD, scenery.OAK)
        scenery.paint(x + step, floor - 1 - step, 2, 1, WOOD, scenery.OAK)
    end
end

function scenery.drum(x: number, floor: number, color: number)
    for column = 0, 11 do
        for row = 0, 16 do
            local roundness = 1.2 - math.abs(column - 3) / 14
            dot(x + column, floor - 1 - row, STONE, color, roundness * (if row % 5 == 1 then 0.7 else 1))
        end
    end
end

return scenery
