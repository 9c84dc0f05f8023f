--!strict
-- What several scenes are built from.
local props = {}

-- Open at the top.
function props.basin(x: number, y: number, width: number, height: number, material: string)
    world.fill(x, y, width, height, material)
    world.fill(x + 3, y, width - 6, height - 3, "empty")
end

function props.spout(x: number, y: number, width: number, material: string, rate: number)
    world.fill(x - 2, y - 4, width + 4, 4, "wall")
    world.fill(x, y, width, 1, "spout", { state = { material = material, rate = rate } })
end

-- A table that stands on `floor`, and on it a cake with lit candles. `unit` is about a finger's width.
function props.cake_on_table(centre: number, floor: number, unit: number, candles: number)
    local function block(half_width: number, bottom: number, height: number, material: string): number
        world.fill(centre - half_width * unit, bottom - height * unit, 2 * half_width * unit + 1, height * unit, material)
        return bottom - height * unit
    end
    for _, side in { -1, 1 } do
        world.fill(centre + side * 13 * unit - unit + 1, floor - 14 * unit, 2 * unit, 14 * unit, "table")
    end
    local top = block(17, floor - 14 * unit, 2, "table")
    for _ = 1, 2 do
        top = block(9, block(9, top, 3, "sponge"), 1, "frosting")
    end
    for number = 1, candles do
        local x = centre + math.round(((number - 1) / (candles - 1) * 2 - 1) * 6 * unit)
        world.fill(x - unit // 2, top - 5 * unit, unit, 5 * unit, "candle")
        world.fill(x, top - 5 * unit - 1, 1, 1, "wick")
        world.ignite(x, top - 5 * unit - 1)
    end
end

return props
