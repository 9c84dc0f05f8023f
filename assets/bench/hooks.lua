-- 20,000 gates, each of which runs a hook that reads three cells and charges a fourth.
world.new { width = 612, height = 384 }
for y = 0, 99 do
    for x = 0, 199 do
        world.set(2 * x, 2 * y, "electronics:not_gate")
    end
end
