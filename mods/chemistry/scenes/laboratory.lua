-- A bench of experiments: crystals, a salt pan, soap, acid on tin, and a dish of burning sulfur.
world.new { width = 320, height = 180 }
world.fill(0, 150, 320, 8, "wood")
world.fill(20, 158, 8, 22, "wood")
world.fill(292, 158, 8, 22, "wood")

local function beaker(x: number, height: number, liquid: string, depth: number)
    world.fill(x, 150 - height, 44, height, "glass")
    world.fill(x + 2, 150 - height, 40, height - 3, "empty")
    world.fill(x + 2, 147 - depth, 40, depth, liquid)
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

world.fill(262, 140, 44, 10, "brick")
world.fill(265, 140, 38, 5, "empty")
for row = 0, 13 do
    world.fill(270 + row, 144 - row, 28 - 2 * row, 1, "sulfur")
end
world.ignite(283, 131)
world.step(200)
