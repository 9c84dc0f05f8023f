-- A hot plume in a closed 256 x 256 grid.
world.new { width = 256, height = 256 }
world.smoke_zone { x = 0, y = 0, w = 256, h = 256, cell_size = 1 }
world.fill(98, 190, 60, 50, "smoke", { temperature = 400 })
