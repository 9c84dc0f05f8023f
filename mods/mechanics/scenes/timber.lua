-- A notch has been cut in an old tree, and a saw is on its way through the wood that still holds it.
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, collapse = true, sky = "day" }
local TRUNK_X, GROUND = 104, 156

scenery.rock(0, 319, GROUND, scenery.SHALE, "stone")
scenery.turf(0, 319)
scenery.turf(0, 36, 3, "life:grass")
scenery.turf(264, 319, 3, "life:grass")
scenery.pine(10, GROUND, 104, "life:leaves")
scenery.pine(32, GROUND, 62, "life:leaves")
scenery.pine(308, GROUND, 112, "life:leaves")
scenery.cottage(268, GROUND, 2, 1, 0xC9955C, "stone")

-- Draws a limb, and then two smaller ones from its end. `angle` is from straight up, in radians.
local function limb(x: number, y: number, angle: number, length: number, radius: number)
    local end_x, end_y = x + length * math.sin(angle), y - length * math.cos(angle)
    if radius < 1.5 then
        for _ = 1, 4 do
            scenery.bush(end_x // 1 + math.random(-6, 6), end_y // 1 + math.random(-6, 4), math.random(6, 9), 0x5FA845, "life:leaves")
        end
    else
        for _, side in { -1, 1 } do
            local turn = side * (0.35 + 0.25 * math.random())
            limb(end_x, end_y, angle + turn, length * (0.45 + 0.25 * math.random()) + 3, radius * 0.62)
        end
    end
    for step = 0, length do
        world.circle((x + step * math.sin(angle)) // 1, (y - step * math.cos(angle)) // 1, radius // 1, "wood")
    end
end

limb(TRUNK_X, GROUND - 46, 0.2, 30, 5)
for y = GROUND - 46, GROUND + 14 do
    local half_width = 5 + math.max(0, y - GROUND + 7) // 2
    world.fill(TRUNK_X - half_width, y, 2 * half_width + 1, 1, "wood")
end
for column = 0, 7 do
    world.fill(TRUNK_X - 2 + column, GROUND - 15 - column, 1, column + 2, "empty")
end

world.fill(TRUNK_X - 50, GROUND - 17, 22, 1, "saw")
world.fill(TRUNK_X - 60, GROUND - 21, 10, 8, "rubber")
local saw = world.loosen(TRUNK_X - 60, GROUND - 21, 32, 8)[1]
world.joint { kind = "slider", a = saw, x = TRUNK_X - 55, y = GROUND - 17, speed = 0.15, length = 30 }
scenery.table(TRUNK_X - 62, GROUND, 44, 12, "wood")

-- A pond lies where the crown will come down.
for x = 150, 260 do
    local depth = 20 * math.sin(math.pi * (x - 150) / 110) ^ 0.5 // 1
    scenery.strata(x, GROUND, GROUND + depth + 2, scenery.SHALE, "stone")
    world.fill(x, GROUND, 1, depth, "empty")
    world.fill(x, GROUND + 2, 1, depth - 2, "water")
end

world.sign(62, 174, "The saw cuts through to the notch")
world.sign(226, 44, "Fell the pines with the eraser (E)")
