--!strict
-- Follows beams through the world, and draws them. Light takes no time, so each is followed afresh in every tick.
local media = require("media")

local beams = {}

-- `band` is a number in `media.BANDS`, or `media.WHITE`. A plain laser has a `power` of 1. `medium` is what it starts
-- in, if that is known.
export type Beam = { x: number, y: number, dx: number, dy: number, band: number, power: number, medium: media.Medium? }

-- A beam and all that it splits into have at most this many straight stretches.
local MOST_STRETCHES = 64
-- A beam that is weaker than this is dropped.
local FAINTEST = 0.04
local REACH = 8192
-- How much of the light a mirror gives back.
local REFLECTANCE = 0.98
-- Each unit of power holds a black cell this many °C above the air, and white takes up this share of that.
local DEGREES_PER_POWER, WHITE_SHARE = 70, 0.5
local ROOM_TEMPERATURE = 20
-- The share of the way to that temperature that a cell goes in a tick.
local WARMING = 0.2
-- The numbers of one stretch in a list of them: its two ends, its band and its power.
local STRETCH_SIZE = 6
-- White light that meets a surface more squarely than this cosine says is not parted.
local SQUARE_ON = 0.9999
-- A filter passes a colour if it has at least this share of its brightest channel for it.
local PASSING_SHARE = 0.62

-- The stretches of this tick so far, and the power that has fallen on each cell.
local stretches: { number } = {}
local absorbed: { [vector]: number } = {}

-- Whether light of a band gets into the clear solid at `x`, `y`. One that has been painted is a filter.
local function passes(x: number, y: number, band: number): boolean
    local red, green, blue = world.color(x, y)
    local channels = media.BANDS[band].channels
    return red * channels[1] + green * channels[2] + blue * channels[3] >= PASSING_SHARE * math.max(red, green, blue)
end

local function is_filter(x: number, y: number): boolean
    local red, green, blue = world.color(x, y)
    return math.min(red, green, blue) < PASSING_SHARE * math.max(red, green, blue)
end

local function index_of(medium: media.Medium, band: number): number
    return medium.index + (if band == media.WHITE then 0 else medium.dispersion * media.BANDS[band].offset)
end

local function medium_at(x: number, y: number): media.Medium?
    local id = world.get(x, y)
    if id == "empty" then
        return media.AIR
    end
    return media.by_id[id] or (if world.is(x, y, media.AIR.ends_at) then nil else media.AIR)
end

-- The beam that leaves the surface at the cell `x`, `y`, whose normal is `nx`, `ny`, when `beam` is reflected there.
local function reflected(beam: Beam, x: number, y: number, nx: number, ny: number, share: number): Beam
    local along = beam.dx * nx + beam.dy * ny
    -- It starts just clear of the surface, whose steps it could otherwise graze.
    local lift = 1 / math.max(math.abs(nx), math.abs(ny))
    return {
        x = x + math.round(nx * lift), y = y + math.round(ny * lift),
        dx = beam.dx - 2 * along * nx, dy = beam.dy - 2 * along * ny,
        band = beam.band, power = beam.power * share,
    }
end

-- The beam that goes on from one medium into another by Snell's law, or that is wholly reflected.
local function refracted(beam: Beam, x: number, y: number, nx: number, ny: number, from: media.Medium, into: media.Medium): Beam
    local ratio = index_of(from, beam.band) / index_of(into, beam.band)
    local cosine = -(beam.dx * nx + beam.dy * ny)
    local sine_squared = ratio * ratio * (1 - cosine * cosine)
    if sine_squared > 1 then
        return reflected(beam, x, y, nx, ny, 1)
    end
    local bend = ratio * cosine - math.sqrt(1 - sine_squared)
    return { x = x, y = y, dx = ratio * beam.dx + bend * nx, dy = ratio * beam.dy + bend * ny, band = beam.band, power = beam.power, medium = into }
end

-- Adds to `waiting` what `beam` becomes as it passes into a clear cell.
local function enter(beam: Beam, x: number, y: number, nx: number, ny: number, from: media.Medium, into: media.Medium, waiting: { Beam })
    local is_filtered = into.is_solid and is_filter(x, y)
    local is_dispersed = from.dispersion + into.dispersion > 0 and -(beam.dx * nx + beam.dy * ny) < SQUARE_ON
    if beam.band == media.WHITE and (is_filtered or is_dispersed) then
        for band in media.BANDS do
            local part = table.clone(beam)
            part.band, part.power = band, beam.power / #media.BANDS
            enter(part, x, y, nx, ny, from, into, waiting)
        end
    elseif not is_filtered or passes(x, y, beam.band) then
        table.insert(waiting, refracted(beam, x, y, nx, ny, from, into))
    end
end

-- Follows one stretch of a beam, and adds to `waiting` whatever goes on from its end.
local function follow(beam: Beam, waiting: { Beam })
    local from = beam.medium or medium_at(beam.x, beam.y)
    if not from then
        return
    end
    local x, y, nx, ny = world.ray(beam.x, beam.y, beam.dx, beam.dy, REACH, from.ends_at)
    if not (x and y and nx and ny) then
        return
    end
    local last = #stretches
    stretches[last + 1], stretches[last + 2], stretches[last + 3] = beam.x, beam.y, x
    stretches[last + 4], stretches[last + 5], stretches[last + 6] = y, beam.band, beam.power

    local into = medium_at(x, y)
    if into == media.by_id["optics:half_mirror"] then
        table.insert(waiting, reflected(beam, x, y, nx, ny, 0.5))
        table.insert(waiting, { x = x, y = y, dx = beam.dx, dy = beam.dy, band = beam.band, power = beam.power / 2 })
    elseif into then
        enter(beam, x, y, nx, ny, from, into, waiting)
    elseif world.is(x, y, "#mirror") then
        table.insert(waiting, reflected(beam, x, y, nx, ny, REFLECTANCE))
    else
        local cell = vector.create(x, y, 0)
        absorbed[cell] = (absorbed[cell] or 0) + beam.power
    end
end

-- Sends out a beam in this tick. Its direction must be of length 1.
function beams.shine(beam: Beam)
    local waiting = { beam }
    local next = 1
    while waiting[next] and next <= MOST_STRETCHES do
        if waiting[next].power >= FAINTEST then
            follow(waiting[next], waiting)
        end
        next += 1
    end
end

-- Does to a cell what so much power does.
local function absorb(x: number, y: number, power: number)
    local id = world.get(x, y)
    if id == "optics:light_sensor" then
        world.charge(x, y)
    elseif id == "optics:phosphor" then
        world.set(x, y, "lit_phosphor")
    elseif id == "optics:film" then
        world.set(x, y, "exposed_film")
    elseif id ~= "edge" and not world.is(x, y, "#indestructible") then
        local red, green, blue = world.color(x, y)
        local share = 1 - (1 - WHITE_SHARE) * (red + green + blue) / (3 * 255)
        local shortfall = ROOM_TEMPERATURE + DEGREES_PER_POWER * power * share - world.temp(x, y)
        if shortfall > 1 then
            world.set_temp(x, y, world.temp(x, y) + shortfall * WARMING)
        end
    end
end

silt.on_tick(function()
    if #stretches == 0 then
        silt.storage.stretches = nil
        return
    end
    local lit = absorbed
    silt.storage.stretches, stretches, absorbed = stretches, {}, {}
    for cell, power in lit do
        absorb(cell.x, cell.y, power)
    end
end)

-- A beam is long, so that even a faint glow lights the room.
local GLOW = { glow = 0.03 }

silt.on_draw(function(draw)
    local shown: { number } = silt.storage.stretches or {}
    for first = 1, #shown, STRETCH_SIZE do
        local x1, y1, x2, y2, band, power = table.unpack(shown, first, first + STRETCH_SIZE - 1)
        local color = if band == media.WHITE or power > 10 then 0xFFFFFF else media.BANDS[band].color
        draw.line(x1, y1, x2, y2, string.format("#%06x%02x", color, math.min(110 + 200 * power, 235) // 1), GLOW)
    end
end)

return beams
