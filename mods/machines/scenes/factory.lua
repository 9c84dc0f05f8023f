-- Gravel is crushed and melted, a sieve parts sand from water, and portals keep a fountain going.
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, open_top = true, sky = "workshop" }
local PAINT, GIRDER = 0x4E8088, 0xC87830
scenery.masonry(0, 174, 320, 6, 16, 6, 0x68707C)
scenery.hazard(0, 174, 320, 2)

-- Girders carry the belts, the chute and the sieve.
scenery.girder(2, 0, 7, 174, GIRDER)
scenery.girder(9, 48, 80, 5, GIRDER)
scenery.girder(44, 80, 76, 5, GIRDER)
scenery.girder(120, 0, 7, 174, GIRDER)
scenery.girder(198, 0, 7, 174, GIRDER)
scenery.girder(18, 111, 6, 63, GIRDER)
scenery.block(127, 100, 7, 4, GIRDER)
scenery.block(194, 100, 4, 4, GIRDER)
scenery.duct(58, 0, 4, 30, scenery.IRON)
scenery.duct(74, 0, 4, 30, scenery.IRON)
scenery.block(50, 28, 36, 11, 0xB84838)
scenery.hazard(50, 36, 36, 3)
scenery.crate(27, 174, 15)
scenery.pendant(102, 0, 16, PAINT)
scenery.pendant(274, 0, 16, PAINT)

local function spout(x: number, y: number, material: string, rate: number)
    scenery.hopper(x, y, 0x98A0B0)
    world.fill(x, y, 2, 1, "spout", { state = { material = material, rate = rate } })
end

local function tank(x: number, y: number, width: number, height: number)
    scenery.block(x, y, width, height, PAINT)
    world.fill(x + 2, y, width - 4, height - 2, "empty")
end

spout(22, 18, "gravel", 0.15)
world.fill(12, 44, 80, 4, "conveyor")
world.fill(50, 39, 36, 4, "crusher")
world.fill(40, 76, 76, 4, "conveyor_left")
scenery.block(116, 60, 4, 20, PAINT)
for step = 0, 44 do
    world.fill(16 + step, 104 + step // 2, 1, 3, "furnace")
    scenery.paint(16 + step, 107 + step // 2, 1, 3, 0x7A4434)
end
tank(46, 148, 70, 26)
world.fill(48, 171, 66, 1, "cooler")

spout(150, 18, "water", 0.5)
spout(176, 18, "sand", 0.1)
tank(134, 70, 60, 40)
world.fill(136, 108, 56, 2, "sieve")
tank(134, 140, 60, 34)
world.fill(190, 150, 2, 4, "drain")

scenery.block(205, 50, 7, 124, PAINT)
tank(212, 120, 96, 54)
world.fill(214, 146, 92, 26, "water")
world.fill(292, 169, 12, 3, "portal_in")
world.fill(226, 26, 8, 3, "portal_out")
scenery.duct(228, 0, 4, 21, scenery.IRON)
scenery.block(223, 21, 14, 5, 0x7858B0)
world.fill(212, 52, 4, 3, "fan_right")
scenery.block(306, 50, 2, 70, PAINT)
world.sign(80, 104, "Gravel is crushed, and melted to glass")
world.sign(164, 62, "A sieve holds back the sand")
world.sign(266, 140, "Portals loop the water. Add oil")
world.step(500)
