-- A pendulum topples a row of dominoes. The last knocks a ball off the shelf, and that starts a row that grows as it goes.
local props = require("props")
world.new { width = 320, height = 180, collapse = true }
local SHELF, FLOOR = 62, 170

props.rock(0, 319, function(): number
    return FLOOR
end)
world.fill(0, SHELF, 276, 3, "wall")
world.fill(56, 4, 9, 3, "wall")
local bob = props.wheel(33, 19, 4, "bronze", "gold")
world.joint { kind = "rope", a = bob, x = 33.5, y = 19.5, x2 = 60.5, y2 = 6.5, length = 33 }
for number = 0, 14 do
    props.block(70 + 13 * number, SHELF - 24, 3, 24, if number % 2 == 0 then "aluminium" else "brick")
end
props.wheel(270, SHELF - 6, 5, "aluminium", "rubber")

-- The ball comes down this ramp, and goes back the other way.
for x = 270, 319 do
    local height = ((x - 270) / 49) ^ 1.6 * 60 // 1
    world.fill(x, FLOOR - height, 1, height, "wall")
end

-- Each of these is about half as heavy again as the one before.
local x, height = 250, 18
while x > 60 do
    props.block(x, FLOOR - height, math.max(2, math.round(height / 8)), height, "limestone")
    x -= math.round(height * 0.72)
    height = math.round(height * 1.19)
end
