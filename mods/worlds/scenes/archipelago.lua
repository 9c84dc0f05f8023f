-- Islands from the generator. World, New makes others, and caves and mountains too.
world.new { collapse = true, pressure = true, open_top = true, sky = "day" }
world.generate("islands")
