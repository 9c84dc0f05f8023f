-- A dam break of 20,000 particles.
world.new { width = 400, height = 300 }
world.fill(0, 100, 100, 200, "water")
world.sph_zone { x = 0, y = 0, w = 400, h = 300 }
