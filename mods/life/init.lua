--!strict
require("tree")
require("creatures")
