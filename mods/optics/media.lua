--!strict
-- The colours of light, and the materials that it passes through. Another mod adds one with `media.add`.
local media = {}

-- `offset` says how much more than yellow a colour is bent, from -1 for red to 1 for violet. `channels` says how much
-- of it the red, the green and the blue of a filter pass.
export type Band = { color: number, offset: number, channels: { number } }

media.BANDS = {
    { color = 0xFF3B30, offset = -1, channels = { 1, 0, 0 } },
    { color = 0xFF9A1F, offset = -0.6, channels = { 0.7, 0.3, 0 } },
    { color = 0xFFEE3B, offset = -0.2, channels = { 0.5, 0.5, 0 } },
    { color = 0x3BFF5E, offset = 0.2, channels = { 0, 1, 0 } },
    { color = 0x3B9BFF, offset = 0.6, channels = { 0, 0.2, 0.8 } },
    { color = 0xA64DFF, offset = 1, channels = { 0.2, 0, 0.8 } },
} :: { Band }
-- White light is one beam until something parts its colours.
media.WHITE = 0

-- `index` is the index of refraction, and `dispersion` is what violet adds to that. `ends_at` matches all else.
export type Medium = { index: number, dispersion: number, ends_at: { string }, is_solid: boolean }

-- Each medium by the id of its material.
media.by_id = {} :: { [string]: Medium }
-- All gases are air to light.
media.AIR = { index = 1, dispersion = 0, ends_at = { "*", "edge", "!#gas", "!#light_source" }, is_solid = false } :: Medium

-- Makes the material with this full id clear.
function media.add(id: string, index: number, dispersion: number)
    media.by_id[id] = { index = index, dispersion = dispersion, ends_at = { "*", "empty", "edge", `!{id}` }, is_solid = silt.get(id).kind == "solid" }
end

media.add("optics:lens", 1.5, 0)
-- Real flint glass has a quarter of this dispersion, whose fan would be too narrow to see across a world.
media.add("optics:prism", 1.6, 0.05)
media.add("optics:half_mirror", 1, 0)
media.add("base:glass", 1.52, 0.01)
media.add("base:water", 1.33, 0.008)
media.add("base:ice", 1.31, 0.008)
media.add("chemistry:brine", 1.38, 0.008)
media.add("chemistry:crystal", 1.54, 0.02)
media.add("earth:diamond", 2.42, 0.09)

return media
