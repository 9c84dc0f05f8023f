--!strict
-- What several scenes are built from.
local props = {}

-- Makes a body of a rectangle.
function props.block(x: number, y: number, width: number, height: number, material: string): Body
    world.fill(x, y, width, height, material)
    return world.loosen(x, y, width, height)[1]
end

-- Makes a body of a disc, with a spoke that shows how it turns.
function props.wheel(x: number, y: number, radius: number, material: string, spoke: string): Body
    world.circle(x, y, radius, material)
    world.line(x - radius + 2, y, x + radius - 2, y, spoke)
    return world.loosen(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1)[1]
end

-- Draws a straight beam that is `thickness` cells from top to bottom.
function props.beam(x1: number, y1: number, x2: number, y2: number, thickness: number, material: string)
    for row = 0, thickness - 1 do
        world.line(x1, y1 + row, x2, y2 + row, material)
    end
end

-- Draws two stays from the hub of a wheel to the world. They are ropes, since a solid frame would be in the wheel's way.
function props.stays(wheel: Body, x: number, y: number, spread: number, to_y: number)
    local length = math.sqrt(spread ^ 2 + (to_y - y) ^ 2) + 0.2
    for _, side in { -1, 1 } do
        world.joint { kind = "rope", a = wheel, x = x, y = y, x2 = x + side * spread, y2 = to_y, length = length }
    end
end

return props
