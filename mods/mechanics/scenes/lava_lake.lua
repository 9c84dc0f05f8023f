-- The crust of a lava lake has cracked. Stone is denser than the melt, so each slab tips and sinks. Rain makes more.
local props = require("props")
world.new { width = 320, height = 180, collapse = true, open_top = true }
local LAKE_LEVEL = 92

local function bed(x: number): number
    return 74 + 94 * math.exp(-math.abs((x - 160) / 118) ^ 5) + 3 * math.noise(x / 11, 0.5)
end

props.rock(0, 319, function(x: number): number
    return bed(x) + 5
end)
for x = 0, 319 do
    local top = bed(x) // 1
    world.fill(x, top, 1, 6, "obsidian")
    world.fill(x, LAKE_LEVEL, 1, top - LAKE_LEVEL, "lava")
    -- The bed keeps the lake molten, and melts what has sunk.
    if top > 150 then
        world.fill(x, top, 1, 2, "furnace")
    end
end

for x = 56, 250, 38 do
    for column = 0, 25 do
        local thickness = 5 + 4 * math.noise((x + column) / 17, 4.5) + column // 3
        local top = LAKE_LEVEL - 3 + 2 * math.noise((x + column) / 6, 8.5)
        world.fill(x + column, top, 1, thickness, "stone", { temperature = 450 })
    end
end

world.fill(146, 12, 28, 3, "wall")
world.fill(148, 15, 24, 1, "spout", { state = { rate = 0.01 } })
