-- A bell slides down a cable. The deeper it goes, the more the water squeezes its air.
local scenery = require("siltkit:scenery")
world.new { width = 532, height = 300, pressure = true, collapse = true, sky = "day" }
local SEA_LEVEL = 70

local land = {
    { 0, 58 }, { 62, 60 }, { 70, 110 }, { 88, 150 }, { 96, 230 }, { 120, 286 }, { 220, 288 }, { 270, 268 }, { 370, 262 },
    { 400, 214 }, { 440, 200 }, { 462, 130 }, { 484, 64 }, { 531, 56 },
}
local bed = scenery.outline(land, 7)
scenery.rock(0, 531, bed, scenery.RED_ROCK, "stone")
for x = 0, 531 do
    world.fill(x, SEA_LEVEL, 1, math.max(0, bed(x) - SEA_LEVEL), "water")
end
scenery.turf(0, 61, 2, "life:grass")
scenery.turf(484, 531, 2, "life:grass")
scenery.cottage(6, 59, 2, 1, 0xEFE0C0, "stone")
scenery.tree(508, 61, 50, 0x5FA845, "life:leaves")
scenery.girder(44, 9, 8, 54, 0xE0A030)
scenery.girder(30, 2, 140, 7, 0xE0A030)

-- A wreck lies on the reef, among kelp, glowing coral and fish.
for row = 0, 25 do
    local inset = row ^ 2 // 36
    scenery.block(280 + inset, 242 + row, 84 - inset - row // 4, 1, if row % 4 == 0 then 0x4A2E1C else scenery.WALNUT, "wood")
end
scenery.block(342, 232, 24, 10, scenery.WALNUT, "wood")
scenery.block(316, 186, 3, 56, scenery.WALNUT, "wood")
scenery.block(300, 200, 36, 2, scenery.WALNUT, "wood")
for x = 298, 350, 13 do
    world.circle(x, 250, 2, "pane", { tint = 0xFFD98A })
end
for number, x in { 84, 112, 204, 236, 262, 380, 408, 432, 456 } do
    scenery.crystals(x, bed(x), 15, -1, scenery.bright(3 * number), "fluids:pane")
end
for _, x in { 126, 192, 216, 226, 248, 254, 372, 392, 418, 424, 444 } do
    for rise = 1, math.random(24, 60) do
        world.fill(x + 2 * math.sin(rise / 5 + x), bed(x) - rise, 2, 1, "kelp")
    end
end
for _ = 1, 40 do
    world.set(math.random(220, 420), math.random(100, 180), "fish")
end

world.circle(160, 40, 17, "aluminium")
world.fill(143, 40, 35, 26, "aluminium")
world.fill(142, 54, 37, 12, "steel")
world.circle(160, 40, 14, "empty")
world.fill(146, 40, 29, 26, "empty")
world.fill(158, 23, 5, 5, "gauge")
scenery.recolor(142, 22, 37, 32, 0xF0C040, "metals:aluminium")
local bell = world.loosen(130, 12, 60, 56)[1]
-- The bell slides down a cable, which is stretched from the crane to a sinker. A rope would hang slack through it.
world.joint { kind = "slider", a = bell, x = 160.5, y = 23.5, y2 = 280, length = 256 }
scenery.block(154, 279, 13, 12, 0x8A8792, "stone")
scenery.paint(160, 9, 1, 14, 0x30343C)
scenery.block(154, 9, 13, 6, 0xC9483C)

world.sign(250, 50, "The deeper the bell goes, the more its air is squeezed")
world.sign(300, 130, "Erase its top, and the air escapes")
