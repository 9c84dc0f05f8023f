--!strict
-- What several scenes are built from.
local scenery = require("siltkit:scenery")
local props = {}

-- Open at the top.
function props.basin(x: number, y: number, width: number, height: number, material: string)
    world.fill(x, y, width, height, material)
    world.fill(x + 3, y, width - 6, height - 3, "empty")
end

-- A parcel with a ribbon round it.
function props.present(x: number, floor: number, size: number, color: number)
    local RIBBON = 0xEFE3C2
    scenery.block(x, floor - size, size, size, color, "fluids:table")
    scenery.recolor(x + size // 2, floor - size, 1, size, RIBBON, "fluids:table")
    scenery.recolor(x, floor - size // 2 - 1, size, 1, RIBBON, "fluids:table")
    for _, side in { -1, 1 } do
        world.line(x + size // 2, floor - size, x + size // 2 + 2 * side, floor - size - 2, "table", { tint = RIBBON })
    end
end

-- A chair whose back is at `x`. It faces right if `way` is 1, and left if it is -1.
function props.chair(x: number, floor: number, unit: number, way: number)
    local front = x + way * 7 * unit
    scenery.block(x, floor - 19 * unit, unit + 1, 19 * unit, scenery.WALNUT, "fluids:table")
    scenery.block(front, floor - 8 * unit, unit + 1, 8 * unit, scenery.WALNUT, "fluids:table")
    scenery.block(math.min(x, front), floor - 9 * unit, 8 * unit + 1, 2 * unit, 0xB5424A, "fluids:table")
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
