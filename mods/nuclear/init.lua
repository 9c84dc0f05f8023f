--!strict
local neutrons = require("neutrons")
require("rod_drive")

-- Each cell of a source gives off a neutron with this chance in a tick.
local SOURCE_RATE = 0.1
-- Each cell of plutonium splits by itself with this chance, once in so many ticks.
local SPLITTING_CHANCE, SPLITTING_TICKS = 0.05, 30
-- How many neutrons the tool lets loose in a tick.
local SPRAY_RATE = 12

silt.material("neutron_source", {
    kind = "solid",
    description = "Gives off a trickle of fast neutrons, to start a reactor with.",
    color = { "#57d9c2", "#4ac9b3" },
    glow = 0.4,
    tags = { "harmful" },
    hardness = 0.8,
    on_tick = function(cell)
        if math.random() < SOURCE_RATE then
            neutrons.emit(cell.x, cell.y, false)
        end
    end,
})

silt.on("plutonium", {
    name = "plutonium_splits_by_itself",
    every = SPLITTING_TICKS,
    on_tick = function(cell)
        if math.random() < SPLITTING_CHANCE then
            neutrons.emit(cell.x, cell.y, false)
        end
    end,
})

silt.tool("spray_neutrons", {
    name = "Neutrons",
    description = "Hold to let neutrons loose. Fast ones are white, and slow ones blue.",
    icon = "art/neutrons.png",
    repeats = true,
    options = { slow = { default = false, description = "Slow neutrons split fuel far more readily." } },
    on_use = function(x, y, radius, use)
        for _ = 1, SPRAY_RATE do
            neutrons.emit(x + (2 * math.random() - 1) * radius, y + (2 * math.random() - 1) * radius, use.options.slow)
        end
    end,
})

-- The side of a square of the flux view, in cells, and how many neutrons in one make it as bright as it gets.
local FLUX_SQUARE, BRIGHTEST_FLUX = 6, 24

silt.view("flux", {
    name = "Neutron flux",
    description = "Shows where neutrons are crowded.",
    on_draw = function(draw)
        local counts: { [vector]: number } = {}
        neutrons.each(function(x, y)
            local square = vector.create(x // FLUX_SQUARE, y // FLUX_SQUARE, 0)
            counts[square] = (counts[square] or 0) + 1
        end)
        for square, count in counts do
            local share = math.min(count / BRIGHTEST_FLUX, 1)
            local color = string.format("#ff%02x40%02x", 240 - 200 * share // 1, 60 + 160 * share // 1)
            draw.rect(square.x * FLUX_SQUARE, square.y * FLUX_SQUARE, FLUX_SQUARE, FLUX_SQUARE, color)
        end
    end,
})
