test("cells that are close gather into one group, whose middle is theirs", function()
    local gathering = require("groups").gathering(10)
    for x = 20, 24 do
        gathering.add(x, 7)
    end
    gathering.add(90, 7)
    local taken = gathering.take()
    assert(#taken == 2 and taken[1].x == 22 and taken[1].cells == 5 and #gathering.take() == 0)
end)

test("a block is what is joined by its sides", function()
    world.fill(5, 5, 4, 3, "wall")
    world.set(9, 8, "wall")
    assert(#require("groups").block_at(5, 5, "wall", 99) == 12)
end)

test("a column has its bands, and a flood fills only what is empty", function()
    local ground = require("ground")
    world.new { width = 2, height = 20 }
    ground.column(0, 10, { { material = "sand", depth = 3 } }, "stone")
    ground.flood(0, 8, 2, 12, "water")
    assert(world.count("sand") == 3 and world.count("stone") == 7 and world.count("water") == 14)
end)

test("a prop is wall unless it is given a material", function()
    local scenery = require("scenery")
    scenery.crate(0, 20, 10)
    scenery.crate(20, 20, 10, "base:wood")
    assert(world.count("wall") == 100 and world.count("wood") == 100)
end)
