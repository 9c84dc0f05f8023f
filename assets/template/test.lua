test("lava bakes slime into glass", function()
    world.new { width = 16, height = 16 }
    world.fill(0, 12, 16, 4, "lava")
    world.fill(0, 8, 16, 4, "slime")
    world.step(60)
    assert(world.count("glass") > 0, "no glass formed")
end)

test("a frog eats slime", function()
    world.new { width = 8, height = 8 }
    world.fill(0, 6, 8, 2, "slime")
    world.set(4, 5, "frog")
    world.step(60)
    assert(world.count("slime") < 16, "none was eaten")
end)
