--!strict
-- Heights are shares of the world's, so that each generator suits any size. All randomness follows the world's seed.
require("islands")
require("caves")
require("mountains")
