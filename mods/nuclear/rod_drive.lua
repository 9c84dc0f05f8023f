--!strict
-- The machine that holds a reactor steady, by working the slider that its control rods are on.
local groups = require("siltkit:groups")
local neutrons = require("neutrons")

local MORE = silt.control("more_power", { key = "Up", description = "Has every rod drive aim for more neutrons." })
local LESS = silt.control("less_power", { key = "Down", description = "Has every rod drive aim for fewer neutrons." })

-- The fastest that rods are drawn out, and put in, in cells a tick.
local DRAWING_SPEED, INSERTING_SPEED = 0.06, 0.4
-- The rods' speed for each factor of e by which the count is off, and for each share by which it has grown of late.
local ERROR_GAIN, GROWTH_GAIN = 0.03, 0.25
-- The share of the way that the smoothed count goes toward the true one in a tick.
local SMOOTHING = 0.03
-- This many are added to the count and to the aim, so that the chance swings of a few neutrons do not jerk the rods.
local QUIET_COUNT = 100
-- The factor by which a key changes the aim in a tick.
local AIM_STEP = 1.01
local LEAST_AIM = 20
-- The most cells in one drive.
local LARGEST_DRIVE = 4000

local drives = groups.gathering(40)

local function set_all(x: number, y: number, field: string, value: StateValue)
    for _, at in groups.block_at(x, y, "nuclear:rod_drive", LARGEST_DRIVE) do
        world.set_field(at.x, at.y, field, value)
    end
end

-- The speed at which the rods should go in, in cells a tick.
local function wanted_speed(aim: number): number
    local count = neutrons.count() + QUIET_COUNT
    local growth = count / (silt.storage.smoothed_count or count) - 1
    return math.clamp(ERROR_GAIN * math.log(count / (aim + QUIET_COUNT)) + GROWTH_GAIN * growth, -DRAWING_SPEED, INSERTING_SPEED)
end

silt.material("rod_drive", {
    kind = "solid",
    description = "Join it to control rods on a slider that leads out of a core. It holds the neutrons at its `aim`. Click it to override.",
    color = "#e0b53c",
    color_by = { field = "is_overridden", colors = { "#e0b53c", "#ff4030" } },
    hardness = 0.9,
    heat_conductivity = 0,
    conducts = true,
    state = { aim = 500, is_overridden = false },
    near = { "*", "empty", "!rod_drive" },
    on_tick = function(cell)
        drives.add(cell.x, cell.y)
    end,
    on_click = function(cell)
        set_all(cell.x, cell.y, "is_overridden", not cell.state.is_overridden)
        world.say(if cell.state.is_overridden then "Override: the rods are coming all the way out." else "The rods are under control again.")
    end,
    describe = function(cell)
        return if cell.state.is_overridden then "Overridden. Click to put it back in control." else "Click to draw the rods right out. Charge drives them in."
    end,
})

local function work(x: number, y: number, body: Body)
    local change = (if world.held(MORE) then AIM_STEP else 1) / (if world.held(LESS) then AIM_STEP else 1)
    if change ~= 1 then
        set_all(x, y, "aim", math.clamp(world.field(x, y, "aim") * change, LEAST_AIM, neutrons.MOST))
    end
    local speed = wanted_speed(world.field(x, y, "aim"))
    if world.charged(x, y) then
        speed = INSERTING_SPEED
    elseif world.field(x, y, "is_overridden") then
        speed = -DRAWING_SPEED
    end
    for _, joint in world.joints() do
        if joint.kind == "slider" and joint.a == body.id then
            joint.set { speed = -speed }
        end
    end
end

silt.on_tick(function()
    local shown = {}
    for _, group in drives.take() do
        local x, y = math.round(group.x), math.round(group.y)
        local body = world.is(x, y, "rod_drive") and world.body(x, y)
        if body then
            work(x, y, body)
            table.insert(shown, { x = x, y = y, aim = world.field(x, y, "aim") })
        end
    end
    local count = neutrons.count() + QUIET_COUNT
    local smoothed = silt.storage.smoothed_count or count
    silt.storage.drives = if #shown > 0 then shown else nil
    silt.storage.smoothed_count = if #shown > 0 then smoothed + (count - smoothed) * SMOOTHING else nil
end)

silt.on_draw(function(draw)
    for _, drive in silt.storage.drives or {} do
        draw.text(drive.x, drive.y + 5, `{neutrons.count()}/{math.round(drive.aim)}`, "#f3e3bd", { align = "center" })
    end
end)

return {}
