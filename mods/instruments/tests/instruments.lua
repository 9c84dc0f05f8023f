test("a thermometer takes the colour of its temperature, and can be read", function()
    world.set(5, 5, "thermometer", { temperature = -50 })
    world.set(9, 5, "thermometer", { temperature = 160 })
    assert(select(3, world.color(5, 5)) == 0xf0 and world.color(9, 5) == 0xf0 and select(3, world.color(9, 5)) == 0x2e)
    assert(world.describe(9, 5) == "160.0 °C")
end)

test("a display scrolls a pulse to the left, a cell in two ticks", function()
    world.fill(10, 10, 30, 3, "display")
    world.set(40, 11, "battery")
    world.step(4)
    world.set(40, 11, "wall")
    world.step(20)
    local lit = {}
    for _, at in world.find("display") do
        if select(2, world.color(at.x, at.y)) > 200 then
            table.insert(lit, `{at.x},{at.y}`)
        end
    end
    assert(table.concat(lit, " ") == "28,11 29,11", table.concat(lit, " "))
end)

test("a counter shows its pulses until it is clicked, and an LED follows the charge", function()
    world.fill(10, 10, 12, 10, "counter")
    world.set(22, 12, "led")
    for _ = 1, 3 do
        world.charge(10, 10)
        world.step(1)
        assert(select(2, world.color(22, 12)) == 0xff)
        world.step(2)
        assert(select(2, world.color(22, 12)) < 0x30)
    end
    assert(#world.drawn() == 1 and world.drawn()[1].text == "3")
    world.click(15, 15)
    assert(world.drawn()[1].text == "0")
end)

test("pressure ink shows its depth, and a tracer its speed", function()
    world.new { width = 4, height = 260, pressure = true }
    world.fill(0, 20, 4, 240, "pressure_ink")
    world.set(1, 2, "tracer")
    local at_rest = world.color(1, 2)
    world.push(1, 2, 0, 3)
    assert(world.color(1, 2) > at_rest + 150)
    world.step(2)
    assert(world.color(1, 22) < 0x50 and world.color(1, 259) > 0xe0)
end)

test("the ruler measures, the census counts, and the motion view points along a fall", function()
    world.use_tool("measure_out", 40, 10, 1, { from_x = 0, from_y = 40 })
    world.fill(0, 0, 30, 10, "sand")
    world.press("census")
    local said = world.said()
    assert(said[1] == "50.0 cells at 37°" and said[2] == "Sand 300")
    world.step(20)
    local arrow = world.drawn("motion")[1]
    assert(arrow.y2 > arrow.y and arrow.x2 == arrow.x)
end)
