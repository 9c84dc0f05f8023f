--!strict
local features = require("features")
local ground = require("siltkit:ground")

-- The depth of the sea's floor, and the height of the tallest island, as shares of the world's height.
local SEA_DEPTH, TALLEST = 0.28, 0.09
-- The share of the gap between two islands that is from the middle of one to its shore.
local ISLAND_RADIUS = 0.22
-- Land that is no more than this many cells above the sea is beach.
local BEACH_HEIGHT = 7
-- Loose ground is laid only where the land is less steep than this, so that none slides.
local STEEPEST_LOOSE = 0.7

silt.generator("islands", {
    description = "Beaches and palms, in a sea with kelp and fish.",
    options = {
        islands = { default = 2, min = 1, max = 8, step = 1 },
        sea_level = { default = 0.45, min = 0.3, max = 0.7, step = 0.01, description = "As a share of the world's height." },
        riches = features.RICHNESS,
    },
    on_generate = function(options)
        local width, height = world.size()
        local sea_y, pattern = math.floor(height * (1 - options.sea_level)), features.new_pattern()
        local spacing = width / options.islands
        -- Narrow islands are lower, or they would be all cliff.
        local relief = math.min(height, spacing * 1.1)
        local peaks = {}
        for number = 0, options.islands - 1 do
            peaks[number] = { x = spacing * (number + 0.42 + 0.16 * math.random()), height = TALLEST * (0.3 + 0.7 * math.random()) }
        end

        local function top_at(x: number): number
            local above_sea = -SEA_DEPTH
            for _, peak in peaks do
                -- This is 1 at the shore. Beyond it a shelf falls away to the deep.
                local distance = math.abs(x - peak.x) / (ISLAND_RADIUS * spacing)
                local hill = peak.height * math.cos(math.min(distance, 1) * math.pi / 2) ^ 2 + 0.03 * (1 - distance)
                local shelf = SEA_DEPTH * (1 - math.exp(-(math.max(distance - 1, 0) / 0.62) ^ 2))
                above_sea = math.max(above_sea, hill - shelf)
            end
            local bumps = ground.noise(x / (0.12 * relief), 0.5, pattern, 3) * (0.004 + 0.1 * math.abs(above_sea))
            return sea_y - relief * (above_sea + bumps)
        end

        local last_palm = -math.huge
        for x = 0, width - 1 do
            local top, slope = math.floor(top_at(x)), math.abs(top_at(x + 3) - top_at(x - 3)) / 6
            local depth = math.clamp((STEEPEST_LOOSE - slope) * 30, 0, 8)
            local is_green = top < sea_y - BEACH_HEIGHT
            local bands = { { material = "base:sand", depth = depth }, { material = "earth:sandstone", depth = 9 + 8 * ground.noise(x / 40, 2.5, pattern, 2) } }
            if is_green then
                bands[1] = { material = "earth:dirt", depth = depth }
                table.insert(bands, 1, { material = "life:grass", depth = if depth >= 1 then 1 else 0 })
            elseif top >= sea_y - 1 then
                -- Water would wear sandstone away.
                bands[2].material = "base:stone"
            end
            ground.column(x, top, bands, "base:stone")
        end
        ground.flood(0, sea_y, width, height - sea_y, "base:water")
        features.seams(options.riches)

        for x = 12, width - 13 do
            local top = math.floor(top_at(x))
            if top < sea_y - 3 and x > last_palm + 22 and math.random() < 0.06 then
                features.palm(x, top)
                last_palm = x
            elseif top > sea_y + 12 and math.random() < 0.07 then
                world.set(x, math.random(sea_y + 3, top - 6), "fish")
                world.set(x, top - 1, "kelp")
            end
        end
    end,
})

return {}
