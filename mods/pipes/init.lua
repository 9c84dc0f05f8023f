--!strict
-- A cell in a pipe is a parcel, which storage keeps. Each cell of pipe holds its `distance` from the nearest outlet, and
-- parcels go down that as a ball goes down a slope.
local groups = require("siltkit:groups")
local parcels = require("parcels")
local routes = require("routes")

local LOOSE = { "#powder", "#liquid", "#gas" }
local ANYTHING = { "*", "!#pipe", "!#indestructible" }

local function define(name: string, fields: { [string]: any })
    fields.kind, fields.tags, fields.anchored = "solid", { "pipe", "machine", "acid_proof" }, true
    fields.hardness, fields.heat_conductivity = 0.75, 0
    fields.state = fields.state or {}
    fields.state.distance = routes.NO_ROUTE
    fields.on_create, fields.on_change = routes.note_change, routes.note_change
    -- The eraser takes a parcel with its pipe, where a blast spills it.
    fields.on_erase = function(cell: Cell)
        parcels.discard(cell.x, cell.y)
        routes.note_change()
    end
    fields.describe = function(cell: Cell): string
        local distance = cell.state.distance
        return if distance == routes.NO_ROUTE then "It is not joined to an outlet." else `{distance} cells from an outlet`
    end
    silt.material(name, fields :: any)
end

-- Takes in a neighbour of `cell` that matches, if the cell has room and leads somewhere.
local function take_in(cell: Cell, match: Match)
    if cell.state.distance == routes.NO_ROUTE or not parcels.has_room(cell.x, cell.y) then
        return
    end
    local first = math.random(#groups.SIDES)
    for turn = 1, #groups.SIDES do
        local side = groups.SIDES[(first + turn) % #groups.SIDES + 1]
        if cell.is(side.x, side.y, match) then
            parcels.take(cell.x + side.x, cell.y + side.y, cell.x, cell.y)
            return
        end
    end
end

define("pipe", {
    description = "Draw it from an inlet to an outlet, at any thickness. A wider one carries more.",
    color = { "#6f8499b0", "#687d92b0" },
})
define("outlet", {
    description = "Lets out what a pipe brings, just as it went in.",
    color = { "#e8963f", "#db8a35" },
})
define("inlet", {
    description = "Takes the powder, liquid and gas that touch it into a pipe.",
    color = { "#4fc27a", "#45b46e" },
    near = LOOSE,
    on_tick = function(cell: Cell)
        take_in(cell, LOOSE)
    end,
})
define("digging_inlet", {
    description = "An inlet that takes solids and creatures too.",
    color = { "#c9574f", "#ba4c45" },
    near = ANYTHING,
    on_tick = function(cell: Cell)
        take_in(cell, ANYTHING)
    end,
})
define("sorting_inlet", {
    description = "An inlet that takes only the first thing that ever touched it. Click it to make it forget.",
    color = { "#b478e0", "#a76bd3" },
    state = { takes = "empty" },
    near = LOOSE,
    on_click = function(cell: Cell)
        for _, at in groups.block_at(cell.x, cell.y, "pipes:sorting_inlet", routes.MOST_CELLS) do
            world.set_field(at.x, at.y, "takes", "empty")
        end
    end,
    on_tick = function(cell: Cell)
        if cell.state.takes == "empty" then
            local dx, dy = cell.touching(LOOSE)
            for _, at in groups.block_at(cell.x, cell.y, "pipes:sorting_inlet", routes.MOST_CELLS) do
                world.set_field(at.x, at.y, "takes", cell.get(dx :: number, dy :: number))
            end
        end
        take_in(cell, cell.state.takes)
    end,
})
