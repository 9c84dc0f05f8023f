-- Two fuses burn along the roofs of a town, launching fireworks, and end in a shed full of TNT.
local WIDTH, HEIGHT, STREET = 480, 270, 258
world.new { width = WIDTH, height = HEIGHT }
world.fill(0, STREET, WIDTH, HEIGHT - STREET, "stone")

local x = 0
while x < WIDTH do
    local width, height = math.random(18, 34), math.random(12, 34)
    if math.abs(x + width / 2 - WIDTH / 2) > 42 then
        world.fill(x, STREET - height, width - 2, height, "wall")
        for window_y = STREET - height + 3, STREET - 6, 6 do
            for window_x = x + 3, x + width - 7, 5 do
                world.fill(window_x, window_y, 2, 3, if math.random() < 0.5 then "gold" else "earth:obsidian")
            end
        end
    end
    x += width
end

-- The fuse hangs above the roofs, with a firework standing on it every few cells.
local FUSE_Y = STREET - 42
world.fill(0, FUSE_Y, WIDTH, 1, "fuse")
for at = 4, WIDTH - 4, 6 do
    world.set(at, FUSE_Y - 1, "firework")
end
world.fill(WIDTH / 2 - 14, STREET - 16, 28, 16, "wood")
world.fill(WIDTH / 2 - 10, STREET - 12, 20, 12, "tnt")
world.fill(WIDTH / 2, FUSE_Y, 1, 31, "fuse")
world.ignite(0, FUSE_Y)
world.ignite(WIDTH - 1, FUSE_Y)
world.step(300)
