-- A blast furnace smelts ore and pours the iron into moulds; copper and tin meet in a crucible.
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, open_top = true, sky = "workshop" }
local GIRDER = 0x5E7488
scenery.masonry(0, 170, 320, 10, 16, 5, 0x68646A)
scenery.hazard(100, 170, 200, 2)
scenery.girder(96, 8, 224, 7, GIRDER)
scenery.girder(308, 15, 7, 155, GIRDER)
scenery.duct(6, 0, 7, 170, 0xA87048)
scenery.duct(13, 94, 11, 6, 0xA87048)
scenery.pendant(130, 15, 19, 0x3A8A62)
scenery.barrel(47, 170, 0x4878A8)

-- A pallet of ingots hangs from the gantry, and more are stacked on the floor.
local function ingots(x: number, floor: number, color: number)
    for row = 0, 2 do
        for column = 0, 2 - row do
            scenery.block(x + 4 * row + 8 * column, floor - 4 - 4 * row, 8, 4, color)
        end
    end
end
scenery.block(182, 15, 17, 6, 0xE0A828)
scenery.paint(190, 21, 1, 30, 0x9098A4)
scenery.strut(190, 50, 174, 80, 0x9098A4)
scenery.strut(190, 50, 205, 80, 0x9098A4)
scenery.block(173, 80, 35, 3, scenery.OAK)
ingots(179, 80, 0xC88848)
ingots(204, 170, 0xA8B0BC)

local function vessel(x: number, y: number, width: number, height: number, wall: number)
    world.fill(x, y, width, height, "brick")
    world.fill(x + wall, y, width - 2 * wall, height - wall, "empty")
    scenery.courses(x, y, width, height, 6, 3, 0xA85840, "earth:brick")
end

local function hopper(x: number, y: number, material: string, rate: number)
    scenery.hopper(x, y, 0x8890A0)
    world.set(x, y, "machines:spout", { state = { material = material, rate = rate } })
end

-- The furnace stands on piers, and is tapped at its foot.
vessel(24, 40, 58, 76, 6)
world.fill(28, 116, 10, 54, "brick")
world.fill(68, 116, 10, 54, "brick")
scenery.courses(28, 116, 50, 54, 6, 3, 0x8C4C3C, "earth:brick")
world.fill(30, 108, 52, 2, "machines:furnace")
world.fill(30, 84, 2, 24, "machines:furnace")
for y = 72, 107 do
    for x = 32, 75 do
        world.set(x, y, if math.random() < 0.5 then "iron_ore" else "coal", { temperature = 300 + 30 * (y - 72) })
    end
end
world.fill(76, 104, 6, 4, "empty")
for step = 0, 34 do
    world.fill(82 + step, 108 + step // 4, 1, 2, "machines:furnace")
    world.fill(82 + step, 110 + step // 4, 1, 4, "brick")
end
scenery.girder(92, 117, 6, 53, GIRDER)
hopper(43, 22, "iron_ore", 0.2)
hopper(62, 22, "coal", 0.2)

-- Each mould overflows into the next.
for mould = 0, 2 do
    vessel(106 + 30 * mould, 142 + 6 * mould, 33, 28 - 6 * mould, 3)
end

vessel(232, 128, 60, 42, 5)
world.fill(237, 163, 50, 2, "machines:furnace")
hopper(250, 70, "molten_copper", 0.12)
hopper(274, 70, "molten_tin", 0.12)
world.sign(124, 66, "Ore and coal smelt to iron")
world.sign(164, 130, "Cool (C) a mould to set it")
world.sign(262, 48, "Copper and tin make bronze")
world.step(420)
