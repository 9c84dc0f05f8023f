-- Three dyes run down over cloth, and mix in the vats below. Key 7 paints by hand.
local scenery = require("siltkit:scenery")
local FLOOR, RIM, CLOTH_Y = 168, 132, 62
local DYES = { { "madder", 0xC83848 }, { "saffron", 0xE8B830 }, { "indigo", 0x3858C0 } }
world.new { width = 320, height = 180, sky = "day" }
scenery.masonry(0, FLOOR, 320, 12, 12, 4, 0xC89868)

-- Bunting is strung from a pole at each side to the nearest hopper.
for _, x in { 2, 314 } do
    scenery.block(x, 6, 4, FLOOR - 6, scenery.OAK)
end
scenery.bunting(6, 61, 8, 7, 4)
scenery.bunting(259, 313, 8, 7, 4)

-- Each vat catches two dyes, and what misses them goes down the drains.
for _, x in { 63, 160 } do
    scenery.masonry(x, RIM, 98, FLOOR - RIM, 6, 4, 0xD8B888)
    world.fill(x + 5, RIM, 88, FLOOR - RIM - 3, "empty")
end
-- Dye is thick and heaps up, so the vats have overflows well under their rims.
for _, x in { 67, 156, 164, 253 } do
    world.fill(x, RIM + 6, 1, 8, "drain", { tint = scenery.IRON })
end
world.fill(6, FLOOR, 57, 1, "drain")
world.fill(258, FLOOR, 56, 1, "drain")
for index, x in { 7, 301 } do
    scenery.barrel(x, FLOOR, DYES[index % 3 + 1][2])
end
scenery.fern(13, FLOOR - 16, 7)
scenery.fern(307, FLOOR - 16, 7)

for index, dye in DYES do
    local x = 96 * index - 32
    scenery.hopper(x, 30, dye[2])
    world.fill(x - 1, 30, 3, 1, "spout", { state = { material = dye[1], rate = 1 } })
    -- The cloth is spread like a parasol on a pole, so that the dye runs off both sides. The pole has an overflow.
    scenery.block(x - 1, CLOTH_Y + 4, 3, FLOOR - CLOTH_Y - 4, scenery.OAK)
    world.fill(x - 4, RIM - 2, 9, 2, "drain", { tint = scenery.IRON })
    for dx = -30, 30 do
        local top = CLOTH_Y + math.abs(dx) * 0.5 + dx * dx / 150
        for y = top // 1, CLOTH_Y + 24 + 2 * math.cos(dx / 1.6) do
            local is_stripe = math.round(2.6 * dx / (y - CLOTH_Y + 4)) % 2 == 1
            world.set(x + dx, y, "cloth", { tint = if is_stripe then dye[2] else nil })
        end
    end
end
world.sign(112, 128, "Red and yellow mix in this vat")
world.sign(208, 128, "Yellow and blue mix in this one")
world.sign(205, 52, "Pour bleach on the cloth")
world.step(560)
