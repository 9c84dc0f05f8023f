--!strict
-- What scenes and generators make land from. A library does not know its caller's names, so give materials in full.
local ground = {}

-- Smooth noise from about -1 to 1, with ever finer detail in each of its `octaves`. Each `seed` gives another.
function ground.noise(x: number, y: number, seed: number, octaves: number): number
    local sum, size = 0, 1
    for octave = 1, octaves do
        sum += math.noise(x / size, y / size, seed + 7.3 * octave) * size
        size /= 2
    end
    return sum * 1.4
end

-- A band of a column, from its top down: a material, and how many cells deep it is.
export type Band = { material: string, depth: number }

-- Fills the column `x` from `top` to the bottom of the world with `bands`, and then with `bedrock`.
function ground.column(x: number, top: number, bands: { Band }, bedrock: string)
    local _, height = world.size()
    local y = math.floor(top)
    for _, band in bands do
        local depth = math.max(0, math.floor(band.depth))
        world.fill(x, y, 1, depth, band.material)
        y += depth
    end
    world.fill(x, y, 1, height - y, bedrock)
end

-- Fills what is empty in a rectangle.
function ground.flood(x: number, y: number, width: number, height: number, material: string)
    for _, at in world.find("empty", x, y, width, height) do
        world.set(at.x, at.y, material)
    end
end

return ground
