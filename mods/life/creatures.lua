--!strict
-- Creatures share one life: they roam, eat, breed when well fed, and starve when not.
--
-- Three things keep a population from eating all its food and then dying out. A creature that is full stops eating.
-- One that is crowded does not breed. And grazing spares the plant, which grows its tips, ears or flowers again.

local movement = require("movement")

type Species = {
    description: string,
    color: string,
    food: Match,
    -- What it leaves in place of the food that is at an offset from it.
    leaves: (cell: any, dx: number, dy: number) -> string,
    -- Whether it will eat the food at an offset. Without this it eats any.
    will_eat: ((cell: any, dx: number, dy: number) -> boolean)?,
    -- What it moves through. One that `walks` needs a foothold as well, and finds its food by touch alone.
    habitat: Match,
    walks: boolean?,
    -- Where it goes when it is hungry and sees no food: 1 is down and -1 is up.
    drift: number?,
    -- It does not breed with this many others of its kind in its territory.
    crowd: number,
}

-- A creature has a turn every four ticks, which costs it 1 of its energy.
local MEAL, BREEDS_AT, STARTS_WITH = 120, 900, 500
-- Below this energy it goes looking for food.
local HUNGRY_BELOW = 800
-- How far it sees, in cells.
local SIGHT = 16
local SIGHT_WIDTH = 2 * SIGHT + 1
-- How far its territory reaches, in cells.
local TERRITORY = 40
-- The chances in a turn that it looks for food when hungry, and for room to breed when full. Both are slow to do.
local LOOK_CHANCE, BREED_CHANCE = 0.06, 0.04
-- How many of the things in sight it considers as its next meal.
local CANDIDATES = 8

local function count_within(cell: any, radius: number, material: string): number
    return world.count(material, cell.x - radius, cell.y - radius, 2 * radius + 1, 2 * radius + 1)
end

local function is_edible(cell: any, species: Species, dx: number, dy: number): boolean
    return cell.is(dx, dy, species.food) and (not species.will_eat or species.will_eat(cell, dx, dy))
end

-- Takes a bite of something that it touches. Says whether there was anything to bite, even if it is still chewing.
local function eat(cell: any, species: Species): boolean
    local dx, dy = cell.touching(species.food)
    if not dx or not is_edible(cell, species, dx, dy) then
        return false
    end
    if math.random() < 0.3 then
        cell.set(dx, dy, species.leaves(cell, dx, dy))
        cell.state.energy += MEAL
    end
    return true
end

local function breed(cell: any, name: string, species: Species)
    local dx, dy = cell.touching(species.habitat)
    -- The young go beside it, since a place at its corner may be beyond a thin wall.
    if dx and dx * dy == 0 and count_within(cell, TERRITORY, name) <= species.crowd then
        cell.state.energy /= 2
        cell.set(dx, dy, name, { state = { energy = cell.state.energy, heading = -cell.state.heading } })
    end
end

-- Picks some food in sight, the nearer the likelier, and keeps its offset as the creature's goal.
local function look_for_food(cell: any, species: Species)
    local x, y = cell.x, cell.y
    local found = world.find(species.food, x - SIGHT, y - SIGHT, SIGHT_WIDTH, SIGHT_WIDTH)
    local nearest = math.huge
    for _ = 1, math.min(CANDIDATES, #found) do
        local at = found[math.random(#found)]
        local dx, dy = at.x - x, at.y - y
        if dx * dx + dy * dy < nearest and is_edible(cell, species, dx, dy) then
            nearest = dx * dx + dy * dy
            cell.state.goal_x, cell.state.goal_y = dx, dy
        end
    end
end

-- Takes a step toward its goal, and says whether it did. It forgets a goal that it cannot get nearer to.
local function approach_goal(cell: any, species: Species): boolean
    local state = cell.state
    local goal_x, goal_y = state.goal_x, state.goal_y
    if goal_x == 0 and goal_y == 0 then
        return false
    end
    local toward_x, toward_y = math.sign(goal_x), math.sign(goal_y)
    for _, step in { { toward_x, toward_y }, { toward_x, 0 }, { 0, toward_y } } do
        -- The state is written first, because after a step `cell` is the place that it has left.
        state.goal_x, state.goal_y = goal_x - step[1], goal_y - step[2]
        if movement.step(cell, species.habitat, step[1], step[2]) then
            return true
        end
    end
    state.goal_x, state.goal_y = 0, 0
    return false
end

local function roam(cell: any, species: Species, is_hungry: boolean)
    if species.walks then
        movement.walk(cell)
    elseif not cell.touching(species.habitat) or cell.is(0, 1, "empty") and species.habitat ~= "empty" then
        cell.move(0, 1)
    elseif not approach_goal(cell, species) then
        if is_hungry and math.random() < LOOK_CHANCE then
            look_for_food(cell, species)
        end
        movement.wander(cell, species.habitat, if is_hungry then species.drift or 0 else 0)
    end
end

local function creature(name: string, species: Species)
    silt.material(name, {
        kind = "solid",
        roams = true,
        description = species.description,
        color = species.color,
        tags = { "creature", "organic" },
        hardness = 0,
        hotter = { than = 70, into = "ash" },
        colder = { than = -10, into = "compost" },
        state = if species.walks
            then { energy = STARTS_WITH, heading = 1, course = 0 }
            else { energy = STARTS_WITH, heading = 1, goal_x = 0, goal_y = 0 },
        every = 4,
        on_tick = function(cell)
            local is_at_home = cell.touching(species.habitat) ~= nil
            local energy = cell.state.energy - (if is_at_home then 1 else 10)
            cell.state.energy = energy
            if energy <= 0 then
                -- What swims took the place of water when it was born. It gives that back, or a pond would silt up.
                cell.set(0, 0, if is_at_home and species.habitat == "#wet" then "water" else "compost")
            elseif energy >= BREEDS_AT then
                if math.random() < BREED_CHANCE then
                    breed(cell, name, species)
                end
                roam(cell, species, false)
            elseif not eat(cell, species) then
                roam(cell, species, energy < HUNGRY_BELOW)
            end
        end,
    })
end

local function always(material: string): () -> string
    return function()
        return material
    end
end

-- Fish leave this many cells at the foot of a stalk, from which it grows again.
local KELP_STUMP = 3

-- Whether the kelp at an offset is the tip of a stalk that is longer than a stump.
local function is_kelp_tip(cell: any, dx: number, dy: number): boolean
    for side = -1, 1 do
        if cell.is(dx + side, dy - 1, "kelp") then
            return false
        end
    end
    for depth = 1, KELP_STUMP do
        if not cell.is(dx, dy + depth, { "kelp", "#wet", "#creature" }) then
            return false
        end
    end
    return true
end

-- A bee that sees this many cells of honey makes no more, so that a meadow does not drown in it.
local ENOUGH_HONEY = 4

local function sip(cell: any): string
    if count_within(cell, SIGHT, "honey") < ENOUGH_HONEY then
        local dx, dy = cell.touching("empty")
        if dx and dx * dy == 0 then
            cell.set(dx, dy, "honey")
        end
    end
    return "bud"
end

creature("ant", {
    description = "Climbs over everything after food, and breeds when it has eaten well.",
    color = "#c4472c",
    food = "#food",
    leaves = function(cell, dx, dy)
        return if cell.is(dx, dy, "ear") then "husk" else "empty"
    end,
    habitat = "empty",
    walks = true,
    crowd = 10,
})
creature("termite", {
    description = "Tunnels through wood, and breeds inside it.",
    color = "#f0dcb0",
    food = "wood",
    leaves = always("empty"),
    habitat = "empty",
    walks = true,
    crowd = 400,
})
creature("worm", {
    description = "Burrows through soil, and turns compost into dirt.",
    color = "#e58f94",
    food = "compost",
    leaves = always("dirt"),
    habitat = "#soil",
    drift = -1,
    crowd = 10,
})
creature("fish", {
    description = "Grazes on the tips of kelp, and cannot live out of water.",
    color = "#ffa23e",
    food = "kelp",
    leaves = always("water"),
    will_eat = is_kelp_tip,
    habitat = "#wet",
    crowd = 9,
})
creature("pike", {
    description = "Hunts fish, and starves when it has caught them all.",
    color = "#c8e0d8",
    food = "fish",
    leaves = always("water"),
    habitat = "#wet",
    crowd = 2,
})
creature("bee", {
    description = "Flies from flower to flower, and leaves honey.",
    color = "#ffd21f",
    food = "flower",
    leaves = sip,
    habitat = "empty",
    drift = 1,
    crowd = 6,
})

silt.reaction("ants_raid_termites", { a = "ant", b = "termite", b_into = "empty", chance = 0.2 })
silt.reaction("insects_drown", {
    a = { "ant", "termite", "bee" },
    b = "#wet",
    direction = "above",
    a_into = "compost",
    chance = 0.02,
})
