-- Things to try at home: mints in cola, a pot of tea, chips in hot oil, and a tub of oobleck.
world.new { width = 320, height = 180, collapse = true, open_top = true }
world.fill(0, 168, 320, 12, "wood")

local function pot(x, y, width, height, material)
    world.fill(x - 2, y, width + 4, 168 - y, material)
    world.fill(x, y, width, height, "empty")
end

pot(24, 104, 26, 62, "plastic")
world.fill(24, 112, 26, 54, "cola")
world.fill(33, 20, 8, 4, "mints")

pot(84, 124, 46, 38, "brick")
world.fill(84, 132, 46, 30, "water", { temperature = 95 })
world.fill(98, 90, 18, 4, "tea_leaves")
world.sign(107, 118, "Add milk")

pot(160, 136, 56, 26, "steel")
world.fill(160, 160, 56, 2, "heater")
world.fill(160, 144, 56, 16, "cooking_oil", { temperature = 180 })
world.fill(174, 110, 28, 5, "potato")
world.sign(188, 130, "Heat the oil until it burns. Then add water")

pot(244, 128, 60, 38, "plastic")
world.fill(244, 136, 60, 30, "oobleck")
world.fill(268, 60, 10, 10, "iron")
