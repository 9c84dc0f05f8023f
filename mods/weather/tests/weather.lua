local WATER_IN_ANY_FORM = { "water", "steam", "cloud" }

test("the water cycle: steam rises, gathers as cloud, and rains back with none lost", function()
    world.new { width = 32, height = 64 }
    world.fill(0, 60, 32, 4, "water", { temperature = 200 })
    local most_cloud = 0
    for _ = 1, 60 do
        world.step(100)
        most_cloud = math.max(most_cloud, world.count("cloud"))
        assert(world.count(WATER_IN_ANY_FORM) == 128)
    end
    assert(most_cloud > 30 and world.count("water", 0, 56, 32, 8) > 110)
end)

test("a cold cloud snows, and the snow melts", function()
    world.new { width = 32, height = 64 }
    world.fill(0, 0, 32, 1, "cloud", { temperature = -30 })
    world.step(100)
    assert(world.count("snow") > 20)
    world.step(12000)
    assert(world.count("water") == 32)
end)

test("lightning fuses sand, and lights wood", function()
    for ground, is_struck in { sand = function() return world.count("fulgurite") > 0 end, wood = function() return world.count("fire") > 0 end } do
        world.new { width = 64, height = 64 }
        world.fill(0, 56, 64, 8, ground)
        world.set(32, 4, "lightning")
        world.step(20)
        assert(is_struck(), ground)
    end
end)

test("frost grows through fog", function()
    world.new { width = 32, height = 32 }
    world.fill(0, 12, 32, 20, "fog", { temperature = -5 })
    world.set(16, 31, "frost")
    world.step(200)
    assert(world.count("frost") > 20)
end)
