--!strict
-- The tools that are dragged out. While the button is down, storage holds the drag, for the preview to be drawn from.
local shapes = require("shapes")

-- No part is longer than this, in cells.
local LONGEST = 200

local function end_of_drag(x: number, y: number, use: ToolUse): (number, number)
    local share = math.min(LONGEST / math.max(math.sqrt((x - use.from_x) ^ 2 + (y - use.from_y) ^ 2), 1), 1)
    return use.from_x + (x - use.from_x) * share, use.from_y + (y - use.from_y) * share
end

silt.tool("aim_light", {
    name = "Aim a light",
    description = "Drag from where it is to stand toward what it is to shine on.",
    icon = "art/aim.png",
    options = { source = { default = "laser", choices = { "laser", "spotlight", "green_laser", "cutting_laser" } } },
    on_use = function(x, y, _, use)
        silt.storage.drag = { x1 = use.from_x, y1 = use.from_y, x2 = x, y2 = y }
    end,
    on_release = function(x, y, _, use)
        silt.storage.drag = nil
        shapes.aim(use.options.source, use.from_x, use.from_y, math.deg(math.atan2(y - use.from_y, x - use.from_x)))
    end,
})

silt.tool("grind_glass", {
    description = "Drag from one edge of a lens, a prism or a mirror to the other.",
    icon = "art/grind.png",
    options = {
        shape = { default = shapes.KINDS[1], choices = shapes.KINDS },
        focus = { default = 1.5, min = 0.6, max = 4, step = 0.1, description = "A lens's focal length, as a multiple of its width." },
    },
    on_use = function(x, y, _, use)
        local x2, y2 = end_of_drag(x, y, use)
        silt.storage.drag = { x1 = use.from_x, y1 = use.from_y, x2 = x2, y2 = y2, shape = use.options.shape, focus = use.options.focus }
    end,
    on_release = function(x, y, _, use)
        silt.storage.drag = nil
        local x2, y2 = end_of_drag(x, y, use)
        shapes.place(use.options.shape, use.from_x, use.from_y, x2, y2, use.options.focus)
    end,
})

silt.on_draw(function(draw)
    local drag = silt.storage.drag
    if drag and drag.shape then
        shapes.each_cell(drag.shape, drag.x1, drag.y1, drag.x2, drag.y2, drag.focus, function(x, y)
            draw.dot(x, y, "#bfe6ff90")
        end)
    elseif drag then
        draw.line(drag.x1, drag.y1, drag.x2, drag.y2, "#ffffff90")
    end
end)
