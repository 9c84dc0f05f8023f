-- The largest world, half full and at rest, but for one small fire.
world.new { width = 4096, height = 4096 }
for x = 0, 4095, 256 do
    world.fill(x, 2048, 256, 1024, "sand")
    world.fill(x, 3072, 256, 1024, "stone")
end
world.fill(2000, 2028, 40, 20, "wood")
for x = 2000, 2039 do
    world.ignite(x, 2028)
end
world.step(60)
