--!strict
-- A steam engine, for scenes. Steam drives a piston, whose rod turns a flywheel. Near the head, the piston closes the
-- circuit of the inlet valve. At the other end of its stroke it uncovers a port, through which the steam escapes.
local props = require("props")

local HUB_X, AXIS_Y, WHEEL, CRANK = 242, 108, 36, 16
local HEAD_X, BORE, PISTON, ROD = 112, 14, 14, 80

-- Builds it on ground at a y of 160, with a pipe through the wall of a boiler at (78, 80). Returns its flywheel.
return function(): Body
    local top = AXIS_Y - BORE / 2
    world.fill(HEAD_X + 56, top + BORE, 12, 160 - top - BORE, "brick")
    world.fill(HEAD_X + 30, 159, 26, 1, "drain")
    world.fill(HEAD_X - 4, top - 3, 72, BORE + 6, "sight_glass")
    props.pipes({ { 81, 80, 19, 3 }, { 97, 80, 3, 29 }, { 97, 106, 11, 3 } }, "empty")
    world.fill(78, 80, 3, 3, "empty")
    world.fill(HEAD_X - 4, 106, 4, 3, "valve")
    world.fill(HEAD_X, top, 68, BORE, "empty")
    world.fill(HEAD_X + 45, top - 3, 7, BORE + 6, "empty")

    world.fill(HEAD_X + 21, top - 10, 7, 6, "battery")
    world.fill(HEAD_X + 24, top - 4, 2, 4, "wire")
    world.fill(HEAD_X + 24, top + BORE, 2, 6, "wire")
    world.fill(HEAD_X - 3, top + BORE + 5, 28, 1, "wire")
    world.fill(HEAD_X - 3, 109, 1, 12, "wire")

    -- The crank starts a little past its innermost place, so that the first stroke turns it the right way.
    local pin_x, pin_y = HUB_X + 0.5 - CRANK * math.cos(0.5), AXIS_Y + 0.5 - CRANK * math.sin(0.5)
    local wrist_x = math.round(pin_x - math.sqrt(ROD ^ 2 - (AXIS_Y - pin_y) ^ 2))
    world.fill(wrist_x - PISTON, top, PISTON, BORE, "free_piston")
    local piston = world.loosen(wrist_x - PISTON, top, PISTON, BORE)[1]
    world.joint { kind = "slider", a = piston, x = wrist_x - PISTON / 2, y = AXIS_Y }

    world.fill(10, 10, ROD, 3, "wood")
    local rod = world.loosen(10, 10, ROD, 3)[1]
    rod.set { x = (wrist_x + pin_x) / 2, y = (AXIS_Y + pin_y) / 2, angle = math.atan2(pin_y - AXIS_Y, pin_x - wrist_x) }

    world.circle(HUB_X, 45, WHEEL, "iron")
    world.circle(HUB_X, 45, WHEEL - 3, "empty")
    for spoke = 0, 5 do
        local angle = 0.5 + spoke * math.pi / 3
        for along = 0, WHEEL - 3, 0.5 do
            world.circle(math.round(HUB_X + along * math.cos(angle)), math.round(45 + along * math.sin(angle)), 1, "wood")
        end
    end
    world.circle(HUB_X, 45, 4, "iron")
    local wheel = world.loosen(HUB_X - WHEEL, 45 - WHEEL, 2 * WHEEL + 1, 2 * WHEEL + 1)[1]
    wheel.set { x = HUB_X + 0.5, y = AXIS_Y + 0.5 }
    world.joint { kind = "hinge", a = wheel, x = HUB_X + 0.5, y = AXIS_Y + 0.5 }
    world.joint { kind = "hinge", a = rod, b = piston, x = wrist_x, y = AXIS_Y }
    world.joint { kind = "hinge", a = rod, b = wheel, x = pin_x, y = pin_y }
    return wheel
end
