local function layers(bottom: string, top: string)
    world.new { width = 24, height = 48 }
    world.fill(0, 42, 24, 6, bottom)
    world.fill(0, 40, 24, 2, top)
end

test("salt dissolves, and comes back when the brine is boiled, with none made", function()
    layers("water", "salt")
    world.step(900)
    assert(world.count("salt") + world.count("brine") == 48 and world.count("brine") > 40)
    for _ = 1, 200 do
        for _, at in world.find({ "brine", "water" }) do
            world.set_temp(at.x, at.y, 130)
        end
        world.step(2)
        assert(world.count("salt") + world.count("brine") == 48)
    end
    assert(world.count("salt") > 40, "the salt did not come back")
end)

test("acid and lye undo each other", function()
    layers("lye", "acid")
    world.step(900)
    assert(world.count("acid") < 10 and world.count({ "salt", "brine" }) > 15)
end)

test("lye and oil make soap, which lathers", function()
    layers("lye", "oil")
    world.step(200)
    assert(world.count("soap") > 30)
    layers("water", "soap")
    world.step(200)
    assert(world.count("foam") > 40)
end)

test("acid on tin gives hydrogen, which pops", function()
    layers("tin", "acid")
    world.step(200)
    assert(world.count("hydrogen", 0, 0, 24, 4) > 10)
    world.fill(0, 3, 24, 2, "fire")
    world.step(40)
    assert(world.count("hydrogen") < 3)
end)

test("copper dissolves into vitriol, from which a crystal grows", function()
    layers("copper", "acid")
    world.step(200)
    assert(world.count("vitriol") > 30)
    layers("vitriol", "vitriol")
    world.set(12, 47, "crystal")
    world.step(900)
    assert(world.count("crystal") > 20 and world.count("vitriol") > 40)
end)

test("carbon dioxide sinks, and puts a fire out", function()
    world.new { width = 24, height = 48 }
    world.fill(0, 46, 24, 2, "wood")
    world.ignite(12, 46)
    world.fill(0, 26, 24, 18, "carbon_dioxide")
    world.step(400)
    assert(world.count("wood") > 40 and world.count("fire") == 0)
end)

test("liquid nitrogen freezes water", function()
    layers("water", "liquid_nitrogen")
    world.step(200)
    assert(world.count("ice") >= 24 and world.count("liquid_nitrogen") == 0)
end)

test("sodium bursts on water and leaves lye", function()
    layers("water", "empty")
    world.fill(8, 41, 8, 1, "sodium")
    world.step(600)
    assert(world.count("sodium") == 0 and world.count("lye") == 8)
end)

test("a heap of uranium heats itself, and a grain does not", function()
    layers("uranium", "empty")
    world.fill(0, 10, 3, 1, "wall")
    world.set(1, 9, "uranium")
    world.step(300)
    assert(world.temp(12, 45) > 150 and world.temp(1, 9) == 20)
end)

test("wood burns faster in oxygen than in air", function()
    local function burnt_in(gas: string): number
        world.new { width = 60, height = 50 }
        world.fill(0, 0, 60, 50, gas)
        world.fill(20, 35, 20, 15, "wood")
        world.ignite(30, 35)
        world.step(240)
        return 20 * 15 - world.count("wood")
    end
    local in_air = burnt_in("empty")
    assert(in_air > 0 and burnt_in("oxygen") > 3 * in_air)
end)
