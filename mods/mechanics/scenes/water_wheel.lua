-- A stream turns a wheel, whose paddles lift a hammer and let it drop. Each blow on the piezo crystal lights the lamps.
local props = require("props")
world.new { width = 320, height = 180, collapse = true }
local HUB_X, HUB_Y, RADIUS, PADDLES = 208, 98, 46, 6

props.rock(0, 319, function(x: number): number
    return if x < 140 then 132 else math.min(132 + 3 * (x - 140), 166)
end)
world.fill(152, 165, 168, 2, "drain")

world.circle(HUB_X, HUB_Y, 26, "wood")
world.circle(HUB_X, HUB_Y, 22, "empty")
for number = 1, PADDLES do
    local angle = 2 * math.pi * number / PADDLES + 0.25
    -- Each paddle has a lip on the side from which the water comes, and so is a bucket.
    local function dot(along: number, across: number)
        local x = HUB_X + along * math.cos(angle) + across * math.sin(angle)
        local y = HUB_Y + along * math.sin(angle) - across * math.cos(angle)
        world.circle(math.round(x), math.round(y), 1, "wood")
    end
    for along = 0, RADIUS, 0.5 do
        dot(along, 0)
    end
    for across = 0, 19, 0.5 do
        dot(RADIUS - across / 3, across)
    end
end
world.circle(HUB_X, HUB_Y, 5, "iron")
local wheel = world.loosen(HUB_X - 50, HUB_Y - 50, 101, 101)[1]
world.joint { kind = "hinge", a = wheel, x = wheel.stats().x, y = wheel.stats().y }

world.fill(HUB_X + 14, 22, 18, 5, "wall")
world.fill(HUB_X + 19, 27, 8, 1, "spout", { state = { rate = 0.7 } })

world.fill(60, 77, 112, 2, "wood")
world.fill(123, 75, 7, 10, "aluminium")
local hammer = world.loosen(60, 75, 112, 10)[1]
world.joint { kind = "hinge", a = hammer, x = 64, y = 78 }
world.fill(60, 81, 8, 51, "brick")
world.fill(116, 85, 20, 5, "piezo")
world.fill(116, 90, 20, 42, "brick")

world.line(116, 89, 100, 89, "wire")
world.line(100, 89, 100, 138, "wire")
world.line(100, 138, 30, 138, "wire")
world.line(30, 138, 30, 36, "wire")
world.line(30, 36, 120, 36, "wire")
for x = 50, 120, 22 do
    world.circle(x, 41, 4, "lamp")
end
world.step(300)
