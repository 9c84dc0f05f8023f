local function bowl(first: string, second: string, temperature: number?)
    world.new { width = 24, height = 48 }
    for y = 42, 47 do
        for x = 0, 23 do
            world.set(x, y, if (x + y) % 2 == 0 then first else second, { temperature = temperature })
        end
    end
end

local function heat(material: string, temperature: number)
    for _, at in world.find(material) do
        world.set_temp(at.x, at.y, temperature)
    end
end

test("flour and egg make batter, which rises into cake, which syrup ices", function()
    bowl("flour", "egg")
    world.step(200)
    local batter = world.count("batter")
    assert(batter > 120)
    heat("batter", 180)
    world.step(300)
    assert(world.count("cake") > batter, "the cake did not rise")
    heat("cake", 20)
    world.fill(0, 30, 24, 1, "syrup")
    world.step(200)
    assert(world.count("icing") > 12)
end)

test("flour and water make dough, which yeast swells, and heat bakes and toasts", function()
    bowl("flour", "water")
    world.step(200)
    local dough = world.count("dough")
    for _, at in world.find({ "water", "flour" }) do
        world.set(at.x, at.y, "empty")
    end
    world.fill(0, 38, 24, 1, "yeast")
    world.step(600)
    assert(dough > 110 and world.count("dough") > dough + 10)
    heat("dough", 220)
    world.step(200)
    assert(world.count("dough") == 0 and world.count("bread") > 30 and world.count("toast") > 30)
end)

test("sugar dissolves, boils down to caramel and sets as toffee", function()
    bowl("sugar", "water")
    world.step(400)
    assert(world.count("syrup") > 50)
    heat("syrup", 200)
    world.step(5)
    assert(world.count("caramel") > 15)
    heat("caramel", 20)
    world.step(2)
    assert(world.count("toffee") > 15)
end)

test("yeast ferments syrup", function()
    bowl("yeast", "syrup")
    world.step(400)
    assert(world.count("spirit") > 20)
end)

test("milk curdles in vinegar, and freezes with sugar", function()
    bowl("milk", "vinegar")
    world.step(200)
    assert(world.count("cheese") > 50)
    bowl("milk", "sugar", -20)
    world.step(60)
    assert(world.count("ice_cream") > 50)
end)

test("soda erupts in vinegar", function()
    bowl("baking_soda", "vinegar")
    world.step(60)
    assert(world.count("foam") > 90 and world.count("carbon_dioxide") > 5)
end)

test("corn pops to more than it was", function()
    bowl("corn", "corn", 230)
    world.step(400)
    assert(world.count("popcorn") > 160)
end)

test("a pot on a hot plate boils away, whatever is in it", function()
    for _, liquid in { "water", "brine", "acid", "lye", "vinegar", "milk", "syrup", "honey", "spirit" } do
        world.new { width = 16, height = 60, open_edges = true }
        world.fill(0, 30, 16, 30, "wall")
        world.fill(2, 30, 12, 28, "empty")
        world.fill(2, 46, 12, 12, liquid)
        for _ = 1, 600 do
            world.fill(2, 58, 12, 1, "iron", { temperature = 300 })
            world.step(3)
        end
        assert(world.count(liquid) < 12 * 12 / 4, `{world.count(liquid)} of {liquid} are left`)
    end
end)

test("a pool of spirit burns to the bottom", function()
    world.new { width = 30, height = 40 }
    world.fill(0, 36, 30, 4, "spirit")
    world.ignite(15, 36)
    world.step(400)
    assert(world.count({ "spirit", "spirit_vapour" }) == 0)
end)
