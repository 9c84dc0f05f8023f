-- An electromagnet sorts iron from sand, and a black hole drinks a waterfall.
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, collapse = true, sky = "dusk" }
local YELLOW, RUST = 0xE0A828, 0x9A5838
scenery.rock(0, 319, 168, { 0x5E4A3C, 0x4C3E36 })

-- Draws a wrecked car, whose wheels rest on `floor`.
local function wreck(x: number, floor: number, color: number)
    scenery.block(x, floor - 8, 28, 6, color)
    scenery.block(x + 6, floor - 13, 15, 5, color)
    scenery.paint(x + 8, floor - 12, 5, 3, 0x283848)
    scenery.paint(x + 14, floor - 12, 5, 3, 0x283848)
    scenery.paint(x + 21, floor - 7, 5, 2, RUST)
    for _, wheel in { x + 6, x + 21 } do
        world.circle(wheel, floor - 3, 2.6, "wall", { tint = 0x202024 })
        scenery.paint(wheel, floor - 3, 1, 1, 0xB0B4BC)
    end
end
wreck(122, 168, 0x4878A8)
wreck(124, 156, 0xB84838)
wreck(121, 144, 0x58946A)
scenery.lamp_post(158, 168, 48)
scenery.barrel(1, 168, 0xB84838)

-- The crane has a mast, a jib with a counterweight, and a cab.
scenery.girder(18, 36, 9, 132, YELLOW)
scenery.girder(2, 60, 94, 7, YELLOW)
scenery.strut(26, 36, 92, 57, scenery.IRON)
scenery.paint(93, 57, 2, 3, scenery.IRON)
scenery.strut(17, 36, 3, 59, scenery.IRON)
scenery.block(2, 67, 12, 10, 0x84848C)
scenery.block(27, 67, 15, 14, YELLOW)
scenery.glow(33, 70, 7, 5)
scenery.hazard(14, 162, 18, 6)
world.fill(82, 63, 2, 66, "wire")
world.fill(74, 129, 18, 6, "electromagnet")
world.fill(50, 59, 34, 1, "wire")
world.fill(82, 60, 2, 3, "wire")
world.fill(44, 54, 6, 6, "closed_switch")
world.fill(36, 54, 8, 6, "battery")
world.sign(62, 40, "Click the green switch to drop the iron")
for x = 50, 116 do
    for y = 146 + math.abs(x - 83) // 2, 167 do
        world.set(x, y, ({ "sand", "sand", "iron_filings", "scrap" })[math.random(4)])
    end
end
world.fill(58, 146, 9, 7, "steel")

world.circle(240, 96, 5, "black_hole")
scenery.girder(311, 0, 8, 168, RUST)
scenery.duct(176, 3, 135, 6, 0x6A8490)
scenery.block(177, 9, 12, 4, scenery.IRON)
world.fill(180, 13, 6, 1, "spout")
scenery.block(288, 9, 11, 4, scenery.IRON)
world.fill(291, 13, 5, 1, "spout", { state = { material = "sand" } })
world.fill(162, 168, 149, 1, "drain", { tint = 0x30343C })
wreck(270, 168, 0xC8B890)
scenery.barrel(200, 168, 0x4878A8)
scenery.barrel(213, 168, RUST)
world.sign(240, 78, "A black hole: feed it anything")
world.step(90)
