-- Two fuses burn along the quay of a town, launching fireworks, and end in a shed full of TNT.
local scenery = require("siltkit:scenery")
local WIDTH, HEIGHT, STREET = 480, 270, 236
local MIDDLE, FUSE_Y, RIVER = WIDTH // 2, STREET - 62, STREET + 18
local FRONTS = { 0x9A5648, 0xB89868, 0x60789A, 0x7A8A68, 0x8A6480 }
world.new { width = WIDTH, height = HEIGHT, open_top = true }

-- The street is a bridge of arches over a river.
scenery.masonry(0, STREET, WIDTH, HEIGHT - STREET, 8, 4, 0x84808A)
for x = 30, WIDTH, 60 do
    world.circle(x, HEIGHT - 4, 23, "empty")
end
for _, at in world.find("empty", 0, RIVER, WIDTH, HEIGHT - RIVER) do
    world.set(at.x, at.y, "water")
end

local function house(x: number, width: number, storeys: number)
    local top = STREET - 8 * storeys - 4
    scenery.block(x, top, width, STREET - top, FRONTS[math.random(#FRONTS)])
    scenery.block(x + width - 7, top - 10, 3, 10, 0x7A4838)
    for row = 0, width // 2 do
        scenery.paint(x - 1 + row, top - 1 - row * 0.8, width + 2 - 2 * row, 1, if row % 3 == 0 then 0x503038 else 0x683C40)
    end
    for y = top + 3, STREET - 8, 8 do
        for window_x = x + 3, x + width - 5, 6 do
            scenery.paint(window_x, y, 3, 4, 0x1C2238)
            if math.random() < 0.45 then
                scenery.glow(window_x, y, 3, 4)
            end
        end
    end
end

local x = 6
while x < WIDTH - 26 do
    local width = 3 + 6 * math.random(3, 4)
    if math.abs(x + width / 2 - MIDDLE) > 50 then
        house(x, width, math.random(2, 4))
    end
    x += width + 2
end

-- The fuse is strung between poles, with a firework standing on it every few cells.
for _, pole in { 1, MIDDLE - 34, MIDDLE + 33, WIDTH - 3 } do
    scenery.block(pole, FUSE_Y + 1, 2, STREET - FUSE_Y - 1, scenery.OAK)
end
world.fill(0, FUSE_Y, WIDTH, 1, "fuse")
for at = 4, WIDTH - 4, 6 do
    world.set(at, FUSE_Y - 1, "firework")
end
world.fill(MIDDLE - 14, STREET - 16, 28, 16, "wood")
for row = 0, 7 do
    world.fill(MIDDLE - 17 + 2 * row, STREET - 17 - row, 34 - 4 * row, 1, "wood", { tint = 0x683C40 })
end
world.fill(MIDDLE - 10, STREET - 12, 20, 12, "tnt")
world.fill(MIDDLE, FUSE_Y, 1, STREET - 11 - FUSE_Y, "fuse")

-- Mortars on masts keep the show going when the fuses are spent.
if silt.has_mod("machines") then
    for _, mortar in { 61, 145, 337, 421 } do
        for _, at in world.find("empty", mortar, FUSE_Y - 1, 1, STREET - FUSE_Y) do
            scenery.paint(at.x, at.y, 1, 1, scenery.IRON)
        end
        scenery.block(mortar - 1, FUSE_Y - 7, 3, 6, 0xB84838)
        local spout = if mortar < MIDDLE then "machines:spout_right" else "machines:spout_left"
        world.set(mortar, FUSE_Y - 8, spout, { state = { material = "rocket", rate = 0.05 } })
    end
end
world.ignite(0, FUSE_Y)
world.ignite(WIDTH - 1, FUSE_Y)
world.sign(MIDDLE, STREET + 16, "Erase the fuse to save the shed")
world.sign(90, STREET + 16, "Draw more fireworks, and light them")
world.step(190)
