--!strict
-- What the generators put on the land and in it.
local features = {}

-- A number for `ground.noise` to give another pattern by. Luau's noise repeats after 256.
function features.new_pattern(): number
    return 256 * math.random()
end

-- Draws in the air alone, so that nothing is cut into the ground.
local function sprout(x: number, y: number, material: string)
    if world.is(x, y, "empty") then
        world.set(x, y, material)
    end
end

-- Each tree is rooted this many cells deep, so that it reaches through the soil and does not topple.
local ROOT_DEPTH = 14

local function trunk(x: number, ground_y: number, height: number)
    world.fill(x, ground_y - height, 2, height + ROOT_DEPTH, "wood")
end

function features.palm(x: number, ground_y: number)
    local height = math.random(16, 26)
    trunk(x, ground_y, height)
    for _, lift in { -0.9, -0.35, 0.25 } do
        for way = -1, 1, 2 do
            for along = 0, 10, 0.5 do
                local leaf_x, leaf_y = x + 0.5 + way * along, ground_y - height + lift * along + along * along / 14
                sprout(leaf_x, leaf_y, "leaves")
                sprout(leaf_x, leaf_y - 1, "leaves")
            end
        end
    end
end

function features.pine(x: number, ground_y: number)
    local height = math.random(16, 28)
    trunk(x, ground_y, 5)
    for row = 0, height - 6 do
        local half_width = row // 4 + row % 4 // 2
        for dx = -half_width, half_width + 1 do
            sprout(x + dx, ground_y - height + row, "leaves")
        end
    end
end

-- Each kind of seam, with the least depth at which it lies, as a share of the world's height.
local SEAMS = {
    { material = "coal", depth = 0, radius = 5 },
    { material = "iron_ore", depth = 0.4, radius = 4 },
    { material = "copper_ore", depth = 0.4, radius = 4 },
    { material = "clay", depth = 0, radius = 5 },
    { material = "gold", depth = 0.7, radius = 2 },
    { material = "diamond", depth = 0.88, radius = 1.5 },
}
-- A `richness` of 1 tries one seam in this many cells.
local CELLS_PER_SEAM = 2600

-- Scatters seams through the rock. Each is wholly shut in, so that none runs out.
function features.seams(richness: number)
    local width, height = world.size()
    for _ = 1, richness * width * height / CELLS_PER_SEAM do
        local seam, x, y = SEAMS[math.random(#SEAMS)], math.random(width), math.random(height)
        local reach = math.ceil(3 * seam.radius) + 2
        if y >= seam.depth * height and world.count("#rock", x - reach, y - reach // 2 - 2, 2 * reach + 1, reach + 5) == (2 * reach + 1) * (reach + 5) then
            local slope = math.random() - 0.5
            for along = -2 * seam.radius, 2 * seam.radius do
                world.circle(x + along, y + along * slope / 2, seam.radius * (1 - math.abs(along) / (2.4 * seam.radius)) * (0.6 + 0.4 * math.random()), seam.material)
            end
        end
    end
end

features.RICHNESS = { default = 1, min = 0, max = 3, step = 0.25, description = "How many seams of coal and ore there are." }

return features
