--!strict
-- Lua takes the same fields as RON, and hooks as well.
silt.material("frog", {
    kind = "powder",
    description = "Hops about, and counts the slime that it eats.",
    color = "#ffb347",
    state = { eaten = 0 },
    every = 20,
    on_tick = function(cell)
        local dx, dy = cell.touching("slime")
        if dx and dy then
            cell.set(dx, dy, "empty")
            cell.state.eaten += 1
        elseif not cell.is(0, 1, "empty") then
            cell.push(0, 0, math.random() * 2 - 1, -1.5)
        end
    end,
})
