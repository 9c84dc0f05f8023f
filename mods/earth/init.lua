--!strict
local TALLEST_CONDUIT = 300

silt.material("magma_vent", {
    kind = "solid",
    anchored = true,
    description = "Keeps the lava above it molten, and erupts through it in bursts.",
    color = { "#c2340f", "#8f230b" },
    glow = 0.5,
    tags = { "indestructible" },
    hardness = 1,
    heat_conductivity = 0,
    every = 3,
    on_tick = function(cell)
        local dy = -1
        while dy > -TALLEST_CONDUIT and cell.is(0, dy, { "lava", "pumice" }) do
            cell.set_temp(0, dy, 1280)
            dy -= 1
        end
        -- Two slow waves beat against each other, so that no two bursts are alike.
        local force = math.sin(world.tick() / 47) + math.sin(world.tick() / 113)
        if cell.is(0, dy, { "empty", "#gas" }) and math.random() < 0.15 + 0.3 * force then
            cell.set(0, dy, if math.random() < 0.9 then "lava" else "pumice")
            cell.push(0, dy, math.random() * 2 - 1, -1 - math.random() * (1.2 + 0.6 * force))
        elseif cell.is(0, dy, "empty") then
            cell.set(0, dy, "smoke")
        end
    end,
})
