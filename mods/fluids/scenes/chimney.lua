-- A hearth draws air in at the door, and the wind bends the smoke from its chimney.
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, open_top = true, sky = "dusk" }
local GROUND, EAVES, BRICK = 164, 114, 0xA8583F

scenery.rock(0, 319, scenery.outline({ { 0, GROUND }, { 175, GROUND }, { 250, 150 }, { 319, 144 } }, 0), scenery.SHALE, "stone")
scenery.turf(0, 319, 2, "life:grass")
-- This drain is clear, and takes the smoke that the wind carries off.
world.fill(319, 0, 1, 140, "drain", { tint = "#00000001" })
scenery.tree(186, GROUND - 2, 52, 0xD08A35, "life:leaves")
for _, pine in { { 262, 40 }, { 284, 56 }, { 305, 44 } } do
    scenery.pine(pine[1], scenery.ground_below(pine[1], 0), pine[2], "life:leaves")
end
scenery.cottage(218, 153, 2, 1, 0xE2D2B0, "stone")

scenery.masonry(56, EAVES, 94, GROUND - EAVES + 4, 6, 3, BRICK, "stone")
world.fill(60, EAVES + 4, 86, GROUND - EAVES - 4, "empty")
world.fill(56, GROUND - 26, 4, 26, "empty")
scenery.roof(42, EAVES, 116, 30, 0x5F6B86, "stone")
scenery.block(45, EAVES, 2, GROUND - EAVES, scenery.WALNUT, "wood")
world.fill(45, GROUND - 26, 2, 26, "sieve", { tint = scenery.WALNUT })
scenery.pendant(88, EAVES + 4, 10, 0x3F8A66)
scenery.table(72, GROUND, 30, 13, "wood")
scenery.bottles(78, GROUND - 13, 18, "stone")

scenery.masonry(124, 68, 26, 76, 6, 3, BRICK, "stone")
scenery.masonry(122, 66, 30, 4, 8, 4, 0x9A948F, "stone")
world.fill(130, 66, 14, 78, "empty")
world.fill(127, GROUND - 3, 20, 8, "brick")
world.fill(130, GROUND - 3, 14, 3, "furnace")
world.fill(132, GROUND - 4, 10, 1, "incense")

world.fill(6, 14, 1, 52, "breeze")
scenery.girder(3, 66, 7, GROUND - 66, scenery.IRON)

world.sign(40, 40, "This fan is the wind")
world.sign(90, 178, "The flue draws air in at the door")
world.sign(196, 92, "Cap the chimney with brick, and the smoke fills the house")
world.smoke_zone { x = 2, y = 4, w = 314, h = GROUND }
world.step(500)
