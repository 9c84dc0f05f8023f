--!strict
-- Props for scenes. Those that are built are tinted wall, so that they never burn, fall or conduct, while land and trees are
-- of real matter. A colour is a number such as 0xFF8800. A prop that stands on something takes the `floor` under it.
local scenery = {}

local WALL = "base:wall"
local OAK, IRON, BRASS = 0x8A5A33, 0x4A5262, 0xD2A648
local BRIGHTS = { 0xC8503C, 0x3F86C2, 0xDDB040, 0x55A060, 0x9060B0, 0xD8D0BC, 0x38A0A0 }
-- Wall passes on no heat, so a bulb of it that starts white hot shines for ever and harms nothing.
local BULB = { temperature = 1900, tint = 0xFFE9B0 }

scenery.OAK, scenery.IRON, scenery.BRASS = OAK, IRON, BRASS

-- Returns a colour that is `factor` times as bright.
function scenery.shade(color: number, factor: number): number
    local result = 0
    for shift = 0, 16, 8 do
        result += bit32.lshift(math.min(255, bit32.extract(color, shift, 8) * factor // 1), shift)
    end
    return result
end
local shade = scenery.shade

-- A number from 0 to 1 that is always the same for one place. Props use it so as to leave a scene's random numbers alone.
local function chance_at(x: number, y: number): number
    return math.sin(x * 12.9898 + y * 78.233) * 43758.5453 % 1
end

local function bright_at(x: number, y: number): number
    return BRIGHTS[1 + chance_at(y, x) * #BRIGHTS // 1]
end

-- Surfaces

-- Fills a rectangle with one colour.
function scenery.paint(x: number, y: number, width: number, height: number, color: number)
    world.fill(x, y, width, height, WALL, { tint = color })
end
local paint = scenery.paint

-- Fills a rectangle, and bevels its edges.
function scenery.block(x: number, y: number, width: number, height: number, color: number)
    paint(x, y, width, height, shade(color, 0.68))
    paint(x, y, width - 1, height - 1, color)
    paint(x, y, width, 1, shade(color, 1.25))
end
local block = scenery.block

-- Tints the cells of `material` that are already in a rectangle as courses of bricks, which are 8 by 4 cells unless given.
function scenery.courses(
    material: string, x: number, y: number, width: number, height: number, color: number, long: number?, high: number?
)
    local length, rise = long or 8, high or 4
    for _, at in world.find(material, x, y, width, height) do
        local row = (at.y - y) // rise
        local along = at.x + row % 2 * (length // 2)
        local is_joint = (at.y - y) % rise == rise - 1 or along % length == 0
        world.tint(at.x, at.y, shade(color, if is_joint then 0.6 else 0.84 + 0.3 * chance_at(along // length, row)))
    end
end

-- Fills a rectangle with masonry.
function scenery.masonry(x: number, y: number, width: number, height: number, color: number, long: number?, high: number?)
    world.fill(x, y, width, height, WALL)
    scenery.courses(WALL, x, y, width, height, color, long, high)
end

-- Fills a rectangle with floorboards.
function scenery.boards(x: number, y: number, width: number, height: number)
    scenery.masonry(x, y, width, height, OAK, 38, 4)
end

-- Fills a rectangle with yellow and black stripes.
function scenery.hazard(x: number, y: number, width: number, height: number)
    for row = y, y + height - 1 do
        for column = x, x + width - 1 do
            paint(column, row, 1, 1, if (column + row) // 4 % 2 == 0 then 0xE0B030 else 0x26262C)
        end
    end
end

-- Ironwork

-- Draws a brace two cells thick.
function scenery.strut(x1: number, y1: number, x2: number, y2: number, color: number)
    world.line(x1, y1, x2, y2, WALL, { tint = color })
    world.line(x1 + 1, y1, x2 + 1, y2, WALL, { tint = shade(color, 0.75) })
end

-- Draws a lattice girder, which runs the longer way of its rectangle.
function scenery.girder(x: number, y: number, width: number, height: number, color: number)
    local right, bottom, side = x + width - 1, y + height - 1, math.min(width, height) - 1
    for along = 0, math.max(width, height) - 1 do
        local across = math.abs(along % (2 * side) - side)
        if width > height then
            paint(x + along, y + across, 1, 1, shade(color, 0.8))
        else
            paint(x + across, y + along, 1, 1, shade(color, 0.8))
        end
    end
    paint(x, y, width, 1, shade(color, 1.2))
    paint(x, y, 1, height, shade(color, 1.2))
    paint(x, bottom, width, 1, color)
    paint(right, y, 1, height, color)
end

-- Draws a round duct with flanges, which runs the longer way of its rectangle. Nothing flows in it.
function scenery.duct(x: number, y: number, width: number, height: number, color: number)
    local side = math.min(width, height)
    for across = 0, side - 1 do
        local lit = shade(color, 0.6 + 0.65 * math.sin((across + 1.2) / (side + 0.8) * math.pi))
        if width > height then
            paint(x, y + across, width, 1, lit)
        else
            paint(x + across, y, 1, height, lit)
        end
    end
    for along = 5, math.max(width, height) - 4, 22 do
        if width > height then
            paint(x + along, y - 1, 2, height + 2, shade(color, 0.8))
        else
            paint(x - 1, y + along, width + 2, 2, shade(color, 0.8))
        end
    end
end

-- Draws a funnel on a duct from the top of the world, for a spout whose middle is at `x`, `y`.
function scenery.hopper(x: number, y: number, color: number)
    scenery.duct(x - 2, 0, 5, math.max(y - 12, 6), IRON)
    for row = 1, 13 do
        local half = math.min(1 + row, 8)
        for across = -half, half do
            local lit = if row == 8 or row == 13 then 0.65 else 1.15 - 0.45 * math.abs(across / half + 0.3)
            paint(x + across, y - row, 1, 1, shade(color, lit))
        end
    end
end

-- Lights

-- Fills a rectangle with light.
function scenery.glow(x: number, y: number, width: number, height: number)
    world.fill(x, y, width, height, WALL, BULB)
end

-- Hangs a shaded lamp from `ceiling`, or from the top of the world, with its bulb at `x`, `y`.
function scenery.pendant(x: number, y: number, color: number, ceiling: number?)
    local top = ceiling or 0
    paint(x, top, 1, y - top, 0x22242A)
    for row, half in { 1, 2, 4, 6, 7 } do
        paint(x - half, y - 6 + row, 2 * half + 1, 1, shade(color, 1.25 - 0.1 * row))
    end
    scenery.glow(x - 3, y, 7, 2)
    scenery.glow(x - 2, y + 2, 5, 1)
end

-- Stands a lantern on a post.
function scenery.lamp_post(x: number, floor: number, height: number)
    local top = floor - height
    paint(x, top, 1, height, 0x2A2E38)
    paint(x - 1, floor - 4, 3, 4, 0x2A2E38)
    paint(x - 3, top - 1, 7, 1, 0x2A2E38)
    paint(x - 1, top - 2, 3, 1, 0x2A2E38)
    scenery.glow(x - 2, top, 5, 3)
    scenery.glow(x - 1, top + 3, 3, 2)
end

-- Furniture

-- Draws a shelf on brackets, with its top at `y`.
function scenery.shelf(x: number, y: number, width: number)
    block(x, y, width, 3, OAK)
    for _, at in { x + 4, x + width - 9 } do
        for row = 0, 4 do
            paint(at, y + 3 + row, 5 - row, 1, shade(OAK, 0.6))
        end
    end
end

-- Stands a row of bottles and jars.
function scenery.bottles(x: number, floor: number, width: number)
    local right = x + width
    while x + 6 <= right do
        local wide, high = 4 + chance_at(x, floor) * 3 // 1, 6 + chance_at(x, floor + 1) * 5 // 1
        local color, inset = bright_at(x, floor), if wide == 6 then 1 else wide // 2 - 1
        paint(x, floor - high, wide, high, color)
        paint(x, floor - high, wide, 2, 0x9CBCC0)
        paint(x + 1, floor - high + 1, 1, high - 2, shade(color, 1.4))
        paint(x + 2, floor - 4, wide - 2, 2, 0xE8E0C8)
        paint(x + inset, floor - high - 2, wide - 2 * inset, 2, if wide == 6 then BRASS else 0x9CBCC0)
        x += wide + 2
    end
end

-- Stands a row of books.
function scenery.books(x: number, floor: number, width: number)
    for at = x, x + width - 3, 3 do
        local high = 9 + chance_at(at, floor) * 5 // 1
        block(at, floor - high, 3, high, shade(bright_at(at, floor), 0.8))
        paint(at, floor - high + 2, 2, 1, BRASS)
        paint(at, floor - 3, 2, 1, BRASS)
    end
end

-- Draws a row of cupboards under a worktop, whose top is at `y`.
function scenery.counter(x: number, y: number, width: number, height: number, color: number, top_color: number)
    paint(x, y, width, height, shade(color, 0.55))
    local doors = math.max(1, width // 26)
    local pitch = (width - 2) / doors
    for door = 0, doors - 1 do
        local left = x + 2 + door * pitch
        block(left, y + 5, pitch - 2, height - 7, color)
        paint(left + 3, y + 8, pitch - 8, height - 13, shade(color, 0.84))
        paint(left + (if door % 2 == 0 then pitch - 5 else 1), y + 8, 1, 4, BRASS)
    end
    block(x, y, width, 4, top_color)
end

-- Draws a table whose top is at `y`.
function scenery.bench(x: number, y: number, width: number, floor: number, color: number)
    for _, leg in { x + 3, x + width - 7 } do
        block(leg, y + 2, 4, floor - y - 2, shade(color, 0.8))
    end
    scenery.strut(x + 6, y + 10, x + 13, y + 3, shade(color, 0.7))
    scenery.strut(x + width - 8, y + 10, x + width - 15, y + 3, shade(color, 0.7))
    block(x, y, width, 3, color)
end

function scenery.crate(x: number, floor: number, size: number)
    block(x, floor - size, size, size, 0xA87A44)
    paint(x + 2, floor - size + 2, size - 4, size - 4, 0x6E4A28)
    scenery.strut(x + 1, floor - 3, x + size - 3, floor - size + 2, 0xA87A44)
end

-- Stands a barrel that is 12 cells wide and 16 high.
function scenery.barrel(x: number, floor: number, color: number)
    for across = 0, 11 do
        local lit, inset = 0.55 + 0.6 * math.sin((across + 2) / 14 * math.pi), if across % 11 == 0 then 2 else 0
        paint(x + across, floor - 16 + inset, 1, 16 - 2 * inset, shade(color, lit))
        paint(x + across, floor - 13, 1, 1, shade(IRON, lit))
        paint(x + across, floor - 4, 1, 1, shade(IRON, lit))
    end
end

-- Stands a fern in a pot, with its middle at `x`.
function scenery.fern(x: number, floor: number)
    for frond = -3, 3 do
        for along = 0, 15 - math.abs(frond) do
            local droop = along * along * math.abs(frond) / 48
            paint(x + frond * along / 4.5, floor - 9 - along + droop, 1, 2, shade(0x4C9A48, 0.75 + along / 30 + frond % 2 / 8))
        end
    end
    block(x - 3, floor - 6, 7, 6, 0xB4603C)
    block(x - 4, floor - 8, 9, 2, 0xC47048)
end

-- Outdoors

-- Fills a column with layers of rock, from `top` to the bottom of the world, under a cell or two of `turf` if that is given.
function scenery.strata(x: number, top: number, material: string, colors: { number }, turf: number?)
    local _, height = world.size()
    top //= 1
    for y = top, height - 1 do
        local level = (y - 0.4 * top + 9 * math.noise(x / 55, y / 30, 0.5)) / 7
        local color = shade(colors[level // 1 % #colors + 1], 1 + 0.3 * math.noise(x / 5, y / 2.5, 1.5))
        if turf and y - top < 2 + 2 * chance_at(x, top) then
            color = shade(turf, 1.1 - 0.13 * (y - top))
        end
        world.set(x, y, material, { tint = color })
    end
end

-- Fills the empty cells of a disc with foliage, which is lit from the upper left. It is wood unless a material is given.
function scenery.bush(x: number, y: number, radius: number, color: number, material: string?)
    for _, at in world.find("empty", x - radius - 2, y - radius - 2, 2 * radius + 5, 2 * radius + 5) do
        local dx, dy, clump = at.x - x, at.y - y, math.noise(at.x / 2.7, at.y / 2.7, 0.5)
        if math.sqrt(dx * dx + 1.3 * dy * dy) < radius + 1.5 * clump then
            local lit = 0.95 - (0.12 * dx + 0.28 * dy) / radius + 0.35 * clump
            world.set(at.x, at.y, material or "base:wood", { tint = shade(color, lit) })
        end
    end
end

-- Plants a tree with a round crown.
function scenery.tree(x: number, floor: number, height: number, color: number, material: string?)
    local girth, radius = math.max(2, height // 14), height / 4.5
    world.fill(x - girth // 2, floor - 0.55 * height, girth, 0.55 * height + 3, material or "base:wood", { tint = 0x5C3E26 })
    for _, lobe in { { 0, 0.62 }, { -1, 0.57 }, { 1, 0.6 }, { -0.45, 0.78 }, { 0.5, 0.82 } } do
        scenery.bush(x + lobe[1] * radius, floor - lobe[2] * height, radius, color, material)
    end
end

-- Plants a fir.
function scenery.fir(x: number, floor: number, height: number, color: number, material: string?)
    local made_of = material or "base:wood"
    world.fill(x, floor - 4, 2, 7, made_of, { tint = 0x4C3420 })
    for row = 0, height - 4 do
        local half, y = (row * 0.2 + row % 5 * 0.5) // 1, floor - height + row
        world.fill(x - half, y, half + 1, 1, made_of, { tint = shade(color, 0.85 + row % 5 * 0.09) })
        world.fill(x + 1, y, half + 1, 1, made_of, { tint = shade(color, 0.62 + row % 5 * 0.07) })
    end
end

return scenery
