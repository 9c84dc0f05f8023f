local function block(x, y, width, height, material)
    world.fill(x, y, width, height, material)
    return world.loosen(x, y, width, height)[1]
end

test("a rubber ball bounces to most of its height, and a wooden one does not", function()
    local function rebound(material)
        world.new { width = 32, height = 100 }
        world.circle(16, 14, 5, material)
        local ball = world.loosen(0, 0, 32, 32)[1]
        world.step(60)
        local highest = 100
        for _ = 1, 80 do
            world.step()
            highest = math.min(highest, ball.stats().y)
        end
        return 95 - highest
    end
    assert(rebound("rubber") > 50 and rebound("wood") < 2)
end)

test("cork floats high", function()
    world.new { width = 100, height = 60 }
    world.fill(0, 30, 100, 30, "water")
    local raft = block(30, 16, 40, 12, "cork")
    world.step(400)
    assert(raft.stats().y < 27)
end)

test("a balloon rises to the ceiling, and pops in a flame", function()
    world.new { width = 48, height = 80 }
    local balloon = block(20, 50, 8, 8, "balloon")
    world.step(400)
    assert(balloon.stats().y < 5 and world.count("balloon") == 64)
    for _ = 1, 40 do
        world.fill(10, 9, 28, 3, "fire")
        world.step(3)
    end
    assert(world.count("balloon") < 32)
end)

test("treads crawl their own ways", function()
    for material, speed in { tread = 0.5, tread_left = -0.5 } do
        world.new { width = 120, height = 30 }
        world.fill(0, 26, 120, 4, "stone")
        local crawler = block(50, 22, 20, 4, material)
        world.step(40)
        assert(math.abs(crawler.stats().vx - speed) < 0.01, material)
    end
end)

test("a blow on a piezo crystal lights a lamp for a moment", function()
    world.new { width = 48, height = 48 }
    world.fill(10, 40, 20, 3, "piezo")
    world.set(30, 41, "lamp")
    block(15, 10, 6, 6, "wood")
    local lit_ticks = 0
    for _ = 1, 200 do
        world.step()
        lit_ticks += world.count("lit_lamp")
    end
    assert(lit_ticks >= 10 and lit_ticks < 30, lit_ticks)
    assert(world.count("piezo") == 60)
end)

test("a percussion cap goes off after a long fall, and not after a short one", function()
    local function left_after_fall_from(y)
        world.new { width = 48, height = 100 }
        block(20, y, 4, 4, "percussion_cap")
        world.step(120)
        return world.count("percussion_cap")
    end
    assert(left_after_fall_from(86) == 16 and left_after_fall_from(10) == 0)
end)

test("a thruster drives its body the way that the body is turned, and only while it is charged", function()
    local function velocity_with(core)
        world.new { width = 200, height = 200, gravity = 0 }
        world.fill(96, 90, 7, 12, "steel")
        world.fill(98, 102, 3, 1, "thruster")
        world.set(99, 95, core)
        local rocket = world.loosen(90, 80, 20, 30)[1]
        rocket.set { angle = math.pi / 2 }
        world.step(30)
        return rocket.stats().vx, rocket.stats().vy
    end
    local vx, vy = velocity_with("battery")
    assert(vx > 0.4 and math.abs(vy) < 0.05, `{vx} {vy}`)
    assert(velocity_with("steel") == 0)
end)

test("a bumper turns a motor back once for each collision", function()
    world.new { width = 80, height = 30, gravity = 0 }
    local slider = world.joint { kind = "slider", a = block(40, 10, 8, 8, "bumper"), x = 44, y = 14, speed = 0.8 }
    world.step(70)
    assert(slider.speed < 0)
    world.step(100)
    assert(slider.speed > 0)
end)

test("a saw cuts only while it is part of a body", function()
    world.new { width = 48, height = 48 }
    world.fill(0, 30, 48, 18, "wood")
    world.fill(20, 20, 3, 10, "saw")
    world.step(100)
    assert(world.count("wood") == 48 * 18)
    world.loosen(20, 20, 3, 10)
    world.step(200)
    assert(world.count("wood") < 48 * 18 - 5 and world.count("sawdust") > 0)
end)

test("a ship's hold lasts until its hull is holed", function()
    world.new { width = 40, height = 40 }
    world.fill(0, 0, 40, 40, "water")
    world.fill(10, 20, 20, 20, "wall")
    world.fill(12, 22, 16, 16, "hold")
    world.step(60)
    assert(world.count("hold") == 256)
    world.erase(12, 20, 16, 2)
    world.step(300)
    assert(world.count("hold") == 0)
end)
