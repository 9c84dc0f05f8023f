--!strict
-- Builds a pile of graphite and fuel, for the scene and the tests. No water moderates it, so nothing boils away to
-- stop it when it runs hot.

local WIDTH, HEIGHT, PITCH = 92, 64, 14

-- Builds it with its bottom left corner at `left`, `floor`, and its control rods in.
return function(left: number, floor: number)
    world.fill(left, floor - HEIGHT, WIDTH, HEIGHT, "graphite")
    for x = left + 10, left + WIDTH - 10, PITCH do
        world.fill(x, floor - HEIGHT + 8, 2, HEIGHT - 14, "fuel_rod")
        if x + PITCH < left + WIDTH - 10 then
            world.fill(x + PITCH / 2, floor - HEIGHT - 14, 2, HEIGHT + 10, "control_rod")
        end
    end
    world.fill(left + 10 + PITCH / 2, floor - HEIGHT - 16, 4 * PITCH + 2, 2, "control_rod")
    world.fill(left + WIDTH / 2 - 8, floor - 5, 4, 2, "neutron_source")
end
