-- A prism fans out white light, a lens burns wood at its focus, and a beam bends through water to a sensor.
local scenery = require("siltkit:scenery")
local shapes = require("shapes")
world.new { width = 400, height = 225, open_top = true, sky = "blueprint" }
local STAND = 0x98A2B4

-- The bench is a steel plate with a row of holes.
scenery.block(0, 217, 400, 8, STAND)
for x = 4, 396, 8 do
    scenery.paint(x, 220, 2, 2, 0x30343C)
end

-- Draws a post with a foot and a clamp, from `top` down to `floor`.
local function post(x: number, top: number, floor: number)
    scenery.block(x - 1, top, 3, floor - top, STAND)
    scenery.block(x - 6, floor - 3, 13, 3, scenery.IRON)
    scenery.block(x - 4, top, 9, 3, scenery.BRASS)
end

-- An upper deck carries the prism and its screen.
scenery.girder(0, 136, 240, 6, STAND)
scenery.girder(234, 142, 6, 75, STAND)
scenery.girder(0, 142, 6, 75, STAND)
post(13, 75, 136)
post(100, 73, 136)
post(227, 130, 136)
post(11, 201, 217)
post(70, 209, 217)
scenery.girder(393, 0, 7, 217, STAND)
scenery.block(389, 54, 5, 7, scenery.BRASS)
scenery.block(243, 0, 3, 17, STAND)
scenery.block(262, 0, 3, 4, STAND)

shapes.aim("spotlight", 14, 70, -20)
shapes.place("prism", 70, 72, 130, 72)
scenery.paint(226, 60, 3, 70, 0xECE8E0)
world.sign(100, 16, "Drag the Grind glass tool to make more")

scenery.block(8, 160, 6, 41, 0xB84838)
for y = 164, 196, 4 do
    world.set(14, y, "laser")
end
shapes.place("convex lens", 70, 152, 70, 208, 1.5)
world.fill(152, 168, 10, 49, "wood")

scenery.block(261, 120, 3, 97, STAND)
scenery.block(378, 120, 3, 97, STAND)
world.fill(264, 215, 114, 2, "mirror")
world.fill(264, 140, 114, 75, "water")
shapes.aim("laser", 250, 14, 0)
shapes.place("half mirror", 288, 23, 264, 5)
world.fill(388, 4, 4, 20, "phosphor")
world.fill(356, 56, 36, 3, "light_sensor")
world.fill(373, 48, 2, 8, "wire")
world.circle(374, 43, 5, "lamp")
world.sign(320, 128, "Stir up the water, or paint the glass")
world.sign(150, 156, "The lens burns wood at its focus")
world.step(2)
