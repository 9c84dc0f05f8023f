local puzzles = require("puzzles")

-- Starts a challenge, and checks that it does not solve itself.
local function start(number)
    require("starting")(number, world.new)
    world.step(300)
    assert(not silt.storage.attempt.is_solved and silt.storage.attempt.progress < 0.1)
end

local function assert_solved_within(ticks, each_tick)
    for tick = 1, ticks do
        if each_tick then
            each_tick(tick)
        end
        world.step(1)
        if silt.storage.attempt.is_solved then
            assert(string.find(table.concat(world.said()), "Solved"))
            return
        end
    end
    error(`it got to {silt.storage.attempt.progress}: {silt.storage.attempt.objection}`)
end

local function plank(x1, y1, x2, y2, material)
    world.line(x1, y1, x2, y2, material)
    world.line(x1, y1 + 1, x2, y2 + 1, material)
end

test("1: a slide", function()
    start(1)
    plank(96, 60, 198, 136, "wall")
    assert_solved_within(1500)
end)

test("2: a zone, and some stirring", function()
    start(2)
    local zone = world.sph_zone { x = 40, y = 60, w = 232, h = 112 }
    assert_solved_within(1500, function(tick)
        local along = tick % 100
        if along < 50 then
            zone.stir(100 + 2.4 * along, 150 - 0.7 * along, 12.5, 2.4, -0.7)
        end
    end)
end)

-- A Lua test cannot save a mod and reload. The game's own tests solve this one by doing so.
test("3: treacle that is only carried there does not count", function()
    start(3)
    world.fill(110, 150, 100, 20, "treacle")
    world.step(20)
    assert(not silt.storage.attempt.is_solved and silt.storage.attempt.objection)
end)

test("4: a heater, a roof and a cooler", function()
    start(4)
    world.fill(80, 166, 50, 4, "heater")
    world.fill(78, 100, 2, 30, "wall")
    plank(78, 100, 214, 50, "wall")
    world.fill(214, 50, 4, 30, "cooler")
    assert_solved_within(3000)
end)

test("5: four mirrors", function()
    start(5)
    for _, ends in { { 50, 160, 70, 140 }, { 50, 70, 70, 50 }, { 210, 50, 230, 70 }, { 210, 140, 230, 160 } } do
        world.use_tool("optics:grind_glass", ends[3], ends[4], 1, { from_x = ends[1], from_y = ends[2], options = { shape = "mirror" } })
    end
    assert_solved_within(120)
end)

test("6: cork", function()
    start(6)
    world.fill(122, 159, 30, 9, "mechanics:cork")
    world.fill(166, 159, 30, 9, "mechanics:cork")
    assert_solved_within(1500)
end)

test("7: the pump", function()
    start(7)
    assert_solved_within(1500, function()
        if world.pressure(80, 114) < 2.2 then
            world.add_pressure(80, 114, 0.025)
        end
    end)
end)

test("8: a bridge, and a walk", function()
    start(8)
    world.fill(92, 117, 136, 3, "brick")
    world.hold("people:right", true)
    assert_solved_within(600)
end)

test("8: an explorer who is put down at the flag does not count", function()
    start(8)
    world.set(290, 119, "people:explorer")
    world.step(60)
    assert(not silt.storage.attempt.is_solved)
end)

test("each has a goal that fits, a hint, and a next", function()
    for number, puzzle in puzzles do
        require("starting")(number, world.new)
        world.press("hint")
        assert(#puzzle.goal <= 62 and world.said()[1] == puzzle.hint)
        assert(world.press("next_challenge") == `challenges:challenge_{number % 8 + 1}`)
    end
end)
