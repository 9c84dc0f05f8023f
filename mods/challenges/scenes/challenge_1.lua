-- Spilt treasure: a puzzle that teaches painting.
require("starting")(1, world.new)
