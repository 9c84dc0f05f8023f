-- Five metals and fuels burn in their colours, a tree of silver grows, and a bulb shines in argon.
world.new { width = 320, height = 180, open_top = true }
world.fill(0, 172, 320, 8, "wall")
world.fill(0, 84, 200, 3, "wall")

for index, fuel in { "lithium", "potassium", "magnesium", "sulfur", "green_spirit" } do
    local x = 38 * index - 28
    world.fill(x, 70, 28, 14, "brick")
    world.fill(x + 2, 70, 24, 12, fuel)
    for column = x + 2, x + 25 do
        world.ignite(column, 70)
    end
end

world.fill(20, 104, 104, 68, "glass")
world.fill(22, 104, 100, 66, "lunar_caustic")
world.fill(70, 160, 4, 10, "copper")

world.fill(140, 130, 54, 42, "glass")
world.fill(142, 130, 50, 40, "empty")
world.fill(142, 158, 50, 12, "peroxide")
world.sign(167, 126, "Drop in soap, and then rust")

world.circle(260, 96, 30, "glass")
world.circle(260, 96, 28, "argon")
world.fill(248, 120, 25, 22, "brass")
world.fill(251, 100, 2, 20, "wall")
world.fill(268, 100, 2, 20, "tungsten")
for x = 251, 269 do
    world.fill(x, 96 + math.abs(x % 4 - 2), 1, 3, "tungsten")
end
world.fill(255, 142, 11, 8, "closed_switch")
world.fill(248, 150, 25, 22, "battery")
world.step(30)
