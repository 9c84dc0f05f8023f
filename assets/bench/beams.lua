-- 50 beams cross a default world, through a slanting pane of glass and a tank of water, to a mirror and back.
world.new { width = 612, height = 384 }
world.fill(4, 40, 4, 300, "wall")
for beam = 0, 49 do
    world.set(8, 90 + 4 * beam, "optics:laser", { state = { tilt = 2 } })
end
for y = 20, 360 do
    world.fill(150 + y // 4, y, 20, 1, "glass")
end
world.fill(350, 20, 2, 364, "glass")
world.fill(352, 20, 100, 364, "water")
world.fill(452, 20, 3, 364, "optics:mirror")
world.step(200)
