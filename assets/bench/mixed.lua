-- The upper two thirds, half filled with a mix that burns, boils and reacts.
world.new { width = 612, height = 384 }
local shares = { { "sand", 30 }, { "water", 30 }, { "oil", 15 }, { "smoke", 10 }, { "wood", 10 }, { "fire", 3 }, { "lava", 2 } }
local bag = {}
for _, share in ipairs(shares) do
    for _ = 1, share[2] do table.insert(bag, share[1]) end
end
for y = 0, 255 do
    for x = 0, 611 do
        if math.random() < 0.5 then world.set(x, y, bag[math.random(#bag)]) end
    end
end
