--!strict
-- The materials that shine. Each cell at the front of one sends a beam, so a tall block sends a sheet of them.
local beams = require("beams")
local forms = require("siltkit:forms")
local media = require("media")

type Source = { description: string, color: { string }, band: number, power: number, needs_charge: boolean? }

local function define(name: string, source: Source)
    forms.each(name, function(form: string, fields: any, dx: number, dy: number)
        local facing = math.atan2(dy, dx)
        fields.description = source.description .. " U turns it, and so does its `tilt`, in degrees clockwise."
        fields.kind, fields.color, fields.tags = "solid", source.color, { "light_source" }
        fields.hardness, fields.conducts, fields.state = 0.7, true, { tilt = 0 }
        fields.charged, fields.near = source.needs_charge, { "*", "empty", "!" .. form }
        fields.on_tick = function(cell: Cell)
            local body = world.body(cell.x, cell.y)
            local angle = facing + math.rad(cell.state.tilt) + (if body then body.stats().angle else 0)
            local ahead_x, ahead_y = math.cos(angle), math.sin(angle)
            if not cell.is(math.round(ahead_x), math.round(ahead_y), form) then
                beams.shine { x = cell.x, y = cell.y, dx = ahead_x, dy = ahead_y, band = source.band, power = source.power }
            end
        end
        silt.material(form, fields)
    end)
end

define("laser", {
    description = "Shines red light to the right. One beam melts wax, and a few at a focus light wood.",
    color = { "#c23b35", "#a8322e" }, band = 1, power = 1,
})
define("green_laser", {
    description = "Shines green light to the right, while it is charged.",
    color = { "#35a84f", "#2d9143" }, band = 4, power = 1, needs_charge = true,
})
define("spotlight", {
    description = "Shines white light to the right, for a prism to fan out.",
    color = { "#e8e4d8", "#d3cfc2" }, band = media.WHITE, power = 2,
})
define("cutting_laser", {
    description = "While it is charged, it shines to the right hard enough to melt steel.",
    color = { "#7a4fc9", "#6942b0" }, band = 6, power = 60, needs_charge = true,
})
