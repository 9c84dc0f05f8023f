-- A pool of 20,000 particles, half a minute after it was drawn.
world.new { width = 400, height = 100 }
world.fill(0, 50, 400, 50, "water")
world.sph_zone {}
world.step(1800)
