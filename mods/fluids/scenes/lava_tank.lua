-- In a foundry, lava is poured into a tank of water, and sets in clouds of smoke and steam.
local props = require("props")
local scenery = require("siltkit:scenery")
world.new { width = 240, height = 135, open_top = true, sky = "workshop" }
local FLOOR, HOPPER_X = 127, 62

scenery.masonry(0, FLOOR, 240, 8, 14, 4, 0x74727F, "stone")
scenery.masonry(44, 76, 152, FLOOR - 76, 6, 3, 0x9A6450, "stone")
world.fill(50, 76, 140, FLOOR - 79, "empty")
props.basin(50, 74, 140, FLOOR - 74, "obsidian")
world.fill(53, 98, 134, FLOOR - 101, "water")
-- Drains under the rim keep it from running over.
for _, x in { 52, 187 } do
    world.fill(x, 78, 1, 8, "drain")
end

-- A gantry holds the hopper and the chute.
scenery.girder(22, 6, 8, FLOOR - 6, 0xC9952F)
scenery.girder(0, 0, 84, 6, scenery.IRON)
scenery.girder(30, 36, 24, 5, 0xC9952F)
for row = 0, 11 do
    local half = math.min(11, 15 - row)
    scenery.block(HOPPER_X - half, 6 + row, 2 * half + 1, 1, if row % 5 == 2 then scenery.BRASS else scenery.IRON)
end
world.fill(HOPPER_X - 2, 18, 5, 1, "spout", { state = { material = "lava", rate = 0.5 } })
for step = 0, 44 do
    scenery.block(54 + step, 36 + step // 3, 1, 4, scenery.IRON)
end
scenery.block(52, 26, 3, 15, scenery.IRON)

scenery.pendant(214, 0, 37, 0x3F8A66)
scenery.crate(203, FLOOR, 16, "wood")
scenery.crate(206, FLOOR - 16, 11, "wood")
scenery.barrel(222, FLOOR, 0x3F7FB5, "stone")
scenery.barrel(5, FLOOR, 0xB5483C, "stone")

world.sign(150, 32, "Lava sets where it meets water")
world.sign(166, 66, "Erase the crust (E) to let it through")
world.sph_zone { x = 40, y = 22, w = 160, h = FLOOR - 22 }
world.smoke_zone {}
world.step(160)
