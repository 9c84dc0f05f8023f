-- A hearth draws air in at the door, and the wind bends the smoke from its chimney.
world.new { width = 320, height = 180 }
world.fill(0, 172, 320, 8, "stone")
world.fill(0, 0, 320, 1, "drain")
world.fill(319, 0, 1, 172, "drain")
world.fill(60, 122, 90, 50, "brick")
world.fill(64, 126, 82, 46, "empty")
for step = 0, 22 do
    world.fill(52 + step * 2.3, 122 - step, 106 - step * 4.6, 1, "stone")
end
world.fill(60, 146, 4, 26, "empty")
world.fill(124, 74, 26, 78, "brick")
world.fill(130, 74, 14, 78, "empty")
world.fill(130, 169, 14, 3, "furnace")
world.fill(132, 168, 10, 1, "incense")
world.fill(6, 14, 1, 56, "breeze")
world.fill(6, 70, 1, 102, "iron")
world.smoke_zone { x = 2, y = 4, w = 314, h = 176 }
world.step(500)
