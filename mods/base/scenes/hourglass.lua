-- Sand runs through an hourglass in a ruined temple, lava pours into one pool, and oil burns on another.
local WIDTH, HEIGHT, FLOOR = 640, 360, 330
local NECK_X, NECK_Y, HALF_HEIGHT = 320, 172, 118
local MARBLE, BRASS, CLIFF = 0xC8B08C, 0xC8983C, 0x7A5A50
world.new { width = WIDTH, height = HEIGHT, open_top = true, sky = "dusk" }

-- Returns a pen whose tint is `factor` times as bright as `color`.
local function shaded(color: number, factor: number): Pen
    local tint = 0
    for shift = 0, 16, 8 do
        tint += bit32.lshift(math.min(255, bit32.extract(color, shift, 8) * factor // 1), shift)
    end
    return { tint = tint }
end

local function masonry(left: number, top: number, width: number, height: number)
    for y = top, top + height - 1 do
        for x = left, left + width - 1 do
            local row = (y - top) // 10
            local along = x + 12 * row
            local is_joint = (y - top) % 10 == 9 or along % 24 == 0
            local brightness = if is_joint then 0.5 else 0.8 + 0.3 * math.noise(along // 24 * 0.7, row + 0.5)
            world.set(x, y, "stone", shaded(MARBLE, brightness))
        end
    end
end

-- Draws one row of something round, which is lit from the left.
local function turned(middle: number, y: number, radius: number, color: number, material: string)
    for dx = -radius // 1, radius do
        world.set(middle + dx, y, material, shaded(color, 1.15 - 0.5 * math.abs(dx / radius + 0.3)))
    end
end

masonry(0, FLOOR, WIDTH, HEIGHT - FLOOR)
masonry(NECK_X - 112, FLOOR - 10, 224, 10)
masonry(NECK_X - 102, FLOOR - 28, 204, 18)

for dy = -HALF_HEIGHT, HALF_HEIGHT do
    local y = NECK_Y + dy
    local half_width = 2 + 66 * math.sin(math.min(math.abs(dy) / 90, 1) * math.pi / 2) ^ 1.5
    world.fill(NECK_X - half_width - 4, y, 2 * half_width + 8, 1, "glass", { tint = "#d8f4f0b0" })
    local filling = if dy > -100 and dy < 0 then (if dy // 14 % 2 == 0 then "sand" else "salt") else "empty"
    world.fill(NECK_X - half_width, y, 2 * half_width, 1, filling)
    local post_radius = 3 + 3 * math.cos(dy / HALF_HEIGHT * 2 * math.pi) ^ 40
    turned(NECK_X - 84, y, post_radius, BRASS, "iron")
    turned(NECK_X + 84, y, post_radius, BRASS, "iron")
end
for row = 1, 11 do
    local radius, color = if row <= 3 or row >= 9 then 96 else 92, if row <= 3 or row >= 9 then BRASS else 0x70401F
    turned(NECK_X, NECK_Y - HALF_HEIGHT - row, radius, color, "iron")
    turned(NECK_X, NECK_Y + HALF_HEIGHT + row, radius, color, "iron")
end

-- White-hot wall passes on no heat, so it makes lamps that harm nothing.
for _, x in { NECK_X - 84, NECK_X + 84 } do
    world.circle(x, NECK_Y, 8, "wall", { temperature = 1900 })
end
world.fill(NECK_X - 50, NECK_Y - HALF_HEIGHT, 100, 2, "wall", { temperature = 1900 })

for _, x in { 20, 440 } do
    masonry(x, 256, 180, FLOOR - 256)
    world.fill(x + 12, 256, 156, FLOOR - 256, "empty")
    world.fill(x + 12, 290, 156, FLOOR - 290, "water")
end

-- A cliff leans over the left pool, and a pocket of lava drains out of it.
for y = 40, FLOOR - 1 do
    local edge = 26 + 72 * math.exp(-((y - 112) / 52) ^ 2) + 12 * math.noise(y / 17, 0.5) - math.max(0, 62 - y) ^ 2 / 9
    for x = 0, edge do
        world.set(x, y, "stone", shaded(CLIFF, 0.95 + 0.6 * math.noise(x / 50, (y + x / 4) / 6, 2.5)))
    end
end
for _, at in world.find("stone", 0, 62, 90, 80) do
    local from_middle = math.sqrt(((at.x - 42) / 34) ^ 2 + ((at.y - 102) / 24) ^ 2) + 0.2 * math.noise(at.x / 9, at.y / 9)
    if from_middle < 1 then
        world.set(at.x, at.y, "lava", { temperature = 1290 })
    end
end
for x = 50, 104 do
    world.fill(x, 118 + (x - 50) * 0.8, 1, 6, "empty")
end

world.fill(452, 278, 156, 12, "oil")
world.fill(520, 274, 20, 4, "fire")
world.fill(520, 278, 20, 2, "oil", { temperature = 400 })

-- Two columns stand on the rim of the right pool, and one of them has broken.
for y = 110, 255 do
    turned(616, y, if y < 118 or y > 248 then 14 else 9, MARBLE, "stone")
    if y > 196 then
        turned(445, y, if y > 248 then 9 else 6, MARBLE, "stone")
    end
end
world.circle(450, 194, 8, "empty")
masonry(572, 90, 68, 20)
masonry(600, 70, 40, 20)

for _ = 1, 25 do
    world.set(math.random(430, 560), math.random(20, 160), "firefly")
end
world.sign(NECK_X, 38, "Glass is brittle: try a blast (X)")
world.sign(150, 262, "Water turns lava to stone")
world.sign(520, 170, "Oil floats, and burns on water")
world.step(150)
