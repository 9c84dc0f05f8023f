-- A black hole, whose pull has a radius of 60, swallows the sand that a heap feeds it.
world.new { width = 612, height = 384 }
world.fill(206, 184, 200, 200, "sand")
world.circle(306, 284, 4, "forces:black_hole")
