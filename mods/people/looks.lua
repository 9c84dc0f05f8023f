--!strict
-- Draws people, and how the explorer is faring.
local backpack = require("backpack")
local person = require("person")
local sprites = require("siltkit:sprites")
local walking = require("walking")

-- The letters stand for: hat, hair (r), skin, eye, coat, arm, knapsack, trousers and boots.
local HEAD = sprites.new { "..rrr..", ".rrrrr.", ".rsses.", "..ssss." }
local HAT = sprites.new { "..hhh..", "hhhhhhh", ".......", "......." }
local ARMS = {
    down = sprites.new { ".kccc..", "kkcac..", "kkcac..", "..tst.." },
    swinging = sprites.new { ".kccc..", "kaccca.", "skccc.s", "..ttt.." },
    forward = sprites.new { ".kccc..", "kkcaaas", "kkccc..", "..ttt.." },
    up = sprites.new { "s.....s", "a.....a", ".accca.", "kkccc..", "kkccc..", "..ttt.." },
}
local LEGS = {
    together = sprites.new { "..ttt..", "..t.t..", "..t.t..", "..bbbb." },
    passing = sprites.new { "..ttt..", "..ttt..", ".bbt...", "...bb.." },
    apart = sprites.new { "..ttt..", ".tt.tt.", ".t...t.", "bb...bb" },
    tucked = sprites.new { "..tttt.", ".tt..t.", "bb...bb", "......." },
    bent = sprites.new { ".ttttt.", ".bb..bb" },
}

local SKINS = { 0xF3C39B, 0xD9A06F, 0xA9703F, 0x7A4B2A }
local HAIRS = { 0x5A3A22, 0xE2B84F, 0x3B3240, 0xB5522B, 0xC9C9CF }
local COATS = { { 0xD9534F, 0xA83B38 }, { 0x4F8FE8, 0x3869B0 }, { 0x58B368, 0x3D8549 }, { 0xE8A23F, 0xB5782A }, { 0xB06FD6, 0x8350A3 }, { 0xECE6D8, 0xB8B1A0 }, { 0x3FBFB0, 0x2C8F84 } }
local EXPLORER = { h = 0xE8C170, r = 0x5A3A22, s = 0xF3C39B, e = 0x1D1A24, c = 0xD8563C, a = 0xA33C2A, k = 0x9A7442, t = 0x5B6B8C, b = 0x8A5A33 }
local ZOMBIE_SKIN, ZOMBIE_EYE, CHARRED = 0x8FBF6A, 0xE03C31, 0x3A2A24
-- A stride is this many cells long.
local STRIDE = 4
local BAR_WIDTH = 11

-- The colours of a person, which their `look` picks.
local function colors_of(kind: string, look: number, is_alight: boolean): { [string]: Color }
    local coat = COATS[look % #COATS + 1]
    local colors: { [string]: Color } = {
        r = HAIRS[look % #HAIRS + 1], s = SKINS[look % #SKINS + 1], e = 0x1D1A24, c = coat[1], a = coat[2], t = 0x6B6480, b = 0x8A5A33,
    }
    if kind == "people:explorer" then
        colors = table.clone(EXPLORER) :: any
    elseif kind == "people:zombie" then
        colors.s, colors.e, colors.c = ZOMBIE_SKIN, ZOMBIE_EYE, coat[2]
    end
    if is_alight then
        colors.c, colors.a = CHARRED, CHARRED
    end
    return colors
end

-- The arms and the legs for what the person at `x`, `y` is doing.
local function limbs_of(x: number, y: number): (sprites.Sprite, sprites.Sprite)
    local pose, is_mid_stride = world.field(x, y, "pose"), world.field(x, y, "stride") // STRIDE % 2 == 0
    local arms, legs = ARMS.down, LEGS.together
    if pose == walking.WALKING then
        arms, legs = if is_mid_stride then ARMS.swinging else ARMS.down, if is_mid_stride then LEGS.apart else LEGS.passing
    elseif pose == walking.JUMPING then
        arms, legs = ARMS.swinging, LEGS.tucked
    elseif pose == walking.SWIMMING then
        local is_reaching = world.tick() // 12 % 2 == 0
        arms, legs = if is_reaching then ARMS.forward else ARMS.swinging, if is_reaching then LEGS.passing else LEGS.tucked
    elseif pose == walking.CROUCHING then
        arms, legs = ARMS.forward, LEGS.bent
    end
    if world.is(x, y, "zombie") then
        arms = ARMS.forward
    elseif (world.field(x, y, "fright") or 0) > 0 then
        arms = ARMS.up
    end
    return arms, legs
end

-- Draws a bar that is filled to `share`, unless it is full.
local function draw_bar(draw: Draw, x: number, y: number, share: number, color: Color)
    if share < 1 then
        draw.rect(x - BAR_WIDTH // 2, y, BAR_WIDTH, 1, "#000000a0")
        draw.rect(x - BAR_WIDTH // 2, y, math.ceil(BAR_WIDTH * share), 1, color)
    end
end

local function draw_person(draw: Draw, x: number, y: number)
    local facing = world.field(x, y, "facing")
    local colors = colors_of(world.get(x, y), world.field(x, y, "look"), world.field(x, y, "alight") > 0)
    local arms, legs = limbs_of(x, y)
    local waist = y - (if legs == LEGS.bent then 2 else 4)
    sprites.draw(draw, legs, x, y, facing, colors)
    sprites.draw(draw, HEAD, x, waist - 4, facing, colors)
    sprites.draw(draw, HAT, x, waist - 4, facing, colors)
    sprites.draw(draw, arms, x, waist, facing, colors)
    draw_bar(draw, x, y - walking.HEIGHT - 2, world.field(x, y, "health") / person.FULL_HEALTH, "#f0584f")
    draw_bar(draw, x, y - walking.HEIGHT - 4, world.field(x, y, "air") / person.FULL_AIR, "#9fe0ff")
end

silt.on_draw(function(draw)
    local left, top, width, height = draw.bounds()
    for _, at in world.find("#person", left - BAR_WIDTH, top, width + 2 * BAR_WIDTH, height + 2 * walking.HEIGHT) do
        -- A brush puts down a heap of them, which becomes one in the next tick. Until then only its first is drawn.
        local is_new = world.field(at.x, at.y, "look") == 0
        if not is_new or not (world.is(at.x - 1, at.y, "#person") or person.touches(at.x, at.y - 8, "#person", 7)) then
            draw_person(draw, at.x, at.y)
        end
    end
    local carried = backpack.contents()
    if #carried > 0 and world.count("explorer") > 0 then
        local name = string.gsub(string.match(carried[#carried].material, "[^:]*$") :: string, "_", " ")
        local label = `{name}  {#carried}/{backpack.CAPACITY}`
        local label_width, label_height = draw.measure(label)
        draw.rect(left + 2, top + 2, label_width + 4, label_height + 4, "#10121ad0")
        draw.text(left + 4, top + 4, label, "#f3e3bd")
    end
end)
