-- Salvage: a puzzle of floating bodies.
require("starting")(6, world.new)
