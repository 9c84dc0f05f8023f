-- Under an arch of rock, a cart with a load of sand drives to and fro over a rope bridge.
local props = require("props")
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, collapse = true, sky = "dusk" }
local NEAR_SIDE, FAR_SIDE, ROAD = 88, 232, 92
local PLANKS = 12
local PLANK_LENGTH = (FAR_SIDE - NEAR_SIDE) // PLANKS

scenery.rock(0, 319, function(x: number): number
    local from_bank = math.min(x - NEAR_SIDE + 1, FAR_SIDE - x)
    if from_bank <= 0 then
        return ROAD
    end
    return math.min(ROAD + 8 + from_bank * (4 + math.noise(x / 5, 0.5)), 170 + 4 * math.noise(x / 14, 2.5))
end, scenery.RED_ROCK, "stone")
for x = NEAR_SIDE, FAR_SIDE do
    for y = 152, 176 do
        if world.is(x, y, "empty") then
            world.set(x, y, "water")
        end
    end
end

local function roof(x: number): number
    return (14 + 9 * math.noise(x / 40, 7.5) + 5 * math.noise(x / 6, 3.5)) // 1
end
for x = 0, 319 do
    scenery.strata(x, 0, roof(x) - 1 + 50 * math.max(0, math.noise(x / 5.3, 9.5) - 0.2), scenery.RED_ROCK, "stone")
end
for _, x in { 26, 72, 148, 196, 248, 294 } do
    scenery.pendant(x, roof(x), 40 - roof(x) + x % 7 + 5, 0x3F8A66)
end
for number, x in { 97, 104, 132, 176, 215, 223 } do
    scenery.crystals(x, scenery.ground_below(x, ROAD), 14, -1, if number % 2 == 0 then 0x6FE0FF else 0xD98FFF, "fluids:pane")
end

-- Each plank is hinged to the next. Ropes from the roof catch the bridge when it sags too far.
local previous: Body? = nil
for number = 0, PLANKS - 1 do
    local x = NEAR_SIDE + number * PLANK_LENGTH
    local plank = props.block(x, ROAD, PLANK_LENGTH, 3, "wood")
    world.joint { kind = "hinge", a = plank, b = previous, x = x, y = ROAD + 1.5, breaks_at = 4000 }
    if number % 2 == 0 and number > 0 then
        local slack = 7 * math.sin(math.pi * number / PLANKS)
        world.joint { kind = "rope", a = plank, x = x + 1, y = ROAD + 1, y2 = roof(x) - 1, length = ROAD + 2 - roof(x) + slack }
    end
    previous = plank
end
world.joint { kind = "rope", a = previous :: Body, x = FAR_SIDE - 0.5, y = ROAD + 1.5, x2 = FAR_SIDE + 0.5, y2 = ROAD + 0.5 }

scenery.masonry(22, ROAD - 26, 38, 14, 10, 4, 0x4FB0D8, "wood")
world.fill(24, ROAD - 26, 34, 11, "empty")
world.fill(17, ROAD - 16, 5, 4, "bumper")
world.fill(60, ROAD - 16, 5, 4, "bumper")
local cart = world.loosen(17, ROAD - 26, 48, 14)[1]
world.fill(24, ROAD - 19, 34, 4, "sand")
for _, x in { 28, 53 } do
    local wheel = props.wheel(x, ROAD - 6, 5, "rubber", "aluminium")
    world.joint { kind = "hinge", a = wheel, b = cart, x = x + 0.5, y = ROAD - 5.5, speed = 0.11 }
end
world.sign(44, 124, "A bump turns the cart back")
world.sign(276, 124, "Burn a plank, or erase the ropes")
world.step(30)
