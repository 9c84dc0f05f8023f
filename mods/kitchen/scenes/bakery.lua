-- A cake bakes in the oven, corn pops on the hob, and soda meets vinegar.
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, open_top = true, sky = "room" }
scenery.masonry(0, 160, 120, 20, 12, 5, 0x8C8478)
scenery.counter(120, 160, 200, 20, 0xD8C8A0, scenery.OAK)
scenery.pendant(220, 0, 18, 0xC84838)
scenery.shelf(280, 44, 38)
scenery.bottles(283, 44, 34)
scenery.shelf(280, 74, 38)
scenery.books(284, 74, 30)
scenery.fern(304, 160, 7)

-- Loaves cool on two shelves.
for _, floor in { 32, 58 } do
    scenery.shelf(124, floor, 70)
    for middle = 135, 184, 16 do
        for dx = -7, 7 do
            local height = 8 * math.sqrt(1 - (dx / 7.5) ^ 2) // 1
            scenery.paint(middle + dx, floor - height, 1, height, scenery.shade(0xC88840, 1 - dx / 40))
            scenery.paint(middle + dx, floor - height, 1, 3, if dx % 4 == 0 then 0xF0D8A0 else 0xA86428)
        end
    end
end

local function pan(x: number, y: number, width: number, height: number, material: string)
    world.fill(x, y, width, height, material)
    world.fill(x + 2, y, width - 4, height - 2, "empty")
end

world.fill(50, 0, 25, 68, "earth:brick")
world.circle(62, 112, 48, "earth:brick")
world.circle(62, 112, 40, "empty")
world.fill(14, 112, 97, 48, "earth:brick")
world.fill(22, 112, 81, 38, "empty")
scenery.courses(14, 0, 97, 160, 8, 4, 0xB45C40, "earth:brick")
scenery.pendant(62, 72, 14, scenery.IRON)
world.fill(30, 148, 65, 2, "machines:heater")
pan(36, 128, 53, 20, "metals:copper")
world.fill(38, 134, 49, 12, "batter")

world.fill(134, 152, 70, 8, "earth:brick")
world.fill(142, 150, 54, 2, "machines:heater")
pan(140, 128, 58, 22, "metals:steel")
scenery.block(198, 130, 20, 3, 0x2A2A30)
world.fill(142, 143, 54, 5, "corn")

pan(240, 116, 44, 44, "glass")
world.fill(242, 134, 40, 24, "vinegar")
scenery.hopper(261, 60, 0xC8C0B0)
world.fill(261, 60, 2, 1, "machines:spout", { state = { material = "baking_soda", rate = 0.25 } })
world.sign(62, 112, "Batter rises into cake")
world.sign(168, 86, "Corn jumps as it pops")
world.sign(262, 100, "Soda fizzes in vinegar")
world.step(180)
