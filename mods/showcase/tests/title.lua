test("the title crumbles into as much sand", function()
    world.new { width = 16, height = 32 }
    world.fill(0, 4, 16, 2, "loose_sandstone")
    world.step(8000)
    assert(world.count("sand") == 32)
end)
