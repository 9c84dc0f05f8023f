--!strict

-- Iodine stains starch, and leaves it what it was.
silt.reaction("iodine_finds_starch", {
    a = "iodine",
    b = { "flour", "dough", "bread", "corn" },
    a_into = { iodine = 4, empty = 1 },
    chance = 0.1,
    on_react = function(cell, dx: number, dy: number)
        cell.tint(dx, dy, "#2a2a6b")
    end,
})
