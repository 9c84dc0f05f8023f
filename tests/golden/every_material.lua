world.new { width = 260, height = 150, seed = 5 }
for _, material in silt.materials({ "*", "!explosives:antimatter", "!machines:portal_in", "!machines:portal_out" }) do
    world.circle(math.random(260), math.random(150), math.random(2, 6), material)
end
