--!strict
-- Watches the challenge that is on, and shows how it is going. Storage has its number, so it is saved and rewound.
local puzzles = require("puzzles")

-- A puzzle is checked once in this many ticks.
local CHECK_TICKS = 10
local PANEL_WIDTH = 316
-- The pitches of a major chord.
local SOLVED_CHORD = { 1, 5 / 4, 3 / 2 }

silt.on_tick(function()
    local attempt = silt.storage.attempt
    if not attempt or attempt.is_solved or world.tick() % CHECK_TICKS ~= 0 then
        return
    end
    local puzzle = puzzles[attempt.number]
    local progress, objection = puzzle.check(attempt)
    attempt.progress, attempt.objection = math.clamp(progress, 0, 1), objection
    if progress >= 1 and not objection then
        attempt.is_solved = true
        for _, pitch in SOLVED_CHORD do
            world.sound("chime", puzzle.target[1], puzzle.target[2], 0.7, pitch)
        end
        world.say(if puzzles[attempt.number + 1] then "Solved! The Mods menu has the next challenge." else "Solved, and that was the last. Well done!")
    end
end)

local function outline(draw: Draw, area: { number }, color: Color)
    local x, y, width, height = table.unpack(area)
    for dash = 0, width - 2, 4 do
        draw.rect(x + dash, y, 2, 1, color)
    end
    for dash = 0, height - 2, 4 do
        draw.rect(x, y + dash, 1, 2, color)
        draw.rect(x + width - 1, y + dash, 1, 2, color)
    end
end

silt.on_draw(function(draw)
    local attempt = silt.storage.attempt
    if not attempt then
        return
    end
    local puzzle = puzzles[attempt.number]
    local color = if attempt.is_solved then "#86ce8c" else "#e8be6e"
    outline(draw, puzzle.target, color .. "a0")

    local left, top = draw.bounds()
    draw.rect(left + 2, top + 2, PANEL_WIDTH, 23, "#10121ad0")
    draw.rect(left + 2, top + 24, PANEL_WIDTH * attempt.progress, 1, color)
    draw.text(left + 5, top + 4, `{attempt.number}/{#puzzles} {puzzle.title}`, color)
    draw.text(left + 5, top + 14, attempt.objection or puzzle.goal, if attempt.objection then "#f46860" else "#e2e4ec")
    if attempt.is_solved then
        draw.image(left + PANEL_WIDTH - 45, top + 3, "art/star.png", { glow = 0.6 })
    end
    draw.text(left + PANEL_WIDTH - 1, top + 4, if attempt.is_solved then "Solved" else "Stuck? Mods, Hint", "#9297aa", { align = "right" })
end)

silt.button("hint", {
    description = "Gives a hint for the challenge that is on.",
    on_press = function()
        local attempt = silt.storage.attempt
        world.say(if attempt then puzzles[attempt.number].hint else "No challenge is on. Next challenge, in the Mods menu, starts one.")
    end,
})

silt.button("next_challenge", {
    description = "Opens the challenge after this one, or else the first.",
    on_press = function()
        local attempt = silt.storage.attempt
        world.open(`challenge_{(if attempt then attempt.number else 0) % #puzzles + 1}`)
    end,
})
