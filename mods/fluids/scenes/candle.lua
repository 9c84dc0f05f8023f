-- Candles smoke on a birthday cake. Take the Stir tool, and blow them out.
world.new { width = 240, height = 135 }
world.fill(0, 131, 240, 4, "wood")
require("props").cake_on_table(120, 131, 2, 3)
world.smoke_zone { cell_size = 1 }
world.step(300)
