-- A wall of water collapses, and breaks over a step.
world.new { width = 320, height = 180 }
world.fill(0, 174, 320, 6, "stone")
world.fill(190, 152, 14, 22, "brick")
world.line(250, 173, 319, 140, "stone")
for x = 250, 319 do
    world.fill(x, 173 - (x - 250) * 33 // 69, 1, 40, "stone")
end
world.fill(0, 54, 84, 120, "water")
world.sph_zone {}
