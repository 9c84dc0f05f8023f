local FLOOR = 90

local function yard(options)
    world.new { width = 240, height = 120, collapse = options and options.collapse }
    world.fill(0, FLOOR, 240, 30, "stone")
end

local function where(kind)
    local at = world.find(kind or "explorer")[1]
    return at.x, at.y
end

local function field(name, kind)
    local x, y = where(kind)
    return world.field(x, y, name)
end

local function holding(keys, ticks)
    for _, key in keys do
        world.hold(key, true)
    end
    world.step(ticks)
    for _, key in keys do
        world.hold(key, false)
    end
end

test("a brush of explorers makes one, who falls, walks up a ledge and is followed", function()
    yard()
    world.fill(60, FLOOR - 3, 180, 3, "stone")
    world.circle(30, 60, 4, "explorer")
    world.step(60)
    assert(world.count("explorer") == 1 and select(2, where()) == FLOOR - 1)
    holding({ "right" }, 100)
    local x, y = where()
    assert(x > 100 and x < 112 and y == FLOOR - 4, `{x}, {y}`)
    assert(world.followed() == x)
    world.erase(x, y)
    world.step(1)
    assert(world.followed() == nil)
end)

test("a wall of one cell stops the explorer, who can jump a low one", function()
    yard()
    world.fill(50, FLOOR - 10, 1, 10, "wall")
    world.fill(120, 0, 1, FLOOR, "wall")
    world.set(30, FLOOR - 1, "explorer")
    holding({ "right" }, 60)
    assert(where() == 48)
    holding({ "right", "jump" }, 300)
    assert(where() == 118)
end)

test("the explorer digs, carries and puts down the very same cells", function()
    yard()
    world.fill(34, FLOOR - 12, 10, 12, "brick", { tint = "#123456" })
    world.set(30, FLOOR - 1, "explorer")
    holding({ "right", "dig_ahead" }, 240)
    assert(where() > 44 and world.count("brick") + #silt.storage.backpack == 120)
    world.point(where() + 10, FLOOR - 6)
    for row = 0, 3 do
        world.point(where() + 9 + 5 * (row % 2), FLOOR - 3 - 5 * (row // 2))
        holding({ "drop" }, 12)
    end
    local dropped = world.find("brick", 50, 0, 190, FLOOR)
    assert(#dropped > 80 and world.color(dropped[1].x, dropped[1].y) == 0x12, #dropped)
end)

test("the explorer drowns unless they swim, and can climb out", function()
    for _, swims in { false, true } do
        yard()
        world.fill(20, 40, 3, 50, "wall")
        world.fill(80, 46, 160, 44, "wall")
        world.fill(23, 50, 57, 40, "water")
        world.set(50, FLOOR - 1, "explorer")
        holding(if swims then { "jump" } else {}, 900)
        assert(world.count("explorer") == (if swims then 1 else 0))
        assert(swims or string.find(world.said()[1], "air"))
    end
    holding({ "jump", "right" }, 200)
    assert(where() > 90)
end)

test("fire sets the explorer alight, and water saves them", function()
    for _, has_pond in { false, true } do
        yard()
        world.set(50, FLOOR - 1, "explorer")
        world.fill(48, FLOOR - 8, 5, 4, "fire")
        world.step(40)
        assert(field("alight") > 0)
        if has_pond then
            world.fill(20, 20, 60, 30, "water")
        end
        world.step(180)
        assert(field("alight") == 0 and (field("health") > 70) == has_pond, field("health"))
    end
    world.fill(where() - 10, FLOOR - 20, 20, 19, "lava")
    world.step(120)
    assert(world.count("explorer") == 0)
end)

test("a long fall kills, but not onto a trampoline", function()
    for _, floor in { "stone", "trampoline" } do
        world.new { width = 40, height = 300 }
        world.fill(0, 296, 40, 4, floor)
        world.set(20, 14, "explorer")
        world.step(400)
        assert(world.count("explorer") == (if floor == "stone" then 0 else 1))
    end
end)

test("a ladder is climbed", function()
    yard()
    world.fill(60, 30, 180, 60, "stone")
    world.fill(58, 30, 2, 60, "ladder")
    world.set(50, FLOOR - 1, "explorer")
    holding({ "right", "jump" }, 220)
    assert(where() > 62 and select(2, where()) < 30)
end)

test("the explorer rides a raft, and paddles it", function()
    yard { collapse = true }
    world.fill(0, 60, 240, 30, "water")
    world.fill(30, 51, 44, 9, "wood")
    world.set(52, 50, "explorer")
    world.step(200)
    holding({ "duck", "right" }, 240)
    local raft = world.bodies()[1].stats()
    assert(raft.x > 90 and math.abs(where() - raft.x) < 12 and select(2, where()) < raft.y, `{raft.x}, {where()}`)
end)

test("a cart that rolls carries the explorer", function()
    yard { collapse = true }
    world.fill(30, FLOOR - 10, 34, 2, "wood")
    local cart = world.loosen(30, FLOOR - 10, 34, 2)[1]
    for _, x in { 35, 58 } do
        world.circle(x, FLOOR - 4, 3.3, "iron")
        world.joint { kind = "hinge", a = world.loosen(x - 3, FLOOR - 7, 7, 7)[1], b = cart, x = x + 0.5, y = FLOOR - 3.5, speed = 0.15 }
    end
    world.set(47, FLOOR - 11, "explorer")
    world.step(240)
    assert(cart.stats().x > 110 and math.abs(where() - cart.stats().x) < 6, `{cart.stats().x}, {where()}`)
end)

test("villagers wander, but never off a cliff", function()
    yard()
    world.fill(60, 40, 100, 50, "stone")
    for x = 70, 150, 20 do
        world.set(x, 39, "villager")
    end
    local before = where("villager")
    world.step(3000)
    assert(world.count("villager", 0, 39, 240, 1) == 5 and where("villager") ~= before)
end)

test("a villager runs from lava", function()
    yard()
    world.fill(96, FLOOR, 10, 4, "lava")
    world.set(115, FLOOR - 1, "villager")
    world.step(90)
    assert(where("villager") > 150)
end)

test("a zombie bites a cornered villager, and medicine cures them both", function()
    yard()
    world.fill(80, 0, 2, FLOOR, "wall")
    world.set(20, FLOOR - 1, "zombie")
    world.set(60, FLOOR - 1, "villager")
    world.step(900)
    assert(world.count("zombie") == 2)
    world.fill(0, 20, 80, 6, "medicine")
    world.step(200)
    assert(world.count("villager") == 2)
end)

test("a person is drawn as a figure, twelve cells tall", function()
    yard()
    world.set(50, FLOOR - 1, "villager")
    world.step(2)
    local top, colors, count = FLOOR, {}, 0
    for _, figure in world.drawn() do
        top = math.min(top, figure.y)
        count += if colors[figure.color] then 0 else 1
        colors[figure.color] = true
    end
    assert(top == FLOOR - 12 and count >= 6)
    assert(world.describe(where("villager")) == "Villager: health 100")
end)
