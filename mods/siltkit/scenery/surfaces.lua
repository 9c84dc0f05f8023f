--!strict
-- Colours, and the plain surfaces that the other props are made from.
local surfaces = {}

surfaces.OAK, surfaces.WALNUT, surfaces.IRON, surfaces.BRASS = 0xB07C4A, 0x7A4C2E, 0x56637A, 0xD2A445

local WALL = "base:wall"
local BRIGHTS = { 0xD9534A, 0xE89A3C, 0xE6CF5A, 0x62B865, 0x45A9C9, 0x6C7BD9, 0xB56CC9 }
-- Brightness goes in this many steps, which keeps to the few tones of pixel art.
local TONES = 16
-- Wall passes on no heat, so wall that starts white hot shines for ever and harms nothing.
local BULB = { temperature = 1900, tint = 0xFFE9B0 }

-- Returns a colour that is `factor` times as bright.
function surfaces.shade(color: number, factor: number): number
    local stepped, result = math.round(factor * TONES) / TONES, 0
    for _, place in { 0x10000, 0x100, 1 } do
        result += math.clamp(math.round(color // place % 256 * stepped), 0, 255) * place
    end
    return result
end

-- Returns a colour of the rainbow for any whole number, going round and round.
function surfaces.bright(number: number): number
    return BRIGHTS[number % #BRIGHTS + 1]
end

-- Returns a whole number from `least` to `most` that is always the same for one place. Props use it so as to leave a scene's
-- random numbers alone.
function surfaces.pick(x: number, y: number, least: number, most: number): number
    return least + math.floor(math.sin(x * 12.9898 + y * 78.233) * 43758.5453) % (most - least + 1)
end

local function grained(x: number, y: number, color: number, brightness: number): number
    return surfaces.shade(color, brightness + 0.1 * math.noise(x * 0.73, y * 0.81, 0.5))
end

-- Draws one cell, with a little grain.
function surfaces.dot(x: number, y: number, color: number, brightness: number, material: string?)
    world.set(x, y, material or WALL, { tint = grained(x, y, color, brightness) })
end

-- Fills a rectangle with one flat colour.
function surfaces.paint(x: number, y: number, width: number, height: number, color: number, material: string?)
    world.fill(x, y, width, height, material or WALL, { tint = color })
end

-- Colours the cells of a material that are already in a rectangle.
function surfaces.recolor(x: number, y: number, width: number, height: number, color: number, material: string?)
    for _, at in world.find(material or WALL, x, y, width, height) do
        world.tint(at.x, at.y, grained(at.x, at.y, color, 1))
    end
end

-- Fills a rectangle, and bevels its edges.
function surfaces.block(x: number, y: number, width: number, height: number, color: number, material: string?)
    for row = 0, height - 1 do
        for column = 0, width - 1 do
            local is_lit, is_shaded = row == 0 or column == 0, row == height - 1 or column == width - 1
            surfaces.dot(x + column, y + row, color, if is_lit then 1.15 elseif is_shaded then 0.72 else 1, material)
        end
    end
end

-- Colours the cells of a material that are already in a rectangle as courses of bricks, each `length` long and `rise` high.
function surfaces.courses(
    x: number, y: number, width: number, height: number, length: number, rise: number, color: number, material: string?
)
    for _, at in world.find(material or WALL, x, y, width, height) do
        local course = (at.y - y) // rise
        local along = at.x - x + course * (length // 2)
        local is_joint = (at.y - y) % rise == rise - 1 or along % length == 0
        local tone = 1 + 0.3 * math.noise(along // length * 1.7, course * 2.3, 0.5)
        world.tint(at.x, at.y, grained(at.x, at.y, color, if is_joint then 0.66 else tone))
    end
end

-- Fills a rectangle with courses of bricks, each `length` long and `rise` high.
function surfaces.masonry(
    x: number, y: number, width: number, height: number, length: number, rise: number, color: number, material: string?
)
    world.fill(x, y, width, height, material or WALL)
    surfaces.courses(x, y, width, height, length, rise, color, material)
end

-- Fills the world from `y` down with boards.
function surfaces.floorboards(y: number, material: string?)
    local width, height = world.size()
    surfaces.masonry(0, y, width, height - y, 38, 4, 0x9A683E, material)
end

-- Fills a rectangle with yellow and black stripes.
function surfaces.hazard(x: number, y: number, width: number, height: number, material: string?)
    for row = y, y + height - 1 do
        for column = x, x + width - 1 do
            surfaces.paint(column, row, 1, 1, if (column + row) // 4 % 2 == 0 then 0xE0B030 else 0x26262C, material)
        end
    end
end

-- Fills a rectangle with light. It is always wall.
function surfaces.glow(x: number, y: number, width: number, height: number)
    world.fill(x, y, width, height, WALL, BULB)
end

return surfaces
