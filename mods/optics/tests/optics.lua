local shapes = require("shapes")

local function bench()
    world.new { width = 400, height = 300 }
end

-- The stretches of light that are drawn, each with its angle in degrees clockwise from the right.
local function light()
    world.step(1)
    local lines = world.drawn()
    for _, line in lines do
        line.angle = math.deg(math.atan2(line.y2 - line.y, line.x2 - line.x))
    end
    return lines
end

test("light bends into water by Snell's law", function()
    for degrees = 20, 80, 15 do
        bench()
        world.fill(0, 60, 400, 240, "water")
        shapes.aim("laser", 10, 30, degrees)
        local lines = light()
        local ratio = math.cos(math.rad(degrees)) / math.cos(math.rad(lines[2].angle))
        assert(math.abs(ratio - 1.322) < 0.02, `{ratio} at {degrees}`)
    end
end)

test("past the critical angle, light stays in glass", function()
    bench()
    world.fill(0, 100, 400, 12, "lens")
    world.fill(0, 100, 12, 12, "empty")
    shapes.aim("laser", 8, 102, 40)
    local lines = light()
    assert(#lines > 10)
    for _, line in lines do
        assert(line.y2 >= 99 and line.y2 <= 112)
    end
end)

test("a mirror at any slant gives back the angle that it gets", function()
    for slant = 20, 160, 7 do
        bench()
        local dx, dy = 40 * math.cos(math.rad(slant)), 40 * math.sin(math.rad(slant))
        shapes.place("mirror", 200 - dx, 150 - dy, 200 + dx, 150 + dy)
        world.set(10, 150, "laser")
        local miss = (light()[2].angle - 2 * slant + 180) % 360 - 180
        assert(math.abs(miss) < 3, `{miss} at {slant}`)
    end
end)

test("a lens brings a sheet of beams to its focal length, and lights wood there", function()
    bench()
    world.fill(10, 135, 1, 31, "laser")
    world.use_tool("grind_glass", 100, 180, 1, { from_x = 100, from_y = 120, options = { focus = 1.5 } })
    local crossings = {}
    for _, line in light() do
        if line.x > 100 and math.abs(line.y - 150) > 5 then
            table.insert(crossings, line.x + (150 - line.y) / math.tan(math.rad(line.angle)))
        end
    end
    table.sort(crossings)
    local focus = crossings[#crossings // 2]
    assert(math.abs(focus - 190) < 9, focus)
    world.fill(focus, 140, 6, 20, "wood")
    world.fill(40, 135, 6, 3, "wood")
    world.step(120)
    assert(world.count("#flame", 150, 0, 100, 300) > 0 and world.count("#flame", 0, 0, 100, 300) == 0)
end)

test("a prism fans white light out, and bends violet the most", function()
    bench()
    shapes.aim("spotlight", 14, 70, -20)
    shapes.place("prism", 70, 72, 130, 72)
    local angles = {}
    for _, line in light() do
        if line.x2 >= 399 or line.y2 >= 299 then
            angles[string.sub(line.color, 1, 7)] = line.angle
        end
    end
    assert(angles["#a64dff"] > angles["#3bff5e"] + 2 and angles["#3bff5e"] > angles["#ff3b30"] + 2)
end)

test("a sensor lights a lamp until the beam is cut, and a green filter stops red light", function()
    bench()
    world.set(10, 50, "laser")
    world.fill(100, 45, 3, 10, "light_sensor")
    world.set(103, 50, "lamp")
    world.fill(50, 40, 3, 20, "lens")
    world.step(4)
    assert(world.is(103, 50, "lit_lamp"))
    world.fill(50, 40, 3, 20, "lens", { tint = "#30c04060" })
    world.step(4)
    assert(world.is(103, 50, "lamp"))
end)

test("a half mirror lights two things, and film and phosphor remember it", function()
    bench()
    world.set(10, 50, "laser")
    shapes.place("half mirror", 40, 40, 60, 60)
    world.fill(100, 0, 1, 100, "film")
    world.fill(0, 100, 100, 1, "phosphor")
    world.step(2)
    assert(world.count("exposed_film") == 1 and world.count("lit_phosphor") == 1)
end)

test("a cutting laser cuts steel, but only while it is charged", function()
    bench()
    world.set(10, 50, "cutting_laser")
    world.fill(40, 30, 4, 40, "steel")
    world.step(60)
    assert(world.temp(40, 50) == 20)
    world.set(9, 50, "battery")
    world.step(400)
    assert(world.ray(10, 50, 1, 0, 100, "steel") == nil)
end)

test("a beam between two mirrors ends", function()
    bench()
    world.fill(20, 0, 2, 300, "mirror")
    world.fill(80, 0, 2, 300, "mirror")
    world.set(50, 150, "laser")
    assert(#light() == 64)
end)
