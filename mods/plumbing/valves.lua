--!strict
-- The fittings that let fluid through.
local fittings = require("fittings")
local forms = require("siltkit:forms")

-- Nothing passes a valve for a difference of less than this many atmospheres, which is two cells of water.
local LEAST_DIFFERENCE = 0.01
-- Under one atmosphere, each row of a valve passes this many cells of open air in a tick. A liquid passes a cell a tick
-- from the second difference on. Below these, both go as the root.
local GAS_RATE = 20
local FULL_LIQUID_DIFFERENCE = 0.25
-- A pump adds this many atmospheres, and each row of it moves no more than this many cells of gas in a tick.
local PUMP_LIFT = 5
local PUMP_GAS_RATE = 4

-- Lets one row of a fitting pass fluid toward `dx`, `dy`, if the pressure behind it and its own `lift` drive that way.
-- At most `most_gas` cells of gas go.
local function pass(cell: any, dx: number, dy: number, lift: number, most_gas: number)
    local difference, behind_x, behind_y = fittings.difference_through(cell, dx, dy)
    if not difference or difference + lift < LEAST_DIFFERENCE then
        return
    end
    local drive = difference + lift
    if cell.is(behind_x, behind_y, "#liquid") then
        if math.random() < math.sqrt(drive / FULL_LIQUID_DIFFERENCE) then
            cell.move_liquid(behind_x, behind_y, dx, dy)
        end
        return
    end
    local from, to = cell.cavity(behind_x, behind_y), cell.cavity(dx, dy)
    if from and to then
        -- With more than this, the flow would turn back.
        local balancing = drive / (1 / from.volume + 1 / to.volume)
        local amount = math.min(GAS_RATE * math.sqrt(drive), most_gas * from.pressure, balancing / 2)
        cell.move_gas(behind_x, behind_y, dx, dy, amount)
    end
end

-- Defines a fitting in the four ways that it can face. `act` is given a cell and its way.
local function directional(name: string, fields: { [string]: any }, act: (cell: any, dx: number, dy: number) -> ())
    forms.each(name, function(form: string, own: any, dx: number, dy: number)
        for field, value in fields do
            own[field] = value
        end
        own.near = fittings.FLUID
        own.on_tick = function(cell)
            act(cell, dx, dy)
        end
        fittings.define(form, own)
    end)
end

directional("pump", {
    description = "While it is charged, it drives gas or liquid through itself to the right, against up to 5 atmospheres.",
    color = { "#3f8fb5", "#3783a8" },
    conducts = true,
}, function(cell, dx, dy)
    if cell.charged(0, 0) then
        pass(cell, dx, dy, PUMP_LIFT, PUMP_GAS_RATE)
    end
end)

directional("one_way_valve", {
    description = "Lets gas or liquid through to the right, and never back.",
    color = { "#5fa878", "#559c6d" },
}, function(cell, dx, dy)
    pass(cell, dx, dy, 0, math.huge)
end)

-- An open valve is porous, so gas finds its own way from one dry side to another. This passes the rest.
local function pass_liquid(cell: any)
    for _, side in fittings.SIDES do
        local dx, dy = side[1], side[2]
        local difference, behind_x, behind_y = fittings.difference_through(cell, dx, dy)
        if difference and (cell.is(dx, dy, "#liquid") or cell.is(behind_x, behind_y, "#liquid")) then
            pass(cell, dx, dy, 0, math.huge)
        end
    end
end

fittings.define("valve", {
    description = "Lets gas and liquid through while it is charged.",
    color = { "#b5524a", "#a84a43" },
    conducts = true,
})
fittings.define("open_valve", {
    name = "Valve",
    description = "A valve that is open.",
    hidden = true,
    color = "#e8918880",
    conducts = true,
    porous = true,
    near = fittings.FLUID,
    on_tick = pass_liquid,
})
silt.reaction("valve_opens", { a = "valve", charged = true, a_into = "open_valve" })
silt.reaction("valve_shuts", { a = "open_valve", charged = false, a_into = "valve" })

-- A safety valve shuts again at this share of the pressure that opens it.
local SHUTTING_SHARE = 0.85

fittings.define("safety_valve", {
    description = "Put it in a vessel's wall. It blows off whatever is above `opens_at` atmospheres.",
    color = { "#e0b53c", "#d3a732" },
    state = { opens_at = 3 },
    every = 2,
    on_tick = fittings.changing_above("opens_at", "open_safety_valve"),
})
fittings.define("open_safety_valve", {
    name = "Safety valve",
    description = "A safety valve that is blowing off.",
    hidden = true,
    color = "#ffe9a090",
    porous = true,
    state = { opens_at = 3 },
    on_tick = fittings.changing_below("opens_at", SHUTTING_SHARE, "safety_valve"),
})
silt.on("open_safety_valve", { near = fittings.FLUID, on_tick = pass_liquid })
