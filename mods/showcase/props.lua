--!strict
-- What stands on the island of the opening scene. Each thing is given the column of its middle and the row of its foot.
local props = {}
local WHITE, RED = 0xEEE8DC, 0xC8402F

-- A sailing boat with a lantern at its stern. Light timber floats it, and an iron keel keeps it upright.
function props.boat(x: number, waterline: number)
    local deck, mast = waterline - 6, x + 2
    for row = 0, 11 do
        local half_length = (27 - row * row / 11) // 1
        local material = if row >= 11 then "iron" elseif row < 2 then "timber" else "light_timber"
        local paint = if row < 2 then 0x8A5A32 elseif row < 4 then WHITE else 0x8E2F28
        world.fill(x - half_length, deck + row, 2 * half_length, 1, material, { tint = paint })
    end
    world.fill(mast, deck - 42, 1, 42, "timber")
    for row = 0, 35 do
        world.fill(mast - row * 0.6 // 1, deck - 40 + row, row * 0.6 // 1, 1, "sailcloth")
        world.fill(mast + 1, deck - 40 + row, math.max(0, row - 6) * 0.6 // 1, 1, "sailcloth", { tint = 0xE9B872 })
    end
    world.fill(mast + 1, deck - 42, 6, 2, "sailcloth", { tint = RED })
    world.fill(x - 26, deck - 6, 1, 6, "timber")
    world.fill(x - 27, deck - 9, 3, 3, "lantern")
    local boat = world.loosen(x - 28, deck - 43, 57, 55)[1]
    world.joint { kind = "rope", a = boat, x = x, y = deck + 11, x2 = x + 6, y2 = waterline + 30, length = 36 }
end

-- A timber tower that overhangs its left leg. That leg stands on a charge, whose fuse is lit.
function props.tower(x: number, foot: number)
    local half_width, storey, storeys = 9, 19, 5
    local top = foot - storey * storeys - 6
    for _, leg in { x - half_width, x + half_width - 1 } do
        world.fill(leg, top, 2, foot - top, "timber")
    end
    for floor = 0, storeys - 1 do
        local y = top + floor * storey
        world.fill(x - half_width, y + storey, 2 * half_width, 1, "timber")
        for thickness = 0, 1 do
            world.line(x - half_width + thickness, y, x + half_width - 1 + thickness, y + storey, "timber")
            world.line(x + half_width - 1 + thickness, y, x - half_width + thickness, y + storey, "timber")
        end
    end
    world.fill(x - 17, top - 14, 28, 15, "timber")
    world.fill(x - 13, top - 11, 6, 6, "lantern")
    world.fill(x, top - 11, 6, 6, "lantern")
    for row = 0, 8 do
        world.fill(x - 20 + 2 * row, top - 15 - row, 34 - 4 * row, 1, "brick")
    end

    world.fill(x - half_width - 1, foot - 3, 3, 3, "tnt")
    world.fill(x - half_width + 2, foot - 1, 30, 1, "fuse")
    world.ignite(x - half_width + 31, foot - 1)
end

local LETTERS: { [string]: { string } } = {
    S = { ".####", "#....", ".###.", "....#", "####." },
    I = { "#", "#", "#", "#", "#" },
    L = { "#...", "#...", "#...", "#...", "####" },
    T = { "#####", "..#..", "..#..", "..#..", "..#.." },
    W = { "#...#", "#...#", "#.#.#", "#.#.#", ".#.#." },
    O = { ".###.", "#...#", "#...#", "#...#", ".###." },
    R = { "####.", "#...#", "####.", "#..#.", "#...#" },
    K = { "#...#", "#..#.", "###..", "#..#.", "#...#" },
}
-- The side of one square of a letter, in cells.
local SQUARE = 5

-- Writes in sand that crumbles away as the game is played.
function props.title(text: string, left: number, top: number)
    for letter in string.gmatch(text, ".") do
        for row, squares in LETTERS[letter] do
            for column = 1, #squares do
                if string.sub(squares, column, column) == "#" then
                    world.fill(left + (column - 1) * SQUARE, top + (row - 1) * SQUARE, SQUARE, SQUARE, "loose_sandstone")
                end
            end
        end
        left += (#LETTERS[letter][1] + 1) * SQUARE
    end
end

return props
