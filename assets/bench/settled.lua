-- The lower half is sand at rest.
world.new { width = 612, height = 384 }
world.fill(0, 192, 612, 192, "sand")
world.step(60)
