local function small_world()
    world.new { width = 48, height = 48 }
end

test("a spout pours what last landed on it, and a drain swallows it", function()
    small_world()
    world.fill(20, 10, 5, 2, "spout")
    world.step(60)
    assert(world.count("water") > 40)
    world.fill(20, 9, 5, 1, "honey")
    world.step(60)
    assert(world.count("honey") > 15)
    world.fill(20, 9, 5, 3, "empty")
    world.fill(0, 47, 48, 1, "drain")
    world.step(300)
    assert(world.count("#liquid") == 0)
end)

test("a block of cloner copies what touches one corner of it", function()
    small_world()
    world.fill(20, 10, 6, 3, "cloner")
    world.set(20, 9, "salt")
    world.step(120)
    assert(world.count("cloner") == 0 and world.count("salt") > 50)
end)

test("conveyors carry their own ways", function()
    small_world()
    world.fill(10, 10, 28, 1, "conveyor")
    world.fill(10, 30, 20, 1, "conveyor_left")
    world.set(12, 9, "sand")
    world.set(28, 29, "salt")
    world.step(120)
    assert(world.find("sand")[1].x >= 38 and world.find("salt")[1].x < 10)
end)

test("an upright conveyor lifts sand to its top", function()
    small_world()
    world.fill(20, 18, 2, 30, "conveyor_up")
    world.fill(22, 22, 26, 1, "wall")
    world.set(22, 22, "empty")
    for _ = 1, 4 do
        world.set(22, 47, "sand")
        world.step(10)
    end
    world.step(160)
    assert(world.count("sand", 23, 0, 25, 22) == 4)
end)

test("a spout squirts the way that it faces", function()
    for name, area in { spout_left = { 0, 0, 20, 48 }, spout_right = { 29, 0, 19, 48 }, spout_up = { 0, 0, 48, 16 } } do
        world.new { width = 48, height = 48, open_edges = true }
        world.set(24, 20, name, { state = { rate = 0.8 } })
        world.step(60)
        assert(world.count("water", area[1], area[2], area[3], area[4]) > 2, name)
    end
end)

test("a fan holds sand up", function()
    small_world()
    world.fill(0, 47, 48, 1, "fan")
    world.fill(0, 46, 48, 1, "sand")
    world.step(200)
    assert(world.count("sand", 0, 0, 48, 35) == 48)
end)

test("a heater boils water, and a cooler freezes it", function()
    for machine, product in { heater = "#gas", cooler = "ice" } do
        small_world()
        world.fill(0, 47, 48, 1, machine)
        world.fill(0, 45, 48, 2, "water")
        world.step(200)
        assert(world.count(product) > 40, product)
    end
end)

test("portals keep to their channel, and matter keeps its heat", function()
    small_world()
    world.fill(23, 0, 2, 48, "wall")
    world.fill(0, 47, 23, 1, "portal_in", { state = { channel = 2 } })
    world.set(36, 5, "portal_out", { state = { channel = 2 } })
    world.set(10, 5, "portal_out")
    world.fill(5, 46, 10, 1, "sand", { temperature = 400 })
    world.step(80)
    assert(world.count("sand", 25, 0, 23, 48) == 10)
    local grain = world.find("sand")[1]
    assert(world.temp(grain.x, grain.y) > 200)
end)

test("a sieve parts water from sand", function()
    small_world()
    world.fill(0, 20, 48, 3, "sieve")
    world.fill(0, 17, 48, 3, "water")
    world.fill(10, 10, 10, 1, "sand")
    world.step(600)
    assert(world.count("water", 0, 23, 48, 25) > 135 and world.count("sand", 0, 0, 48, 20) == 10)
end)

test("bubbles pass a drowned sieve of any thickness", function()
    for thickness = 1, 3 do
        world.new { width = 24, height = 48 }
        world.fill(0, 8, 24, 40, "water")
        world.fill(0, 24, 24, thickness, "sieve")
        world.fill(6, 40, 12, 4, "smoke")
        local water = world.count("water")
        world.step(400)
        assert(world.count("smoke", 0, 0, 24, 24) == 48 and world.count("water") == water)
    end
end)

test("a crusher makes sand of stone", function()
    small_world()
    world.fill(0, 40, 48, 1, "crusher")
    world.fill(0, 39, 48, 1, "stone")
    world.step(300)
    assert(world.count("sand") == 48)
end)

test("a trapdoor opens only while it is charged", function()
    small_world()
    world.fill(0, 20, 48, 1, "trapdoor")
    world.fill(0, 19, 48, 1, "sand")
    world.step(30)
    assert(world.count("sand", 0, 19, 48, 1) == 48)
    world.charge(0, 20)
    world.step(30)
    assert(world.count("sand", 0, 21, 48, 27) == 48)
end)
