-- A block of sources keeps about 5,000 neutrons wandering through graphite.
world.new { width = 612, height = 384 }
world.fill(106, 0, 400, 384, "nuclear:graphite")
for y = 100, 280, 12 do
    for x = 210, 400, 12 do
        world.set(x, y, "nuclear:neutron_source")
    end
end
world.step(300)
