-- Uphill: a puzzle of pressure.
require("starting")(7, world.new)
