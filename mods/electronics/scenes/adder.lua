-- A four-bit adder. Clocks count one number up; click the switches, or spark them, to set the other.
world.new { width = 160, height = 90, sky = "blueprint" }

-- The corners of the sheet are marked, in the ink of its labels.
local INK = 0xE4F0FF
for _, x in { 2, 157 } do
    for _, y in { 2, 87 } do
        world.line(x, y, x + 4 * math.sign(80 - x), y, "wall", { tint = INK })
        world.line(x, y, x, y + 4 * math.sign(45 - y), "wall", { tint = INK })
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
        world.draw(centre - 2 * #text + 4 * index - 3, y, DIGITS[text:sub(index, index)], { ["#"] = "wall" })
    end
    for _, at in world.find("wall", centre - 5, y, 11, 5) do
        world.tint(at.x, at.y, INK)
    end
end

local terminals = require("adder")(10, 36, 4)
for bit, a in terminals.a do
    local b, weight = terminals.b[bit], 2 ^ (bit - 1)
    label(a.x + 4, 8, weight)
    world.fill(a.x - 2, 17, 5, 4, "battery")
    world.fill(a.x, 21, 1, 15, "wire")
    world.fill(a.x - 2, 24, 5, 4, if bit == 1 or bit == 3 then "closed_switch" else "switch")
    world.set(b.x - 1, 20, "clock", { state = { ticks = 60 * weight } })
    world.fill(b.x, 20, 1, 16, "wire")
    world.circle(b.x, 26, 2.5, "lamp")
end
for bit, sum in terminals.sum do
    world.fill(sum.x, sum.y, 1, 10, "wire")
    world.circle(sum.x, sum.y + 13, 5.5, "lamp")
    label(sum.x, sum.y + 24, 2 ^ (bit - 1))
end
world.sign(28, 7, "Click the switches to set one number")
world.sign(108, 7, "Clocks count the other one up")
world.sign(80, 87, "The big lamps show the sum, in binary")
world.step(380)
