-- Gravel is crushed and melted, a sieve parts sand from water, and portals keep a fountain going.
world.new { width = 320, height = 180 }
world.fill(0, 174, 320, 6, "wall")

local function spout(x: number, y: number, material: string, rate: number)
    world.fill(x - 3, y - 4, 8, 4, "wall")
    world.fill(x, y, 2, 1, "spout", { state = { material = material, rate = rate } })
end

local function tank(x: number, y: number, width: number, height: number)
    world.fill(x, y, width, height, "wall")
    world.fill(x + 2, y, width - 4, height - 2, "empty")
end

spout(22, 18, "gravel", 0.15)
world.fill(12, 44, 80, 4, "conveyor")
world.fill(50, 39, 36, 4, "crusher")
world.fill(40, 76, 76, 4, "conveyor_left")
world.fill(116, 60, 2, 20, "wall")
for step = 0, 44 do
    world.fill(16 + step, 104 + step // 2, 1, 3, "furnace")
end
tank(46, 148, 70, 26)
world.fill(48, 171, 66, 1, "cooler")

spout(150, 18, "water", 0.5)
spout(176, 18, "sand", 0.1)
tank(134, 70, 60, 40)
world.fill(136, 108, 56, 2, "sieve")
tank(134, 140, 60, 34)
world.fill(190, 150, 2, 4, "drain")

tank(212, 120, 96, 54)
world.fill(214, 146, 92, 26, "water")
world.fill(292, 169, 12, 3, "portal_in")
world.fill(226, 26, 8, 3, "portal_out")
world.fill(225, 25, 10, 1, "wall")
world.fill(212, 52, 4, 3, "fan_right")
world.fill(306, 50, 2, 70, "wall")
world.step(500)
