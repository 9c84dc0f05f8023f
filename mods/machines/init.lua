--!strict
local SIDES = { { 0, 1 }, { -1, 0 }, { 1, 0 }, { 0, -1 } }
local LOOSE = { "#powder", "#liquid", "#gas" }

local function machine(name: string, fields: { [string]: any })
    fields.kind, fields.hardness, fields.heat_conductivity = "solid", 1, 0
    fields.tags, fields.anchored = { "machine", "indestructible" }, true
    silt.material(name, fields)
end

-- How fast a spout that does not face down throws what it pours, in cells a tick.
local JET_SPEED = 1.5

-- The hook of the spout `name`, which pours toward `dx`, `dy` and learns from the opposite side.
local function pouring(name: string, dx: number, dy: number): (cell: any) -> ()
    return function(cell)
        if cell.is(-dx, -dy, { "#liquid", "#powder" }) then
            cell.state.material = cell.get(-dx, -dy)
        elseif cell.is(-dx, -dy, name) then
            cell.state.material = cell.field(-dx, -dy, "material")
        end
        if cell.is(dx, dy, "empty") and math.random() < cell.state.rate then
            cell.set(dx, dy, cell.state.material)
            if dy < 1 then
                -- An upright jet wavers, so that it does not fall back on its own mouth.
                local waver = dy * (math.random() - 0.5) / 2
                cell.push(dx, dy, dx * JET_SPEED + waver, dy * JET_SPEED)
            end
        end
    end
end

machine("spout", {
    description = "Pours water, or whichever liquid or powder last landed on it.",
    color = { "#4d7fb8", "#4573a8" },
    state = { material = "water", rate = 0.3 },
    near = { "empty", "#liquid", "#powder" },
    turns_into = "spout_left",
    on_tick = pouring("spout", 0, 1),
})

local function turned_spout(name: string, dx: number, dy: number, forms: { turned: string, mirrored: string? })
    silt.material(name, {
        extends = "spout",
        description = "Squirts water, or whichever liquid or powder last touched its back.",
        hidden = true,
        turns_into = forms.turned,
        mirrors_into = forms.mirrored,
        on_tick = pouring(name, dx, dy),
    })
end

turned_spout("spout_left", -1, 0, { turned = "spout_up", mirrored = "spout_right" })
turned_spout("spout_up", 0, -1, { turned = "spout_right" })
turned_spout("spout_right", 1, 0, { turned = "spout", mirrored = "spout_left" })

-- The speed of an upright conveyor, in cells a tick.
local BELT_SPEED = 1

-- A rule cannot lift anything, as it would fall again first. So an upright conveyor throws what is beside it.
silt.on("conveyor_down", {
    name = "upright_conveyor_carries",
    near = { "#powder", "#liquid" },
    on_tick = function(cell)
        local is_rising = cell.state.leftward
        local is_top = is_rising and not cell.is(0, -1, "#solid")
        for dx = -1, 1, 2 do
            if cell.is(dx, 0, { "#powder", "#liquid" }) then
                local vx, vy = cell.velocity(dx, 0)
                -- The top of a rising belt tosses its load clear.
                local wanted_vx = if is_top then dx * BELT_SPEED / 2 else 0
                cell.push(dx, 0, wanted_vx - vx, (if is_rising then -BELT_SPEED else BELT_SPEED) - vy)
            end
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
