--!strict
-- The two ways that creatures get about: walkers follow surfaces, and the others swim, fly or burrow.

local movement = {}

local FOOTHOLD = { "#solid", "#powder", "edge", "!#creature" }
-- The courses of a walker, numbered from 0, each a quarter turn clockwise from the one before.
local COURSES = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }
-- The turns that a walker tries, in quarters toward the surface: round a corner, straight on, up a wall, and back.
local TURNS = { 1, 0, -1, 2 }
-- The chance in each turn that a creature turns back for no reason.
local WHIM = 0.01

local function turn_back(state: any)
    state.heading = -state.heading
    state.course = (state.course + 2) % 4
end

-- Takes a step along whatever the creature stands on, so it climbs over stalks and walls. With a `heading` of 1 it
-- keeps the surface on its right hand, and with -1 on its left.
function movement.walk(cell: any)
    local state = cell.state
    if not cell.touching(FOOTHOLD) then
        state.course = 1 - state.heading
        -- If it cannot fall it is afloat, and paddles for the shore.
        if not cell.move(0, 1) and not cell.move(state.heading, 0) then
            turn_back(state)
        end
        return
    end
    for _, turn in TURNS do
        local course = (state.course + turn * math.sign(state.heading)) // 1 % 4
        local dx, dy = COURSES[course + 1][1], COURSES[course + 1][2]
        if cell.is(dx, dy, "empty") then
            if math.random() < WHIM or cell.is(dx, dy + 1, "#wet") then
                turn_back(state)
            else
                state.course = course
                cell.move(dx, dy)
            end
            return
        end
    end
end

-- Changes places with a neighbour that is `habitat`, and says whether it did. `cell` does not follow.
function movement.step(cell: any, habitat: Match, dx: number, dy: number): boolean
    -- A diagonal step needs one of its two corners free, or it would slip through a thin wall.
    local has_room = dx == 0 or dy == 0 or cell.is(dx, 0, habitat) or cell.is(0, dy, habitat)
    if has_room and cell.is(dx, dy, habitat) then
        cell.swap(0, 0, dx, dy)
        return true
    end
    return false
end

-- Takes a step through `habitat`, ahead and perhaps up or down. A `drift` of 1 favours down, and -1 up.
function movement.wander(cell: any, habitat: Match, drift: number)
    local heading = cell.state.heading
    local dy = if math.random() < 0.4 then drift else math.random(-1, 1)
    if math.random() > WHIM then
        if movement.step(cell, habitat, heading, dy) or movement.step(cell, habitat, heading, 0) then
            return
        end
        -- It feels its way along what blocks it, more often than not, and so gets out of narrow places.
        if math.random() < 0.8 and movement.step(cell, habitat, 0, if drift > 0 then -1 else dy) then
            return
        end
    end
    cell.state.heading = -heading
end

return movement
