--!strict
-- The instruments that show what a circuit is doing.
local groups = require("siltkit:groups")

-- The share of its brightness that a column of display passes to the next.
local FADING = 0.99
-- The most cells in one counter.
local LARGEST_COUNTER = 2000

silt.material("display", {
    kind = "solid",
    description = "A chart recorder. Each row lights up while a wire at its right end is charged, and scrolls to the left.",
    color = "#1f6b4a",
    color_by = { field = "brightness", colors = { "#101d1a", "#1f9f5f", "#c5ffb0" } },
    glow = 0.3,
    state = { brightness = 0 },
    every = 2,
    -- Only the right end of a row does any work, so a display costs as much as it is tall.
    near = { "#solid", "empty", "!display" },
    on_tick = function(cell)
        if cell.is(1, 0, "display") then
            return
        end
        local brightness, dx = if cell.charged(1, 0) then 1 else 0, 0
        while cell.is(dx, 0, "display") do
            local before = cell.field(dx, 0, "brightness")
            cell.set_field(dx, 0, "brightness", brightness)
            brightness, dx = before * FADING, dx - 1
        end
    end,
})

-- Whether a cell is the one that speaks for its block, which is its top left corner.
local function is_corner(x: number, y: number): boolean
    return not (world.is(x - 1, y, "counter") or world.is(x, y - 1, "counter") or world.is(x + 1, y - 1, "counter"))
end

silt.material("counter", {
    kind = "solid",
    description = "Counts the pulses of charge that reach it, and shows the number. Click it to start again.",
    color = "#3b4254",
    color_by = { field = "charged", colors = { "#2f3545", "#454e66" } },
    conducts = true,
    state = { pulses = 0 },
    on_charge = function(cell)
        cell.state.pulses += 1
    end,
    on_click = function(cell)
        for _, at in groups.block_at(cell.x, cell.y, "instruments:counter", LARGEST_COUNTER) do
            world.set_field(at.x, at.y, "pulses", 0)
        end
    end,
})

silt.on_draw(function(draw)
    local written_at: Point? = nil
    for _, at in world.find("counter", draw.bounds()) do
        local is_crowded = written_at and math.abs(written_at.x - at.x) < 8 and at.y - written_at.y < 8
        if is_corner(at.x, at.y) and not is_crowded then
            draw.text(at.x + 1, at.y + 1, tostring(world.field(at.x, at.y, "pulses")), "#ffcf5a")
            written_at = at
        end
    end
end)

return {}
