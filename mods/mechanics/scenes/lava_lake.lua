-- The crust of a lava lake has cracked. Stone is denser than the melt, so each slab tips and sinks. Drips make more.
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, collapse = true, open_top = true, sky = "none" }
local LAKE_LEVEL = 92

local function bed(x: number): number
    return 74 + 94 * math.exp(-math.abs((x - 160) / 118) ^ 5) + 3 * math.noise(x / 11, 0.5)
end

scenery.rock(0, 319, function(x: number): number
    return bed(x) + 5
end, scenery.BASALT, "stone")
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

-- The cave's roof is hung with stalactites, and has a shaft that lets the steam out.
local vault = scenery.outline({ { 0, 62 }, { 22, 34 }, { 80, 16 }, { 160, 12 }, { 240, 14 }, { 298, 32 }, { 319, 60 } }, 7)
for x = 0, 319 do
    local stalactite = 70 * math.max(0, math.noise(x / 6.3, 9.5) - 0.12)
    if math.abs(x - 206) > 9 then
        scenery.strata(x, 0, vault(x) + stalactite, scenery.BASALT, "stone")
    end
end
for _, x in { 30, 104, 262 } do
    scenery.crystals(x, vault(x), 15, 1, 0x6FD0FF, "fluids:pane")
end
scenery.strata(160, 0, 28, scenery.BASALT, "stone")
for dx = -8, 8 do
    scenery.strata(160 + dx, 0, 34 - 3 * math.abs(dx), scenery.BASALT, "stone")
end
world.fill(159, 33, 3, 2, "spout", { state = { rate = 0.06 }, tint = 0x6FA8D0 })

world.sign(84, 72, "Stone is denser than lava, so the crust tips and sinks")
world.sign(236, 72, "Pour water on to make more crust")
