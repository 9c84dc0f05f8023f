-- The upper two thirds, half filled with a mix that burns, boils and reacts.
-- `width` and `height` are set ahead of this.
world.new { width = width, height = height }
local shares = { { "sand", 30 }, { "water", 30 }, { "oil", 15 }, { "smoke", 10 }, { "wood", 10 }, { "fire", 3 }, { "lava", 2 } }
local bag = {}
for _, share in ipairs(shares) do
    for _ = 1, share[2] do table.insert(bag, share[1]) end
end
for y = 0, height * 2 // 3 - 1 do
    for x = 0, width - 1 do
        if math.random() < 0.5 then world.set(x, y, bag[math.random(#bag)]) end
    end
end
