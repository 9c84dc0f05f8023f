--!strict
-- Helpers for tests. Each takes the test's own `world`, which can step and knows the test's names.
local testing = {}

-- Stirs some materials together in a jar for five seconds, at a temperature or else each at its own. Returns the most of
-- `product` that there was at any time.
function testing.most_made(world: any, materials: { string }, product: Match, temperature: number?): number
    world.new { width = 24, height = 40 }
    for y = 24, 39 do
        for x = 0, 23 do
            world.set(x, y, materials[math.random(#materials)], { temperature = temperature })
        end
    end
    local most = 0
    for _ = 1, 150 do
        world.step(2)
        most = math.max(most, world.count(product))
    end
    return most
end

return testing
