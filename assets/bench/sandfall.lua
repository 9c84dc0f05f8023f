-- The upper half, half filled with sand at random.
world.new { width = 612, height = 384 }
for y = 0, 191 do
    for x = 0, 611 do
        if math.random() < 0.5 then world.set(x, y, "sand") end
    end
end
