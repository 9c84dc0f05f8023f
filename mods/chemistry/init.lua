--!strict
silt.on("litmus", {
    name = "litmus_turns",
    near = { "#acidic", "#alkaline", "water" },
    every = 5,
    on_tick = function(cell)
        cell.tint(0, 0, if cell.touching("#acidic") then "#e5484d" elseif cell.touching("#alkaline") then "#3e63dd" else nil)
    end,
})
