--!strict
-- A gate is one cell. It charges the cell that it faces, and reads the conductors on its other three
-- sides. Charge arrives in the next tick, so every gate takes exactly one.

-- One way that a part can face. Its form for that way is called by the part's name and the `suffix`.
type Facing = { suffix: string, name: string, dx: number, dy: number }

-- Each is a quarter turn clockwise from the one before. The palette shows only the first.
local FACINGS: { Facing } = {
    { suffix = "", name = "right", dx = 1, dy = 0 },
    { suffix = "_down", name = "down", dx = 0, dy = 1 },
    { suffix = "_left", name = "left", dx = -1, dy = 0 },
    { suffix = "_up", name = "up", dx = 0, dy = -1 },
}
-- For each facing, the number of its mirror image.
local MIRRORED = { 3, 2, 1, 4 }

-- Defines a gate in all four forms. The other three extend the first, so a patch of that reaches them too.
local function gate(name: string, fields: { [string]: any }, is_on: (inputs: number, cell: any) -> boolean)
    fields.kind, fields.tags = "solid", { "gate" }
    for number, facing in FACINGS do
        local dx, dy = facing.dx, facing.dy
        local form: { [string]: any } = fields
        if number > 1 then
            form = { extends = name, name = `{fields.name} {facing.name}`, hidden = true }
        end
        form.turns_into = name .. FACINGS[number % 4 + 1].suffix
        form.mirrors_into = name .. FACINGS[MIRRORED[number]].suffix
        form.on_tick = function(cell: any)
            local inputs = (if cell.charged(-dx, -dy) then 1 else 0)
                + (if cell.charged(dy, -dx) then 1 else 0)
                + (if cell.charged(-dy, dx) then 1 else 0)
            if is_on(inputs, cell) then
                cell.charge(dx, dy)
            end
        end
        silt.material(name .. facing.suffix, form)
    end
end

gate("and_gate", { name = "AND gate", color = "#4f8fe8", description = "Charges the cell that it faces while two of its other sides are charged." }, function(inputs)
    return inputs >= 2
end)
gate("or_gate", { name = "OR gate", color = "#3fbfa8", description = "Charges the cell that it faces while any other side is charged. It is a diode, too." }, function(inputs)
    return inputs >= 1
end)
gate("xor_gate", { name = "XOR gate", color = "#c268e8", description = "Charges the cell that it faces while exactly one other side is charged." }, function(inputs)
    return inputs == 1
end)
gate("not_gate", { name = "NOT gate", color = "#e85f5f", description = "Charges the cell that it faces while no other side is charged." }, function(inputs)
    return inputs == 0
end)
gate("flip_flop", {
    name = "Flip flop",
    color = "#e8a23f",
    description = "Each pulse turns the cell that it faces on, or off again.",
    state = { on = false, was_charged = false },
}, function(inputs, cell)
    local state = cell.state
    if inputs > 0 and not state.was_charged then
        state.on = not state.on
    end
    state.was_charged = inputs > 0
    return state.on
end)
gate("clock", {
    name = "Clock",
    color = "#e8e8f0",
    description = "Charges the cell that it faces for half a second, then rests as long.",
    state = { ticks = 30 },
}, function(_, cell)
    return world.tick() // cell.state.ticks % 2 == 1
end)

-- A bridge carries charge in two directions: that of its facing, and the one clockwise from that. So its
-- mirror images are not a gate's.
local MIRRORED_BRIDGES = { 2, 1, 4, 3 }

for number, first in FACINGS do
    local second = FACINGS[number % 4 + 1]
    local form: { [string]: any } = { kind = "solid", color = "#8a93a8" }
    if number > 1 then
        form = { extends = "bridge", name = `Bridge {first.name}, {second.name}`, hidden = true }
    end
    form.description = `Lets two wires cross: one carries charge {first.name}, and the other {second.name}.`
    form.turns_into = "bridge" .. second.suffix
    form.mirrors_into = "bridge" .. FACINGS[MIRRORED_BRIDGES[number]].suffix
    form.on_tick = function(cell: any)
        if cell.charged(-first.dx, -first.dy) then
            cell.charge(first.dx, first.dy)
        end
        if cell.charged(-second.dx, -second.dy) then
            cell.charge(second.dx, second.dy)
        end
    end
    silt.material("bridge" .. first.suffix, form)
end

-- A brush stroke of sparks lasts a while, and must count as one touch.
local DEBOUNCE_TICKS = 20

-- Makes the whole block of switch that `cell` is in into `new`, and notes the time in each of its cells.
local function set_block(cell: any, new: string)
    local old, now = cell.get(0, 0), world.tick()
    local pending = { { 0, 0 } }
    while #pending > 0 do
        local at = table.remove(pending) :: { number }
        if cell.is(at[1], at[2], old) and (new ~= old or cell.field(at[1], at[2], "flipped_at") ~= now) then
            cell.set(at[1], at[2], new, { state = { flipped_at = now } })
            for _, facing in FACINGS do
                table.insert(pending, { at[1] + facing.dx, at[2] + facing.dy })
            end
        end
    end
end

local function flip(cell: any)
    set_block(cell, if cell.is(0, 0, "switch") then "closed_switch" else "switch")
end

silt.on("switch", { name = "click_flips_switch", on_click = flip })
silt.on("switch", {
    name = "spark_flips_switch",
    near = "spark",
    on_tick = function(cell)
        if world.tick() - cell.state.flipped_at > DEBOUNCE_TICKS then
            flip(cell)
        else
            set_block(cell, cell.get(0, 0))
        end
    end,
})
