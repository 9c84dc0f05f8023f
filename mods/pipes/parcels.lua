--!strict
-- The cells that are on their way through pipes. Each cell of pipe has room for one.
local groups = require("siltkit:groups")
local routes = require("routes")

local parcels = {}

type Parcel = { cell: WholeCell, color: number }

-- A parcel's key is `y * ROW + x`.
local ROW = 8192
-- A parcel that has come to an outlet, or whose pipe has gone, looks this far for air to come out in.
local FARTHEST_EXIT = 3
-- A parcel that cannot go on has the routes worked out again once in this many ticks, in case a pipe has gone unheard.
local STUCK_TICKS = 120

local function all(): { [number]: Parcel }
    return silt.storage.parcels or {}
end

function parcels.has_room(x: number, y: number): boolean
    return all()[y * ROW + x] == nil
end

function parcels.discard(x: number, y: number)
    all()[y * ROW + x] = nil
end

-- Takes the cell at `x`, `y` into the cell of pipe at `pipe_x`, `pipe_y`.
function parcels.take(x: number, y: number, pipe_x: number, pipe_y: number)
    local red, green, blue = world.color(x, y)
    silt.storage.parcels = all()
    silt.storage.parcels[pipe_y * ROW + pipe_x] = { cell = world.take(x, y), color = (red * 256 + green) * 256 + blue }
end

-- Puts a parcel down in the first air that it finds, at `x`, `y` or in a straight line through loose matter. Returns
-- whether it is rid of it.
local function let_out(parcel: Parcel, x: number, y: number): boolean
    for _, side in groups.SIDES do
        for distance = 0, FARTHEST_EXIT do
            local exit_x, exit_y = x + side.x * distance, y + side.y * distance
            if world.is(exit_x, exit_y, "empty") then
                -- This fails if the parcel's mod has been switched off, and the parcel then waits for it.
                return (pcall(world.put, exit_x, exit_y, parcel.cell))
            elseif distance > 0 and world.is(exit_x, exit_y, { "#solid", "edge" }) then
                break
            end
        end
    end
    return false
end

-- The key of a free cell beside `x`, `y` that is nearer to an outlet than `distance`, or failing that as near, so that
-- a queue spreads across a wide pipe. The second result is whether there is a nearer cell at all.
local function next_key(x: number, y: number, distance: number, taken: { [number]: Parcel }): (number?, boolean)
    local level_key, is_routed = nil, false
    for _, side in groups.NEIGHBOURS do
        local there, key = routes.distance_at(x + side.x, y + side.y), (y + side.y) * ROW + x + side.x
        if there == distance - 1 and not taken[key] then
            return key, true
        elseif there == distance and not taken[key] then
            level_key = key
        end
        is_routed = is_routed or there == distance - 1
    end
    return level_key, is_routed
end

silt.on_tick(function()
    local carried = silt.storage.parcels
    if not carried then
        return
    end
    -- The foremost go first, so that a full pipe moves as one.
    local keys, distances = {}, {}
    for key in carried do
        table.insert(keys, key)
        distances[key] = routes.distance_at(key % ROW, key // ROW) or 0
    end
    table.sort(keys, function(a: number, b: number): boolean
        return if distances[a] == distances[b] then a < b else distances[a] < distances[b]
    end)
    for _, key in keys do
        local x, y, parcel = key % ROW, key // ROW, carried[key]
        if distances[key] == 0 then
            carried[key] = if let_out(parcel, x, y) then nil else parcel
        elseif distances[key] > 0 then
            local onward, is_routed = next_key(x, y, distances[key], carried)
            if onward then
                carried[key], carried[onward] = nil, parcel
            end
            if not is_routed and world.tick() % STUCK_TICKS == 0 then
                routes.note_change()
            end
        end
    end
    silt.storage.parcels = if #keys > 0 then carried else nil
end)

silt.on_draw(function(draw)
    for key, parcel in all() do
        draw.dot(key % ROW, key // ROW, parcel.color)
    end
end)

return parcels
