--!strict
-- Draws the parts of an optical bench. Each lies along the line from one point to another.
local shapes = {}

shapes.KINDS = { "convex lens", "concave lens", "prism", "mirror", "half mirror" }

-- Whether a part of `radius`, which is half its length, covers the point that is so far `along` its line from the
-- middle, and so far `across` it. A lens has the focal length `focus`, as a multiple of its length.
local function covers(kind: string, radius: number, focus: number, along: number, across: number): boolean
    -- By the lensmaker's equation, the faces of a lens of index 1.5 curve with a radius of its focal length.
    local curve = 2 * radius * focus
    local function sag(distance: number): number
        return curve - math.sqrt(math.max(curve * curve - distance * distance, 0))
    end
    if math.abs(along) > radius then
        return false
    elseif kind == "convex lens" then
        -- With its crown halfway through a cell, the steps of its faces lie evenly about the true curve.
        return math.abs(across) <= math.ceil(sag(radius)) + 0.5 - sag(along)
    elseif kind == "concave lens" then
        return math.abs(across) <= sag(along) + 1.5
    elseif kind == "prism" then
        return across >= 0 and across <= (radius - math.abs(along)) * math.sqrt(3)
    end
    return math.abs(across) <= 1.1
end

-- Calls `visit` with each cell of a part.
function shapes.each_cell(kind: string, x1: number, y1: number, x2: number, y2: number, focus: number, visit: (x: number, y: number) -> ())
    local length = math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
    if length < 2 then
        return
    end
    local middle_x, middle_y, dx, dy = (x1 + x2) / 2, (y1 + y2) / 2, (x2 - x1) / length, (y2 - y1) / length
    for y = math.floor(middle_y - length), middle_y + length do
        for x = math.floor(middle_x - length), middle_x + length do
            local along, across = (x - middle_x) * dx + (y - middle_y) * dy, (x - middle_x) * dy - (y - middle_y) * dx
            if covers(kind, length / 2, focus, along, across) then
                visit(x, y)
            end
        end
    end
end

-- Draws a part, and pins it so that it does not fall.
function shapes.place(kind: string, x1: number, y1: number, x2: number, y2: number, focus: number?)
    local material = if string.find(kind, "lens") then "lens" else string.gsub(kind, " ", "_")
    local left, top, right, bottom = x1, y1, x1, y1
    shapes.each_cell(kind, x1, y1, x2, y2, focus or 1.5, function(x, y)
        world.set(x, y, material)
        left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x), math.max(bottom, y)
    end)
    for _, body in world.loosen(left, top, right - left + 1, bottom - top + 1, material) do
        body.freeze()
    end
end

-- Puts down one cell of a light source in a small case, pointing `degrees` clockwise from the right.
function shapes.aim(source: string, x: number, y: number, degrees: number)
    local quarters = math.round(degrees / 90)
    local suffix = ({ "", "_down", "_left", "_up" })[quarters % 4 + 1]
    for back = 0, 4 do
        world.circle(math.round(x - back * math.cos(math.rad(degrees))), math.round(y - back * math.sin(math.rad(degrees))), 1.5, "laser_mount")
    end
    world.set(x, y, source .. suffix, { state = { tilt = degrees - 90 * quarters } })
end

return shapes
