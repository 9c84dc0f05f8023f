--!strict
-- Neutrons pass through matter, so they are not cells. They are kept side by side in a buffer, and followed one by one,
-- as in a Monte Carlo model of a real core: each flies until it has met a random amount of matter, and then collides.
local nuclei = require("nuclei")

local neutrons = {}

-- No more than this many fly at once. A fission past that still gives its heat.
neutrons.MOST = 12000

-- The offset of each of a neutron's numbers. `DX` and `DY` are a unit vector, `DEPTH` is how much matter it will meet
-- before it collides, `LIFE` is the ticks that it has left, and `SPEED` is in cells a tick.
local X, Y, DX, DY, DEPTH, LIFE, SPEED, SIZE = 0, 4, 8, 12, 16, 20, 22, 24
local FAST, SLOW = 2, 1
local LIFE_TICKS = 240
-- How many neutrons a fission gives, on average.
local YIELD = 2.43
-- Hot fuel captures more and splits less, which is what keeps a reactor steady. At this many °C, half of what would
-- have split it is captured.
local DOPPLER_HALVING = 9000

local by_id = nuclei.by_id

function neutrons.count(): number
    return silt.storage.count or 0
end

-- Gives the neutron at `at` a new direction, and a new amount of matter to pass.
local function scatter(store: buffer, at: number)
    local angle = 2 * math.pi * math.random()
    buffer.writef32(store, at + DX, math.cos(angle))
    buffer.writef32(store, at + DY, math.sin(angle))
    buffer.writef32(store, at + DEPTH, -math.log(1 - math.random()))
end

-- Lets a neutron loose from the cell at `x`, `y`.
function neutrons.emit(x: number, y: number, is_slow: boolean)
    local storage, count = silt.storage, neutrons.count()
    if count >= neutrons.MOST then
        return
    end
    local store: buffer = storage.neutrons or buffer.create(0)
    if buffer.len(store) == count * SIZE then
        local larger = buffer.create(math.min(2 * count + 64, neutrons.MOST) * SIZE)
        buffer.copy(larger, 0, store)
        store = larger
    end
    local at = count * SIZE
    buffer.writef32(store, at + X, x // 1 + 0.5)
    buffer.writef32(store, at + Y, y // 1 + 0.5)
    buffer.writei16(store, at + LIFE, LIFE_TICKS)
    buffer.writei16(store, at + SPEED, if is_slow then SLOW else FAST)
    scatter(store, at)
    storage.neutrons, storage.count = store, count + 1
end

-- Lets the neutron at `at` collide in the cell `x`, `y`, and returns whether it flies on. The cells that have split are
-- added to `fissions`, as an x and a y each.
local function collide(store: buffer, at: number, x: number, y: number, nucleus: nuclei.Nucleus, rates: nuclei.Rates, fissions: { number }): boolean
    local roll = math.random() * rates.total
    if roll < rates.scatter then
        scatter(store, at)
        if roll < rates.scatter * nucleus.slows then
            buffer.writei16(store, at + SPEED, SLOW)
        end
        return true
    end
    local change = nucleus.bred
    if rates.fission > 0 then
        local temperature = world.temp(x, y)
        if roll < rates.scatter + rates.fission / (1 + math.max(temperature, 0) / DOPPLER_HALVING) then
            world.set_temp(x, y, temperature + nucleus.heat)
            fissions[#fissions + 1], fissions[#fissions + 2] = x, y
            change = nucleus.spent
        end
    elseif world.is(x, y, "geiger_counter") then
        world.charge(x, y)
        world.sound("click", x, y, 0.5)
    end
    if change and math.random() < change.chance then
        world.set(x, y, change.into, { temperature = world.temp(x, y) })
    end
    return false
end

-- Moves the neutron at `at` by one tick, a cell at a time, and returns whether it flies on.
local function fly(store: buffer, at: number, fissions: { number }): boolean
    local x, y, depth = buffer.readf32(store, at + X), buffer.readf32(store, at + Y), buffer.readf32(store, at + DEPTH)
    local dx, dy = buffer.readf32(store, at + DX), buffer.readf32(store, at + DY)
    local speed, life = buffer.readi16(store, at + SPEED), buffer.readi16(store, at + LIFE)
    buffer.writei16(store, at + LIFE, life - 1)
    local struck: nuclei.Nucleus? = nil
    for _ = 1, speed do
        x, y = x + dx, y + dy
        local nucleus = by_id[world.get(x, y)]
        if nucleus then
            depth -= (if speed == FAST then nucleus.fast else nucleus.slow).total
            if depth <= 0 then
                struck = nucleus
                break
            end
        end
    end
    buffer.writef32(store, at + X, x)
    buffer.writef32(store, at + Y, y)
    buffer.writef32(store, at + DEPTH, depth)
    if struck then
        return collide(store, at, x, y, struck, if speed == FAST then struck.fast else struck.slow, fissions)
    end
    return life > 0
end

silt.on_tick(function()
    local store, count = silt.storage.neutrons, neutrons.count()
    if not store then
        return
    end
    local fissions: { number } = {}
    -- It goes from the last to the first, so that the last can take the place of one that has ended.
    for at = (count - 1) * SIZE, 0, -SIZE do
        if not fly(store, at, fissions) then
            count -= 1
            for offset = 0, SIZE - 4, 4 do
                buffer.writeu32(store, at + offset, buffer.readu32(store, count * SIZE + offset))
            end
        end
    end
    silt.storage.neutrons, silt.storage.count = if count > 0 then store else nil, if count > 0 then count else nil
    for index = 1, #fissions, 2 do
        for _ = 1, YIELD + math.random() do
            neutrons.emit(fissions[index], fissions[index + 1], false)
        end
    end
end)

-- Calls `visit` with the place of each neutron, and whether it is slow.
function neutrons.each(visit: (x: number, y: number, is_slow: boolean) -> ())
    local store = silt.storage.neutrons
    for at = 0, (neutrons.count() - 1) * SIZE, SIZE do
        visit(buffer.readf32(store, at + X), buffer.readf32(store, at + Y), buffer.readi16(store, at + SPEED) == SLOW)
    end
end

local GLOW = { glow = 0.5 }

silt.on_draw(function(draw)
    neutrons.each(function(x, y, is_slow)
        draw.dot(x, y, if is_slow then "#6fe0ff70" else "#ffffff70", GLOW)
    end)
end)

return neutrons
