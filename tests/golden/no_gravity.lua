world.new { width = 90, height = 70, gravity = 0 }
world.fill(20, 20, 20, 20, "sand") world.fill(42, 20, 10, 20, "water") world.fill(20, 42, 30, 9, "steam")
world.explode(40, 40, 9)
