--!strict
silt.reaction("corn_pops", {
    a = "corn",
    min_temp = 150,
    a_into = "popcorn",
    chance = 0.02,
    on_react = function(cell)
        local dx, dy = cell.touching("empty")
        if dx then
            cell.set(dx, dy, "popcorn")
            cell.push(dx, dy, math.random() * 2 - 1, -1 - math.random() * 1.5)
        end
        cell.push(0, 0, math.random() * 2 - 1, -1 - math.random() * 1.5)
    end,
})
