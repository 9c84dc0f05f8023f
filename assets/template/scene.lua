-- Slime falls on lava, and frogs come to eat it.
world.new { width = 320, height = 180 }
world.fill(0, 170, 320, 10, "stone")
world.fill(200, 170, 80, 6, "lava")
world.circle(100, 60, 24, "slime")
world.circle(240, 30, 10, "slime")
world.line(20, 150, 60, 150, "frog")
