--!strict
-- The land of the opening scene. From the left it has a cliff, a bay, a wooded shore over a cave, and a volcano.
local scenery = require("siltkit:scenery")

local island = { WIDTH = 640, HEIGHT = 360, SEA_LEVEL = 286, TOWER_X = 322, VOLCANO_X = 552 }
local CLIFF_X, SHORE_X, SHORE_LEVEL, SEA_BED = 84, 300, 266, 308
local CAVE_LEFT, CAVE_RIGHT, LAVA_LEVEL = 335, 600, 334

-- A hump that is 1 at its centre. The greater its `power`, the flatter is its top.
local function hump(x: number, centre: number, width: number, power: number): number
    return math.exp(-math.abs((x - centre) / width) ^ power)
end

-- A step that rises from 0 to 1 at `edge`.
local function step_up(x: number, edge: number, width: number): number
    return 1 / (1 + math.exp((edge - x) / width))
end

-- The row of the ground's surface in a column.
function island.ground(x: number): number
    local cliff = 120 * (1 - step_up(x, CLIFF_X, 3.5))
    local shore = (SEA_BED - SHORE_LEVEL) * step_up(x, SHORE_X, 4)
    local volcano = 108 * hump(x, island.VOLCANO_X, 56, 1.3) - 22 * hump(x, island.VOLCANO_X, 11, 2)
    local roughness = (5 * math.noise(x / 30, 0.5) + 2 * math.noise(x / 7, 4.5)) * (1 - hump(x, island.TOWER_X + 14, 40, 6))
    return (SEA_BED - cliff - shore - volcano + roughness) // 1
end

function island.raise_land()
    for x = 0, island.WIDTH - 1 do
        local top = island.ground(x)
        -- The volcano's dark rock lies over the brown in a sheet, which thins out toward the shore.
        local boundary = top + (island.HEIGHT - top) * step_up(x, 500, 26) ^ 1.5 + 9 * math.noise(x / 13, 6.5) - 3
        scenery.strata(x, top, island.HEIGHT - 1, scenery.SHALE, "stone")
        scenery.strata(x, top, boundary // 1, scenery.BASALT, "stone")
    end
    scenery.turf(0, CLIFF_X - 12, 2, "life:leaves")
    scenery.turf(island.TOWER_X + 34, 478)
end

-- Hollows out a cave with a lake of lava, which lights it. A shell of obsidian keeps the rock from melting.
function island.dig_cave()
    for x = CAVE_LEFT, CAVE_RIGHT do
        local fullness = hump(x, (CAVE_LEFT + CAVE_RIGHT) / 2, (CAVE_RIGHT - CAVE_LEFT) * 0.42, 6)
        local stalactite = math.max(0, 24 * math.noise(x / 4.3, 9.5) - 3)
        local roof = (326 - (22 + 30 * hump(x, island.VOLCANO_X - 40, 50, 2) + 8 * math.noise(x / 19, 2.5) - stalactite) * fullness) // 1
        local floor = (326 + (2 + 16 * hump(x, 500, 74, 4) + 4 * math.noise(x / 13, 7.5)) * fullness) // 1
        world.fill(x, roof, 1, floor - roof, "empty")
        world.fill(x, floor, 1, 4 * fullness // 1, "obsidian")
        if floor > LAVA_LEVEL then
            world.fill(x, LAVA_LEVEL, 1, floor - LAVA_LEVEL, "ember_lake")
        end
    end
    for _, x in { 364, 398 } do
        scenery.crystals(x, 329, 12, -1, 0x5FE0E8, "showcase:glowing_crystal")
    end
end

function island.light_volcano()
    local x, crater = island.VOLCANO_X, island.ground(island.VOLCANO_X)
    -- The pipe wanders down from the crater, and cracks branch from it.
    for _, lining in { { extra = 2, material = "obsidian" }, { extra = 0, material = "ember_lake" } } do
        for depth = 3, 84 do
            local middle = x + depth * 0.4 * math.noise(depth / 23, 3.5)
            world.circle(middle, crater + depth, 2 + 3 * hump(depth, 52, 18, 2) - depth // 76 + lining.extra, lining.material)
            if depth % 17 == 0 then
                local side = if depth % 2 == 0 then -1 else 1
                for along = 0, depth * 0.45 do
                    local y = crater + depth - along * 0.35 + 4 * math.noise(along / 7, depth + 0.5)
                    world.circle(middle + side * along, y, (if along < depth * 0.25 then 1 else 0) + lining.extra, lining.material)
                end
            end
        end
    end
    for _, at in world.find("empty", x - 7, crater - 3, 15, 4) do
        world.set(at.x, at.y, "ember_lake")
    end
    world.fill(x - 5, crater - 3, 11, 2, "fumarole")
    world.smoke_zone { x = x - 112, y = 0, w = 200, h = crater + 10, cell_size = 2 }
end

function island.plant_grove()
    for _, tree in { { x = 402, height = 44 }, { x = 436, height = 56 } } do
        scenery.tree(tree.x, island.ground(tree.x), tree.height, 0x58983C, "life:leaves")
    end
    for _, pine in { { x = 464, height = 36 }, { x = 480, height = 26 }, { x = 626, height = 34 }, { x = 62, height = 30 }, { x = 8, height = 38 } } do
        scenery.pine(pine.x, island.ground(pine.x), pine.height, "life:leaves")
    end
end

function island.fill_bay()
    for _, at in world.find("empty", CLIFF_X - 10, island.SEA_LEVEL, SHORE_X - CLIFF_X + 20, SEA_BED - island.SEA_LEVEL + 8) do
        world.set(at.x, at.y, "water")
    end
    world.sph_zone { x = CLIFF_X - 4, y = island.SEA_LEVEL - 50, w = SHORE_X - CLIFF_X + 14, h = 86 }
end

-- A spring under a ledge feeds the bay, and a drain in the cliff's face keeps that from rising.
function island.start_waterfall()
    local ledge = island.ground(CLIFF_X - 14) + 6
    for x = CLIFF_X - 12, CLIFF_X + 15 do
        local underside = ledge + 3 + math.max(0, CLIFF_X + 7 - x) * 1.4
        scenery.strata(x, ledge - 4 + math.max(0, x - CLIFF_X) // 4, underside // 1, scenery.SHALE, "stone")
    end
    world.fill(CLIFF_X + 10, ledge + 4, 4, 1, "spout", { state = { rate = 0.8 } })
    for y = island.SEA_LEVEL - 12, island.SEA_LEVEL + 1 do
        local x = CLIFF_X - 10
        while island.ground(x + 1) <= y do
            x += 1
        end
        world.set(x, y, "drain")
    end
end

return island
