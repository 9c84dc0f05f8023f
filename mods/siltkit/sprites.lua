--!strict
-- A sprite is a small picture that is written as text, with a letter for each colour. Unlike a PNG, it can be drawn in
-- other colours each time.
local sprites = {}

export type Sprite = { { dx: number, dy: number, letter: string } }

-- Reads rows of letters, in which `.` is clear. The sprite's origin is in the middle of its last row.
function sprites.new(rows: { string }): Sprite
    local sprite: Sprite = {}
    for row_number, row in rows do
        for column = 1, #row do
            local letter = string.sub(row, column, column)
            if letter ~= "." then
                table.insert(sprite, { dx = column - (#row + 1) // 2, dy = row_number - #rows, letter = letter })
            end
        end
    end
    return sprite
end

-- Draws a sprite with its origin at `x`, `y`. `facing` is 1 for as it is written, and -1 for its mirror image.
function sprites.draw(draw: Draw, sprite: Sprite, x: number, y: number, facing: number, colors: { [string]: Color })
    for _, pixel in sprite do
        local color = colors[pixel.letter]
        if color then
            draw.dot(x + pixel.dx * facing, y + pixel.dy, color)
        end
    end
end

return sprites
