-- Fuel burns in a chamber with a narrow nozzle. The gas presses on the top of the chamber, and not on the hole.
local props = require("props")
world.new { width = 320, height = 360, pressure = true, collapse = true, open_top = true }
props.yard(344)
local X, BASE = 160, 322

world.fill(X + 26, BASE - 70, 2, 92, "steel")
world.fill(X + 36, BASE - 70, 2, 92, "steel")
for y = BASE - 70, BASE + 10, 10 do
    world.line(X + 27, y, X + 36, y + 10, "steel")
end
for _, side in { -1, 1 } do
    world.fill(X + side * 12 - 3, BASE + 6, 7, 16, "concrete")
end

world.fill(X - 6, BASE - 44, 13, 44, "aluminium")
for row = 0, 13 do
    world.fill(X - row // 2, BASE - 58 + row, 1 + 2 * (row // 2), 1, "wood")
    world.fill(X - 7 - row // 2, BASE - 8 + row, 2 + math.min(row // 2, 2), 1, "wood")
    world.fill(X + 6 + row // 2 - math.min(row // 2, 2), BASE - 8 + row, 2 + math.min(row // 2, 2), 1, "wood")
end
world.fill(X - 4, BASE - 42, 9, 39, "rocket_fuel")
world.fill(X - 4, BASE - 10, 9, 7, "empty")
world.fill(X - 1, BASE - 3, 3, 3, "empty")
world.loosen(X - 20, BASE - 60, 41, 66)
world.fill(X - 4, BASE - 10, 9, 2, "fire")
