-- Liquid crystal shows its own convection, a thermometer the heat along a bar, and a display three clocks.
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, sky = "workshop" }
local PANEL = 0x5E7C78
scenery.masonry(0, 172, 320, 8, 16, 8, 0x68707C)
scenery.duct(148, 0, 6, 172, 0xB87848)

local function dial(x: number, y: number, angle: number)
    world.circle(x, y, 6.4, "wall", { tint = scenery.BRASS })
    world.circle(x, y, 5.2, "wall", { tint = 0xECE8D8 })
    world.line(x, y, x + 4 * math.cos(angle), y - 4 * math.sin(angle), "wall", { tint = 0xC03028 })
end

-- The thermometer is set in a panel that hangs from the roof.
for _, x in { 24, 122, 180, 294 } do
    scenery.block(x, 0, 3, 20, scenery.IRON)
end
scenery.block(10, 18, 130, 48, PANEL)
scenery.paint(24, 28, 102, 14, 0x20262E)
for x = 26, 124, 7 do
    scenery.paint(x, 43, 1, 3, 0xECE8D8)
end
for index = 0, 5 do
    dial(25 + 20 * index, 56, 2.8 - 0.5 * index)
end
dial(151, 100, 1)
scenery.pendant(236, 94, 6, PANEL)

scenery.block(10, 80, 5, 92, PANEL)
scenery.block(135, 80, 5, 92, PANEL)
scenery.hazard(10, 172, 130, 3)
world.fill(15, 90, 120, 82, "liquid_crystal")
world.fill(64, 169, 22, 3, "heater")

world.fill(14, 24, 10, 22, "heater")
world.fill(24, 30, 102, 10, "thermometer")
world.fill(126, 24, 10, 22, "cooler")
for x = 24, 125 do
    world.fill(x, 30, 1, 10, "thermometer", { temperature = 220 - 280 * (x - 24) / 101 })
end
world.sign(75, 26, "Point at the thermometer to read it")
world.sign(75, 88, "Heat (H) the liquid crystal")

scenery.block(162, 16, 152, 78, PANEL)
scenery.paint(166, 20, 144, 72, 0x20262E)
world.fill(168, 22, 102, 68, "display")
for index, ticks in { 14, 36, 80 } do
    local y = 8 + 22 * index
    world.fill(270, y, 2, 8, "wire")
    world.fill(272, y + 3, 8, 1, "wire")
    world.fill(280, y - 1, 20, 10, "counter")
    world.fill(300, y, 6, 8, "led")
    world.set(306, y + 3, "clock_left", { state = { ticks = ticks } })
end

world.sign(272, 22, "Click a counter to reset it")

scenery.block(164, 110, 5, 62, PANEL)
scenery.block(305, 110, 5, 62, PANEL)
scenery.hazard(164, 172, 146, 3)
world.fill(169, 120, 44, 52, "tracer")
world.sph_zone { x = 169, y = 100, w = 136, h = 72 }
world.sign(226, 128, "Stir (G) the tracer, and it brightens")
world.step(100)
