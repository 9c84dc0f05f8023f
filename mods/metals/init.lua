--!strict
-- Every metal melts and is blasted in the same way, so a loop defines that once for all of them.

local LATENT_HEAT = 150
local MOLTEN_HEAT_CAPACITY = 1.5
-- How far below its melting point a metal sets, in °C.
local UNDERCOOLING = 10
local MELTING_POINTS = { tin = 232, aluminium = 660, bronze = 950, gold = 1064, copper = 1085, steel = 1450, iron = 1538 }

for _, metal in { "tin", "aluminium", "bronze", "gold", "copper", "steel", "iron" } do
    local solid, melts_at = silt.get(metal), MELTING_POINTS[metal]
    local glows = melts_at > 800
    -- The melt gives out more on its way down to setting than the solid took in over the same degrees.
    local setting_heat = LATENT_HEAT - (MOLTEN_HEAT_CAPACITY - solid.heat_capacity) * UNDERCOOLING
    silt.material("molten_" .. metal, {
        kind = "liquid",
        description = `Sets as {metal} below {melts_at} °C.`,
        hidden = metal ~= "iron",
        color = if glows then { "#ffc94d", "#ffb338", "#ffde7a" } else solid.color,
        glow = if glows then 0.9 else 0,
        tags = { "molten", "molten_metal" },
        density = solid.density * 0.9,
        viscosity = 0.2,
        temperature = melts_at + 250,
        heat_conductivity = 0.4,
        heat_capacity = MOLTEN_HEAT_CAPACITY,
        conducts = true,
        colder = { than = melts_at - UNDERCOOLING, into = metal, latent_heat = setting_heat },
    })
    silt.patch(metal, { hotter = { than = melts_at, into = "molten_" .. metal, latent_heat = LATENT_HEAT }, breaks_into = "scrap" })
end

silt.on("#metal", {
    name = "scrap_remembers",
    on_change = function(cell, old_id: string)
        if cell.is(0, 0, "scrap") then
            cell.state.metal = old_id
        end
    end,
})

local MAGNET_REACH = 14

silt.material("magnet", {
    kind = "solid",
    description = "Pulls in rust and scrap. Red heat makes plain iron of it.",
    color = { "#c8443c", "#bd3d36" },
    density = 7400,
    hardness = 0.6,
    hotter = { than = 770, into = "iron" },
    near = { "empty", "#magnetic" },
    on_tick = function(cell)
        for _ = 1, 6 do
            local dx, dy = math.random(-MAGNET_REACH, MAGNET_REACH), math.random(-MAGNET_REACH, MAGNET_REACH)
            if cell.is(dx, dy, "#magnetic") then
                cell.push(dx, dy, -dx / 6, -dy / 6 - 0.5)
            end
        end
    end,
})
