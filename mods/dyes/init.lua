--!strict

-- The chance in each tick that bleach clears a neighbour.
local BLEACHING_CHANCE = 0.2
local STAINABLE = { "*", "!bleach", "!#dye" }

silt.on("bleach", {
    name = "bleach_clears_stains",
    near = STAINABLE,
    on_tick = function(cell)
        local dx, dy = cell.touching(STAINABLE)
        if dx and dy and math.random() < BLEACHING_CHANCE then
            cell.tint(dx, dy)
        end
    end,
})

-- A dye that has never been mixed has no tint to keep, so its pigment is given the dye's own colour.
for _, dye in { "saffron", "indigo", "ink", "whitewash" } do
    local color, plain = silt.get(dye).color, silt.get("pigment").color
    silt.on(dye, {
        on_change = function(cell)
            if cell.is(0, 0, "pigment") and table.find(plain, string.format("#%02x%02x%02x", cell.color(0, 0))) then
                cell.tint(0, 0, color)
            end
        end,
    })
end
