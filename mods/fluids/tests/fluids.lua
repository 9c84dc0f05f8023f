local props = require("props")

test("candles burn and smoke until they are blown out, and can be lit again", function()
    world.new { width = 80, height = 80 }
    props.cake_on_table(40, 80, 1, 2)
    local zone, wick = world.smoke_zone {}, world.find("wick")[1]
    world.step(600)
    assert(world.burning(wick.x, wick.y) and zone.stats().mass > 20)
    for _ = 1, 10 do
        zone.blow(wick.x - 4, wick.y, 12, 4, 0)
        world.step(1)
    end
    world.step(100)
    assert(not world.burning(wick.x, wick.y))
    world.ignite(wick.x, wick.y)
    world.step(100)
    assert(world.burning(wick.x, wick.y))
end)

test("a bare candle grows a wick", function()
    world.fill(10, 10, 1, 8, "candle")
    world.step(5)
    assert(world.count("wick") == 1 and world.is(10, 9, "wick"))
end)

test("blue dye sinks, and red dye hangs", function()
    world.new { width = 120, height = 80 }
    world.fill(60, 0, 1, 80, "wall")
    world.fill(20, 20, 20, 10, "red_dye")
    world.fill(80, 20, 20, 10, "blue_dye")
    world.smoke_zone {}
    world.step(300)
    assert(world.count("red_dye", 0, 40, 120, 40) == 0 and world.count("blue_dye", 0, 40, 120, 40) > 50)
end)
