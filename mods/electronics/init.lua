--!strict
-- A gate is one cell. It reads the conductors to its left, above and below, and charges the cell to
-- its right. Charge arrives in the next tick, so every gate takes exactly one.

local SIDES = { { -1, 0 }, { 0, -1 }, { 0, 1 }, { 1, 0 } }

local function charged_inputs(cell: any): number
    return (if cell.charged(-1, 0) then 1 else 0) + (if cell.charged(0, -1) then 1 else 0) + (if cell.charged(0, 1) then 1 else 0)
end

local function gate(name: string, fields: { [string]: any }, is_on: (inputs: number, cell: any) -> boolean)
    fields.kind, fields.tags = "solid", { "gate" }
    fields.on_tick = function(cell)
        if is_on(charged_inputs(cell), cell) then
            cell.charge(1, 0)
        end
    end
    silt.material(name, fields)
end

gate("and_gate", { name = "AND gate", color = "#4f8fe8", description = "Charges the cell to its right while two of its other sides are charged." }, function(inputs)
    return inputs >= 2
end)
gate("or_gate", { name = "OR gate", color = "#3fbfa8", description = "Charges the cell to its right while any other side is charged. It is a diode, too." }, function(inputs)
    return inputs >= 1
end)
gate("xor_gate", { name = "XOR gate", color = "#c268e8", description = "Charges the cell to its right while exactly one other side is charged." }, function(inputs)
    return inputs == 1
end)
gate("not_gate", { name = "NOT gate", color = "#e85f5f", description = "Charges the cell to its right while no other side is charged." }, function(inputs)
    return inputs == 0
end)
gate("flip_flop", {
    color = "#e8a23f",
    description = "Each pulse turns the cell to its right on, or off again.",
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
    color = "#e8e8f0",
    description = "Charges the cell to its right for half a second, then rests as long.",
    state = { ticks = 30 },
}, function(_, cell)
    return world.tick() // cell.state.ticks % 2 == 1
end)

silt.material("bridge", {
    kind = "solid",
    description = "Lets two wires cross: left goes to right, and top to bottom.",
    color = "#8a93a8",
    on_tick = function(cell)
        if cell.charged(-1, 0) then
            cell.charge(1, 0)
        end
        if cell.charged(0, -1) then
            cell.charge(0, 1)
        end
    end,
})

-- A brush stroke of sparks lasts a while, and must count as one touch.
local DEBOUNCE_TICKS = 20

silt.on("switch", {
    name = "spark_flips_switch",
    near = "spark",
    on_tick = function(cell)
        local old, now = cell.get(0, 0), world.tick()
        local is_fresh_touch = now - cell.state.flipped_at > DEBOUNCE_TICKS
        local new = if not is_fresh_touch then old elseif cell.is(0, 0, "switch") then "closed_switch" else "switch"
        -- The whole block flips together.
        local pending = { { 0, 0 } }
        while #pending > 0 do
            local at = table.remove(pending) :: { number }
            if cell.is(at[1], at[2], old) and cell.field(at[1], at[2], "flipped_at") ~= now then
                cell.set(at[1], at[2], new, { state = { flipped_at = now } })
                for _, side in SIDES do
                    table.insert(pending, { at[1] + side[1], at[2] + side[2] })
                end
            end
        end
    end,
})
