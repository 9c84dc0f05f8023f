--!strict
-- Cells a tick.
local NITRO_IMPACT = 3.5

silt.on("nitro", {
    name = "nitro_feels_impacts",
    near = { "#solid", "#powder", "edge" },
    on_tick = function(cell)
        local _, falling = cell.velocity(0, 0)
        if falling > NITRO_IMPACT and cell.is(0, 1, { "#solid", "#powder", "edge" }) then
            cell.set_temp(0, 0, 300)
        end
    end,
})

local STAR_COLORS = { "#ff4d5e", "#5cff8a", "#5cb8ff", "#ffd84d", "#e07aff", "#7afff0", "#ffffff" }
local STARS = 110

silt.material("firework", {
    kind = "powder",
    description = "Light it, and it climbs and bursts into coloured stars.",
    color = { "#e0527a", "#f0f0f5", "#527ae0" },
    icon = "art/firework.png",
    heat_conductivity = 0.3,
    heat_capacity = 0.3,
    friction = 0.8,
    hotter = { than = 180, into = "rocket" },
})

silt.material("rocket", {
    kind = "powder",
    description = "A firework on its way up.",
    hidden = true,
    color = "#fff2c0",
    glow = 1,
    on_create = function(cell)
        cell.push(0, 0, math.random() * 1.2 - 0.6, -3.6 - math.random() * 1.4)
    end,
    emit = { material = "ember", chance = 0.3 },
    on_tick = function(cell)
        local _, falling = cell.velocity(0, 0)
        if falling < -0.6 then
            return
        end
        local color, size = STAR_COLORS[math.random(#STAR_COLORS)], 1.8 + 1.8 * math.random()
        for _ = 1, STARS do
            -- Points on a sphere, seen from the side.
            local angle, spread = math.random() * 2 * math.pi, math.sqrt(1 - math.random() ^ 3)
            local x, y = math.cos(angle) * spread, math.sin(angle) * spread
            local dx, dy = math.round(x * 8), math.round(y * 8)
            if cell.is(dx, dy, "empty") then
                cell.set(dx, dy, "star")
                cell.tint(dx, dy, color)
                cell.push(dx, dy, x * size * 1.6, y * size * 1.6)
            end
        end
        cell.set(0, 0, "smoke")
    end,
})

silt.material("star", {
    kind = "powder",
    description = "A spark from a firework, drifting down.",
    hidden = true,
    color = "#ffffff",
    glow = 1,
    fall_speed = 0.25,
    heat_conductivity = 0,
    lifetime = { ticks = 70, spread = 30 },
})

silt.material("ember", {
    kind = "gas",
    description = "The trail of a rocket.",
    hidden = true,
    color = "#ffc46b",
    glow = 0.8,
    density = 1.3,
    fall_speed = 0.2,
    dispersion = 0.3,
    lifetime = { ticks = 16, spread = 10 },
})
