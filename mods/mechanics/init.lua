--!strict
-- The materials that feel a blow, or that drive the body which they are part of.

-- How many ticks a piezo crystal gives charge for after a blow.
local PULSE_TICKS = 12

silt.material("piezo", {
    kind = "solid",
    description = "A crystal that gives a pulse of charge when a body strikes it, or it strikes something.",
    color = { "#b9a3e3", "#c6b2ee", "#ad96d9" },
    hardness = 0.9,
    conducts = true,
    on_impact = function(cell)
        cell.set(0, 0, "struck_piezo")
    end,
})
silt.material("struck_piezo", {
    name = "Piezo",
    kind = "solid",
    description = "A piezo crystal that has just been struck.",
    hidden = true,
    color = "#f4ecff",
    glow = 0.9,
    hardness = 0.9,
    powers = true,
    lifetime = { ticks = PULSE_TICKS, into = "piezo" },
})

-- A slower blow than this, in cells a tick, does not set a percussion cap off. It is that of a fall of about 30 cells.
local FIRING_SPEED = 1.9

silt.material("percussion_cap", {
    kind = "solid",
    description = "Goes off when it strikes something hard, or is struck. Put it on the nose of a bomb.",
    color = { "#e08a3c", "#d47d31" },
    tags = { "explosive" },
    density = 1800,
    on_impact = function(cell, speed: number)
        if speed >= FIRING_SPEED then
            cell.set(0, 0, "fire")
            cell.explode(0, 0, 8)
        end
    end,
})

-- The push of one cell of thruster, in mass × cells/tick². It lifts about 65 cells of water, or 8 of iron.
local THRUST = 4
-- How fast its flame leaves, in cells a tick.
local EXHAUST_SPEED = 3

-- Makes a thruster that pushes toward `dx`, `dy` as it was drawn. That turns as its body does.
local function thruster(name: string, dx: number, dy: number, forms: { turned: string, mirrored: string? })
    silt.material(name, {
        kind = "solid",
        description = "While it is charged, it drives its body along. Leave its back bare.",
        hidden = name ~= "thruster",
        color = { "#e0683c", "#c9552d" },
        hardness = 0.8,
        heat_conductivity = 0,
        conducts = true,
        turns_into = forms.turned,
        mirrors_into = forms.mirrored,
        on_tick = function(cell)
            local body = cell.charged(0, 0) and world.body(cell.x, cell.y)
            if not body then
                return
            end
            local stats = body.stats()
            local ahead_x = dx * math.cos(stats.angle) - dy * math.sin(stats.angle)
            local ahead_y = dx * math.sin(stats.angle) + dy * math.cos(stats.angle)
            body.push(ahead_x * THRUST / stats.mass, ahead_y * THRUST / stats.mass, cell.x + 0.5, cell.y + 0.5)
            local back_x, back_y = math.round(-2 * ahead_x), math.round(-2 * ahead_y)
            if cell.is(back_x, back_y, "empty") then
                cell.set(back_x, back_y, "fire")
                cell.push(back_x, back_y, -ahead_x * EXHAUST_SPEED, -ahead_y * EXHAUST_SPEED)
            end
        end,
    })
end

thruster("thruster", 0, -1, { turned = "thruster_right" })
thruster("thruster_right", 1, 0, { turned = "thruster_down", mirrored = "thruster_left" })
thruster("thruster_down", 0, 1, { turned = "thruster_left" })
thruster("thruster_left", -1, 0, { turned = "thruster", mirrored = "thruster_right" })

-- One collision is several blows. A bumper heeds no more for this many ticks after the first.
local BUMPER_REST_TICKS = 60

silt.material("bumper", {
    kind = "solid",
    description = "When it runs into something, the motors of its body turn the other way.",
    color = { "#f0d04a", "#3a3630" },
    density = 1100,
    hardness = 0.9,
    on_impact = function(cell)
        local body = world.body(cell.x, cell.y)
        local rests_until = silt.storage.bumpers_rest_until or {}
        if not body or world.tick() < (rests_until[body.id] or 0) then
            return
        end
        rests_until[body.id] = world.tick() + BUMPER_REST_TICKS
        silt.storage.bumpers_rest_until = rests_until
        for _, joint in world.joints() do
            if joint.speed and (joint.a == body.id or joint.b == body.id) then
                joint.set { speed = -joint.speed }
            end
        end
    end,
})
