-- Air streams past a post, and sheds eddies from each side of it in turn.
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, sky = "blueprint" }

-- The duct is riveted plate. It hangs from a girder and stands on trestles, and lamps are let into its roof and floor.
scenery.girder(0, 0, 320, 8, 0x8A9AB5)
scenery.masonry(0, 173, 320, 7, 16, 4, 0x74727F, "stone")
for x = 0, 319, 40 do
    scenery.girder(x + 16, 8, 7, 17, 0x8A9AB5)
    scenery.girder(x + 15, 155, 9, 18, 0xE0A93A)
    for _, y in { 25, 150 } do
        scenery.block(x, y, 40, 5, 0x9AA8BD)
        for rivet = 3, 39, 11 do
            world.tint(x + rivet, y + 2, scenery.IRON)
        end
    end
    world.fill(x + 12, 28, 16, 2, "pane", { tint = 0xEAF4FF })
    world.fill(x + 12, 150, 16, 2, "pane", { tint = 0xEAF4FF })
end

world.fill(318, 30, 2, 120, "drain")
for y = 31, 148, 4 do
    world.fill(10, y, 1, 2, "breeze")
end
world.circle(76, 89, 11, "stone", { tint = 0xC9D2E0 })
world.circle(76, 89, 8, "stone", { tint = scenery.IRON })
world.circle(76, 89, 3, "stone", { tint = scenery.BRASS })
world.set(76, 77, "busy_cloner", { state = { copies = "red_dye" } })
world.set(76, 101, "busy_cloner", { state = { copies = "blue_dye" } })
world.fill(77, 77, 3, 1, "busy_cloner", { state = { copies = "red_dye" } })
world.fill(77, 101, 3, 1, "busy_cloner", { state = { copies = "blue_dye" } })
world.sign(76, 56, "Eddies peel off each side in turn")
world.sign(220, 142, "Draw a wing or a wall in the stream")
world.smoke_zone { x = 2, y = 30, w = 312, h = 120, buoyancy = 0, vorticity = 0.3 }
world.step(900)
