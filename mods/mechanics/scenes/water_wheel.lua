-- A stream turns a wheel, whose buckets lift a hammer and let it drop. Each hammer blow lights the lamps.
local props = require("props")
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, collapse = true, sky = "day" }
local HUB_X, HUB_Y, RADIUS, RIM = 208, 98, 46, 35
local BUCKETS, SPOKES = 20, 10

scenery.rock(0, 319, function(x: number): number
    return if x < 140 then 132 else math.min(132 + 3 * (x - 140), 166)
end, scenery.SHALE, "stone")
scenery.turf(0, 138)
scenery.rock(272, 319, scenery.outline({ { 272, 166 }, { 280, 110 }, { 284, 48 }, { 292, 36 }, { 319, 32 } }, 5), scenery.SHALE, "stone")
scenery.turf(288, 319, 2, "life:grass")
scenery.pine(306, 35, 30, "life:leaves")
world.fill(152, 165, 122, 2, "drain", { tint = 0x2F5F9A })

-- Draws a dot of the wheel, `radius` cells from the hub.
local function dot(angle: number, radius: number, size: number, tint: number)
    local x, y = HUB_X + radius * math.cos(angle), HUB_Y + radius * math.sin(angle)
    world.fill(math.round(x - (size - 1) / 2), math.round(y - (size - 1) / 2), size, size, "wood", { tint = tint })
end

for number = 1, BUCKETS do
    -- Each bucket leans toward the side from which the water comes.
    for out = 0, 1, 1 / 32 do
        dot(2 * math.pi * number / BUCKETS - 0.14 * out, RIM + (RADIUS - RIM) * out, 2, scenery.OAK)
    end
end
world.circle(HUB_X, HUB_Y, RIM + 0.5, "wood", { tint = scenery.WALNUT })
world.circle(HUB_X, HUB_Y, RIM - 1.5, "wood", { tint = scenery.OAK })
world.circle(HUB_X, HUB_Y, RIM - 4.5, "empty")
for number = 1, SPOKES do
    local angle = 2 * math.pi * number / SPOKES
    for radius = 0, RIM - 4, 0.5 do
        dot(angle, radius, 2, scenery.WALNUT)
    end
    dot(angle, RIM - 3, 3, scenery.IRON)
end
world.circle(HUB_X, HUB_Y, 7.5, "wood", { tint = scenery.OAK })
world.circle(HUB_X, HUB_Y, 4.5, "iron")
local wheel = world.loosen(HUB_X - 50, HUB_Y - 50, 101, 101)[1]
world.joint { kind = "hinge", a = wheel, x = wheel.stats().x, y = wheel.stats().y }

props.stays(wheel, wheel.stats().x, wheel.stats().y, 24, 165)

-- A flume brings the stream from the cliff.
scenery.block(HUB_X + 14, 21, 76, 6, scenery.WALNUT)
scenery.recolor(HUB_X + 16, 21, 74, 2, 0x4A90D9)
scenery.girder(286, 27, 7, 22, scenery.WALNUT)
props.beam(258, 26, 284, 54, 3, "wood")
world.fill(HUB_X + 24, 27, 10, 1, "spout", { state = { rate = 0.8 } })

-- The shaft only just reaches the buckets. A longer one is caught by the next bucket before the hammer can strike.
world.fill(60, 77, 108, 2, "wood")
world.fill(123, 77, 6, 8, "aluminium")
local hammer = world.loosen(60, 77, 108, 8)[1]
world.joint { kind = "hinge", a = hammer, x = 64, y = 78 }
world.fill(60, 81, 8, 51, "brick")
world.fill(116, 85, 20, 5, "piezo")
world.fill(116, 90, 20, 42, "brick")

-- The mill's roof carries the lamps.
scenery.masonry(18, 34, 12, 98, 6, 4, 0xB5A890, "stone")
scenery.block(14, 32, 126, 4, scenery.WALNUT, "wood")
scenery.strut(30, 70, 62, 36, scenery.WALNUT)
scenery.roof(8, 32, 138, 24, 0xA04838, "stone")
scenery.crate(35, 132, 14, "wood")
scenery.barrel(76, 132, 0x9A683E, "stone")
scenery.bush(7, 127, 7, 0x5F9A3F, "life:leaves")

world.line(116, 89, 100, 89, "wire")
world.line(100, 89, 100, 138, "wire")
world.line(100, 138, 30, 138, "wire")
world.line(30, 138, 30, 36, "wire")
world.line(30, 36, 120, 36, "wire")
for x = 50, 120, 22 do
    world.circle(x, 41, 4, "lamp")
end
world.sign(84, 160, "Each hammer blow lights the lamps")
world.sign(182, 30, "Block the stream, and the mill stops")
world.step(300)
