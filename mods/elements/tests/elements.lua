local most_made = require("siltkit:testing").most_made

for _, case in {
    { { "lithium", "water" }, "hydrogen" },
    { { "lithium", "fire", "empty" }, "crimson_flame" },
    { { "potassium", "water" }, "lilac_flame" },
    { { "potassium", "chlorine" }, "salt" },
    { { "magnesium", "sand" }, { "silicon", "hot_silicon" }, 920 },
    { { "magnesium", "dry_ice", "lava" }, "white_flame" },
    { { "zinc", "vinegar" }, "hydrogen" },
    { { "zinc", "vitriol" }, "copper" },
    { { "zinc", "copper", "brine" }, "live_zinc" },
    { { "zinc", "molten_copper" }, "brass" },
    { { "silver", "egg" }, "tarnish" },
    { { "tarnish", "baking_soda" }, "silver" },
    { { "silver", "acid" }, "lunar_caustic" },
    { { "gallium", "aluminium" }, "scrap", 60 },
    { { "phosphorus", "empty" }, "white_flame" },
    { { "iodine" }, "iodine_vapour", 150 },
    { { "iodine", "ammonia" }, "touch_powder" },
    { { "touch_powder", "sand" }, "iodine_vapour" },
    { { "ammonia", "acid" }, "fertiliser" },
    { { "fertiliser", "dirt" }, "compost" },
    { { "fertiliser", "oil" }, "fire", 160 },
    { { "peroxide", "rust" }, "oxygen" },
    { { "peroxide", "soap", "empty" }, "foam" },
    { { "liquid_nitrogen", "oxygen" }, "liquid_oxygen" },
    { { "quicklime", "water" }, "steam" },
    { { "limewater", "carbon_dioxide" }, "limestone" },
    { { "limewater", "sand" }, "wet_concrete" },
    { { "quicklime", "coal" }, "carbide", 1800 },
    { { "carbide", "water" }, "acetylene" },
    { { "acetylene", "oxygen", "fire" }, "blue_flame" },
    { { "borax", "fire" }, "green_flame" },
} do
    local materials, product, temperature = table.unpack(case)
    test(`{table.concat(materials, " and ")} give {if type(product) == "table" then product[1] else product}`, function()
        assert(most_made(world, materials, product, temperature) >= 5)
    end)
end

test("potassium is safe under oil, and phosphorus under water", function()
    for _, pair in { { "potassium", "oil" }, { "phosphorus", "water" } } do
        world.new { width = 10, height = 20 }
        world.fill(0, 16, 10, 4, pair[1])
        world.fill(0, 8, 10, 8, pair[2])
        world.step(600)
        assert(world.count(pair[1]) == 40)
    end
end)

test("a filament burns out in air, and lasts in argon", function()
    for _, gas in { "empty", "argon" } do
        world.new { width = 30, height = 9 }
        world.fill(0, 0, 30, 9, gas)
        world.fill(2, 4, 26, 1, "tungsten")
        world.set(1, 4, "spark")
        for _ = 1, 600 do
            world.charge(2, 4)
            world.step(1)
        end
        assert((world.count("tungsten") == 26 and world.temp(15, 4) > 2000) == (gas == "argon"))
    end
end)

test("a tree of silver grows on copper, with room between its branches", function()
    world.new { width = 40, height = 40 }
    world.fill(0, 0, 40, 40, "lunar_caustic")
    world.fill(19, 36, 2, 4, "copper")
    world.step(1500)
    assert(world.count("silver") > 200 and world.count("lunar_caustic") > 400)
end)

test("iodine stains flour", function()
    world.new { width = 1, height = 4 }
    world.set(0, 3, "flour")
    world.set(0, 2, "iodine")
    world.step(100)
    assert(world.color(0, 3) == 0x2a)
end)
