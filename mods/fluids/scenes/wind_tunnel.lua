-- Air streams past a post, and sheds eddies from each side of it in turn.
world.new { width = 320, height = 180 }
world.fill(0, 0, 320, 30, "wall")
world.fill(0, 150, 320, 30, "wall")
world.fill(318, 30, 2, 120, "drain")
for y = 31, 148, 4 do
    world.fill(10, y, 1, 2, "breeze")
end
world.circle(76, 89, 11, "stone")
world.set(76, 77, "busy_cloner", { state = { copies = "red_dye" } })
world.set(76, 101, "busy_cloner", { state = { copies = "blue_dye" } })
world.fill(77, 77, 3, 1, "busy_cloner", { state = { copies = "red_dye" } })
world.fill(77, 101, 3, 1, "busy_cloner", { state = { copies = "blue_dye" } })
world.smoke_zone { x = 2, y = 30, w = 312, h = 120, buoyancy = 0, vorticity = 0.3 }
world.step(900)
