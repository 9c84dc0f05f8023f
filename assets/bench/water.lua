-- The left half is water, and collapses.
world.new { width = 612, height = 384 }
world.fill(0, 0, 306, 384, "water")
