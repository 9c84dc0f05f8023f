--!strict
local puzzles = require("puzzles")
local settings = require("settings")

-- Starts a challenge. `new_world` is the `world.new` of a scene or a test, which a mod's own files do not have.
return function(number: number, new_world: (options: any) -> ())
    local puzzle = puzzles[number]
    local setting = settings[number]
    new_world {
        width = 320, height = 180, open_top = true, collapse = puzzle.collapse, pressure = puzzle.pressure, sky = setting.sky,
    }
    world.fill(0, 172, 320, 8, "wall")
    puzzle.build()
    setting.dress()
    silt.storage.attempt = { number = number, progress = 0 }
end
