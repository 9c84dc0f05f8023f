--!strict
-- Lets cells that lie close together act as one. Each adds itself from its `on_tick`, and `silt.on_tick` then takes the
-- groups. Nothing is kept from one tick to the next, so none of it needs to be in storage.
local groups = {}

-- `x` and `y` are the middle of its cells.
export type Group = { x: number, y: number, cells: number }
export type Gathering = { add: (x: number, y: number) -> (), take: () -> { Group } }

-- A cell that is far from all of this many groups is left out.
local MOST_GROUPS = 256

-- Makes a gathering in which a cell joins the latest group whose middle is within `reach` cells of it.
function groups.gathering(reach: number): Gathering
    local found: { Group } = {}

    local function add(x: number, y: number)
        for index = #found, 1, -1 do
            local group = found[index]
            if math.abs(group.x - x) <= reach and math.abs(group.y - y) <= reach then
                group.cells += 1
                group.x += (x - group.x) / group.cells
                group.y += (y - group.y) / group.cells
                return
            end
        end
        if #found < MOST_GROUPS then
            table.insert(found, { x = x, y = y, cells = 1 })
        end
    end

    local function take(): { Group }
        local taken = found
        found = {}
        return taken
    end

    return { add = add, take = take }
end

-- The cells of `match` that are joined to the one at `x`, `y` by their sides, up to about `most` of them. Give its
-- materials in full.
function groups.block_at(x: number, y: number, match: Match, most: number): { Point }
    local block, is_listed = { { x = x, y = y } }, { [vector.create(x, y, 0)] = true }
    local next = 1
    while block[next] and #block < most do
        for _, side in groups.SIDES do
            local beside = { x = block[next].x + side.x, y = block[next].y + side.y }
            local key = vector.create(beside.x, beside.y, 0)
            if not is_listed[key] and world.is(beside.x, beside.y, match) then
                is_listed[key] = true
                table.insert(block, beside)
            end
        end
        next += 1
    end
    return block
end

groups.SIDES = { { x = 0, y = 1 }, { x = -1, y = 0 }, { x = 1, y = 0 }, { x = 0, y = -1 } } :: { Point }
groups.NEIGHBOURS = {
    { x = 0, y = 1 }, { x = -1, y = 0 }, { x = 1, y = 0 }, { x = 0, y = -1 },
    { x = -1, y = 1 }, { x = 1, y = 1 }, { x = -1, y = -1 }, { x = 1, y = -1 },
} :: { Point }

return groups
