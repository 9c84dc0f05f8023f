-- Things to try at home: mints in cola, a pot of tea, chips in hot oil, and a tub of oobleck.
local scenery = require("siltkit:scenery")
local WORKTOP = 148
world.new { width = 320, height = 180, collapse = true, open_top = true, sky = "room" }
scenery.counter(0, WORKTOP, 320, 180 - WORKTOP, 0x5C8C94, 0xE0D8C8)
scenery.shelf(124, 32, 70)
scenery.bottles(127, 32, 66)
scenery.shelf(124, 60, 70)
scenery.books(127, 60, 36)
scenery.fern(180, 60, 7)
scenery.shelf(286, 50, 34)
scenery.bottles(289, 50, 30)
scenery.pendant(81, 0, 16, 0xD87838)
scenery.pendant(236, 0, 16, 0xD87838)

-- Stands a vessel on the worktop. The rectangle is its inside.
local function pot(x: number, y: number, width: number, height: number, material: string, color: (string | number)?)
    world.fill(x - 2, y, width + 4, WORKTOP - y, material, { tint = color })
    world.fill(x, y, width, height, "empty")
end

-- The bottle narrows to a neck, which the mints fall through.
for y = 70, WORKTOP - 1 do
    local half = 5 + 8 * math.sin(math.clamp((y - 78) / 20, 0, 1) * math.pi / 2) // 1
    world.fill(24 - half - 2, y, 2 * half + 4, 1, "plastic", { tint = if y < 73 then "#d03838" else "#b0e0d8a0" })
    if y < WORKTOP - 2 then
        world.fill(24 - half, y, 2 * half, 1, if y > 84 then "cola" else "empty")
    end
end
world.fill(21, 14, 6, 6, "mints")
world.sign(52, 72, "Drop in more mints")

world.circle(110, 125, 12, "brick", { tint = 0xECE8E0 })
world.circle(110, 125, 8, "empty")
pot(64, 106, 42, 38, "brick", 0xECE8E0)
world.fill(64, 114, 42, 30, "water", { temperature = 95 })
world.fill(76, 80, 18, 4, "tea_leaves")
world.sign(85, 102, "Add milk to the tea")

pot(146, 116, 56, 26, "steel")
scenery.block(204, 118, 22, 3, 0x2A2A30)
world.fill(146, 140, 56, 2, "heater")
world.fill(146, 124, 56, 16, "cooking_oil", { temperature = 180 })
world.fill(160, 98, 28, 5, "potato")
world.sign(174, 104, "Light the oil, and then add water")

pot(244, 108, 60, 38, "plastic")
world.fill(244, 116, 60, 30, "oobleck")
world.fill(264, 40, 10, 10, "iron")
world.sign(274, 98, "Oobleck is solid when it is struck")
