-- Round the corner: a puzzle of mirrors.
require("starting")(5, world.new)
