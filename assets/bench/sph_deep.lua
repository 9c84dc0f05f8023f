-- A dam break of 20,000 particles in 3D.
world.new { width = 80, height = 60 }
world.fill(0, 20, 20, 40, "water")
world.sph_zone { x = 0, y = 0, w = 80, h = 60, depth = 25 }
