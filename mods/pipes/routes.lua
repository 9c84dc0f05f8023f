--!strict
-- Works out how far each cell of pipe is from an outlet, whenever pipes have changed.
local groups = require("siltkit:groups")

local routes = {}

routes.NO_ROUTE = -1
-- No route reaches more cells than this.
routes.MOST_CELLS = 200000
-- Routes are worked out no more often than once in this many ticks, since a brush changes pipes in every one.
local TICKS_BETWEEN_SURVEYS = 15

function routes.note_change()
    silt.storage.is_stale = true
end

-- Whether a cell has a side on which something could be let out.
local function is_exposed(at: Point): boolean
    for _, side in groups.SIDES do
        if not world.is(at.x + side.x, at.y + side.y, { "#solid", "edge" }) then
            return true
        end
    end
    return false
end

-- Spreads out from the outlets' bare cells, breadth first.
local function survey()
    for _, at in world.find("#pipe") do
        world.set_field(at.x, at.y, "distance", routes.NO_ROUTE)
    end
    local reached: { Point } = {}
    for _, at in world.find("outlet") do
        if is_exposed(at) then
            world.set_field(at.x, at.y, "distance", 0)
            table.insert(reached, at)
        end
    end
    local next = 1
    while reached[next] and next <= routes.MOST_CELLS do
        local at = reached[next]
        local distance = world.field(at.x, at.y, "distance")
        for _, side in groups.NEIGHBOURS do
            local x, y = at.x + side.x, at.y + side.y
            if routes.distance_at(x, y) == routes.NO_ROUTE then
                world.set_field(x, y, "distance", distance + 1)
                table.insert(reached, { x = x, y = y })
            end
        end
        next += 1
    end
end

-- The distance of a cell of pipe from an outlet. It is nil for any other cell.
function routes.distance_at(x: number, y: number): number?
    return if world.is(x, y, "#pipe") then world.field(x, y, "distance") else nil
end

silt.on_tick(function()
    if silt.storage.is_stale and world.tick() % TICKS_BETWEEN_SURVEYS == 0 then
        silt.storage.is_stale = nil
        survey()
    end
end)

return routes
