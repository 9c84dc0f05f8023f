--!strict
-- Ironwork and buildings.
local surfaces = require("scenery/surfaces")
local structures = {}

local shade, paint, block = surfaces.shade, surfaces.paint, surfaces.block
local RED, WHITE, POST = 0xD0483A, 0xF0EADC, 0x343A48

-- Draws a brace two cells thick.
function structures.strut(x1: number, y1: number, x2: number, y2: number, color: number, material: string?)
    world.line(x1, y1, x2, y2, material or "base:wall", { tint = color })
    world.line(x1 + 1, y1, x2 + 1, y2, material or "base:wall", { tint = shade(color, 0.75) })
end

-- Draws a lattice girder, which runs the longer way of its rectangle.
function structures.girder(x: number, y: number, width: number, height: number, color: number, material: string?)
    local depth, length = math.min(width, height), math.max(width, height)
    for along = 0, length - 1 do
        local zigzag = math.abs(along % (2 * depth - 2) - depth + 1)
        for across = 0, depth - 1 do
            local is_chord = across < depth // 8 + 1 or across >= depth - depth // 8 - 1
            if is_chord or across == zigzag or along == 0 or along == length - 1 then
                local dx, dy = if width > height then along else across, if width > height then across else along
                surfaces.dot(x + dx, y + dy, color, if across == 0 then 1.2 elseif is_chord then 1 else 0.8, material)
            end
        end
    end
end

-- Draws a round duct with flanges, which runs the longer way of its rectangle. Nothing flows in it.
function structures.duct(x: number, y: number, width: number, height: number, color: number, material: string?)
    local side = math.min(width, height)
    for across = 0, side - 1 do
        local lit = shade(color, 0.6 + 0.65 * math.sin((across + 1.2) / (side + 0.8) * math.pi))
        if width > height then
            paint(x, y + across, width, 1, lit, material)
        else
            paint(x + across, y, 1, height, lit, material)
        end
    end
    for along = 5, math.max(width, height) - 4, 22 do
        if width > height then
            paint(x + along, y - 1, 2, height + 2, shade(color, 0.8), material)
        else
            paint(x - 1, y + along, width + 2, 2, shade(color, 0.8), material)
        end
    end
end

-- Draws a funnel on a duct from the top of the world, for a spout whose middle is at `x`, `y`.
function structures.hopper(x: number, y: number, color: number, material: string?)
    structures.duct(x - 2, 0, 5, math.max(y - 12, 6), surfaces.IRON, material)
    for row = 1, 13 do
        local half = math.min(1 + row, 8)
        for across = -half, half do
            local lit = if row == 8 or row == 13 then 0.65 else 1.15 - 0.45 * math.abs(across / half + 0.3)
            paint(x + across, y - row, 1, 1, shade(color, lit), material)
        end
    end
end

-- Stands a lantern on a post.
function structures.lamp_post(x: number, floor: number, height: number, material: string?)
    local top = floor - height
    paint(x, top, 1, height, POST, material)
    paint(x - 1, floor - 4, 3, 5, POST, material)
    paint(x - 3, top - 1, 7, 1, POST, material)
    paint(x - 1, top - 2, 3, 1, POST, material)
    surfaces.glow(x - 2, top, 5, 3)
    surfaces.glow(x - 1, top + 3, 3, 2)
end

-- Draws a pitched roof of tiles whose eaves are at `floor`.
function structures.roof(x: number, floor: number, width: number, height: number, color: number, material: string?)
    for row = 0, height - 1 do
        local inset = math.floor(row * width / (2 * height))
        for column = inset, width - 1 - inset do
            local is_seam = row % 3 == 0 or (column + row // 3 * 2) % 5 == 0
            surfaces.dot(x + column, floor - 1 - row, color, if is_seam then 0.78 else 1.05, material)
        end
    end
end

-- Draws a house as it is seen from the street, with a lit window in each bay.
function structures.cottage(x: number, floor: number, bays: number, storeys: number, color: number, material: string?)
    local BAY, STOREY = 10, 13
    local width, eaves = bays * BAY + 3, floor - storeys * STOREY - 2
    surfaces.masonry(x, floor - 2, width, 8, 5, 3, 0x8A8792, material)
    block(x, eaves, width, storeys * STOREY, color, material)
    surfaces.masonry(x + width - 9, eaves - width // 3 - 2, 4, width // 3, 4, 2, 0xA8503A, material)
    structures.roof(x - 3, eaves, width + 6, width // 3 + 2, 0xB5503C, material)
    for storey = 0, storeys - 1 do
        for bay = 0, bays - 1 do
            local left, top = x + 4 + bay * BAY, eaves + 3 + storey * STOREY
            if storey == storeys - 1 and bay == 0 then
                block(left, top, 6, 10, surfaces.WALNUT, material)
            else
                block(left - 1, top - 1, 7, 8, surfaces.WALNUT, material)
                -- Only the middle of a window shines, since more would bleach the wall.
                paint(left, top, 5, 6, 0xFFD070, material)
                paint(left + 2, top, 1, 6, surfaces.WALNUT, material)
                surfaces.glow(left + 1, top + 2, 1, 2)
                surfaces.glow(left + 3, top + 2, 1, 2)
            end
        end
    end
end

-- Stands a banded tower with its middle at `x`. Its lantern is on top of its `height`.
function structures.lighthouse(x: number, floor: number, height: number, material: string?)
    local top, narrowest = floor - height, 3 + height // 24
    for row = 0, height - 1 do
        local half, color = narrowest + row // 16, if row * 5 // height % 2 == 0 then RED else WHITE
        for across = -half, half do
            surfaces.dot(x + across, top + row, color, 1.05 - 0.3 * math.abs(across / half + 0.3), material)
        end
    end
    block(x - narrowest - 2, top - 2, 2 * narrowest + 5, 2, surfaces.IRON, material)
    local lantern = 2 * narrowest - 3
    surfaces.glow(x - narrowest + 2, top - 2 - lantern, lantern, lantern)
    structures.roof(x - narrowest - 1, top - 2 - lantern, 2 * narrowest + 3, narrowest + 1, RED, material)
end

return structures
