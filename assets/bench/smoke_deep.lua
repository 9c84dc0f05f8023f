-- A hot plume in a closed 64 x 64 x 64 grid.
world.new { width = 64, height = 64 }
world.smoke_zone { x = 0, y = 0, w = 64, h = 64, depth = 64, cell_size = 1 }
world.fill(24, 46, 16, 14, "smoke", { temperature = 400 })
