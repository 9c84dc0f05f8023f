-- A boat rides the waves of an SPH zone. Hole its hull, or cut the rope of the crane, and it sinks.
local props = require("props")
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, collapse = true, sky = "day" }
local SEA_LEVEL, QUAY = 122, 256

local bed = { { 0, 146 }, { 70, 144 }, { 104, 155 }, { 124, 172 }, { 244, 172 }, { QUAY, 166 } }
scenery.rock(0, QUAY, scenery.outline(bed, 3), scenery.RED_ROCK, "stone")
scenery.masonry(QUAY, SEA_LEVEL - 14, 64, 72, 10, 5, 0x9A948F, "stone")
scenery.cottage(294, SEA_LEVEL - 14, 2, 3, 0xE8C98A, "stone")
scenery.crate(QUAY + 9, SEA_LEVEL - 14, 11, "wood")

-- The hull is steel lined with wood, and three times as dense as water. It floats because it keeps the water out.
local BOW, STERN, DECK, KEEL = 132, 228, 96, 134
for inset, material in { "steel", "wood", "wood" } do
    inset -= 1
    world.line(BOW + inset, DECK, BOW + 16 + inset, KEEL - inset, material)
    world.line(BOW + 16, KEEL - inset, STERN - 6, KEEL - inset, material)
    world.line(STERN - 6 - inset, KEEL - inset, STERN - inset, DECK, material)
end
world.fill(BOW + 30, DECK - 36, 2, 43, "wood")
world.fill(BOW + 32, DECK - 36, 8, 4, "rubber")
-- The sails are of cork, which is light enough not to capsize it.
for row = 0, 22 do
    local tint = if row // 4 % 2 == 0 then 0xF5EEDC else 0xE8836B
    world.fill(BOW + 32, DECK - 31 + row, 2 + row * 2 // 3, 1, "cork", { tint = tint })
    world.fill(BOW + 29 - row * 2 // 3, DECK - 31 + row, 1 + row * 2 // 3, 1, "cork", { tint = 0xE8DFC8 })
end
-- A deck keeps the spray out of the hold, which is painted with planks, a stripe and portholes until water floods it.
local WAIST = DECK + 7
world.fill(BOW + 5, WAIST, STERN - BOW - 7, 2, "cork", { tint = 0xE8DFC8 })
for y = WAIST + 2, KEEL - 3 do
    local x = BOW + 30
    while not world.is(x - 1, y, "steel") do
        x -= 1
    end
    while not world.is(x, y, "steel") do
        local plank = (y - WAIST) // 4
        local paint = if plank < 3 then 0x2F6F78 elseif plank == 3 then 0xE8DFC8 else 0xA8402F
        if world.is(x, y, "empty") then
            -- Cork caulks the hull, so that the sea never touches the hold through a seam.
            local is_seam = world.count("steel", x - 3, y - 3, 7, 7) > 0
            world.set(x, y, if is_seam then "cork" else "hold")
        end
        world.tint(x, y, scenery.shade(paint, if (y - WAIST) % 4 == 3 or (x + 7 * plank) % 19 == 0 then 0.8 else 1))
        x += 1
    end
end
for x = BOW + 20, STERN - 12, 15 do
    world.circle(x, WAIST + 7, 3.2, "hold", { tint = scenery.BRASS })
    world.circle(x, WAIST + 7, 2, "hold", { tint = 0x1C2C40 })
end
-- The keel is weighted with ballast.
world.fill(BOW + 28, KEEL - 3, 34, 1, "steel", { tint = 0x863326 })
-- The sea gets in by the hatch once it is over the sill. The wheelhouse clears with the hold, or it would keep the sea out.
local HATCH, WHEELHOUSE = BOW + 32, STERN - 17
scenery.block(HATCH, WAIST - 3, WHEELHOUSE - HATCH, 3, scenery.WALNUT, "mechanics:cork")
world.fill(HATCH + 2, WAIST - 3, WHEELHOUSE - HATCH - 2, 3, "hold", { tint = scenery.OAK })
world.fill(HATCH + 2, WAIST, WHEELHOUSE - HATCH - 2, 2, "hold", { tint = 0xE8DFC8 })
scenery.block(WHEELHOUSE, WAIST - 16, 12, 18, 0xE8DFC8, "mechanics:hold")
scenery.block(WHEELHOUSE + 12, WAIST - 4, 3, 4, scenery.WALNUT, "mechanics:cork")
world.fill(WHEELHOUSE - 1, WAIST - 18, 14, 2, "hold", { tint = 0xC9483C })
for x = WHEELHOUSE + 2, WHEELHOUSE + 7, 5 do
    world.fill(x, WAIST - 13, 3, 5, "hold", { tint = 0x2C4A68 })
end
local boat = world.loosen(BOW, DECK - 36, STERN - BOW + 1, KEEL - DECK + 37)[1]
world.joint { kind = "rope", a = boat, x = STERN, y = DECK + 3, x2 = QUAY + 3, y2 = SEA_LEVEL - 18, length = 62 }
world.joint { kind = "rope", a = boat, x = BOW + 1, y = DECK + 3, x2 = 104, y2 = 156, length = 76 }
world.fill(QUAY + 2, SEA_LEVEL - 19, 3, 5, "iron")

for y = SEA_LEVEL, 175 do
    local hull_left = BOW + (y - DECK) * 16 / (KEEL - DECK)
    local hull_right = STERN - (y - DECK) * 6 / (KEEL - DECK)
    for x = 0, QUAY do
        if world.is(x, y, "empty") and (y > KEEL or x < hull_left or x > hull_right) then
            world.set(x, y, "water")
        end
    end
end

-- A crank lifts a wedge out of the water, and lets it down again.
for row = 0, 17 do
    world.fill(1, 98 + row, 18 - row, 1, "stone", { tint = if row // 3 % 2 == 0 then 0xE0B53C else 0x3A3F4C })
end
local wedge = world.loosen(1, 98, 18, 18)[1]
world.joint { kind = "slider", a = wedge, x = 6, y = 102, y2 = 170 }
local crank = props.wheel(12, 72, 9, "bronze", "iron")
world.joint { kind = "hinge", a = crank, x = 12.5, y = 72.5, speed = 0.045, force = 3000 }
world.joint { kind = "rope", a = wedge, b = crank, x = 8, y = 98.5, x2 = 12.5, y2 = 66.5, length = 48 }
scenery.girder(0, 52, 28, 6, scenery.IRON)
props.stays(crank, 12.5, 72.5, 11, 57)

local CRANE_PAINT = 0xE0A030
scenery.girder(QUAY + 22, 12, 8, SEA_LEVEL - 26, CRANE_PAINT)
scenery.girder(QUAY - 74, 21, 126, 6, CRANE_PAINT)
world.line(QUAY - 50, 20, QUAY + 22, 12, "wall", { tint = scenery.IRON })
world.line(QUAY + 30, 12, QUAY + 50, 20, "wall", { tint = scenery.IRON })
scenery.block(QUAY + 40, 27, 12, 9, 0x8A8792)
scenery.block(QUAY + 11, 27, 11, 11, 0xC9483C)
world.fill(QUAY + 11, 29, 6, 4, "pane")
local load = props.block(QUAY - 74, 44, 18, 18, "iron")
world.joint { kind = "rope", a = load, x = QUAY - 65, y = 44.5, x2 = QUAY - 65, y2 = 26.5 }
for rib = 0, 17 do
    scenery.recolor(QUAY - 74 + rib, 44, 1, 18, if rib % 3 == 1 then 0x8E3028 else 0xC9483C, "iron")
end
world.sign(QUAY - 65, 20, "Cut this rope with the eraser")
world.sign(150, 179, "Steel floats while it keeps water out")
world.sign(40, 48, "A crank makes the waves")

props.block(64, SEA_LEVEL - 10, 14, 8, "cork")
world.sph_zone { x = 0, y = 84, w = QUAY, h = 92 }
world.step(130)
