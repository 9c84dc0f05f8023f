--!strict
-- The explorer, whom the player controls. There is one at a time.
local backpack = require("backpack")
local person = require("person")
local walking = require("walking")

local LEFT = silt.control("left", { key = { "A", "Left" } })
local RIGHT = silt.control("right", { key = { "D", "Right" } })
local JUMP = silt.control("jump", { key = { "W", "Up", "Space" }, description = "Jumps, swims up and climbs." })
local DUCK = silt.control("duck", { key = { "S", "Down" }, description = "Dives. On a boat or a cart, left and right then drive it." })
local DIG = silt.control("dig", { key = "MouseLeft", description = "Digs toward the pointer." })
local DROP = silt.control("drop", { key = "MouseRight", description = "Puts down what was dug last, toward the pointer." })
local DIG_AHEAD = silt.control("dig_ahead", { key = "E", description = "Digs ahead, or down while ducking." })
local DROP_AHEAD = silt.control("drop_ahead", { key = "Q" })

-- How fast the explorer runs, in cells a tick.
local RUNNING_SPEED = 0.8
-- How far they reach, in cells from their chest.
local REACH = 16
-- They drive what they duck on with this force, in mass × cells/tick², up to this speed in cells a tick.
local DRIVING_FORCE, DRIVING_SPEED = 14, 1
-- No vehicle is so light that it speeds up by more than this, in cells/tick².
local QUICKEST_START = 0.05

-- Paddles or pushes the body under the explorer's feet, if there is one, toward `way`.
local function drive(x: number, y: number, way: number)
    local body = world.body(x, y + 1) or world.body(x, y + 2)
    if body then
        local stats = body.stats()
        if stats.vx * way < DRIVING_SPEED then
            body.push(way * math.min(DRIVING_FORCE / stats.mass, QUICKEST_START), 0)
        end
    end
end

-- The cell that is as far toward the pointer as the explorer can reach, or with no pointer, the one ahead of them.
local function toward_pointer(x: number, y: number, facing: number): (number, number)
    local pointer_x, pointer_y = world.pointer()
    if not pointer_x or not pointer_y then
        return x + facing * REACH / 2, y + walking.CHEST
    end
    local dx, dy = pointer_x - x, pointer_y - (y + walking.CHEST)
    local share = math.min(REACH / math.max(math.sqrt(dx * dx + dy * dy), 1), 1)
    return x + dx * share, y + walking.CHEST + dy * share
end

-- Digs or drops, as the keys say.
local function work(x: number, y: number, facing: number)
    if world.held(DIG) then
        local to_x, to_y = toward_pointer(x, y, facing)
        local dx, dy = to_x - x, to_y - (y + walking.CHEST)
        local hit_x, hit_y = world.ray(x, y + walking.CHEST, dx + 0.01, dy, math.sqrt(dx * dx + dy * dy), backpack.DIGGABLE)
        backpack.dig((hit_x or to_x) - 3, (hit_y or to_y) - 3, 7, 7)
    elseif world.held(DIG_AHEAD) and world.held(DUCK) then
        backpack.dig(x - 3, y - 2, 7, 5)
    elseif world.held(DIG_AHEAD) then
        backpack.dig(x - 2 + facing * 2, y - walking.HEIGHT - 1, 5, walking.HEIGHT + 2)
    elseif world.held(DROP) then
        backpack.drop(toward_pointer(x, y, facing))
    elseif world.held(DROP_AHEAD) then
        backpack.drop(x + facing * 6, y - 2)
    end
end

person.define("explorer", {
    description = "Put one down, and press F5: walk, jump, swim, dig and carry with the keys and the mouse.",
    on_create = function(cell: Cell)
        for _, other in world.find("explorer") do
            if other.x ~= cell.x or other.y ~= cell.y then
                world.set(other.x, other.y, "empty")
            end
        end
        cell.state.look = 1
    end,
    on_tick = function(cell: Cell)
        local way = (if world.held(RIGHT) then 1 else 0) - (if world.held(LEFT) then 1 else 0)
        local step = walking.step(cell, { run = way * RUNNING_SPEED, up = world.held(JUMP), down = world.held(DUCK) })
        local x, y, facing = cell.x, cell.y, cell.state.facing
        if cell.state.pose == walking.CROUCHING and way ~= 0 then
            drive(x, y, way)
        end
        local cause = person.live(x, y, cell.state, step.landed, true)
        if cause then
            world.say(`The explorer has {cause}. Put another down, or rewind.`)
            return
        end
        world.swap(x, y, step.x, step.y)
        work(step.x, step.y, facing)
        world.follow(step.x, step.y + walking.CHEST)
        silt.storage.is_followed = true
    end,
})

silt.on_tick(function()
    if silt.storage.is_followed and world.count("explorer") == 0 then
        silt.storage.is_followed = nil
        world.follow()
    end
end)
