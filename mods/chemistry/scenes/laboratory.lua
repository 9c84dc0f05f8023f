-- A bench of experiments: crystals, a salt pan, soap, acid on tin, and a dish of burning sulfur.
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, open_top = true, sky = "room" }
scenery.counter(0, 150, 320, 30, 0x8A5A33, 0x3C4450)
scenery.shelf(124, 34, 70)
scenery.bottles(127, 34, 66)
scenery.shelf(124, 62, 70)
scenery.books(127, 62, 33)
scenery.bottles(164, 62, 28)
scenery.shelf(2, 44, 40)
scenery.fern(22, 44, 7)
scenery.shelf(278, 44, 40)
scenery.bottles(281, 44, 36)
scenery.pendant(81, 0, 14, 0x3A8A62)
scenery.pendant(236, 0, 14, 0x3A8A62)

local function beaker(x: number, height: number, liquid: string, depth: number)
    world.fill(x, 150 - height, 44, height, "glass")
    world.fill(x + 2, 150 - height, 40, height - 3, "empty")
    world.fill(x + 2, 147 - depth, 40, depth, liquid)
    -- The rim flares, and the side has a scale.
    world.fill(x - 1, 150 - height, 1, 2, "glass")
    world.fill(x + 44, 150 - height, 1, 2, "glass")
    for y = 156 - height, 144, 6 do
        world.fill(x, y, 2, 1, "glass", { tint = "#f0f8f8" })
    end
end

beaker(14, 70, "vitriol", 58)
world.set(35, 146, "crystal")

world.fill(76, 144, 44, 6, "brick")
world.fill(76, 128, 44, 16, "steel")
world.fill(78, 128, 40, 13, "empty")
world.fill(78, 142, 40, 2, "machines:heater")
world.fill(78, 134, 40, 7, "brine", { temperature = 90 })

beaker(138, 44, "water", 26)
world.fill(150, 90, 20, 5, "soap")

beaker(200, 56, "acid", 34)
world.fill(219, 84, 6, 63, "tin")
world.fill(205, 90, 2, 57, "litmus")
-- A stand holds the tin.
scenery.block(247, 147, 12, 3, scenery.IRON)
scenery.block(252, 74, 2, 73, 0x9AA2B0)
scenery.block(217, 81, 40, 3, scenery.BRASS)

world.fill(262, 140, 44, 10, "brick")
world.fill(265, 140, 38, 5, "empty")
for row = 0, 13 do
    world.fill(270 + row, 144 - row, 28 - 2 * row, 1, "sulfur")
end
world.ignite(283, 131)
world.sign(40, 76, "Crystals grow in vitriol")
world.sign(98, 112, "Brine boils down to salt")
world.sign(160, 92, "Soap lathers in water")
world.sign(238, 72, "Acid eats tin. Drop in some wood")
world.step(200)
