--!strict
-- Builds a boiling-water reactor, for the scene and the tests. Its control rods go up into dry tubes between the fuel.

local LEFT, TOP, WIDTH, FLOOR = 18, 70, 60, 146
local CORE_HEIGHT = 32
-- The tubes are this far apart, and each has a plate of fuel on its left.
local PITCH, TUBES = 13, 4

-- Returns the body of the rods.
return function(): Body
    world.fill(LEFT - 4, TOP - 3, WIDTH + 7, FLOOR - TOP + 6, "steel")
    world.fill(LEFT, TOP, WIDTH, FLOOR - TOP, "empty")
    world.fill(LEFT, 104, WIDTH, FLOOR - 104, "water", { temperature = 150 })
    world.fill(LEFT - 8, FLOOR, 8, 14, "concrete")
    world.fill(LEFT + WIDTH, FLOOR, 8, 14, "concrete")
    world.fill(LEFT, FLOOR + 3, WIDTH, 52, "empty")
    -- A spout pours only into air, so this one keeps the water at its own level.
    world.fill(LEFT, 102, 4, 2, "spout", { state = { rate = 0.5 } })

    local top = FLOOR - CORE_HEIGHT
    for number = 0, TUBES do
        local x = LEFT + 3 + number * PITCH
        world.fill(x, top, 3, CORE_HEIGHT, "fuel_rod")
        if number < TUBES then
            world.fill(x + 5, top - 2, 6, CORE_HEIGHT + 2, "cladding")
            world.fill(x + 6, top - 1, 4, CORE_HEIGHT + 4, "empty")
            world.fill(x + 7, top + 2, 2, CORE_HEIGHT + 4, "control_rod")
        end
    end
    world.fill(LEFT + 29, top - 2, 3, 2, "neutron_source")
    world.fill(LEFT + 10, FLOOR + 6, 41, 3, "rod_drive")
    local rods = world.loosen(LEFT, top, WIDTH, CORE_HEIGHT + 10, { "control_rod", "rod_drive" })[1]
    world.joint { kind = "slider", a = rods, x = LEFT + 30, y = FLOOR + 7, y2 = FLOOR + 50, length = CORE_HEIGHT + 2, force = 400, speed = 0 }
    return rods
end
