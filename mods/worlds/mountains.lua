--!strict
local features = require("features")
local ground = require("siltkit:ground")

-- The height of the valleys, as a share of the world's.
local VALLEY = 0.2
-- Grass and trees grow up to this share of the way from the valleys to the peaks, and bare pale rock starts at the next.
local TREE_LINE, PALE_LINE = 0.42, 0.66
local STEEPEST_SOIL = 0.9
-- How far from the tallest peak its sides have fallen by about two thirds, as a share of the world's height.
local PEAK_WIDTH = 0.4

silt.generator("mountains", {
    description = "Peaks over wooded valleys, with lakes between them.",
    options = {
        height = { default = 0.72, min = 0.4, max = 0.95, step = 0.05, description = "Of the tallest peak, as a share of the world's height." },
        roughness = { default = 0.5, min = 0, max = 1, step = 0.1 },
        riches = features.RICHNESS,
    },
    on_generate = function(options)
        local width, height = world.size()
        local pattern = features.new_pattern()

        local peaks = {}
        local peak_x = height * (0.15 + 0.35 * math.random())
        repeat
            table.insert(peaks, { x = peak_x, height = 0.55 + 0.45 * math.random() })
            peak_x += height * (0.5 + 0.7 * math.random())
        until peak_x > width + 0.2 * height

        local rises, lowest, highest = {}, math.huge, -math.huge
        for x = -3, width + 3 do
            local rise = 0
            for _, peak in peaks do
                rise = math.max(rise, peak.height * math.exp(-(math.abs(x - peak.x) / (PEAK_WIDTH * height * peak.height)) ^ 1.25))
            end
            -- Folding noise at 0 gives sharp crags.
            local crags = options.roughness * 0.36 * -math.abs(ground.noise(x / (0.2 * height), 3.5, pattern, 4))
            rises[x] = rise * (1 + crags) + 0.04 * ground.noise(x / (0.3 * height), 6.5, pattern, 2)
            lowest, highest = math.min(lowest, rises[x]), math.max(highest, rises[x])
        end
        local function share_at(x: number): number
            return (rises[x] - lowest) / (highest - lowest)
        end
        local function top_at(x: number): number
            return math.floor(height * (1 - VALLEY - (options.height - VALLEY) * share_at(x)))
        end

        local lake_y, pale_y = math.floor(height * (1 - VALLEY - 0.05)), height * (1 - VALLEY - (options.height - VALLEY) * PALE_LINE)
        local wooded = {}
        for x = 0, width - 1 do
            local top, slope = top_at(x), math.abs(top_at(x + 3) - top_at(x - 3)) / 6
            local soil = if share_at(x) < TREE_LINE and top < lake_y - 2 then math.clamp((STEEPEST_SOIL - slope) * 16, 0, 6) else 0
            ground.column(x, top, {
                { material = "life:grass", depth = math.min(soil, 1) },
                { material = "earth:dirt", depth = soil },
                { material = "earth:limestone", depth = pale_y - top + 0.06 * height * ground.noise(x / 14, 9.5, pattern, 3) },
            }, "base:stone")
            wooded[x] = share_at(x) < TREE_LINE and top < lake_y - 2 and slope < 1.3
        end
        ground.flood(0, lake_y, width, height - lake_y, "base:water")
        features.seams(options.riches)

        local x = 8
        while x < width - 8 do
            if wooded[x] then
                features.pine(x, top_at(x))
            end
            x += math.random(11, 22)
        end
    end,
})

return {}
