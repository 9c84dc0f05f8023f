--!strict
-- What several scenes are built from.
local scenery = require("siltkit:scenery")
local props = {}

-- Draws a wall that is `thickness` cells thick around a rectangle, and empties the rectangle.
function props.vessel(x: number, y: number, width: number, height: number, material: string, thickness: number)
    world.fill(x - thickness, y - thickness, width + 2 * thickness, height + 2 * thickness, material)
    world.fill(x, y, width, height, "empty")
end

-- Draws pipes of sight glass. Each is a rectangle `{ x, y, width, height }`, and they may overlap.
function props.pipes(bores: { { number } }, contents: string)
    for _, bore in bores do
        world.fill(bore[1] - 1, bore[2] - 1, bore[3] + 2, bore[4] + 2, "sight_glass")
    end
    for _, bore in bores do
        world.fill(bore[1], bore[2], bore[3], bore[4], contents)
    end
end

-- Pins the solids of a rectangle. In a flat world a hole in a pipe cuts it in two, and one half would fall.
function props.pin(x: number, y: number, width: number, height: number)
    for _, body in world.loosen(x, y, width, height) do
        body.freeze()
    end
end

-- Makes the world a hall with a flagged floor at `y`, and a lamp hanging at each x of `lamps`.
function props.hall(y: number, lamps: { number })
    local width, height = world.size()
    scenery.masonry(0, y, width, height - y, 18, 5, 0x85828C, "stone")
    for _, x in lamps do
        scenery.pendant(x, 0, 35, 0x3F8A66)
    end
end

return props
