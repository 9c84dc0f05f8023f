world.new { width = 100, height = 70, open_edges = true }
world.fill(0, 66, 100, 2, "wall") world.fill(4, 40, 14, 20, "water") world.fill(22, 50, 6, 6, "lava")
world.fill(60, 60, 12, 6, "wood") world.ignite(60, 60) world.fill(70, 30, 9, 9, "smoke")
world.sph_zone { y = 30, w = 40, depth = 4 } world.smoke_zone { x = 50, w = 40, depth = 8 }
world.step(30) world.fill(6, 58, 5, 5, "stone") world.explode(80, 50, 6)
