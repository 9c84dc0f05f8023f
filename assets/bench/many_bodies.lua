-- Ragged pieces tumble into piles of ten, so that the work for each is the same however many there are.
local BIN_WIDTH, BIN_HEIGHT, PER_BIN, BINS_ACROSS = 56, 150, 10, 30
local bins = count // PER_BIN
world.new { width = BIN_WIDTH * math.min(bins, BINS_ACROSS), height = BIN_HEIGHT * math.ceil(bins / BINS_ACROSS), collapse = true }
for bin = 0, bins - 1 do
    local left, top = bin % BINS_ACROSS * BIN_WIDTH, bin // BINS_ACROSS * BIN_HEIGHT
    world.fill(left, top, 1, BIN_HEIGHT, "wall")
    world.fill(left, top + BIN_HEIGHT - 1, BIN_WIDTH, 1, "wall")
    for piece = 0, PER_BIN - 1 do
        local x, y = left + 15 + piece % 2 * 25, top + 14 + piece // 2 * 26
        for _ = 1, 4 do
            world.circle(x + math.random(-4, 4), y + math.random(-4, 4), 6, "stone")
        end
    end
end
