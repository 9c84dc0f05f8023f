-- Sand runs out of a hopper in a sealed room at three atmospheres. The room fills the world, whatever its size.
world.new { width = side, height = side, pressure = true }
world.fill(0, 0, side, 2, "wall")
world.fill(60, side - 200, 100, 80, "wall")
world.fill(62, side - 200, 96, 78, "sand")
world.fill(108, side - 122, 4, 2, "empty")
world.add_pressure(10, 10, 2)
world.step(20)
