-- Two boilers are heated alike. The one with a safety valve blows off; the other strains, and bursts.
local props = require("props")
local scenery = require("siltkit:scenery")
world.new { width = 320, height = 180, pressure = true, collapse = true, open_top = true, sky = "workshop" }
props.hall(160, { 30, 160, 290 })
scenery.table(134, 160, 52, 20, "wood")
scenery.bottles(141, 140, 38, "stone")
scenery.barrel(6, 160, 0x3F7FB5, "stone")
scenery.barrel(20, 160, 0xB5483C, "stone")
scenery.barrel(13, 144, 0xC9952F, "stone")
scenery.crate(282, 160, 18, "wood")
scenery.crate(301, 160, 14, "wood")
scenery.crate(290, 142, 12, "wood")

local function boiler(x: number)
    world.fill(x - 30, 138, 60, 22, "brick")
    scenery.block(x - 33, 156, 66, 4, scenery.IRON)
    world.circle(x, 104, 36, "glass")
    world.circle(x, 104, 33, "empty")
    for _, at in world.find("empty", x - 33, 100, 67, 38) do
        if (at.x - x) ^ 2 + (at.y - 104) ^ 2 <= 33.5 ^ 2 then
            world.set(at.x, at.y, "water", { temperature = 100 })
        end
    end
    world.fill(x - 22, 128, 45, 14, "heater")
    world.fill(x - 37, 86, 10, 5, "gauge")
end

boiler(85)
boiler(235)
world.fill(83, 63, 5, 10, "iron")
world.fill(84, 63, 3, 10, "safety_valve")
world.sign(85, 60, "This valve opens at 3 atmospheres")
world.sign(235, 60, "This boiler has none. Stand back")
world.sign(160, 116, "Press 5 to see the pressure")
