--!strict
silt.reaction("corn_pops", {
    a = "corn",
    min_temp = 150,
    a_into = "popcorn",
    chance = 0.02,
    on_react = function(cell)
        -- It bursts out at the top of the heap, which lets the rest of the corn down onto the heat.
        local top = 0
        while top > -40 and cell.is(0, top - 1, { "corn", "popcorn" }) do
            top -= 1
        end
        for dy = 0, top + 1, -1 do
            cell.swap(0, dy, 0, dy - 1)
        end
        if cell.is(0, top - 1, "empty") then
            cell.set(0, top - 1, "popcorn")
            cell.push(0, top - 1, math.random() - 0.5, -1 - math.random() * 1.5)
        end
    end,
})
