-- Islands from the generator. World, New makes others, and caves and mountains too.
world.new { collapse = true, pressure = true, open_top = true, sky = "day" }
world.generate("islands")
world.sign(320, 60, "World, New makes other islands, and caves and mountains")
world.sign(320, 150, "Pour lava in the sea to make land")
