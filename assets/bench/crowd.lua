-- A mod of 10,000 materials and 20,000 reactions, half of which wait on something in `mixed`.
local COUNT = 10000
local KINDS = { "solid", "powder", "liquid", "gas" }
local PARTNERS = { "water", "sand", "fire", "oil", "smoke" }
for number = 1, COUNT do
    local name, next = `m{number}`, `m{number % COUNT + 1}`
    silt.material(name, { kind = KINDS[number % #KINDS + 1], density = 2 + number })
    silt.reaction(`pair{number}`, { a = name, b = next, a_into = "ash", chance = 0.1 })
    silt.reaction(`base{number}`, { a = PARTNERS[number % #PARTNERS + 1], b = name, b_into = next, chance = 0.1 })
end
