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

-- Fills the columns from `left` to `right` with rock, from the y that `top` gives down to the bottom of the world.
function props.rock(left: number, right: number, top: (x: number) -> number)
    local _, height = world.size()
    for x = left, right do
        for y = top(x) // 1, height - 1 do
            local band = math.noise(x / 90, (y + x / 9) / 13, 1.5)
            world.set(x, y, if band > 0.22 then "sandstone" else "stone")
        end
    end
end

-- Covers the columns from `left` to `right` with level grass at `y`, on soil and rock.
function props.meadow(left: number, right: number, y: number)
    props.rock(left, right, function(x: number): number
        return y + 9 + 4 * math.noise(x / 23, 0.5)
    end)
    for x = left, right do
        for depth = 1, 14 do
            if world.is(x, y + depth, "empty") then
                world.set(x, y + depth, "dirt")
            end
        end
        world.set(x, y, "grass")
    end
end

return props
