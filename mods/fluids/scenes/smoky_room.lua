-- A room fills with smoke. Erase its window, and it clears.
world.new { width = 320, height = 180 }
world.fill(0, 172, 320, 8, "stone")
world.fill(0, 0, 320, 1, "drain")
world.fill(50, 62, 180, 110, "brick")
world.fill(55, 67, 170, 102, "empty")
for step = 0, 34 do
    world.fill(40 + step * 2.9, 62 - step, 200 - step * 5.8, 1, "wood")
end
world.fill(225, 76, 5, 50, "empty")
world.fill(227, 76, 1, 50, "pane")
world.fill(50, 160, 5, 9, "empty")
world.fill(96, 165, 14, 4, "stone")
world.fill(100, 164, 6, 1, "incense")
world.smoke_zone { y = 4, h = 176 }
world.step(500)
