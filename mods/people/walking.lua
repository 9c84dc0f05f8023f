--!strict
-- How a person moves. They fill a box that is three cells wide, with their own cell in the middle of its lowest row.
-- Only that cell is really in the grid, so they feel along the side of the box that is going forward.
local walking = {}

walking.HEIGHT = 12
-- How far below their feet their chest and their mouth are.
walking.CHEST, walking.MOUTH = -6, -9
-- What a person is doing, as their state's `pose` has it.
walking.STANDING, walking.WALKING, walking.JUMPING, walking.SWIMMING, walking.CROUCHING = 1, 2, 3, 4, 5

-- What a person wants to do. `run` is a speed to the right, in cells a tick.
export type Intent = { run: number, up: boolean, down: boolean }
-- Where a step has left a person. `landed` is how fast they struck the ground, and `is_blocked` whether a wall stopped them.
export type Outcome = { x: number, y: number, landed: number, is_blocked: boolean }

local HEIGHT = walking.HEIGHT
-- People brush past plants and each other, though they can stand on them.
local FIRM = { "#solid", "#powder", "!#creature", "!#plant" }
local FLUID = { "empty", "#gas", "#liquid" }
local SOFT = { "#plant", "#creature" }
-- The highest ledge that a person walks up, in cells.
local HIGHEST_STEP = 3
-- People fall this many times as fast as sand does, or a jump would float.
local WEIGHT = 2
-- Speeds, in cells a tick.
local JUMP, SWIM, SINK, CLIMB, FASTEST_FALL = 1.9, 0.55, 0.12, 0.5, 6
-- The share of the gap to the speed that they want which they make up in a tick.
local GRIP = { ground = 0.3, ice = 0.02, air = 0.08, liquid = 0.1 }
-- A trampoline gives back this many times the speed of a landing, up to a limit in cells a tick.
local REBOUND, FASTEST_REBOUND = 1.15, 3.5

local function is_clear(x: number, y: number, width: number, height: number): boolean
    return world.count(FIRM, x, y, width, height) == 0
end

local function is_supported(x: number, y: number): boolean
    return not world.is(x, y + 1, FLUID) or not is_clear(x - 1, y + 1, 3, 1)
end

-- Where one step to the side leads, up a ledge or past a stalk or another person if need be. It returns nil if the way is shut.
local function step_aside(x: number, y: number, way: number): (number?, number)
    local highest = if world.is(x + way, y, "#person") then 0 else HIGHEST_STEP
    for rise = 0, highest do
        local has_room = is_clear(x + 2 * way, y - rise - HEIGHT + 1, 1, HEIGHT) and is_clear(x - 1, y - rise - HEIGHT + 1, 3, rise)
        if has_room and world.is(x + way, y - rise, FLUID) then
            return x + way, y - rise
        end
    end
    local distance = 1
    while distance <= HIGHEST_STEP and world.is(x + distance * way, y, SOFT) do
        distance += 1
        if world.is(x + distance * way, y, FLUID) and is_clear(x + distance * way - 1, y - HEIGHT + 1, 3, HEIGHT) then
            return x + distance * way, y
        end
    end
    return nil, y
end

local function can_rise(x: number, y: number): boolean
    return is_clear(x - 1, y - HEIGHT, 3, 1) and world.is(x, y - 1, { "empty", "#gas", "#liquid", "#powder" })
end

-- Returns the velocity that a person has after a tick of doing what they intend, and their pose.
local function steer(x: number, y: number, vx: number, vy: number, intent: Intent): (number, number, number)
    local gravity = WEIGHT * (world.settings().gravity :: number)
    local is_standing = vy >= 0 and is_supported(x, y)
    if world.is(x, y + walking.CHEST, "#liquid") then
        local wanted = if intent.up then -SWIM elseif intent.down then SWIM else SINK
        -- With their head out of the water and a bank ahead, they heave themselves out.
        local is_at_bank = intent.run ~= 0 and not is_clear(x + 2 * math.sign(intent.run), y - HEIGHT + 1, 1, HEIGHT)
        if intent.up and is_at_bank and not world.is(x, y + walking.MOUTH, "#liquid") then
            return intent.run, -JUMP * 1.15, walking.JUMPING
        end
        local rising = if vy < -JUMP / 2 then vy + gravity else vy + (wanted - vy) * GRIP.liquid
        return vx + (intent.run * 0.7 - vx) * GRIP.liquid, rising, walking.SWIMMING
    elseif (intent.up or not is_standing) and world.count("#climbable", x - 3, y - HEIGHT + 1, 7, HEIGHT + 1) > 0 then
        return intent.run, if intent.up then -CLIMB elseif intent.down then CLIMB else 0, walking.JUMPING
    elseif not is_standing then
        local is_treading_water = world.is(x, y - 1, "#liquid") and math.abs(vy) < SWIM
        local pose = if is_treading_water then walking.SWIMMING else walking.JUMPING
        return vx + (intent.run - vx) * GRIP.air, math.clamp(vy + gravity, -FASTEST_FALL, FASTEST_FALL), pose
    elseif intent.up then
        -- The deck of a boat carries whoever stands on it, and they keep its speed when they leave it.
        local deck_vx = if world.body(x, y + 1) then world.velocity(x, y + 1) else 0
        return vx + deck_vx, -JUMP, walking.JUMPING
    end
    local grip = if world.is(x, y + 1, "ice") then GRIP.ice else GRIP.ground
    local run = if intent.down then 0 else intent.run
    local pose = if intent.down then walking.CROUCHING elseif run ~= 0 then walking.WALKING else walking.STANDING
    return if math.abs(run - vx) < 0.01 then run else vx + (run - vx) * grip, math.min(gravity, 0), pose
end

-- Works out where one tick takes the person whose cell this is, and notes their speed and pose in its state. It does
-- not move the cell, since `cell` would not follow it into a liquid: that is left for `world.swap`, as the last thing.
function walking.step(cell: Cell, intent: Intent): Outcome
    local x, y, state = cell.x, cell.y, cell.state
    local vx, vy, pose = steer(x, y, state.vx, state.vy, intent)
    local part_x, part_y = state.part_x + vx, state.part_y + vy
    local landed, is_blocked = 0, false

    -- Sand that heaps up around their feet lifts them.
    if world.is(x, y - 1, "#powder") and can_rise(x, y) then
        y -= 1
    end
    while math.abs(part_x) >= 1 do
        local way = math.sign(part_x)
        local next_x, next_y = step_aside(x, y, way)
        if not next_x then
            vx, part_x, is_blocked = 0, 0, true
            break
        end
        x, y, part_x = next_x, next_y, part_x - way
        state.stride += 1
        -- They keep their footing down a slope.
        if pose == walking.WALKING and not is_supported(x, y) and is_supported(x, y + 1) then
            y += 1
        end
    end
    while math.abs(part_y) >= 1 do
        local way = math.sign(part_y)
        if (way > 0 and is_supported(x, y)) or (way < 0 and not can_rise(x, y)) then
            part_y, vy = 0, math.max(vy, 0)
            break
        end
        y, part_y = y + way, part_y - way
    end
    if vy > 0 and is_supported(x, y) then
        local is_springy = vy > JUMP / 2 and world.count("trampoline", x - 1, y + 1, 3, 1) > 0
        landed = if is_springy then 0 else vy
        vy, part_y = if is_springy then -math.min(vy * REBOUND, FASTEST_REBOUND) else 0, 0
    end

    state.vx, state.vy, state.part_x, state.part_y, state.pose = vx, vy, part_x, part_y, pose
    if intent.run ~= 0 then
        state.facing = math.sign(intent.run)
    end
    return { x = x, y = y, landed = landed, is_blocked = is_blocked }
end

return walking
