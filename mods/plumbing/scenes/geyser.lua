-- Water seeps into a chamber in hot rock. Steam gathers over it, and drives it up the shaft. When the chamber has blown
-- off, it fills again.
local scenery = require("siltkit:scenery")
world.new { width = 356, height = 200, pressure = true, open_top = true, sky = "dusk" }
local VENT_X, GROUND = 190, 122

for x = 0, 355 do
    local from_vent = math.abs(x - VENT_X)
    local cone, pool = 16 * math.exp(-(from_vent / 11) ^ 2), 16 * math.exp(-((x - 110) / 50) ^ 4)
    local top = (GROUND - cone + pool - math.max(x - 215, 0) / 9 - math.max(50 - x, 0) / 5) // 1
    scenery.strata(x, top, 199, scenery.RED_ROCK, "stone")
    -- The water has left a pale crust round the vent, and an orange one round the pool.
    if x > 48 and x < 236 then
        scenery.recolor(x, top, 1, 3 + cone // 1, if x > 164 then 0xEFE3C8 else 0xF0A83C, "stone")
    end
    world.fill(x, GROUND + 3, 1, top - GROUND - 3, "water")
end
scenery.turf(0, 46, 2, "life:grass")
scenery.turf(240, 355, 2, "life:grass")
for _, pine in { { 10, 62 }, { 32, 42 }, { 276, 36 }, { 298, 58 }, { 322, 44 }, { 343, 70 } } do
    scenery.pine(pine[1], scenery.ground_below(pine[1], 0), pine[2], "life:leaves")
end
world.fill(64, GROUND + 1, 3, 2, "spout")
world.fill(212, GROUND - 2, 5, 2, "drain", { tint = 0xB5A890 })

local CHAMBER_X, CHAMBER_Y = VENT_X - 34, 174
for dx = -21, 21 do
    local half = 11 * math.sqrt(1 - (dx / 22) ^ 2)
    world.fill(CHAMBER_X + dx, CHAMBER_Y - half, 1, 2 * half, "water", { temperature = 104 })
end
world.fill(CHAMBER_X - 7, CHAMBER_Y + 10, 15, 5, "heater")
world.fill(CHAMBER_X + 14, CHAMBER_Y + 2, VENT_X - CHAMBER_X - 12, 3, "water")
world.fill(VENT_X - 1, 100, 3, 30, "empty")
world.fill(VENT_X - 1, 126, 3, CHAMBER_Y + 5 - 126, "water")

-- The pool feeds the chamber through a crack, which a valve keeps from blowing out.
world.fill(CHAMBER_X - 12, 126, 6, 42, "water")
world.fill(CHAMBER_X - 12, 160, 6, 3, "one_way_valve_down")

world.sign(84, 180, "Hot rock boils this chamber, and the steam drives its water out")
world.sign(244, 160, "It fills and erupts again. Press 5 to watch the pressure build")
