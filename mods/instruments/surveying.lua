--!strict
-- What measures the world as a whole.

-- The gap between the arrows of the motion view, in cells, and their length for a cell a tick.
local ARROW_GAP, ARROW_LENGTH = 6, 5
-- That view has no more than about this many arrows, however much can be seen.
local MOST_ARROWS = 8000
-- How many materials a census names.
local CENSUS_LENGTH = 6

local function measure(x: number, y: number, use: ToolUse): string
    local dx, dy = x - use.from_x, y - use.from_y
    return string.format("%.1f cells at %.0f°", math.sqrt(dx * dx + dy * dy), math.deg(math.atan2(-dy, dx)) + 0)
end

silt.tool("measure_out", {
    name = "Ruler",
    description = "Drag to measure a length, and its angle above the level.",
    icon = "art/ruler.png",
    on_use = function(x, y, _, use)
        silt.storage.ruler = { x1 = use.from_x, y1 = use.from_y, x2 = x, y2 = y, text = measure(x, y, use) }
    end,
    on_release = function(x, y, _, use)
        silt.storage.ruler = nil
        world.say(measure(x, y, use))
    end,
})

silt.on_draw(function(draw)
    local ruler = silt.storage.ruler
    if ruler then
        draw.line(ruler.x1, ruler.y1, ruler.x2, ruler.y2, "#ffcf5a")
        draw.text((ruler.x1 + ruler.x2) / 2, (ruler.y1 + ruler.y2) / 2 - 12, ruler.text, "#ffcf5a", { align = "center" })
    end
end)

silt.view("motion", {
    description = "Shows which way matter is moving, and the air of smoke zones.",
    on_draw = function(draw)
        local left, top, width, height = draw.bounds()
        local gap = math.max(ARROW_GAP, math.ceil(math.sqrt(width * height / MOST_ARROWS)))
        for y = top - top % gap, top + height, gap do
            for x = left - left % gap, left + width, gap do
                local vx, vy = (if world.is(x, y, "empty") then world.air else world.velocity)(x, y)
                if math.abs(vx) + math.abs(vy) > 0.1 then
                    draw.line(x, y, x + vx * ARROW_LENGTH, y + vy * ARROW_LENGTH, "#ffffff80")
                    draw.dot(x, y, "#ffcf5a")
                end
            end
        end
    end,
})

silt.button("census", {
    name = "Count what is here",
    description = "Names the commonest materials in the world, with their numbers of cells.",
    on_press = function()
        local counted = {}
        for _, id in silt.materials() do
            table.insert(counted, { id = id, cells = world.count(id) })
        end
        table.sort(counted, function(a, b)
            return if a.cells == b.cells then a.id < b.id else a.cells > b.cells
        end)
        local parts = {}
        for index = 1, CENSUS_LENGTH do
            if counted[index].cells > 0 then
                table.insert(parts, `{silt.get(counted[index].id).name} {math.round(counted[index].cells)}`)
            end
        end
        world.say(if #parts > 0 then table.concat(parts, ", ") else "The world is empty.")
    end,
})

return {}
