-- A default world, full of things that move, burn and flow, with a zone of each sort.
local materials = { "sand", "water", "oil", "smoke", "wood", "fire", "lava" }
world.new {}
for _ = 1, 3000 do
    world.circle(math.random(640), math.random(360), math.random(2, 7), materials[math.random(#materials)])
end
world.sph_zone { x = 0, y = 160, w = 200, h = 200 }
world.smoke_zone {}
world.step(20)
