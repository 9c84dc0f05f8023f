-- A pendulum topples a row of dominoes. The last knocks a ball off the shelf, and that starts a row that grows as it goes.
local props = require("props")
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, collapse = true, sky = "room" }
local SHELF, FLOOR = 62, 170

-- Stands a painted domino with white pips on `floor`.
local function domino(x: number, floor: number, width: number, height: number, material: string, number: number)
    props.block(x, floor - height, width, height, material)
    scenery.recolor(x, floor - height, width, height, scenery.bright(number), material)
    local pip = math.max(1, width // 3)
    for _, share in { 0.12, 0.3, 0.66, 0.84 } do
        scenery.recolor(x + (width - pip) // 2, floor - height + share * height // 1, pip, pip, 0xFFFFFF, material)
    end
    scenery.recolor(x, floor - height // 2, width, 1, 0x30343F, material)
end

scenery.floorboards(FLOOR, "stone")
scenery.block(0, SHELF, 276, 3, scenery.OAK)
for x = 20, 260, 60 do
    for row = 0, 6 do
        world.fill(x, SHELF + 3 + row, 7 - row, 1, "wall", { tint = scenery.BRASS })
    end
end
scenery.pendant(172, SHELF + 3, 17, 0xC9553F)
scenery.pendant(232, SHELF + 3, 27, 0x3F8A66)
scenery.books(1, SHELF, 26, "wood")
scenery.block(56, 0, 9, 7, scenery.BRASS)
local bob = props.wheel(33, 19, 4, "bronze", "gold")
world.joint { kind = "rope", a = bob, x = 33.5, y = 19.5, x2 = 60.5, y2 = 6.5, length = 33 }
for number = 0, 14 do
    domino(70 + 13 * number, SHELF, 3, 24, if number % 2 == 0 then "metals:aluminium" else "earth:brick", number)
end
props.wheel(270, SHELF - 6, 5, "aluminium", "rubber")

-- The ball comes down this ramp, and goes back the other way.
for x = 270, 319 do
    local height = ((x - 270) / 49) ^ 1.6 * 60 // 1
    world.fill(x, FLOOR - height, 1, height, "wall", { tint = if x % 8 == 0 then 0x5A3822 else scenery.WALNUT })
    world.fill(x, FLOOR - height, 1, math.min(height, 3), "wall", { tint = scenery.OAK })
end

-- Each of these is about half as heavy again as the one before.
local x, height = 250, 18
while x > 60 do
    domino(x, FLOOR, math.max(2, math.round(height / 8)), height, "earth:limestone", height)
    x -= math.round(height * 0.72)
    height = math.round(height * 1.19)
end

world.sign(160, 22, "One swing topples both rows")
world.sign(200, 126, "Grab (A) a domino, and throw it")
