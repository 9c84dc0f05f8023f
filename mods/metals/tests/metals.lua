local function mixture(first: string, second: string, temperature: number?)
    world.new { width = 24, height = 24 }
    for y = 16, 23 do
        for x = 0, 23 do
            world.set(x, y, if (x + y) % 2 == 0 then first else second, { temperature = temperature })
        end
    end
end

test("ore and coal smelt into iron, which sets", function()
    mixture("iron_ore", "coal", 1300)
    world.step(120)
    assert(world.count("iron_ore") < 20)
    world.step(3000)
    assert(world.count({ "iron", "steel" }) > 70)
end)

test("wet iron rusts, and steel does not", function()
    world.new { width = 24, height = 24 }
    for x = 0, 22, 2 do
        world.fill(x, 10, 1, 14, if x < 12 then "iron" else "steel")
        world.fill(x + 1, 18, 1, 6, "water")
    end
    world.step(4000)
    assert(world.count("rust") > 5 and world.count("steel") == 84)
end)

test("coal wins iron back from rust", function()
    mixture("rust", "coal", 1200)
    world.step(120)
    assert(world.count({ "molten_iron", "iron", "molten_steel", "steel" }) > 70)
end)

test("copper and tin make bronze", function()
    mixture("copper", "tin", 1500)
    world.step(60)
    assert(world.count("molten_bronze") > 140)
end)

test("scrap melts back into its own metal", function()
    world.new { width = 48, height = 48 }
    world.fill(20, 44, 8, 4, "gold")
    world.explode(24, 45, 14)
    world.step(300)
    assert(world.count("scrap") == 32)
    for _, at in world.find("scrap") do
        world.set_temp(at.x, at.y, 1000)
    end
    world.step(1)
    assert(world.count("gold") == 32)
end)

test("paydirt washes down to gold, which mercury takes up and heat gives back", function()
    mixture("paydirt", "water")
    world.step(600)
    assert(world.count("gold_dust") > 2)
    mixture("gold_dust", "mercury")
    world.step(600)
    assert(world.count("amalgam") > 100)
    mixture("amalgam", "amalgam", 500)
    world.step(2)
    assert(world.count("gold_dust") > 70 and world.count("mercury") > 70)
end)

test("a magnet lifts scrap, and leaves sand", function()
    world.new { width = 32, height = 24 }
    world.fill(0, 23, 16, 1, "scrap")
    world.fill(16, 23, 16, 1, "sand")
    world.fill(0, 12, 32, 2, "magnet")
    world.step(120)
    assert(world.count("scrap", 0, 0, 32, 22) > 6 and world.count("sand", 0, 0, 32, 22) == 0)
end)
