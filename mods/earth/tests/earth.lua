local function layers(bottom: string, top: string, options: any?)
    world.new { width = 24, height = 24 }
    world.fill(0, 20, 24, 4, bottom, options)
    world.fill(0, 17, 24, 3, top)
end

test("dirt soaks up water, and heat dries it again", function()
    layers("dirt", "water")
    world.step(400)
    assert(world.count("mud") >= 20)
    layers("mud", "empty", { temperature = 300 })
    world.step(60)
    assert(world.count({ "dirt", "clay" }) >= 20 and world.count("steam") > 0)
end)

test("clay fires into brick", function()
    layers("clay", "empty", { temperature = 800 })
    world.step(2)
    assert(world.count("brick") == 96)
end)

test("limestone becomes cement, and cement with water sets as concrete", function()
    layers("limestone", "empty", { temperature = 900 })
    world.step(2)
    assert(world.count("cement") == 96)
    layers("water", "cement")
    world.step(900)
    assert(world.count("concrete") > 100 and world.count("wet_concrete") < 10)
end)

test("water seeps through limestone and leaves stalactites", function()
    world.new { width = 24, height = 40 }
    world.fill(0, 10, 24, 1, "limestone")
    world.fill(0, 0, 24, 10, "water")
    world.step(900)
    assert(world.count("water", 0, 11, 24, 29) > 50 and world.count("stalactite") > 2)
end)

test("ice turns lava to obsidian", function()
    layers("ice", "lava")
    world.step(10)
    assert(world.count("obsidian") >= 24)
end)

test("pumice floats, and floatstone falls up", function()
    layers("pumice", "water")
    world.fill(0, 10, 24, 1, "floatstone")
    world.step(200)
    assert(world.count("pumice", 0, 17, 24, 4) > 85)
    assert(world.count("floatstone", 0, 0, 24, 2) == 24)
end)

test("blasts crush a little coal into diamond", function()
    world.new { width = 96, height = 96 }
    world.fill(0, 0, 96, 96, "coal")
    world.explode(48, 48, 45)
    assert(world.count("diamond") > 5 and world.count("diamond") < 100)
end)

test("a vent erupts through the lava above it", function()
    world.new { width = 64, height = 64 }
    world.fill(28, 40, 8, 24, "obsidian")
    world.fill(31, 40, 2, 22, "lava")
    world.fill(31, 62, 2, 1, "magma_vent")
    world.step(300)
    assert(world.count({ "lava", "stone" }) > 70)
end)
