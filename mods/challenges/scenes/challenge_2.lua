-- Make waves: a puzzle that teaches zones.
require("starting")(2, world.new)
