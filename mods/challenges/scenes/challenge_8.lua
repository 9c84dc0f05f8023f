-- The crossing: a puzzle for the explorer.
require("starting")(8, world.new)
