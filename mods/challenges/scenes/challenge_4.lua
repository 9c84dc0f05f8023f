-- The still: a puzzle of heat and cold.
require("starting")(4, world.new)
