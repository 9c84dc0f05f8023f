--!strict
-- The people who go their own way: villagers, who stroll and flee, and zombies, who hunt them.
local person = require("person")
local walking = require("walking")

local DANGER = { "#flame", "#molten", "#harmful", "zombie" }
local PREY = { "villager", "explorer" }
-- Speeds, in cells a tick.
local STROLLING, FLEEING, SHAMBLING = 0.22, 0.75, 0.3
-- How far a villager sees danger, and a zombie sees prey, in cells to each side.
local DANGER_SIGHT, PREY_SIGHT = 28, 90
-- They look about once in this many ticks.
local GLANCE_TICKS = 10
-- How many ticks a fright lasts.
local FRIGHT_TICKS = 90
-- The deepest drop that a calm villager walks down, in cells.
local DEEPEST_DROP = 8
-- The health that a zombie takes from the explorer in a tick.
local BITE = 1

-- Returns -1 if more of `match` is in sight to the left than to the right, 1 if not, and 0 if there is none.
local function side_with_more(x: number, y: number, match: Match, sight: number): number
    local top, height = y - 2 * walking.HEIGHT, 3 * walking.HEIGHT
    local left, right = world.count(match, x - sight, top, sight, height), world.count(match, x, top, sight + 1, height)
    return if left + right == 0 then 0 elseif left > right then -1 else 1
end

-- Whether there is dry ground to step on toward `way`.
local function is_safe_ahead(x: number, y: number, way: number): boolean
    local ground_x, ground_y = world.ray(x + 4 * way, y - 4, 0, 1, DEEPEST_DROP + 4, { "*", "edge", "!#gas" })
    return ground_x ~= nil and not world.is(ground_x, ground_y :: number, "#liquid")
end

-- Now and then, a person with nothing to do stops, or sets off one way or the other.
local function wander(state: { [string]: any })
    if math.random() < 0.06 then
        state.way = math.random(-1, 1)
    end
end

local function is_glancing(state: { [string]: any }): boolean
    return (world.tick() + state.look) % GLANCE_TICKS == 0
end

-- Carries out a step that has been worked out, unless the person has died of it.
local function finish(cell: Cell, step: walking.Outcome, needs_air: boolean)
    local x, y = cell.x, cell.y
    if not person.live(x, y, cell.state, step.landed, needs_air) then
        world.swap(x, y, step.x, step.y)
    end
end

person.define("villager", {
    description = "Strolls about, keeps off cliffs and out of water, and runs from fire, acid and zombies.",
    state = { way = 0, fright = 0, is_stuck = false },
    on_tick = function(cell: Cell)
        local x, y, state = cell.x, cell.y, cell.state
        state.fright = math.max(state.fright - 1, 0)
        if is_glancing(state) then
            local danger = side_with_more(x, y, DANGER, DANGER_SIGHT)
            if danger ~= 0 then
                state.fright = FRIGHT_TICKS
                -- Whoever is alight sees flames all round, and just keeps running.
                state.way = if state.alight > 0 then state.facing else -danger
            elseif state.fright == 0 then
                wander(state)
            end
        end

        local is_afraid, is_swimming = state.fright > 0, state.pose == walking.SWIMMING
        if is_swimming and state.way == 0 then
            state.way = state.facing
        elseif not is_afraid and state.pose == walking.WALKING and (state.is_stuck or not is_safe_ahead(x, y, state.way)) then
            state.way, state.is_stuck = if is_safe_ahead(x, y, -state.way) then -state.way else 0, false
        end
        local speed = if is_afraid or is_swimming then FLEEING else STROLLING
        local step = walking.step(cell, { run = state.way * speed, up = is_swimming or (is_afraid and state.is_stuck), down = false })
        state.is_stuck = step.is_blocked
        finish(cell, step, true)
    end,
})

-- Bites whoever is within reach. A villager becomes a zombie.
local function bite(x: number, y: number)
    for _, prey in world.find(PREY, x - 3, y - walking.HEIGHT / 2, 7, walking.HEIGHT) do
        if world.is(prey.x, prey.y, "explorer") then
            world.set_field(prey.x, prey.y, "health", world.field(prey.x, prey.y, "health") - BITE)
        else
            world.put(prey.x, prey.y, { material = "zombie", state = { look = world.field(prey.x, prey.y, "look") } })
        end
    end
end

person.define("zombie", {
    description = "Hunts the living, and makes zombies of villagers. It needs no air, but it burns. Medicine cures it.",
    state = { way = 0, is_stuck = false },
    on_tick = function(cell: Cell)
        local x, y, state = cell.x, cell.y, cell.state
        if is_glancing(state) then
            if person.touches(x, y, "medicine", 0) then
                world.put(x, y, { material = "villager", state = { look = state.look } })
                return
            end
            local prey = side_with_more(x, y, PREY, PREY_SIGHT)
            if prey ~= 0 then
                state.way = prey
            else
                wander(state)
            end
        end
        bite(x, y)
        local step = walking.step(cell, { run = state.way * SHAMBLING, up = state.is_stuck and math.random() < 0.1, down = false })
        state.is_stuck = step.is_blocked
        finish(cell, step, false)
    end,
})
