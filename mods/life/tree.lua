--!strict
-- A tree is a growing tip that leaves wood behind it, forks, and ends in leaves.

local OPEN = { "empty", "#plant", "#gas", "seed" }
local CROWN_RADIUS = 6
-- No tree is taller than this, in cells.
local TALLEST = 60

local function leaf_out(cell: any)
    for dy = -CROWN_RADIUS, CROWN_RADIUS do
        for dx = -CROWN_RADIUS, CROWN_RADIUS do
            local within = dx * dx + 1.6 * dy * dy < CROWN_RADIUS * CROWN_RADIUS * (0.55 + 0.45 * math.random())
            if within and cell.is(dx, dy, "empty") then
                cell.set(dx, dy, "leaves")
            end
        end
    end
    cell.set(0, 0, "leaves")
end

-- Whether a crown is overhead. Fruit falls straight down, so this keeps a tree from being choked by its own young.
local function is_shaded(cell: any): boolean
    return world.count("leaves", cell.x - CROWN_RADIUS, cell.y - TALLEST, 2 * CROWN_RADIUS + 1, TALLEST) > 0
end

local function fork(cell: any, side: number, vigour: number, lean: number)
    if cell.is(side, -1, { "empty", "#plant", "wood" }) then
        cell.set(side, -1, "sprout", { state = { vigour = vigour, lean = lean, until_fork = math.random(5, 10) } })
    end
end

silt.material("sprout", {
    kind = "solid",
    description = "The growing tip of a tree.",
    hidden = true,
    color = "#9be06a",
    tags = { "organic" },
    hotter = { than = 120, into = "ash" },
    state = { vigour = 0, lean = 0, until_fork = 0 },
    every = 4,
    on_create = function(cell)
        if cell.state.vigour ~= 0 then
            return
        end
        if is_shaded(cell) then
            cell.set(0, 0, "compost")
        else
            cell.state.vigour, cell.state.until_fork = math.random(34, 52), math.random(12, 20)
        end
    end,
    on_tick = function(cell)
        local vigour, lean, until_fork = cell.state.vigour - 1, cell.state.lean, cell.state.until_fork - 1
        local dx = if math.random() < math.abs(lean) then math.sign(lean) else 0
        if vigour < 1 or not cell.is(dx, -1, { "empty", "#plant", "#gas", "seed", "wood" }) then
            leaf_out(cell)
            return
        end
        -- The more it has left to grow, the thicker the wood.
        for side = -(vigour // 30), vigour // 18 do
            if side == 0 or cell.is(side, 0, OPEN) then
                cell.set(side, 0, "wood")
            end
        end
        if until_fork < 1 then
            fork(cell, -1, vigour * (0.6 + 0.3 * math.random()), lean * 0.5 - 0.3 - 0.5 * math.random())
            fork(cell, 1, vigour * (0.6 + 0.3 * math.random()), lean * 0.5 + 0.3 + 0.5 * math.random())
        else
            cell.set(dx, -1, "sprout", { state = { vigour = vigour, lean = lean, until_fork = until_fork } })
        end
    end,
})

-- Of new sprouts that are stacked, only the top one has room to grow. A rule sees to the rest at a small part of a
-- hook's cost, which matters when a script has drawn them by the thousand.
silt.rule("crowded_sprouts_leaf_out", {
    of = "sprout",
    when = { vigour = 0 },
    before = { "s", "@" },
    after = { ".", "l" },
    key = { s = "sprout", l = "leaves" },
})
