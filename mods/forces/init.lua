--!strict
-- The cells of a magnet or a hole act in groups, so that a blob of them costs no more than one cell does.
local groups = require("siltkit:groups")

-- A field pulls by `strength` cells a tick within `radius`, and by as much again within half of that.
type Field = { radius: number, strength: number, on: Match? }

-- Cells within this many of each other are one magnet, or one hole.
local GROUP_REACH = 10
local IRON = { "iron", "steel" }

-- Pulls toward a group. A magnet that is part of a body does not pull on that body, or it could lift itself.
local function exert(field: Field, group: groups.Group)
    local x, y = math.round(group.x), math.round(group.y)
    local carrier = world.body(x, y)
    local before = carrier and carrier.stats()
    world.pull(x, y, field.radius, field.strength, field.on)
    world.pull(x, y, field.radius / 2, field.strength, field.on)
    if carrier and before then
        carrier.set { vx = before.vx, vy = before.vy, spin = before.spin }
    end
end

-- Gives the cells of a material a field. `hooks` say when they have it.
local function give_field(material: string, field: Field, hooks: { [string]: any })
    local gathering = groups.gathering(GROUP_REACH)
    hooks.name = `{material}_field`
    hooks.on_tick = function(cell: Cell)
        gathering.add(cell.x, cell.y)
    end
    silt.on(material, hooks :: any)
    silt.on_tick(function()
        for _, group in gathering.take() do
            exert(field, group)
        end
    end)
end

give_field("black_hole", { radius = 60, strength = 0.3 }, { near = { "*", "empty", "!black_hole" } })
give_field("white_hole", { radius = 40, strength = -0.14 }, { near = { "*", "empty", "!white_hole" } })
give_field("electromagnet", { radius = 44, strength = 0.12, on = { "#magnetic", "iron", "steel" } }, { charged = true })
-- A plain magnet draws in loose things by itself. This adds the bodies.
give_field("magnet", { radius = 24, strength = 0.1, on = IRON }, { near = "empty" })

local RIM = { glow = 0.9 }

-- A black hole could not be seen against the sky, but for the light that it bends round itself.
silt.on_draw(function(draw)
    for _, at in world.find("black_hole", draw.bounds()) do
        for _, side in groups.SIDES do
            if not world.is(at.x + side.x, at.y + side.y, "black_hole") then
                local flicker = math.noise(at.x / 4, at.y / 4, world.tick() / 20)
                draw.dot(at.x + side.x, at.y + side.y, if flicker > 0 then 0xFFD9A0 else 0xFF8A3C, RIM)
            end
        end
    end
end)
