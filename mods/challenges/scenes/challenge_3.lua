-- Change the rules: a puzzle that teaches editing a mod while the game runs.
require("starting")(3, world.new)
