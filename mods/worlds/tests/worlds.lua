local GENERATORS = { "islands", "caves", "mountains" }

local function generated(name, seed, width, height, options)
    world.new { width = width or 320, height = height or 180, seed = seed, collapse = true, pressure = true, open_top = true }
    world.generate(name, options)
    return world.hash()
end

test("a seed always gives the same land, and another seed gives other land", function()
    for _, name in GENERATORS do
        generated(name, 5)
        local stone = world.count("stone")
        assert(generated(name, 5) == generated(name, 5))
        generated(name, 6)
        assert(world.count("stone") ~= stone and stone > 8000)
    end
end)

test("the land stands as it was made", function()
    for _, name in GENERATORS do
        for seed = 1, 3 do
            generated(name, seed)
            world.step(120)
            for _, body in world.bodies() do
                assert(body.stats().cells < 400, `{name} {seed}`)
            end
        end
    end
end)

test("there are as many islands as were asked for", function()
    for _, wanted in { 1, 3 } do
        generated("islands", 2, 640, 360, { islands = wanted })
        local sea_y, islands = world.find("water")[1].y, 0
        for x = 1, 639 do
            islands += if world.is(x - 1, sea_y + 14, "water") and world.is(x, sea_y + 14, { "#rock", "sand" }) then 1 else 0
        end
        assert(islands == wanted, islands)
    end
end)

test("caves have lava only if it is wanted", function()
    generated("caves", 1, 640, 360)
    assert(world.count("grass", 0, 0, 640, 80) >= 640 and world.count("lava") > 0 and world.count("empty", 0, 100, 640, 260) > 20000)
    generated("caves", 1, 640, 360, { lava = false })
    assert(world.count("lava") == 0)
end)

test("any size will do", function()
    for _, name in GENERATORS do
        for _, size in { { 1, 1 }, { 3, 400 }, { 900, 20 } } do
            generated(name, 1, size[1], size[2])
        end
    end
end)
