--!strict
-- Props for scenes. This gathers the files beside it into one table.
--
-- A prop takes its place, its size, its colour and its material, in that order. A colour is a number such as 0xFF8800, and a
-- `floor` is the y of the first row under a thing. The material may be left out, and is then wall, which never burns, falls
-- or conducts. A material of any mod but `base` must be given in full.
local scenery: { [string]: any } = {}

local parts: { any } = {
    require("scenery/surfaces"),
    require("scenery/land"),
    require("scenery/plants"),
    require("scenery/structures"),
    require("scenery/furniture"),
}
for _, part in parts do
    for name, value in part do
        scenery[name] = value
    end
end

return scenery
