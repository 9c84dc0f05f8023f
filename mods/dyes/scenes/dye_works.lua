-- Three dyes run down over cloth, and mix in the vats below. Key 7 paints by hand.
world.new { width = 320, height = 180 }
world.fill(0, 172, 320, 8, "brick")
for _, x in { 28, 158, 288 } do
    world.fill(x, 140, 4, 32, "glass")
end

for index, dye in { "madder", "saffron", "indigo" } do
    local x = 100 * index - 40
    world.fill(x - 8, 20, 17, 4, "wall")
    world.fill(x - 1, 24, 3, 1, "spout", { state = { material = dye } })
    for row = 0, 17 do
        world.fill(x - 2 * row, 70 + row, 4 * row + 1, 1, "cloth")
    end
end
world.fill(0, 171, 28, 1, "drain")
world.fill(292, 171, 28, 1, "drain")
world.step(120)
