--!strict
-- Helps to define a part that faces one way, as the four materials that it needs to be turned and flipped.
local forms = {}

-- One way that a part can face. Its form for that way is called by the part's name and the `suffix`.
export type Facing = { suffix: string, dx: number, dy: number, mirrored: string }

-- Each is a quarter turn clockwise from the one before. The palette shows only the first.
forms.FACINGS = {
    { suffix = "", dx = 1, dy = 0, mirrored = "_left" },
    { suffix = "_down", dx = 0, dy = 1, mirrored = "_down" },
    { suffix = "_left", dx = -1, dy = 0, mirrored = "" },
    { suffix = "_up", dx = 0, dy = -1, mirrored = "_up" },
} :: { Facing }

-- Calls `define` for each of the four forms of `name`, with the way that it faces, and with a table that has the fields
-- which tie it to the others. `define` adds the rest, and passes them to `silt.material`.
function forms.each(name: string, define: (name: string, fields: any, dx: number, dy: number) -> ())
    for number, facing in forms.FACINGS do
        local fields = {
            hidden = number > 1,
            turns_into = name .. forms.FACINGS[number % 4 + 1].suffix,
            mirrors_into = name .. facing.mirrored,
        }
        define(name .. facing.suffix, fields, facing.dx, facing.dy)
    end
end

return forms
