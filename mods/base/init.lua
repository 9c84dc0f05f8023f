--!strict
-- A material written in Lua. It takes the same fields as one in RON, and hooks as well.

local BLINK_TICKS = 90

silt.material("firefly", {
    kind = "solid", -- it flies by itself, so the engine should not move it
    roams = true,
    category = "basics",
    description = "Wanders through the air, blinking. Keep it dry.",
    color = "#d8f55a",
    glow = 0.9,
    tags = { "creature" },
    hardness = 0,
    hotter = { than = 80, into = "ash" },
    state = { dx = 0, dy = 0, blink = 0 },
    every = 3,
    on_create = function(cell)
        cell.state.blink = math.random(BLINK_TICKS)
    end,
    on_tick = function(cell)
        local state = cell.state
        if math.random() < 0.2 or not cell.move(state.dx, state.dy) then
            state.dx, state.dy = math.random(-1, 1), math.random(-1, 1)
        end
        local is_lit = (world.tick() + state.blink) % BLINK_TICKS < BLINK_TICKS * 0.6
        cell.tint(0, 0, if is_lit then nil else "#3d4423")
    end,
})

silt.reaction("firefly_drowns", { a = "firefly", b = "#liquid", direction = "above", a_into = "empty", chance = 0.05 })
