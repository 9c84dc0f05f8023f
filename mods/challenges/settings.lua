--!strict
-- The sky, the scenery and the signs of each puzzle, in the puzzles' order. Scenery is added to a puzzle that is already built.
-- It is all wall, and keeps clear of where the player is to work.
local scenery = require("siltkit:scenery")

export type Setting = { sky: "night" | "day" | "dusk" | "none" | "room" | "workshop" | "blueprint", dress: () -> () }

local FLOOR, LEAF = 172, 0x58983C

-- Turns all the wall that there is so far into masonry.
local function face_with(color: number)
    scenery.courses(0, 0, 320, 180, 8, 4, color)
end

-- Raises a grassy bank between two columns, whose top slopes smoothly from one height to another.
local function bank(left: number, right: number, left_top: number, right_top: number): (number) -> number
    local function top_at(x: number): number
        local along = (1 - math.cos((x - left) / (right - left) * math.pi)) / 2
        return (left_top + (right_top - left_top) * along) // 1
    end
    scenery.rock(left, right, top_at, scenery.SHALE)
    scenery.turf(left, right)
    return top_at
end

local function vault()
    face_with(0x84808A)
    scenery.hopper(108, 36, scenery.BRASS)
    scenery.courses(194, 140, 48, 32, 50, 6, 0xE8B060, "wood")
    for _, x in { 0, 306 } do
        scenery.masonry(x, 0, 14, FLOOR, 8, 4, 0x84808A)
    end
    scenery.crate(16, FLOOR, 22)
    scenery.crate(39, FLOOR, 16)
    scenery.barrel(21, FLOOR - 22, scenery.OAK)
    scenery.barrel(278, FLOOR, scenery.OAK)
    scenery.barrel(291, FLOOR, scenery.OAK)
    scenery.pendant(218, 0, 60, scenery.BRASS)
    scenery.pendant(46, 0, 60, scenery.BRASS)
    world.sign(100, 58, "Start a line (L) of Wall here")
    world.sign(194, 134, "End it here, at the chest")
end

local function lake()
    face_with(0xA89C88)
    scenery.tree(20, bank(0, 39, 104, 112)(20), 52, LEAF)
    local top_at = bank(272, 319, 100, 88)
    scenery.pine(288, top_at(288), 40)
    scenery.pine(308, top_at(308), 48)
    world.sign(110, 84, "Drag a liquid zone (Z) over it all")
    world.sign(130, 112, "Then stir (G) toward the pond")
end

local function pantry()
    scenery.floorboards(FLOOR)
    scenery.table(36, FLOOR, 68, 74)
    scenery.crate(50, FLOOR, 20)
    scenery.barrel(74, FLOOR, scenery.OAK)
    scenery.counter(236, 136, 84, 36, 0x5C8C94, 0xE0D8C8)
    scenery.bottles(242, 136, 44)
    scenery.fern(302, 136, 7)
    scenery.shelf(280, 70, 38)
    scenery.books(284, 70, 30)
    scenery.pendant(160, 0, 48, 0xD87838)
    world.sign(70, 56, "Press I, and click the treacle")
    world.sign(166, 84, "Then change its viscosity with F3")
end

local function distillery()
    face_with(0x7C7470)
    for _, at in { { 6, 0 }, { 19, 0 }, { 32, 0 }, { 12, 16 }, { 25, 16 }, { 19, 32 } } do
        scenery.barrel(at[1], FLOOR - at[2], scenery.OAK)
    end
    scenery.table(262, FLOOR, 54, 26)
    scenery.bottles(266, 146, 48)
    scenery.duct(52, 0, 6, FLOOR, 0xB87848)
    scenery.pendant(26, 0, 60, 0x3A8A62)
    scenery.pendant(290, 0, 60, 0x3A8A62)
    world.sign(105, 124, "Mash boils at 80 °C")
    world.sign(215, 124, "Its fumes condense on cold things")
end

local function laser_range()
    scenery.hazard(0, FLOOR, 320, 3)
    scenery.courses(140, 80, 10, 92, 5, 4, 0xC8D0DC)
    scenery.hazard(140, 80, 10, 4)
    scenery.courses(268, 132, 32, 40, 8, 4, 0xC8D0DC)
    scenery.hazard(268, 132, 32, 3)
    for _, x in { 24, 290 } do
        scenery.pendant(x, 0, 64, 0x3A8A62)
    end

    -- The laser stands on a table. The stores are low enough for its beam to pass over them.
    scenery.duct(0, 146, 16, 9, 0xC84838)
    scenery.table(0, FLOOR, 30, 17)
    scenery.crate(92, FLOOR, 14)
    scenery.barrel(108, FLOOR, 0x4878A8)
    scenery.barrel(121, FLOOR, 0xE0B830)
    scenery.crate(154, FLOOR, 12)
    scenery.bottles(169, FLOOR, 24)
    scenery.barrel(304, FLOOR, 0xB84838)
    world.sign(80, 112, "The Grind glass tool draws mirrors")
    world.sign(246, 134, "Light the sensor")
end

local function harbour()
    face_with(0xB8A888)
    scenery.tree(26, bank(0, 57, 92, 80)(26), 50, LEAF)
    local top_at = bank(262, 319, 80, 96)
    scenery.lamp_post(270, top_at(270), 26)
    scenery.tree(298, top_at(298), 44, LEAF)
    world.sign(160, 140, "Paint cork onto the idol")
    world.sign(160, 76, "Float it up to here")
end

local function water_tower()
    face_with(0xD8CCB8)
    scenery.recolor(116, 44, 124, 54, 0x58C0B0)
    scenery.recolor(116, 98, 8, 66, 0x58C0B0)
    scenery.recolor(208, 62, 56, 36, 0x58C0B0)
    scenery.girder(212, 98, 6, 74, 0x68707C)
    scenery.girder(252, 98, 6, 74, 0x68707C)
    scenery.tree(22, bank(0, 55, 150, 170)(22), 62, LEAF)
    scenery.pine(298, bank(262, 319, 171, 152)(298), 56)
    scenery.lamp_post(160, FLOOR, 32)
    scenery.bush(186, FLOOR - 5, 9, LEAF)
    world.sign(86, 122, "Hold the Pump (6) in this air")
    world.sign(235, 90, "Fill this tank")
end

local function lava_cave()
    for _, material in { "wall", "stone" } do
        for _, at in world.find(material) do
            scenery.strata(at.x, at.y, at.y, scenery.BASALT, material)
        end
    end
    for x = 0, 319 do
        local stalactite = 60 * math.max(0, math.noise(x / 7, 2.5)) ^ 1.5
        scenery.strata(x, 0, 38 + 12 * math.noise(x / 40, 0.5) + stalactite, scenery.BASALT)
    end
    for _, x in { 24, 72, 250, 294 } do
        scenery.pendant(x, 34, 44, scenery.BRASS)
    end
    world.sign(160, 104, "Build a bridge that will not burn")
    world.sign(48, 100, "Press F5, and walk with A and D")
end

local settings: { Setting } = {
    { sky = "workshop", dress = vault },
    { sky = "day", dress = lake },
    { sky = "room", dress = pantry },
    { sky = "workshop", dress = distillery },
    { sky = "workshop", dress = laser_range },
    { sky = "day", dress = harbour },
    { sky = "dusk", dress = water_tower },
    { sky = "none", dress = lava_cave },
}

return settings
