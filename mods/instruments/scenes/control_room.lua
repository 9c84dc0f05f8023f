-- Liquid crystal shows its own convection, a thermometer the heat along a bar, and a display three clocks.
world.new { width = 320, height = 180 }
world.fill(0, 172, 320, 8, "wall")

world.fill(12, 80, 3, 92, "wall")
world.fill(135, 80, 3, 92, "wall")
world.fill(15, 90, 120, 82, "liquid_crystal")
world.fill(64, 169, 22, 3, "heater")

world.fill(14, 24, 10, 22, "heater")
world.fill(24, 30, 102, 10, "thermometer")
world.fill(126, 24, 10, 22, "cooler")
for x = 24, 125 do
    world.fill(x, 30, 1, 10, "thermometer", { temperature = 220 - 280 * (x - 24) / 101 })
end
world.sign(75, 28, "Point at the thermometer")

world.fill(166, 20, 104, 72, "wall")
world.fill(168, 22, 102, 68, "display")
for index, ticks in { 14, 36, 80 } do
    local y = 8 + 22 * index
    world.fill(270, y, 2, 8, "wire")
    world.fill(272, y + 3, 8, 1, "wire")
    world.fill(280, y - 1, 20, 10, "counter")
    world.fill(300, y, 6, 8, "led")
    world.set(306, y + 3, "clock_left", { state = { ticks = ticks } })
end

world.fill(166, 110, 3, 62, "wall")
world.fill(305, 110, 3, 62, "wall")
world.fill(169, 120, 44, 52, "tracer")
world.sph_zone { x = 169, y = 100, w = 136, h = 72 }
world.sign(240, 110, "Stir this with G")
world.step(100)
