-- Sand runs through an hourglass, lava meets the sea, and oil burns on water.
world.new { width = 640, height = 360 }
world.fill(0, 344, 640, 16, "stone")

local NECK_X, NECK_Y, HALF_HEIGHT = 320, 190, 130
for dy = -HALF_HEIGHT, HALF_HEIGHT do
    local half_width = 3 + 66 * math.sin(math.min(math.abs(dy) / 95, 1) * math.pi / 2) ^ 1.5
    world.fill(NECK_X - half_width - 3, NECK_Y + dy, 2 * half_width + 6, 1, "glass")
    local filling = if dy > -105 and dy < 0 then (if dy // 15 % 2 == 0 then "sand" else "salt") else "empty"
    world.fill(NECK_X - half_width, NECK_Y + dy, 2 * half_width, 1, filling)
end
world.fill(NECK_X - 84, NECK_Y - HALF_HEIGHT - 10, 168, 10, "wood")
world.fill(NECK_X - 84, NECK_Y + HALF_HEIGHT, 168, 24, "wood")

local function basin(x: number, width: number)
    world.fill(x, 250, width, 94, "stone")
    world.fill(x + 6, 250, width - 12, 94, "empty")
    world.fill(x + 6, 290, width - 12, 54, "water")
end

basin(20, 180)
for _ = 1, 60 do
    world.circle(math.random(50, 170), math.random(0, 200), 2, "lava")
end

basin(440, 180)
world.fill(446, 278, 168, 12, "oil")
world.fill(520, 274, 20, 4, "fire")
world.fill(520, 278, 20, 2, "oil", { temperature = 400 })

for _ = 1, 25 do
    world.set(math.random(420, 630), math.random(20, 160), "firefly")
end
