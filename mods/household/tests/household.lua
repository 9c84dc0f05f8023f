local most_made = require("siltkit:testing").most_made

for _, case in {
    { { "tea_leaves", "water" }, "tea", 90 },
    { { "ground_coffee", "water" }, "coffee", 95 },
    { { "coffee", "milk" }, "milky_drink" },
    { { "cola", "ice_cream" }, "froth" },
    { { "chocolate" }, "melted_chocolate", 80 },
    { { "caramel", "butter" }, "toffee" },
    { { "crusher", "milk", "salt" }, "butter" },
    { { "cooking_oil", "lye" }, "soap" },
    { { "potato", "cooking_oil" }, "chips", 180 },
    { { "potato", "water" }, "mashed_potato", 99 },
    { { "potato", "crusher" }, "starch" },
    { { "starch", "water" }, "oobleck" },
    { { "starch", "water" }, "glue", 90 },
    { { "gelatin", "water" }, "runny_jelly", 80 },
    { { "glue", "wood" }, "set_glue" },
    { { "glue", "elements:borax" }, "goo" },
    { { "petrol", "foam_board" }, "napalm" },
    { { "petrol", "tar" }, "oil" },
    { { "petrol", "chlorine" }, "plastic" },
    { { "solvent", "plastic" }, "glue" },
    { { "tar", "gravel" }, "asphalt" },
    { { "steel_wool", "water" }, "rust" },
    { { "dry_sponge", "water" }, "wet_sponge" },
} do
    local materials, product, temperature = table.unpack(case)
    test(`{table.concat(materials, " and ")} give {product}`, function()
        assert(most_made(world, materials, product, temperature) >= 5)
    end)
end

test("cold water makes no tea", function()
    assert(most_made(world, { "tea_leaves", "water" }, "tea") == 0)
end)

test("mints throw cola high out of its bottle", function()
    world.new { width = 12, height = 120 }
    world.fill(0, 90, 12, 30, "cola")
    world.fill(4, 86, 4, 2, "mints")
    world.step(60)
    assert(world.count("froth", 0, 0, 12, 70) > 10)
end)

test("oobleck stops a falling block, which then sinks", function()
    world.new { width = 40, height = 140, collapse = true }
    world.fill(0, 110, 40, 30, "oobleck")
    world.fill(15, 20, 8, 8, "iron")
    local stiffest = 0
    for _ = 1, 80 do
        world.step(1)
        stiffest = math.max(stiffest, world.count("struck_oobleck"))
    end
    assert(stiffest > 20 and world.count("iron", 0, 0, 40, 122) > 32, stiffest)
    world.step(900)
    assert(world.count("iron", 0, 124, 40, 16) == 64)
end)

test("petrol's fumes lie low, and carry a flame far", function()
    world.new { width = 60, height = 30 }
    world.fill(0, 27, 60, 3, "petrol")
    world.step(900)
    assert(world.count("petrol_fumes", 0, 22, 60, 8) > 20 and world.count("petrol_fumes", 0, 0, 60, 22) == 0)
    world.fill(56, 26, 4, 4, "fire")
    assert(world.count("petrol_fumes", 0, 0, 30, 30) > 10)
    world.step(60)
    assert(world.count("petrol_fumes", 0, 0, 30, 30) < 5)
end)

test("a battery lights steel wool", function()
    world.fill(10, 10, 20, 3, "steel_wool")
    world.set(9, 11, "electronics:battery")
    world.step(400)
    assert(world.count("steel_wool") < 20)
end)
