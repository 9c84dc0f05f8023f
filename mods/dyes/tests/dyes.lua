local function vat(...)
    world.new { width = 20, height = 30 }
    for index, material in { ... } do
        world.fill(0, 30 - 4 * index, 20, 4, material)
    end
end

test("dye stains what it touches, and then sleeps", function()
    vat("stone", "indigo")
    world.step(400)
    local red, _, blue = world.color(10, 26)
    assert(blue > 3 * red and world.awake() == 0)
    red, _, blue = world.color(10, 28)
    assert(blue < 1.2 * red)
end)

test("blue and yellow make green", function()
    vat("indigo", "saffron")
    world.step(2000)
    local red, green, blue = world.color(10, 25)
    assert(green > 1.3 * red and green > 1.3 * blue, `{red} {green} {blue}`)
end)

test("dyed sand melts into stained glass, which can be seen through", function()
    vat("sand")
    world.set(10, 26, "sand", { tint = "#2a8cf0", temperature = 1100 })
    world.fill(0, 26, 10, 4, "wall")
    world.fill(11, 26, 9, 4, "wall")
    world.set(10, 27, "wall")
    world.step(3000)
    local red, _, blue, opacity = world.color(10, 26)
    assert(world.is(10, 26, "glass") and red == 0x2a and blue == 0xf0 and opacity < 128)
end)

test("dye boils to pigment of its colour, which water makes dye of again", function()
    vat()
    world.set(10, 29, "indigo", { temperature = 300 })
    world.step(3)
    local at = world.find("pigment")[1]
    assert(select(3, world.color(at.x, at.y)) == 0xf0)
    world.set(at.x, at.y, "pigment", { tint = "#2a8cf0" })
    world.fill(0, 20, 20, 2, "water")
    world.step(120)
    at = world.find("#dye")[1]
    assert(select(3, world.color(at.x, at.y)) == 0xf0)
end)

test("bleach takes a stain out, and with acid it gives chlorine", function()
    vat()
    world.fill(0, 29, 20, 1, "wall", { tint = "#ff0000" })
    world.fill(0, 26, 20, 3, "bleach")
    world.step(200)
    assert(world.color(10, 29) < 100)
    world.fill(0, 20, 20, 2, "acid")
    world.step(60)
    assert(world.count("chlorine") > 5)
end)

test("cloth draws dye in, and dries", function()
    vat("cloth", "cloth", "ink")
    world.step(1200)
    local deep = 0
    for x = 0, 19 do
        deep += if world.color(x, 24) < 200 then 1 else 0
    end
    assert(deep >= 3, deep)
    world.fill(0, 0, 20, 22, "empty")
    world.step(6000)
    assert(world.count("cloth") == 160)
end)

test("paper goes to pulp in water, and pulp dries to paper", function()
    vat("paper", "water")
    world.step(300)
    assert(world.count("pulp") > 15)
    vat("pulp")
    world.step(5000)
    assert(world.count("paper") > 60)
end)
