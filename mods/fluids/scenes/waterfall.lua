-- A stream falls into a zone as cells, tumbles down it as particles, and leaves as cells again.
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, sky = "day" }

-- From the left, the land has a crag, a chute, a pool, a second chute, a lake and a bank.
local land = {
    { 0, 34 }, { 34, 30 }, { 38, 60 }, { 60, 66 }, { 100, 72 }, { 103, 108 }, { 124, 116 }, { 156, 112 }, { 170, 100 },
    { 177, 100 }, { 180, 126 }, { 218, 134 }, { 222, 168 }, { 250, 173 }, { 276, 168 }, { 286, 148 }, { 319, 142 },
}
scenery.rock(0, 319, scenery.outline(land, 2), scenery.GRANITE, "stone")
-- The spring is under a ledge of the crag.
for x = 30, 60 do
    scenery.strata(x, 30 + (x - 30) ^ 2 / 160, 39, scenery.GRANITE, "stone")
end
scenery.turf(0, 55, 2, "life:grass")
scenery.turf(284, 319, 3, "life:grass")
world.fill(44, 40, 12, 1, "spout", { state = { material = "water", rate = 0.55 } })
scenery.pine(9, 33, 30, "life:leaves")
scenery.pine(26, 31, 24, "life:leaves")
scenery.bush(42, 29, 4, 0x5FA845, "life:leaves")
scenery.tree(302, 146, 66, 0x5FA845, "life:leaves")

for _, pool in { { left = 101, right = 172, level = 103 }, { left = 219, right = 284, level = 160 } } do
    for x = pool.left, pool.right do
        world.fill(x, pool.level, 1, math.max(0, scenery.ground_below(x, 0) - pool.level), "water")
    end
end
-- Drains in both banks keep the lake at its level.
for y = 148, 160 do
    for _, way in { -1, 1 } do
        local x = world.ray(250, y, way, 0, 60, "stone")
        if x then
            world.set(x, y, "drain", { tint = 0x55525E })
        end
    end
end

world.sign(140, 40, "In the zone, water splashes as particles. Dam it with stone")
world.sign(250, 100, "Below the zone, it is cells again")
world.sph_zone { x = 30, y = 46, w = 240, h = 102 }
world.step(420)
