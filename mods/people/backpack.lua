--!strict
-- What the explorer has dug. Each cell is kept whole, so it comes out as hot and as coloured as it went in.
local backpack = {}

backpack.CAPACITY = 600
backpack.DIGGABLE = { "#solid", "#powder", "#liquid", "!#indestructible", "!#creature" }
-- How many cells are dug or dropped in a tick.
local CELLS_A_TICK = 3
-- What is harder than this cannot be dug.
local HARDEST = 0.9

-- The ids of all that can be dug, as a set.
local can_be_dug: { [string]: boolean } = {}
silt.after_load(function()
    for _, id in silt.materials(backpack.DIGGABLE) do
        can_be_dug[id] = true
    end
end)

-- The cells that are carried, with the latest last.
function backpack.contents(): { WholeCell }
    return silt.storage.backpack or {}
end

-- Takes a few cells from a rectangle. The harder one is, the more tries it takes. With no room left, solids are still
-- broken, but lost.
function backpack.dig(x: number, y: number, width: number, height: number)
    local contents, found = backpack.contents(), world.find(backpack.DIGGABLE, x, y, width, height)
    for _ = 1, math.min(CELLS_A_TICK, #found) do
        local at = table.remove(found, math.random(#found)) :: Point
        local id = world.get(at.x, at.y)
        local hardness = if can_be_dug[id] then silt.get(id).hardness else 1
        if hardness <= HARDEST and math.random() > hardness then
            if #contents < backpack.CAPACITY then
                table.insert(contents, world.take(at.x, at.y))
            elseif not world.is(at.x, at.y, "#liquid") then
                world.take(at.x, at.y)
            end
        end
    end
    silt.storage.backpack = contents
end

-- Puts a few cells down in the air around `x`, `y`, lowest first.
function backpack.drop(x: number, y: number)
    local contents, free = backpack.contents(), world.find("empty", x - 2, y - 2, 5, 5)
    for _ = 1, math.min(CELLS_A_TICK, #contents, #free) do
        local at, carried = table.remove(free) :: Point, table.remove(contents) :: WholeCell
        -- Its mod may have been switched off since it was dug.
        if can_be_dug[carried.material] then
            world.put(at.x, at.y, carried)
        end
    end
end

return backpack
