local function small_world()
    world.new { width = 32, height = 32 }
end

test("lava is quenched into stone and smoke", function()
    small_world()
    world.fill(0, 28, 32, 4, "lava")
    world.fill(0, 24, 32, 4, "water")
    world.step(5)
    assert(world.count("stone") >= 32, "no crust formed")
    assert(world.count("smoke") >= 32, "no smoke rose")
end)

test("water boils, and the steam rains back with none lost", function()
    small_world()
    -- Under the open sky some of it would gather into cloud.
    world.fill(0, 0, 32, 1, "wall")
    world.fill(0, 30, 32, 2, "water", { temperature = 200 })
    world.step(5)
    assert(world.count("steam") == 64)
    -- Steam condenses in air by chance, so the last of it takes ten times as long as the average.
    world.step(6000)
    assert(world.count("water") == 64, "the steam did not all condense")
end)

test("ice freezes the water on it, and melts in the end", function()
    small_world()
    world.fill(0, 24, 32, 8, "ice", { temperature = -80 })
    world.fill(0, 23, 32, 1, "water")
    world.step(200)
    assert(world.count("water") == 0)
    world.fill(0, 0, 32, 23, "iron", { temperature = 90 })
    world.step(3000)
    assert(world.count("water") > 32)
end)

test("sand under lava becomes glass", function()
    small_world()
    world.fill(0, 30, 32, 2, "sand")
    world.fill(0, 10, 32, 20, "lava")
    world.step(1500)
    assert(world.count({ "glass", "molten_glass" }) > 32)
    for _, at in world.find({ "lava", "stone" }) do
        world.set(at.x, at.y, "empty")
    end
    world.step(3000)
    assert(world.count("glass") > 32 and world.count("molten_glass") == 0)
end)

test("a flame lights a plank, which burns away to a little ash", function()
    world.new { width = 64, height = 48 }
    world.fill(8, 30, 48, 3, "wood")
    for _ = 1, 15 do
        world.fill(8, 33, 6, 3, "fire")
        world.step(1)
    end
    world.step(2500)
    assert(world.count("wood") < 10, "the fire did not spread")
    assert(world.count("ash") > 0 and world.count("ash") < 40)
end)

test("oil floats, and burns on the water", function()
    small_world()
    world.fill(0, 28, 32, 4, "oil")
    world.fill(0, 20, 32, 8, "water")
    world.step(400)
    assert(world.count("oil", 0, 20, 32, 4) == 128)
    world.ignite(16, 20)
    world.step(900)
    assert(world.count("oil") < 64)
end)

test("acid eats stone and is used up, but glass holds it", function()
    small_world()
    world.fill(0, 16, 15, 16, "stone")
    world.fill(15, 0, 2, 32, "glass")
    world.fill(17, 16, 15, 16, "glass")
    world.fill(0, 14, 15, 2, "acid")
    world.fill(17, 14, 15, 2, "acid")
    world.step(900)
    assert(world.count("stone") < 200 and world.count("acid", 0, 0, 15, 32) == 0)
    assert(world.count("acid", 17, 0, 15, 32) == 30 and world.count("glass") == 304)
end)

test("one flame sets off a whole trail of gunpowder", function()
    world.new { width = 96, height = 32 }
    world.fill(0, 30, 96, 2, "gunpowder")
    world.set(0, 29, "fire")
    world.set_temp(0, 30, 300)
    world.step(120)
    assert(world.count("gunpowder") == 0)
end)

test("fireflies wander, and none is lost", function()
    small_world()
    world.fill(14, 14, 3, 3, "firefly")
    world.step(300)
    assert(world.count("firefly") == 9 and world.count("firefly", 14, 14, 3, 3) < 5)
end)
