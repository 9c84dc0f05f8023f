-- A prism fans out white light, a lens burns wood at its focus, and a beam bends through water to a sensor.
local shapes = require("shapes")
world.new { width = 400, height = 225, open_top = true }
world.fill(0, 217, 400, 8, "wall")

shapes.aim("spotlight", 14, 70, -20)
shapes.place("prism", 70, 72, 130, 72)
world.fill(226, 60, 3, 70, "wall")
world.sign(100, 16, "Drag the Grind glass tool to make more")

world.fill(10, 160, 4, 41, "wall")
for y = 164, 196, 4 do
    world.set(14, y, "laser")
end
shapes.place("convex lens", 70, 152, 70, 208, 1.5)
world.fill(152, 168, 10, 49, "wood")

world.fill(262, 120, 2, 97, "wall")
world.fill(378, 120, 2, 97, "wall")
world.fill(264, 215, 114, 2, "mirror")
world.fill(264, 140, 114, 75, "water")
shapes.aim("laser", 250, 14, 0)
shapes.place("half mirror", 288, 23, 264, 5)
world.fill(388, 4, 4, 20, "phosphor")
world.fill(356, 56, 36, 3, "light_sensor")
world.fill(373, 48, 2, 8, "wire")
world.circle(374, 43, 5, "lamp")
world.sign(320, 128, "Stir up the water, or paint the glass")
world.step(2)
