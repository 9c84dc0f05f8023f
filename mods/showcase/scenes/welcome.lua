-- An island at dusk. A fuse burns down to the foot of a tower, which falls into the bay and rocks the boat.
local island = require("island")
local props = require("props")
local scenery = require("siltkit:scenery")
world.new { width = island.WIDTH, height = island.HEIGHT, collapse = true, pressure = true, open_top = true, sky = "dusk" }

island.raise_land()
island.dig_cave()
island.light_volcano()
island.plant_grove()
scenery.lighthouse(34, island.ground(34) + 2, 64, "stone")
-- The smoke rises before there is any water to pay for.
world.step(250)

props.boat(160, island.SEA_LEVEL)
island.fill_bay()
island.start_waterfall()
world.step(50)

props.tower(island.TOWER_X, island.ground(island.TOWER_X))
props.title("SILTWORKS", 200, 34)
for _ = 1, 14 do
    world.set(math.random(400, 480), math.random(190, 225), "firefly")
end

world.sign(190, 340, "Drop things into the liquid zone")
world.sign(480, 128, "Press G, and stir the smoke")
world.sign(440, 290, "Right-drag to dig down to the lava")
