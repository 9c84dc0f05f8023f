-- A blast furnace smelts ore and pours the iron into moulds; copper and tin meet in a crucible.
world.new { width = 320, height = 180 }
world.fill(0, 170, 320, 10, "concrete")

local function vessel(x: number, y: number, width: number, height: number, wall: number)
    world.fill(x, y, width, height, "brick")
    world.fill(x + wall, y, width - 2 * wall, height - wall, "empty")
end

local function hopper(x: number, y: number, material: string, rate: number)
    world.fill(x - 3, y - 4, 7, 4, "steel")
    world.set(x, y, "machines:spout", { state = { material = material, rate = rate } })
end

-- The furnace stands on piers, and is tapped at its foot.
vessel(24, 40, 58, 76, 6)
world.fill(28, 116, 10, 54, "brick")
world.fill(68, 116, 10, 54, "brick")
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
hopper(44, 22, "iron_ore", 0.2)
hopper(60, 22, "coal", 0.2)

-- Each mould overflows into the next.
for mould = 0, 2 do
    vessel(106 + 30 * mould, 142 + 6 * mould, 33, 28 - 6 * mould, 3)
end

vessel(232, 128, 60, 42, 5)
world.fill(237, 163, 50, 2, "machines:furnace")
hopper(250, 70, "molten_copper", 0.12)
hopper(274, 70, "molten_tin", 0.12)
world.step(420)
