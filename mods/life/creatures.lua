--!strict
-- Creatures share one life: they roam, eat, breed when well fed, and starve when not.

type Species = {
    description: string,
    color: string,
    -- What it eats, and what that leaves.
    food: string | { string },
    leaves: string,
    -- What it moves through. One that `walks` needs a foothold as well.
    habitat: string | { string },
    walks: boolean?,
}

local MEAL, BREEDS_AT, STARTS_WITH = 120, 900, 500

local function eat(cell: any, species: Species)
    local dx, dy = cell.touching(species.food)
    if dx and math.random() < 0.3 then
        cell.set(dx, dy, species.leaves)
        cell.state.energy += MEAL
    end
end

local function breed(cell: any, name: string, species: Species)
    local dx, dy = cell.touching(species.habitat)
    if dx then
        cell.state.energy /= 2
        cell.set(dx, dy, name, { state = { energy = cell.state.energy, heading = -cell.state.heading } })
    end
end

local function roam(cell: any, species: Species)
    local heading = cell.state.heading
    local is_stranded = not cell.touching(species.habitat) or cell.is(0, 1, "empty") and species.habitat ~= "empty"
    if is_stranded or species.walks and not cell.touching({ "#solid", "#powder", "edge", "!#creature" }) then
        cell.move(0, 1)
        return
    end
    local first = if species.walks then 1 else math.random(-1, 1)
    for _, dy in { first, 0, -1 } do
        -- A diagonal step needs one of its two corners free, or it would slip through a thin wall.
        local has_room = dy == 0 or cell.is(heading, 0, species.habitat) or cell.is(0, dy, species.habitat)
        if has_room and cell.is(heading, dy, species.habitat) and math.random() > 0.02 then
            cell.swap(0, 0, heading, dy)
            return
        end
    end
    cell.state.heading = -heading
end

local function creature(name: string, species: Species)
    silt.material(name, {
        kind = "solid", -- it moves itself
        description = species.description,
        color = species.color,
        tags = { "creature", "organic" },
        hardness = 0,
        hotter = { than = 70, into = "ash" },
        colder = { than = -10, into = "compost" },
        state = { energy = STARTS_WITH, heading = 1 },
        every = 4,
        on_tick = function(cell)
            cell.state.energy -= if cell.touching(species.habitat) then 1 else 10
            if cell.state.energy <= 0 then
                cell.set(0, 0, "compost")
                return
            end
            eat(cell, species)
            if cell.state.energy >= BREEDS_AT then
                breed(cell, name, species)
            end
            roam(cell, species)
        end,
    })
end

creature("ant", {
    description = "Marches after anything sweet, and breeds when it has eaten well.",
    color = "#c4472c",
    food = "#food",
    leaves = "empty",
    habitat = "empty",
    walks = true,
})
creature("termite", {
    description = "Tunnels through wood, and breeds inside it.",
    color = "#f0dcb0",
    food = "wood",
    leaves = "empty",
    habitat = "empty",
    walks = true,
})
creature("worm", {
    description = "Burrows through soil, and turns compost into dirt.",
    color = "#e58f94",
    food = "compost",
    leaves = "dirt",
    habitat = "#soil",
})
creature("fish", {
    description = "Grazes on kelp, and cannot live out of water.",
    color = "#ffa23e",
    food = "kelp",
    leaves = "water",
    habitat = "#wet",
})
creature("pike", {
    description = "Hunts fish, and starves when it has caught them all.",
    color = "#c8e0d8",
    food = "fish",
    leaves = "water",
    habitat = "#wet",
})
creature("bee", {
    description = "Flies from flower to flower, and leaves honey.",
    color = "#ffd21f",
    food = "flower",
    leaves = "honey",
    habitat = "empty",
})

silt.reaction("ants_raid_termites", { a = "ant", b = "termite", b_into = "empty", chance = 0.2 })
silt.reaction("insects_drown", {
    a = { "ant", "termite", "bee" },
    b = "#wet",
    direction = "above",
    a_into = "compost",
    chance = 0.02,
})
