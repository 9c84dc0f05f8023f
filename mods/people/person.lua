--!strict
-- What all people share: their material, and what harms and heals them.
local walking = require("walking")

local person = {}

person.FULL_HEALTH = 100
-- How many ticks a person can hold their breath for.
person.FULL_AIR = 600
-- The ticks that clothes burn for. In the last few they only smoulder, so that their own flames cannot relight them.
local BURNING_TICKS, SMOULDERING_TICKS = 200, 50
-- What is hotter than the first of these scalds, and what is hotter than the second sets clothes alight, in °C.
local SCALDING, KINDLING = 70, 300
-- What is colder than this freezes, in °C.
local FREEZING = -80
-- The health that each harm takes in a tick. Heat and cold take it for each degree past what can be borne.
local HARM = { burning = 0.3, drowning = 0.5, touch = 0.8, degree = 0.004 }
-- A landing hurts by this much for each cell a tick that it is faster than the safe speed.
local SAFE_LANDING, LANDING_HARM = 3.6, 45
-- The health that a tick in medicine gives, and that a cell of food does.
local MEDICINE_HEALING, FOOD_HEALING = 1, 4
-- No person is put down within this many cells of another, so that a wide brush makes one and not a heap.
local ELBOW_ROOM = 8

-- Defines a kind of person. `fields` are added to those that all have, and so are the fields of their `state`.
function person.define(name: string, fields: { [string]: any })
    local state = {
        vx = 0, vy = 0, part_x = 0, part_y = 0, facing = 1, pose = walking.STANDING, stride = 0,
        health = person.FULL_HEALTH, air = person.FULL_AIR, alight = 0, look = 0,
    }
    for field, default in fields.state or {} do
        state[field] = default
    end
    fields.state, fields.kind, fields.roams, fields.color = state, "solid", true, "#00000000"
    fields.icon, fields.tags = `art/{name}.png`, { "person", "creature", "acid_proof" }
    fields.hardness, fields.breaks_into, fields.heat_conductivity = 0.1, "bones", 0
    fields.on_create = fields.on_create or person.arrive
    fields.describe = function(cell: Cell): string
        return `{silt.get(name).name}: health {math.ceil(cell.state.health)}`
    end
    silt.material(name, fields :: any)
end

-- The `on_create` of a person, who picks their looks, or makes way if there is no room.
function person.arrive(cell: Cell)
    for _, other in world.find("#person", cell.x - ELBOW_ROOM, cell.y - walking.HEIGHT, 2 * ELBOW_ROOM + 1, 2 * walking.HEIGHT) do
        if world.field(other.x, other.y, "look") > 0 and (other.x ~= cell.x or other.y ~= cell.y) then
            cell.set(0, 0, "empty")
            return
        end
    end
    cell.state.look = math.random(1000)
end

-- Whether anything that matches is within `margin` cells of the person whose feet are at `x`, `y`.
function person.touches(x: number, y: number, match: Match, margin: number): boolean
    local height = walking.HEIGHT
    return world.count(match, x - 1 - margin, y - height + 1 - margin, 3 + 2 * margin, height + 2 * margin) > 0
end

-- Returns the health that heat, cold and fire take in this tick. It lights a person's clothes, and puts them out.
local function feel_heat(x: number, y: number, state: { [string]: any }): number
    local hottest, coldest = -math.huge, math.huge
    for _, dy in { 1, -1, walking.CHEST, walking.MOUTH } do
        local temperature = world.temp(x, y + dy)
        hottest, coldest = math.max(hottest, temperature), math.min(coldest, temperature)
    end
    local alight = state.alight
    if world.is(x, y - 2, "#wet") or world.is(x, y + walking.CHEST, "#wet") then
        alight = 0
    elseif alight > 0 then
        alight -= 1
    elseif hottest > KINDLING or person.touches(x, y, "#flame", 0) then
        alight = BURNING_TICKS
    end
    state.alight = alight

    if alight > SMOULDERING_TICKS then
        local flame_x, flame_y = x + math.random(-2, 2), y - math.random(2, walking.HEIGHT)
        if world.is(flame_x, flame_y, "empty") then
            world.set(flame_x, flame_y, "fire")
        end
    end
    -- Their own flames are counted once, as burning.
    local degrees = if alight > 0 and not person.touches(x, y, "#molten", 1) then 0 else math.max(hottest - SCALDING, FREEZING - coldest, 0)
    return degrees * HARM.degree + (if alight > 0 then HARM.burning else 0)
end

-- Returns the health that a lack of air takes in this tick.
local function breathe(x: number, y: number, state: { [string]: any }): number
    if world.is(x, y + walking.MOUTH, { "#liquid", "#powder", "carbon_dioxide" }) then
        state.air = math.max(state.air - 1, 0)
    else
        state.air = math.min(state.air + 5, person.FULL_AIR)
    end
    return if state.air == 0 then HARM.drowning else 0
end

-- Returns the health that medicine gives in this tick, or that food within reach does, which is eaten.
local function heal(x: number, y: number): number
    if person.touches(x, y, "medicine", 0) then
        return MEDICINE_HEALING
    end
    local food = world.find("#food", x - 3, y - walking.HEIGHT, 7, walking.HEIGHT + 2)[1]
    if food and math.random() < 0.1 then
        world.set(food.x, food.y, "empty")
        return FOOD_HEALING
    end
    return 0
end

-- Lets the world harm and heal the person at `x`, `y`, who has just `landed` at so many cells a tick. One that
-- `needs_air` can drown. If they die it leaves bones, and returns of what.
function person.live(x: number, y: number, state: { [string]: any }, landed: number, needs_air: boolean): string?
    local harms = {
        { cause = "been burnt, or frozen", harm = feel_heat(x, y, state) },
        { cause = "run out of air", harm = if needs_air then breathe(x, y, state) else 0 },
        { cause = "touched something deadly", harm = if person.touches(x, y, "#harmful", 1) then HARM.touch else 0 },
        { cause = "fallen too far", harm = math.max(landed - SAFE_LANDING, 0) * LANDING_HARM },
    }
    local health, worst = state.health, harms[1]
    for _, it in harms do
        health -= it.harm
        worst = if it.harm > worst.harm then it else worst
    end
    if health > 0 and health < person.FULL_HEALTH then
        health = math.min(health + heal(x, y), person.FULL_HEALTH)
    end
    state.health = health
    if health > 0 then
        return nil
    end
    world.set(x, y, "bones")
    for dy = 1 - walking.HEIGHT, -1 do
        if world.is(x, y + dy, "empty") then
            world.set(x, y + dy, "bones")
        end
    end
    return worst.cause
end

return person
