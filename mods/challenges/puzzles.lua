--!strict
-- The puzzles, in order. Each is built in a world of 320 by 180 cells, with a floor at a y of 172.

export type Puzzle = {
    title: string,
    -- It fits on one line of 62 characters.
    goal: string,
    hint: string,
    -- The rectangle that is outlined: x, y, width and height.
    target: { number },
    collapse: boolean?,
    pressure: boolean?,
    build: () -> (),
    -- Returns how far along it is, where 1 is solved, and the reason if that would not count. It may keep notes in `attempt`.
    check: (attempt: any) -> (number, string?),
}

local function count_in(material: string, area: { number }): number
    return world.count(material, table.unpack(area))
end

-- Draws the walls and the floor around a rectangle.
local function cup(area: { number }, material: string)
    local x, y, width, height = table.unpack(area)
    world.fill(x - 2, y, width + 4, height + 2, material)
    world.fill(x, y, width, height, "empty")
end

-- How far along a condition is that must hold for so many checks in a row.
local function lasting(attempt: any, holds: boolean, checks: number): number
    attempt.checks = if holds then (attempt.checks or 0) + 1 else 0
    return attempt.checks / checks
end

local CHEST, POND, JAR, FLASK = { 196, 140, 44, 30 }, { 218, 110, 50, 20 }, { 110, 136, 100, 34 }, { 190, 130, 50, 40 }
local SKY, TANK, SENSOR, GOAL = { 60, 50, 200, 60 }, { 210, 70, 50, 26 }, { 272, 136, 24, 26 }, { 280, 96, 26, 24 }

local puzzles: { Puzzle } = {
    {
        title = "Spilt treasure",
        goal = "Paint a slide that leads the gold into the chest.",
        hint = "Pick Wall in the palette, and drag from under the spout down to the near edge of the chest. L draws straight lines, and the right button erases.",
        target = CHEST,
        build = function()
            world.fill(100, 32, 18, 4, "wall")
            world.fill(106, 36, 5, 1, "spout", { state = { material = "treasure" } })
            world.fill(0, 171, 320, 1, "drain")
            cup(CHEST, "wood")
        end,
        check = function()
            return count_in("treasure", CHEST) / 400
        end,
    },
    {
        title = "Make waves",
        goal = "Slosh water out of the lake and into the high pond.",
        hint = "Water among cells makes no waves. Press Z, and drag a liquid zone over the lake and the pond. Then press G, and drag through the water toward the pond.",
        target = POND,
        build = function()
            world.fill(40, 70, 4, 102, "wall")
            for x = 130, 271 do
                local top = math.max(172 - (x - 130) * 0.74, 110)
                world.fill(x, top, 1, 173 - top, "wall")
            end
            world.fill(268, 70, 4, 102, "wall")
            world.fill(POND[1], POND[2], POND[3], POND[4], "empty")
            for _, at in world.find("empty", 44, 124, 170, 48) do
                world.set(at.x, at.y, "spring_water")
            end
        end,
        check = function()
            local progress = count_in("spring_water", POND) / 150
            for _, zone in world.zones() do
                if zone.kind == "sph" then
                    return progress
                end
            end
            return progress, if progress >= 1 then "That was no wave: use a liquid zone (Z)." else nil
        end,
    },
    {
        title = "Change the rules",
        goal = "Treacle is too thick to flow. Make it thinner, as it runs.",
        hint = 'Press I and click the treacle. Then open the workbench with F3, and on its Edit tab drag Viscosity down. That writes a mod, and the game reloads it. Or save (patch: {"challenges:treacle": (viscosity: 0)}) as thin.ron in your mods folder.',
        target = JAR,
        build = function()
            cup(JAR, "glass")
            world.fill(40, 60, 2, 38, "glass")
            world.fill(40, 96, 110, 2, "glass")
            for row = 0, 23 do
                world.fill(42, 72 + row, 20 + 2 * row, 1, "treacle")
            end
        end,
        check = function()
            local progress = count_in("treacle", JAR) / 500
            return progress, if progress > 0.1 and silt.get("treacle").viscosity >= 1 then "It got there, but it is as thick as ever." else nil
        end,
    },
    {
        title = "The still",
        goal = "Boil the mash, and catch perfume in the flask.",
        hint = "Heat the mash with H, or with a Heater. Its fumes rise, so lead them under a sloping roof to a Cooler or to ice that hangs over the flask.",
        target = FLASK,
        build = function()
            cup({ 80, 130, 50, 40 }, "copper")
            world.fill(80, 140, 50, 30, "mash")
            cup(FLASK, "glass")
        end,
        check = function()
            return count_in("perfume", FLASK) / 200
        end,
    },
    {
        title = "Round the corner",
        goal = "Get the laser's beam to the sensor.",
        hint = "Mirrors reflect at the slant that they are drawn at. The Grind glass tool, on the Optics tab, drags out straight ones. You need four at 45°, or two that are aimed well.",
        target = SENSOR,
        build = function()
            world.fill(8, 146, 8, 9, "wall")
            world.set(16, 150, "optics:laser")
            world.fill(140, 80, 10, 92, "wall")
            world.fill(268, 132, 32, 40, "wall")
            world.fill(268, 138, 22, 22, "empty")
            world.fill(286, 138, 4, 22, "optics:light_sensor")
        end,
        check = function(attempt)
            if world.count("#light_source") > 1 or world.count("wall", 140, 80, 10, 92) < 920 then
                return 0, "Use the one laser, and leave the wall whole."
            end
            return lasting(attempt, world.charged(287, 150) and world.count("battery") == 0, 6)
        end,
    },
    {
        title = "Salvage",
        goal = "Float the idol up, until it stays out of the water.",
        hint = "Cork lifts three times its own weight. Paint plenty of it onto the idol, clear of the floor, or paint a float above and tie it on with the Joint tool (J).",
        target = SKY,
        collapse = true,
        build = function()
            cup({ 60, 80, 200, 90 }, "wall")
            world.fill(60, 110, 200, 60, "water")
            world.draw(152, 154, {
                "....######....", "....#.##.#....", "....######....", ".....####.....", "##..######..##", "##############", "....######....", "....######....",
                "....######....", "...########...", "..##########..", "..##########..", "##############", "##############", "##############", "##############",
            }, { ["#"] = "idol" })
            world.loosen(152, 154, 14, 16)
        end,
        check = function(attempt)
            local first = world.find("idol")[1]
            local body = first and world.body(first.x, first.y)
            return lasting(attempt, body ~= nil and count_in("idol", SKY) >= 40 and math.abs(body.stats().vy) < 0.2, 18)
        end,
    },
    {
        title = "Uphill",
        goal = "Drive the water up the pipe, into the high tank.",
        hint = "The air over the water is shut in. Raise its pressure: hold the Pump tool (6) in it, or put dry ice there.",
        target = TANK,
        pressure = true,
        build = function()
            world.fill(56, 106, 88, 66, "wall")
            world.fill(116, 44, 8, 120, "wall")
            world.fill(116, 44, 124, 8, "wall")
            world.fill(232, 44, 8, 18, "wall")
            world.fill(60, 110, 56, 58, "empty")
            world.fill(124, 110, 16, 58, "empty")
            world.fill(118, 46, 4, 118, "empty")
            world.fill(118, 46, 120, 4, "empty")
            world.fill(234, 46, 4, 16, "empty")
            world.fill(116, 164, 8, 4, "empty")
            for _, at in world.find("empty", 60, 128, 80, 40) do
                world.set(at.x, at.y, "spring_water")
            end
            cup(TANK, "wall")
            world.fill(232, 98, 6, 74, "wall")
        end,
        check = function()
            return count_in("spring_water", TANK) / 400
        end,
    },
    {
        title = "The crossing",
        goal = "Get the explorer over the lava, to the flag.",
        hint = "Build a bridge that will not burn, from bank to bank, or quench the lava with water. Then press F5, and walk with A and D.",
        target = GOAL,
        collapse = true,
        build = function()
            world.fill(0, 120, 320, 52, "wall")
            world.fill(0, 120, 96, 8, "stone")
            world.fill(224, 120, 96, 8, "stone")
            world.fill(100, 120, 120, 40, "empty")
            world.fill(100, 140, 120, 20, "lava")
            world.fill(100, 160, 120, 2, "furnace")
            world.fill(310, 98, 1, 22, "steel")
            world.fill(303, 98, 7, 5, "brick", { tint = "#e0304a" })
            world.set(30, 119, "people:explorer")
        end,
        check = function(attempt)
            local explorer = world.find("people:explorer")[1]
            if not explorer then
                attempt.farthest = 0
                return 0, "Put another explorer down on the left bank, or rewind."
            elseif explorer.x > (attempt.farthest or 30) + 40 and explorer.x > 100 then
                return 0, "The explorer must walk there from the left bank."
            end
            attempt.farthest = explorer.x
            return if count_in("people:explorer", GOAL) > 0 then 1 else math.min((explorer.x - 30) / 260, 0.99)
        end,
    },
}

return puzzles
