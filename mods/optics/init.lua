--!strict
require("sources")
require("tools")
