--!strict
-- The fittings that read a pressure. Each acts as one piece, however large it is drawn.
local fittings = require("fittings")

-- The colour of a gauge from each of these pressures up, in atmospheres.
local GAUGE_SCALE = {
    { from = 0, color = "#58d5ee" },
    { from = 0.5, color = "#8fc4d6" },
    { from = 0.9, color = "#e6e8e3" },
    { from = 1.15, color = "#a9dc8a" },
    { from = 1.5, color = "#66cc55" },
    { from = 2, color = "#d5d63e" },
    { from = 3, color = "#f5a531" },
    { from = 5, color = "#f0502e" },
    { from = 10, color = "#d02fb0" },
}

fittings.define("gauge", {
    description = "Blue in a vacuum and white at 1 atmosphere; then green, yellow at 2, orange at 3, red at 5 and purple at 10.",
    color = "#e6e8e3",
    glow = 0.25,
    every = 5,
    on_tick = fittings.sensing(function(cell, block, pressure)
        local color = GAUGE_SCALE[1].color
        for _, mark in GAUGE_SCALE do
            if pressure >= mark.from then
                color = mark.color
            end
        end
        for _, at in block do
            cell.tint(at[1], at[2], color)
        end
    end),
})

-- A pressure switch lets go at this share of the pressure that trips it.
local RELEASING_SHARE = 0.95

fittings.define("pressure_switch", {
    description = "Gives charge while the pressure on it is above `trips_at` atmospheres.",
    color = { "#8b6fc0", "#8064b4" },
    state = { trips_at = 2 },
    every = 2,
    on_tick = fittings.changing_above("trips_at", "tripped_switch"),
})
fittings.define("tripped_switch", {
    name = "Pressure switch",
    description = "A pressure switch that has tripped.",
    hidden = true,
    color = "#d3bfff",
    glow = 0.4,
    powers = true,
    state = { trips_at = 2 },
    every = 2,
    on_tick = fittings.changing_below("trips_at", RELEASING_SHARE, "pressure_switch"),
})
