-- A column of 10,560 particles collapses round a pillar. Press Tab to step inside.
world.new { width = 80, height = 45 }
world.fill(0, 43, 80, 2, "wall")
world.fill(46, 21, 7, 22, "pillar")
world.fill(0, 10, 16, 33, "water")
world.sph_zone { depth = 20 }
