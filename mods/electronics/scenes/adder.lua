-- A four-bit adder. Clocks count one number up; click the switches, or spark them, to set the other.
local scenery = require("siltkit:scenery")
world.new { width = 160, height = 90, sky = "blueprint" }
local INK, BOARD, CHIP, PIN = 0xE4F0FF, 0x1C6844, 0x20242C, 0xB8C0CC

-- The circuit lies on a board, with a screw in each corner. Each bit's gates are in a chip of their own.
scenery.block(2, 3, 156, 84, BOARD)
for _, x in { 6, 153 } do
    for _, y in { 7, 82 } do
        world.circle(x, y, 2.3, "wall", { tint = scenery.BRASS })
        scenery.paint(x - 1, y, 3, 1, CHIP)
    end
end
for left = 8, 104, 32 do
    for x = left + 4, left + 29, 3 do
        scenery.paint(x, 32, 1, 21, PIN)
    end
    scenery.block(left + 1, 34, 31, 17, CHIP)
end
for y = 14, 50, 4 do
    scenery.block(150, y, 8, 3, scenery.BRASS)
end
for number, y in { 14, 18, 22, 26 } do
    scenery.paint(128, y + 1, 22, 1, scenery.shade(BOARD, 1.5))
    scenery.paint(130, y + 1, 13, 1, PIN)
    scenery.block(132, y, 9, 3, 0xD8B888)
    for band = 0, 2 do
        scenery.paint(134 + 2 * band, y, 1, 3, scenery.bright(3 * number + 2 * band))
    end
end

local DIGITS = {
    ["1"] = { ".#.", "##.", ".#.", ".#.", "###" },
    ["2"] = { "###", "..#", "###", "#..", "###" },
    ["4"] = { "#.#", "#.#", "###", "..#", "..#" },
    ["6"] = { "###", "#..", "###", "#.#", "###" },
    ["8"] = { "###", "#.#", "###", "#.#", "###" },
}

local function label(centre: number, y: number, value: number)
    local text = tostring(value)
    for index = 1, #text do
        for row, marks in DIGITS[text:sub(index, index)] do
            for column in marks:gmatch("()#") do
                world.tint(centre - 2 * #text + 4 * index - 4 + column, y + row - 1, INK)
            end
        end
    end
end

local terminals = require("adder")(10, 36, 4)
for bit, a in terminals.a do
    local b, weight = terminals.b[bit], 2 ^ (bit - 1)
    label(a.x + 4, 8, weight)
    scenery.block(a.x - 4, 15, 17, 16, CHIP)
    world.fill(a.x - 2, 17, 5, 4, "battery")
    world.fill(a.x, 21, 1, 15, "wire")
    world.fill(a.x - 2, 24, 5, 4, if bit == 1 or bit == 3 then "closed_switch" else "switch")
    world.set(b.x - 1, 20, "clock", { state = { ticks = 60 * weight } })
    world.fill(b.x, 20, 1, 16, "wire")
    world.circle(b.x, 26, 2.5, "lamp")
end
for bit, sum in terminals.sum do
    world.circle(sum.x, sum.y + 13, 7.5, "wall", { tint = PIN })
    world.circle(sum.x, sum.y + 13, 6.5, "wall", { tint = CHIP })
    world.fill(sum.x, sum.y, 1, 10, "wire")
    world.circle(sum.x, sum.y + 13, 5.5, "lamp")
    label(sum.x, sum.y + 24, 2 ^ (bit - 1))
end
world.sign(28, 7, "Click the switches to set one number")
world.sign(108, 7, "Clocks count the other one up")
world.sign(80, 87, "The big lamps show the sum, in binary")
world.step(380)
