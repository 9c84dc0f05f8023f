local function quarry()
    world.new { width = 96, height = 96 }
    world.fill(0, 70, 96, 26, "stone")
end

local STONE = 96 * 26

test("a fuse burns under water to a block of TNT, which digs a crater", function()
    quarry()
    world.fill(0, 62, 96, 8, "water")
    world.fill(0, 69, 48, 1, "fuse")
    world.fill(48, 66, 4, 4, "tnt")
    world.ignite(0, 69)
    world.step(60)
    assert(world.count("tnt") == 16, "the fuse took no time")
    world.step(900)
    assert(world.count("tnt") == 0 and world.count("stone") < STONE - 80)
end)

test("plastic charge ignores fire, and goes off when charged", function()
    quarry()
    world.fill(46, 66, 4, 4, "plastic_charge", { temperature = 800 })
    world.step(60)
    assert(world.count("plastic_charge") == 16)
    world.charge(46, 66)
    world.step(2)
    assert(world.count("plastic_charge") == 0 and world.count("stone") < STONE - 150)
end)

test("nitro survives a short fall, and not a long one", function()
    world.new { width = 32, height = 256 }
    world.fill(14, 250, 4, 1, "nitro")
    world.step(200)
    assert(world.count("nitro") == 4)
    world.new { width = 32, height = 256 }
    world.fill(14, 0, 4, 1, "nitro")
    world.step(200)
    assert(world.count("nitro") == 0)
end)

test("saltpeter, charcoal and sulfur make gunpowder", function()
    quarry()
    for x = 0, 95 do
        for y = 64, 69 do
            world.set(x, y, ({ "saltpeter", "charcoal", "sulfur" })[(x + y) % 3 + 1])
        end
    end
    world.step(200)
    assert(world.count("gunpowder") > 300)
end)

test("thermite burns through an iron plate", function()
    quarry()
    world.fill(0, 40, 96, 2, "iron")
    world.fill(40, 34, 16, 6, "thermite")
    world.ignite(48, 39)
    world.step(400)
    assert(world.count({ "iron", "molten_iron" }, 0, 50, 96, 46) > 40)
end)

test("a mine waits for weight, and a grenade for its time", function()
    quarry()
    world.set(20, 70, "mine")
    world.set(70, 69, "grenade")
    world.step(150)
    assert(world.count({ "mine", "grenade" }) == 2)
    world.set(20, 66, "sand")
    world.step(60)
    assert(world.count({ "mine", "grenade" }) == 0 and world.count("stone") < STONE - 150)
end)

test("a firework climbs and bursts", function()
    world.new { width = 128, height = 320 }
    world.set(64, 319, "firework", { temperature = 300 })
    world.step(85)
    assert(world.count("star", 0, 0, 128, 260) > 40)
end)

test("a crate of TNT breaks a window across the street, and a stick of it does not", function()
    for side, glass_left in { [3] = 12, [30] = 0 } do
        world.new { width = 128, height = 64 }
        world.fill(20, 64 - side, side, side, "tnt", { temperature = 300 })
        world.fill(100, 52, 1, 12, "glass")
        world.step(20)
        assert(world.count("glass") == glass_left)
    end
end)
