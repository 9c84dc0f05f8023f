-- Pipes lift sand and water out of one hopper, each to a bin of its own, and bring lava up still hot.
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, open_top = true, sky = "workshop" }
local GIRDER = 0x5E7488
scenery.masonry(0, 172, 320, 8, 16, 8, 0x68707C)
scenery.hazard(20, 172, 283, 2)
for _, x in { 19, 100, 149, 199, 249, 300 } do
    scenery.duct(x, 112, 4, 60, 0x4E8088)
end

-- The pipes hang from the roof.
scenery.girder(4, 0, 7, 172, GIRDER)
scenery.girder(309, 0, 7, 172, GIRDER)
for _, hanger in { { 160, 40 }, { 100, 64 }, { 234, 56 }, { 264, 56 } } do
    scenery.paint(hanger[1], 0, 1, hanger[2], 0x9098A4)
    scenery.block(hanger[1] - 2, hanger[2] - 2, 5, 7, scenery.BRASS)
end
for _, x in { 26, 200 } do
    scenery.pendant(x, 0, 30, 0xC87830)
end

-- Draws a pipe three cells thick through some corners, with an outlet at its end.
local function pipe(corners: { number })
    for index = 3, #corners, 2 do
        local x1, y1, x2, y2 = table.unpack(corners, index - 2, index + 1)
        world.fill(math.min(x1, x2), math.min(y1, y2), math.abs(x2 - x1) + 3, math.abs(y2 - y1) + 3, "pipe")
    end
    world.fill(corners[#corners - 1], corners[#corners] + 3, 3, 2, "outlet")
end

world.fill(23, 116, 77, 26, "water")
world.fill(23, 142, 77, 30, "sand")
world.fill(253, 140, 47, 32, "lava")

-- Spouts keep the hoppers topped up, and an overflow in each bin keeps it from filling.
for _, feed in { { 50, 120, "sand" }, { 66, 120, "water" }, { 288, 138, "lava" } } do
    scenery.duct(feed[1] - 1, 0, 4, feed[2], 0x98A0B0)
    world.fill(feed[1], feed[2], 2, 1, "machines:spout", { state = { material = feed[3], rate = 0.6 } })
end
for _, x in { 104, 148, 153, 198, 203, 248 } do
    world.fill(x, 140, 1, 12, "machines:drain")
end

pipe { 40, 166, 40, 40, 174, 40, 174, 90 }
world.fill(40, 169, 3, 1, "sorting_inlet", { state = { takes = "sand" } })
world.fill(43, 166, 1, 4, "sorting_inlet", { state = { takes = "sand" } })
pipe { 76, 166, 76, 64, 124, 64, 124, 90 }
world.fill(75, 138, 1, 32, "sorting_inlet", { state = { takes = "water" } })
pipe { 274, 166, 274, 56, 224, 56, 224, 90 }
world.fill(274, 169, 3, 1, "inlet")
world.fill(79, 138, 1, 32, "sorting_inlet", { state = { takes = "water" } })
world.fill(214, 152, 24, 20, "ice")
world.sign(124, 36, "Cut a pipe with a blast, or draw a branch with an outlet")
world.sign(60, 100, "Each inlet takes one thing")
world.sign(250, 50, "Lava arrives still hot")
world.step(200)
