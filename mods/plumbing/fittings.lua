--!strict
-- What the fittings share. A fitting may be drawn at any size. It works along each of its rows or columns, between
-- what lies *behind* that and what lies *ahead*.
local fittings = {}

fittings.SIDES = { { 0, 1 }, { -1, 0 }, { 1, 0 }, { 0, -1 } }
fittings.FLUID = { "empty", "#gas", "#liquid" }
-- A fitting works through no more than this many cells of itself.
local THICKEST = 32
-- No more than about this many cells act as one piece.
local LARGEST_BLOCK = 4000

-- Defines a solid that stands up to any pressure that a player is likely to reach.
function fittings.define(name: string, fields: { [string]: any })
    fields.kind, fields.hardness, fields.heat_conductivity = "solid", 0.95, 0
    fields.density, fields.tags = 7800, { "machine", "acid_proof" }
    silt.material(name, fields)
end

export type Block = { { number } }

-- The offsets of all the cells of one material that are joined to `cell` by their sides.
function fittings.block_of(cell: any): Block
    local own, block, is_listed = cell.get(0, 0), { { 0, 0 } }, { ["0 0"] = true }
    local next = 1
    while block[next] and #block < LARGEST_BLOCK do
        for _, side in fittings.SIDES do
            local dx, dy = block[next][1] + side[1], block[next][2] + side[2]
            if cell.is(dx, dy, own) and not is_listed[`{dx} {dy}`] then
                is_listed[`{dx} {dy}`] = true
                table.insert(block, { dx, dy })
            end
        end
        next += 1
    end
    return block
end

-- Makes a hook for a fitting that acts as one piece. `act` is given its block, and the greatest pressure on that,
-- or if none is above that of the open air, the least.
function fittings.sensing(act: (cell: any, block: Block, pressure: number) -> ()): (cell: any) -> ()
    return function(cell)
        -- Only the top left corners do the work. Any block has one, and few have more than a handful.
        local own = cell.get(0, 0)
        if cell.is(-1, 0, own) or cell.is(0, -1, own) or cell.is(1, -1, own) then
            return
        end
        local block, greatest = fittings.block_of(cell), 0
        local lowest = math.huge
        for _, at in block do
            local pressure = cell.pressure(at[1], at[2])
            greatest, lowest = math.max(greatest, pressure), math.min(lowest, pressure)
        end
        act(cell, block, if greatest <= 1 then lowest else greatest)
    end
end

-- Makes a whole block into another material, which keeps the value of one state field.
local function change(cell: any, block: Block, material: string, field: string)
    local pen = { state = { [field] = cell.state[field] } }
    for _, at in block do
        cell.set(at[1], at[2], material, pen)
    end
end

-- Makes the hook of a fitting that becomes `material` once the pressure on it is above its state field `field`.
function fittings.changing_above(field: string, material: string): (cell: any) -> ()
    return fittings.sensing(function(cell, block, pressure)
        if pressure > cell.state[field] then
            change(cell, block, material, field)
        end
    end)
end

-- Makes the hook with which it changes back, once the pressure is below a `share` of that.
function fittings.changing_below(field: string, share: number, material: string): (cell: any) -> ()
    return fittings.sensing(function(cell, block, pressure)
        if pressure < share * cell.state[field] then
            change(cell, block, material, field)
        end
    end)
end

-- If `cell` is the foremost of its row toward `dx`, `dy`, and there is fluid both ahead of the row and behind it, this
-- returns how much greater the pressure is behind, and the offset of the cell there.
function fittings.difference_through(cell: any, dx: number, dy: number): (number?, number, number)
    if not cell.is(dx, dy, fittings.FLUID) then
        return nil, 0, 0
    end
    local own, distance = cell.get(0, 0), 1
    while distance < THICKEST and cell.is(-dx * distance, -dy * distance, own) do
        distance += 1
    end
    local behind_x, behind_y = -dx * distance, -dy * distance
    if not cell.is(behind_x, behind_y, fittings.FLUID) then
        return nil, 0, 0
    end
    return cell.pressure(behind_x, behind_y) - cell.pressure(dx, dy), behind_x, behind_y
end

return fittings
