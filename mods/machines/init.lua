--!strict
local SIDES = { { 0, 1 }, { -1, 0 }, { 1, 0 }, { 0, -1 } }
local LOOSE = { "#powder", "#liquid", "#gas" }

local function machine(name: string, fields: { [string]: any })
    fields.kind, fields.hardness, fields.heat_conductivity = "solid", 1, 0
    fields.tags = { "machine", "indestructible" }
    silt.material(name, fields)
end

machine("spout", {
    description = "Pours water, or whichever liquid or powder last landed on it.",
    color = { "#4d7fb8", "#4573a8" },
    state = { material = "water", rate = 0.3 },
    near = { "empty", "#liquid", "#powder" },
    on_tick = function(cell)
        if cell.is(0, -1, { "#liquid", "#powder" }) then
            cell.state.material = cell.get(0, -1)
        elseif cell.is(0, -1, "spout") then
            cell.state.material = cell.field(0, -1, "material")
        end
        if cell.is(0, 1, "empty") and math.random() < cell.state.rate then
            cell.set(0, 1, cell.state.material)
        end
    end,
})

-- Once it has learnt, it becomes a material with a plain `emit`, and needs no more Lua.
machine("cloner", {
    description = "Copies the first thing that touches it, for ever.",
    color = { "#c9b93c", "#bdad33" },
    near = { "*", "!#machine", "!wall" },
    on_tick = function(cell)
        local dx, dy = cell.touching({ "*", "!#machine", "!wall" })
        cell.set(0, 0, "busy_cloner", { state = { copies = cell.get(dx, dy) } })
    end,
})
machine("busy_cloner", {
    name = "Cloner",
    description = "A cloner that has learnt what to copy.",
    hidden = true,
    color = { "#e3d455", "#d6c748" },
    state = { copies = "sand" },
    emit = { material = "$copies", chance = 0.15 },
})
silt.reaction("cloners_teach", { a = "busy_cloner", b = "cloner", on_react = function(cell, dx: number, dy: number)
    cell.copy(0, 0, dx, dy)
end })

-- Exits sign in here as they tick. Storage, unlike a local, is kept over a reload.
silt.on_tick(function()
    silt.storage.exits, silt.storage.signing_in = silt.storage.signing_in, nil
end)

machine("portal_in", {
    description = "Sends what touches it to a portal out on the same channel, as hot as it was.",
    color = { "#ff8f2e", "#ffab5c" },
    glow = 0.5,
    state = { channel = 1 },
    near = LOOSE,
    on_tick = function(cell)
        local exits = silt.storage.exits and silt.storage.exits[cell.state.channel]
        local dx, dy = cell.touching(LOOSE)
        local exit = exits and exits[math.random(#exits)]
        if exit and world.is(exit.x, exit.y, "empty") then
            world.swap(cell.x + dx, cell.y + dy, exit.x, exit.y)
        end
    end,
})
machine("portal_out", {
    description = "Where a portal in comes out.",
    color = { "#3aa0ff", "#6bb9ff" },
    glow = 0.5,
    state = { channel = 1 },
    near = "empty",
    on_tick = function(cell)
        local channels = silt.storage.signing_in or {}
        local exits = channels[cell.state.channel] or {}
        silt.storage.signing_in = channels
        for _, side in SIDES do
            if cell.is(side[1], side[2], "empty") then
                table.insert(exits, { x = cell.x + side[1], y = cell.y + side[2] })
                channels[cell.state.channel] = exits
                return
            end
        end
    end,
})

-- A rule is a picture, so each thickness of sieve needs its own.
for thickness = 1, 3 do
    local function column(top: string, middle: string, bottom: string): { string }
        return string.split(`{top}\n@\n{string.rep(middle .. "\n", thickness - 1)}{bottom}`, "\n")
    end
    silt.rule(`sieve_drains_{thickness}`, {
        of = "sieve",
        before = column("m", "s", "_"),
        after = column("_", ".", "m"),
        key = { m = "#liquid", s = "sieve" },
        chance = 0.5,
    })
    silt.rule(`sieve_vents_{thickness}`, {
        of = "sieve",
        before = column("_", "s", "m"),
        after = column("m", ".", "_"),
        key = { m = "#gas", s = "sieve" },
        chance = 0.5,
    })
    silt.rule(`sieve_bubbles_{thickness}`, {
        of = "sieve",
        before = column("l", "s", "g"),
        after = column("g", ".", "l"),
        key = { l = "#liquid", g = "#gas", s = "sieve" },
        chance = 0.5,
    })
end
