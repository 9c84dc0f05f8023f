-- An electromagnet sorts iron from sand, and a black hole drinks a waterfall.
world.new { width = 320, height = 180, collapse = true, sky = "dusk" }
world.fill(0, 168, 320, 12, "wall")

world.fill(20, 60, 4, 108, "wall")
world.fill(20, 60, 70, 3, "wall")
world.fill(82, 63, 2, 66, "wire")
world.fill(74, 129, 18, 6, "electromagnet")
world.fill(50, 59, 34, 1, "wire")
world.fill(82, 60, 2, 3, "wire")
world.fill(44, 54, 6, 6, "closed_switch")
world.fill(36, 54, 8, 6, "battery")
world.sign(47, 52, "Click the switch")
for x = 50, 116 do
    for y = 146 + math.abs(x - 83) // 2, 167 do
        world.set(x, y, ({ "sand", "sand", "iron_filings", "scrap" })[math.random(4)])
    end
end
world.fill(58, 146, 9, 7, "steel")

world.circle(240, 96, 5, "black_hole")
world.fill(176, 10, 16, 3, "wall")
world.fill(180, 13, 6, 1, "spout")
world.fill(286, 10, 16, 3, "wall")
world.fill(291, 13, 5, 1, "spout", { state = { material = "sand" } })
world.fill(150, 167, 170, 1, "drain")
world.step(90)
