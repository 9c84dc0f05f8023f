test("a black hole swallows what is within 60 cells, and no more", function()
    world.new { width = 240, height = 100 }
    world.circle(60, 60, 4, "black_hole")
    world.fill(40, 94, 40, 6, "sand")
    world.fill(180, 94, 40, 6, "sand")
    world.fill(60, 65, 3, 3, "wall")
    world.step(600)
    assert(world.count("sand", 0, 0, 140, 100) < 12 and world.count("sand", 140, 0, 100, 100) == 240 and world.count("wall") == 9)
end)

test("a black hole draws the water out of a zone", function()
    world.new { width = 100, height = 80 }
    world.circle(50, 40, 4, "black_hole")
    world.fill(0, 70, 100, 10, "water")
    world.sph_zone {}
    world.step(600)
    assert(world.count("water") < 500, world.count("water"))
end)

test("a white hole keeps rain off", function()
    world.new { width = 200, height = 100, open_edges = true }
    world.circle(100, 70, 3, "white_hole")
    world.fill(95, 5, 11, 4, "water")
    for _ = 1, 200 do
        world.step(1)
        assert(world.count("water", 94, 64, 13, 13) == 0)
    end
end)

test("an electromagnet lifts an iron body and filings while it is charged, and never sand", function()
    world.new { width = 100, height = 80, collapse = true }
    world.fill(0, 40, 100, 2, "wall")
    world.fill(42, 42, 16, 4, "electromagnet")
    world.fill(46, 72, 8, 8, "iron")
    world.loosen(46, 72, 8, 8)
    world.fill(30, 78, 8, 2, "iron_filings")
    world.fill(62, 78, 8, 2, "sand")
    world.step(30)
    assert(world.bodies()[1].stats().y > 74)
    world.set(41, 42, "battery")
    world.step(150)
    assert(world.bodies()[1].stats().y < 54 and world.count("iron_filings", 0, 0, 100, 60) > 10 and world.count("sand", 0, 0, 100, 70) == 0)
    world.set(41, 42, "empty")
    world.step(120)
    assert(world.count("iron", 0, 64, 100, 16) == 64)
end)

test("a magnet cannot lift the body that it is part of", function()
    world.new { width = 60, height = 60, collapse = true }
    world.fill(24, 52, 12, 8, "iron")
    world.fill(24, 44, 12, 8, "magnet")
    local body = world.loosen(24, 44, 12, 16)[1]
    world.step(120)
    assert(body.stats().y > 51)
end)

test("filings and oil make ferrofluid, which a magnet lifts", function()
    world.new { width = 40, height = 40 }
    world.fill(0, 37, 40, 3, "oil")
    world.fill(10, 30, 20, 2, "iron_filings")
    world.step(200)
    world.fill(16, 26, 8, 2, "magnet")
    world.step(100)
    assert(world.count("ferrofluid", 0, 0, 40, 34) > 10)
end)
