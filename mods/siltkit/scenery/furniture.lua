--!strict
-- What stands and hangs in a room.
local surfaces = require("scenery/surfaces")
local furniture = {}

local shade, pick, paint, block = surfaces.shade, surfaces.pick, surfaces.paint, surfaces.block
local OAK, WALNUT, BRASS = surfaces.OAK, surfaces.WALNUT, surfaces.BRASS
local GLASS, PAPER = 0xA9C9CC, 0xE8E0C8

-- Hangs a shaded lamp on a chain, with its bulb `drop` cells under the ceiling.
function furniture.pendant(x: number, ceiling: number, drop: number, color: number, material: string?)
    local y = ceiling + drop
    -- The chain is pale, since it is in the shadow of the shade.
    for link = ceiling, y - 1 do
        paint(x, link, 1, 1, if link % 3 == 0 then 0xA08858 else 0xE8D098, material)
    end
    paint(x - 2, ceiling, 5, 1, BRASS, material)
    for row, half in { 1, 3, 5, 6, 7 } do
        paint(x - half, y - 6 + row, 2 * half + 1, 1, shade(color, 1.25 - row / 12), material)
    end
    surfaces.glow(x - 3, y, 7, 2)
    surfaces.glow(x - 2, y + 2, 5, 1)
end

-- Hangs a string of flags from `left` to `right`. Each flag reaches `size` cells to each side of its point.
function furniture.bunting(left: number, right: number, y: number, sag: number, size: number, material: string?)
    for x = left, right do
        local top = y + math.round(sag * math.sin(math.pi * (x - left) / (right - left)))
        local flag, across = (x - left) // (2 * size + 1), (x - left) % (2 * size + 1)
        paint(x, top, 1, 1, 0xD9CBB4, material)
        paint(x, top + 1, 1, 1.5 * (size - math.abs(across - size)), surfaces.bright(flag), material)
    end
end

-- Draws a shelf with its top at `y`. Its brackets are always wall, so that it stays up.
function furniture.shelf(x: number, y: number, width: number, material: string?)
    block(x, y, width, 3, OAK, material)
    for _, bracket in { x + 4, x + width - 9 } do
        for row = 0, 4 do
            paint(bracket, y + 3 + row, 5 - row, 1, WALNUT)
        end
    end
end

-- Stands a table.
function furniture.table(x: number, floor: number, width: number, height: number, material: string?)
    block(x + 3, floor - height, width - 6, 6, WALNUT, material)
    for _, leg in { x + 3, x + width - 6 } do
        block(leg, floor - height, 3, height, WALNUT, material)
    end
    block(x, floor - height, width, 3, OAK, material)
end

-- Draws a row of cupboards under a worktop, whose top is at `y`.
function furniture.counter(x: number, y: number, width: number, height: number, color: number, top_color: number, material: string?)
    paint(x, y, width, height, shade(color, 0.55), material)
    local doors = math.max(1, width // 26)
    local pitch = (width - 2) / doors
    for door = 0, doors - 1 do
        local left, door_width = x + 2 + math.floor(door * pitch), math.floor(pitch) - 2
        block(left, y + 5, door_width, height - 7, color, material)
        paint(left + 3, y + 8, door_width - 6, height - 13, shade(color, 0.84), material)
        paint(left + (if door % 2 == 0 then door_width - 3 else 1), y + 8, 1, 4, BRASS, material)
    end
    block(x, y, width, 4, top_color, material)
end

-- Stands a row of bottles and jars.
function furniture.bottles(x: number, floor: number, width: number, material: string?)
    local right = x + width
    while x + 6 <= right do
        local girth, height = pick(x, floor, 4, 6), pick(x, floor + 1, 7, 11)
        local color, is_jar = surfaces.bright(pick(floor, x, 0, 6)), girth == 6
        paint(x, floor - height, girth, height, color, material)
        paint(x, floor - height, girth, 2, GLASS, material)
        paint(x + 1, floor - height + 1, 1, height - 2, shade(color, 1.4), material)
        paint(x + 2, floor - 4, girth - 2, 2, PAPER, material)
        paint(x + 1, floor - height - 2, girth - 2, 2, if is_jar then BRASS else GLASS, material)
        x += girth + 2
    end
end

-- Stands a row of books.
function furniture.books(x: number, floor: number, width: number, material: string?)
    local right = x + width
    while x + 4 <= right do
        local thickness, height = pick(x, floor, 3, 4), pick(x, floor + 1, 9, 14)
        block(x, floor - height, thickness, height, shade(surfaces.bright(pick(floor, x, 0, 6)), 0.8), material)
        paint(x, floor - height + 2, thickness - 1, 1, PAPER, material)
        x += thickness
    end
end

-- Stands a square crate.
function furniture.crate(x: number, floor: number, size: number, material: string?)
    block(x, floor - size, size, size, OAK, material)
    paint(x + 2, floor - size + 2, size - 4, size - 4, WALNUT, material)
    for step = 1, size - 3 do
        paint(x + step, floor - size + step, 2, 1, OAK, material)
        paint(x + step, floor - 1 - step, 2, 1, OAK, material)
    end
end

-- Stands a barrel that is 12 cells wide and 16 high.
function furniture.barrel(x: number, floor: number, color: number, material: string?)
    for across = 0, 11 do
        local lit, inset = 0.55 + 0.6 * math.sin((across + 2) / 14 * math.pi), if across % 11 == 0 then 2 else 0
        paint(x + across, floor - 16 + inset, 1, 16 - 2 * inset, shade(color, lit), material)
        for _, hoop in { floor - 13, floor - 4 } do
            paint(x + across, hoop, 1, 1, shade(surfaces.IRON, lit), material)
        end
    end
end

return furniture
