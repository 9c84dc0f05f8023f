--!strict
local fittings = require("fittings")
require("valves")
require("instruments")

-- The flame may be blown out of the nozzle before it has lit anything, so the fuel passes the fire on itself.
silt.reaction("fuel_burns", {
    a = "lit_fuel",
    a_into = { fire = 4, smoke = 1 },
    a_temp = 1000,
    gas = 300,
    chance = 0.12,
    on_react = function(cell)
        for _, side in fittings.SIDES do
            if cell.is(side[1], side[2], "rocket_fuel") then
                cell.set(side[1], side[2], "lit_fuel")
            end
        end
    end,
})

-- A piston breaks free when the pressures on two of its sides differ by this many atmospheres.
local STICKING = 0.1

-- Makes a body of the block of piston that `cell` is in.
local function free_piston(cell: any)
    local left, top, right, bottom = 0, 0, 0, 0
    for _, at in fittings.block_of(cell) do
        local dx, dy = at[1], at[2]
        cell.set(dx, dy, "free_piston")
        left, top, right, bottom = math.min(left, dx), math.min(top, dy), math.max(right, dx), math.max(bottom, dy)
    end
    world.loosen(cell.x + left, cell.y + top, right - left + 1, bottom - top + 1, "free_piston")
end

silt.material("free_piston", {
    name = "Piston",
    kind = "solid",
    description = "A piston that slides.",
    hidden = true,
    color = { "#c9a24a", "#d3ad55" },
    density = 2700,
    friction = 0,
    conducts = true,
    hardness = 0.95,
    heat_conductivity = 0,
})
silt.material("piston", {
    extends = "free_piston",
    description = "Draw it across a tube, three cells thick or more. It slides as soon as a pressure pushes it.",
    hidden = false,
    every = 4,
    near = fittings.FLUID,
    on_tick = function(cell)
        for _, side in fittings.SIDES do
            local difference = fittings.difference_through(cell, side[1], side[2])
            if difference and math.abs(difference) > STICKING and not world.body(cell.x, cell.y) then
                free_piston(cell)
                return
            end
        end
    end,
})
