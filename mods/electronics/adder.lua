--!strict
-- Draws a ripple-carry adder, lowest bit on the left. Its scene and its test share it.

-- `a` and `b` come in at the top, the carry from the left, and the sum leaves at the bottom.
local FULL_ADDER = {
    "w.......w.......................",
    "w.......w.......................",
    "w..wwwwwwwwwww..................",
    "w.....w......w..................",
    "w.....Xww....Awwwwwwwwwwwww.....",
    "w.....w.w....w............w.....",
    "wwwwwwww+wwwww............w.....",
    "........w.................Oww...",
    "........wwwwwwwwwwwww.....w.w...",
    ".............w......w.....w.w...",
    ".............Xww....Awwwwww.w...",
    ".............w.w....w.......w...",
    "wwwwwwwwwwwwwww+wwwww.......wwww",
    "...............w................",
    "...............w................",
    "...............w................",
}
local KEY = { w = "wire", X = "xor_gate", A = "and_gate", O = "or_gate", ["+"] = "bridge" }
local WIDTH, HEIGHT = #FULL_ADDER[1], #FULL_ADDER

export type Point = { x: number, y: number }
export type Terminals = { a: { Point }, b: { Point }, sum: { Point } }

-- Returns the wire ends. The sum has one more than the inputs.
return function(x: number, y: number, bits: number): Terminals
    local terminals: Terminals = { a = {}, b = {}, sum = {} }
    for bit = 0, bits - 1 do
        local left = x + bit * WIDTH
        world.draw(left, y, FULL_ADDER, KEY)
        table.insert(terminals.a, { x = left, y = y })
        table.insert(terminals.b, { x = left + 8, y = y })
        table.insert(terminals.sum, { x = left + 15, y = y + HEIGHT - 1 })
    end
    local right = x + bits * WIDTH + 4
    world.fill(right - 4, y + 12, 5, 1, "wire")
    world.fill(right, y + 12, 1, HEIGHT - 12, "wire")
    table.insert(terminals.sum, { x = right, y = y + HEIGHT - 1 })
    return terminals
end
