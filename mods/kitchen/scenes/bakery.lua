-- A cake bakes in the oven, corn pops on the hob, and soda meets vinegar.
world.new { width = 320, height = 180 }
world.fill(0, 160, 320, 20, "wood")

local function pan(x: number, y: number, width: number, height: number, material: string)
    world.fill(x, y, width, height, material)
    world.fill(x + 2, y, width - 4, height - 2, "empty")
end

world.circle(62, 112, 48, "earth:brick")
world.circle(62, 112, 40, "empty")
world.fill(14, 112, 97, 48, "earth:brick")
world.fill(22, 112, 81, 38, "empty")
world.fill(30, 148, 65, 2, "machines:heater")
pan(36, 128, 53, 20, "metals:copper")
world.fill(38, 134, 49, 12, "batter")

world.fill(134, 152, 70, 8, "earth:brick")
world.fill(142, 150, 54, 2, "machines:heater")
pan(140, 128, 58, 22, "metals:steel")
world.fill(142, 143, 54, 5, "corn")

pan(240, 116, 44, 44, "glass")
world.fill(242, 134, 40, 24, "vinegar")
world.fill(258, 56, 8, 4, "metals:steel")
world.fill(261, 60, 2, 1, "machines:spout", { state = { material = "baking_soda", rate = 0.25 } })
world.step(180)
