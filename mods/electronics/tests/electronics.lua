local KEY = {
    B = "battery", w = "wire", S = "switch", L = "lamp", N = "not_gate", F = "flip_flop",
    P = "pressure_plate", H = "heat_sensor", C = "coil", U = "fusible_link",
}

local function circuit(row: string)
    world.new { width = 32, height = 16 }
    world.draw(1, 8, { row }, KEY)
end

test("a switch between a battery and a lamp flips at each spark", function()
    circuit("BwwSSwwL")
    for _, expected in { 1, 0, 1 } do
        world.set(4, 7, "spark")
        world.step(40)
        assert(world.count("lit_lamp") == expected)
    end
end)

test("a click flips a whole switch, even twice in one tick", function()
    circuit("BwwSSwwL")
    world.click(4, 8)
    world.step(3)
    assert(world.count("closed_switch") == 2 and world.count("lit_lamp") == 1)
    for _ = 1, 3 do
        world.click(5, 8)
    end
    world.step(3)
    assert(world.count("switch") == 2 and world.count("lit_lamp") == 0)
end)

test("a gate charges only the side that it faces", function()
    for name, side in { not_gate = { 1, 0 }, not_gate_down = { 0, 1 }, not_gate_left = { -1, 0 }, not_gate_up = { 0, -1 } } do
        circuit("")
        world.draw(4, 4, { ".L.", "LNL", ".L." }, { L = "lamp", N = name })
        world.step(5)
        assert(world.count("lit_lamp") == 1 and world.is(5 + side[1], 5 + side[2], "lit_lamp"), name)
    end
end)

test("each gate takes one tick", function()
    circuit("wNwNwNw")
    world.step(10)
    assert(world.charged(7, 8))
    for tick = 1, 4 do
        world.charge(1, 8)
        world.step(1)
        assert(world.charged(7, 8) == (tick < 4), `tick {tick}`)
    end
end)

test("a flip-flop remembers", function()
    circuit("wFwL")
    for _, expected in { 1, 0, 1 } do
        world.charge(1, 8)
        world.step(10)
        assert(world.count("lit_lamp") == expected)
    end
end)

test("the adder adds every pair of four-bit numbers", function()
    world.new { width = 150, height = 24 }
    local terminals = require("adder")(1, 2, 4)
    local function feed(ends: any, number: number)
        for bit, at in ends do
            world.set(at.x, at.y - 1, if bit32.extract(number, bit - 1) == 1 then "battery" else "empty")
        end
    end
    for a = 0, 15 do
        for b = 0, 15 do
            feed(terminals.a, a)
            feed(terminals.b, b)
            world.step(20)
            local sum = 0
            for bit, at in terminals.sum do
                sum += if world.charged(at.x, at.y) then 2 ^ (bit - 1) else 0
            end
            assert(sum == a + b, `{a} + {b} gave {sum}`)
        end
    end
end)

test("sensors answer to weight and to heat", function()
    circuit("PwL..HwL")
    world.step(5)
    assert(world.count("lit_lamp") == 0)
    world.draw(0, 7, { "#s#" }, { ["#"] = "wall", s = "sand" })
    world.set_temp(6, 8, 400)
    world.step(5)
    assert(world.count("lit_lamp") == 2)
end)

test("a coil heats until the link to it melts", function()
    circuit("BwwwwwwwwwwUwCC")
    world.step(100)
    assert(world.temp(15, 8) > 500)
    world.step(40)
    assert(world.count("fusible_link") == 0 and not world.charged(15, 8))
end)

test("a charged electrode splits water", function()
    world.new { width = 16, height = 16 }
    world.fill(0, 8, 16, 8, "water")
    world.fill(8, 4, 1, 10, "electrode")
    world.step(100)
    assert(world.count("#gas") == 0)
    world.set(8, 3, "battery")
    world.step(100)
    assert(world.count("chemistry:hydrogen") > world.count("chemistry:oxygen") and world.count("chemistry:oxygen") > 0)
end)

test("a lit circuit sleeps", function()
    circuit("BwwwL")
    world.step(20)
    assert(world.count("lit_lamp") == 1 and world.awake() == 0)
end)
