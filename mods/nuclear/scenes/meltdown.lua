-- A graphite pile ticks over with its control rods in. Take them out, and it melts through its floor.
world.new { width = 320, height = 180, open_top = true, sky = "dusk" }
world.fill(0, 130, 320, 50, "dirt")
world.fill(0, 168, 320, 12, "stone")
world.fill(96, 124, 128, 14, "concrete")
world.fill(96, 138, 128, 30, "stone")
world.fill(102, 146, 116, 22, "water")
require("pile")(114, 124)

for index, x in { 84, 232 } do
    world.fill(x, 108, 4, 6, "geiger_counter")
    world.fill(x + 1, 114, 2, 16, "steel")
    world.fill(if index == 1 then 40 else 280, 116, 1, 14, "wood")
    world.circle(if index == 1 then 40 else 280, 112, 7, "leaves")
end
world.sign(160, 42, "Erase the red rods with Fill (F) and the right button")
world.step(120)
