-- A boat rides the waves of an SPH zone. Hole its hull, or cut the rope of the crane, and it sinks.
local props = require("props")
world.new { width = 320, height = 180, collapse = true, sky = "day" }
local SEA_LEVEL, QUAY = 122, 256

props.rock(0, QUAY, function(x: number): number
    return 166 + 3 * math.noise(x / 25, 0.5)
end)
props.rock(QUAY, 319, function(): number
    return SEA_LEVEL - 14
end)

-- The hull is steel lined with wood, and three times as dense as water. It floats because it keeps the water out.
local BOW, STERN, DECK, KEEL = 132, 228, 96, 134
for inset, material in { "steel", "wood", "wood" } do
    inset -= 1
    world.line(BOW + inset, DECK, BOW + 16 + inset, KEEL - inset, material)
    world.line(BOW + 16, KEEL - inset, STERN - 6, KEEL - inset, material)
    world.line(STERN - 6 - inset, KEEL - inset, STERN - inset, DECK, material)
end
world.fill(BOW + 30, DECK - 30, 2, KEEL - DECK + 28, "wood")
world.fill(BOW + 32, DECK - 30, 8, 4, "rubber")
world.fill(BOW + 36, KEEL - 14, 16, 12, "cork")
local boat = world.loosen(BOW, DECK - 30, STERN - BOW + 1, KEEL - DECK + 31)[1]
world.joint { kind = "rope", a = boat, x = STERN, y = DECK + 3, x2 = QUAY + 3, y2 = SEA_LEVEL - 18, length = 46 }
world.joint { kind = "rope", a = boat, x = BOW + 1, y = DECK + 3, x2 = 92, y2 = 168, length = 86 }
world.fill(QUAY + 2, SEA_LEVEL - 19, 3, 5, "iron")

for y = SEA_LEVEL, 170 do
    local hull_left = BOW + (y - DECK) * 16 / (KEEL - DECK)
    local hull_right = STERN - (y - DECK) * 6 / (KEEL - DECK)
    for x = 0, QUAY do
        if world.is(x, y, "empty") and (y > KEEL or x < hull_left or x > hull_right) then
            world.set(x, y, "water")
        end
    end
end

-- A crank lifts a wedge out of the water, and lets it down again.
for row = 0, 25 do
    world.fill(1, 88 + row, 26 - row, 1, "stone")
end
local wedge = world.loosen(1, 88, 26, 26)[1]
world.joint { kind = "slider", a = wedge, x = 8, y = 94, y2 = 170 }
local crank = props.wheel(16, 40, 12, "bronze", "iron")
world.joint { kind = "hinge", a = crank, x = 16.5, y = 40.5, speed = 0.045, force = 3000 }
world.joint { kind = "rope", a = wedge, b = crank, x = 12, y = 88.5, x2 = 16.5, y2 = 30.5, length = 72 }

world.fill(QUAY + 26, 24, 4, SEA_LEVEL - 38, "steel")
world.fill(QUAY - 72, 24, 116, 3, "steel")
props.beam(QUAY - 20, 26, QUAY + 26, 60, 2, "steel")
local load = props.block(QUAY - 64, 44, 14, 14, "iron")
world.joint { kind = "rope", a = load, x = QUAY - 57, y = 44.5, x2 = QUAY - 57, y2 = 26.5 }
world.sign(QUAY - 57, 22, "Cut this rope with the eraser")

props.block(64, SEA_LEVEL - 10, 14, 8, "cork")
world.sph_zone { x = 0, y = 70, w = QUAY, h = 104 }
world.step(240)
