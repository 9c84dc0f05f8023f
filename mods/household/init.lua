--!strict

-- How fast the froth leaves a mint, in cells a tick.
local ERUPTION_SPEED = 3.5
-- How far up through cola the froth can break out, in cells.
local DEEPEST_ERUPTION = 80

silt.reaction("mints_make_cola_erupt", {
    a = "mints",
    b = "cola",
    a_into = { mints = 40, empty = 1 },
    chance = 0.5,
    on_react = function(cell)
        -- The gas rushes up through the cola, and throws out what is at the surface.
        local x, y = world.ray(cell.x, cell.y, 0, -1, DEEPEST_ERUPTION, { "*", "empty", "edge", "!cola", "!mints" })
        if x and y and world.is(x, y + 1, "cola") and world.is(x, y, { "empty", "#gas", "froth" }) then
            for dy = 0, 1 do
                world.set(x, y + dy, "froth")
                world.push(x, y + dy, math.random() - 0.5, -ERUPTION_SPEED)
            end
        end
    end,
})

-- Oobleck stiffens under what comes at it faster than this, in cells a tick, and to this many cells around.
local STIFFENING_SPEED, STIFFENING_RADIUS = 1.2, 3
local STRIKERS = { "#solid", "#powder", "!struck_oobleck", "!#indestructible" }

silt.on("oobleck", {
    name = "oobleck_stiffens",
    near = STRIKERS,
    on_tick = function(cell)
        local _, falling_speed = cell.velocity(0, -1)
        if falling_speed > STIFFENING_SPEED and cell.is(0, -1, STRIKERS) then
            local side = 2 * STIFFENING_RADIUS + 1
            for _, at in world.find("oobleck", cell.x - STIFFENING_RADIUS, cell.y, side, side) do
                world.set(at.x, at.y, "struck_oobleck")
            end
        end
    end,
})
