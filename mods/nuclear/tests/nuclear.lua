local neutrons = require("neutrons")

local function hottest_fuel()
    local hottest = 0
    for _, at in world.find("fuel_rod") do
        hottest = math.max(hottest, world.temp(at.x, at.y))
    end
    return hottest
end

-- The mean number of neutrons over so many ticks.
local function mean_count(ticks)
    local sum = 0
    for _ = 1, ticks do
        world.step(1)
        sum += neutrons.count()
    end
    return sum / ticks
end

-- The share of slow neutrons that get through a slab ten cells thick.
local function share_through(material)
    world.new { width = 100, height = 40 }
    world.fill(50, 0, 10, 40, material)
    local through = 0
    for _ = 1, 2000 do
        neutrons.emit(49, 20, true)
    end
    world.step(40)
    neutrons.each(function(x)
        through += if x >= 60 then 1 else 0
    end)
    return through / 2000
end

test("a control rod stops neutrons, and cladding does not", function()
    assert(share_through("control_rod") == 0 and share_through("cladding") > 0.1)
end)

test("water slows neutrons, and air does not", function()
    for _, medium in { "water", "empty" } do
        world.new { width = 200, height = 200 }
        world.fill(0, 0, 200, 200, medium)
        world.use_tool("spray_neutrons", 100, 100, 2)
        world.step(30)
        local slow = 0
        neutrons.each(function(_, _, is_slow)
            slow += if is_slow then 1 else 0
        end)
        assert(neutrons.count() > 4 and slow == (if medium == "water" then neutrons.count() else 0))
    end
end)

test("a reactor is held at its aim, drives a wheel, and follows the keys", function()
    world.new { width = 320, height = 216, pressure = true, collapse = true, open_top = true }
    world.fill(0, 160, 320, 56, "stone")
    require("reactor")()
    world.fill(30, 60, 3, 10, "safety_valve", { state = { opens_at = 4.5 } })
    local wheel = require("plumbing:engine")()
    world.add_pressure(40, 80, 3)
    world.step(1200)
    local mean = mean_count(1800)
    assert(math.abs(mean / 500 - 1) < 0.2 and hottest_fuel() < 600, mean)
    -- With no reactor, the steam that it starts with is spent by now.
    assert(wheel.stats().spin > 0.08 and world.count("fuel_rod") > 470, wheel.stats().spin)
    world.hold("less_power", true)
    world.step(110)
    world.hold("less_power", false)
    world.step(300)
    assert(mean_count(600) < 280)
end)

test("a pile is safe with its rods in, and melts down with them out", function()
    world.new { width = 140, height = 100 }
    require("pile")(20, 100)
    assert(mean_count(600) < 200 and hottest_fuel() < 400)
    for _, at in world.find("control_rod") do
        world.erase(at.x, at.y)
    end
    while world.count("corium") == 0 and world.tick() < 3000 do
        world.step(20)
    end
    assert(world.count("corium") > 0)
end)

test("a small heap of plutonium ticks, and a large one goes off", function()
    for _, side in { 8, 50 } do
        world.new { width = side, height = 80 }
        world.fill(0, 80 - side, side, side, "plutonium")
        world.step(400)
        assert((world.count("plutonium") < side * side / 2) == (side == 50), world.count("plutonium"))
    end
end)

test("a Geiger counter lights a lamp", function()
    world.fill(20, 10, 4, 20, "geiger_counter")
    world.set(24, 20, "electronics:lamp")
    world.fill(14, 18, 3, 3, "neutron_source")
    local lit = 0
    for _ = 1, 100 do
        world.step(1)
        lit += world.count("electronics:lit_lamp")
    end
    assert(lit > 5 and lit < 95 and #world.drawn("flux") > #world.drawn())
end)
