--!strict
-- Puts the keys of a table in one fixed order, for loops and for printing.

type Natives = {
    charge: (steps: number) -> (),
    -- Whether Luau's own order of a table's keys could differ once the table has been saved and loaded.
    needs_sorting: (table: any) -> boolean,
    warn_of_order: () -> (),
}

local engine: Natives, helpers: { [string]: any } = ...
local charge, needs_sorting = engine.charge, engine.needs_sorting

-- This is the sort before `metering.lua` meters it, which would charge a loop over a large table too much.
local sort = table.sort

local function precedes(a: vector, b: vector): boolean
    return if a.x ~= b.x then a.x < b.x elseif a.y ~= b.y then a.y < b.y else a.z < b.z
end

local function append(list: { any }, more: { any })
    table.move(more, 1, #more, #list + 1, list)
end

-- Lists the keys of a table: 1, 2, 3 and so on for as long as they run, and then the other numbers, the strings, the
-- vectors, false and true, each kind in ascending order. Keys of any other kind have no order, and come last.
-- The second result is whether there are several of those.
local function sorted_keys(subject: any): ({ any }, boolean)
    local keys: { any } = {}
    while rawget(subject, #keys + 1) ~= nil do
        keys[#keys + 1] = #keys + 1
    end
    local numbers, strings, vectors, unordered = {}, {}, {}, {}
    for key in next, subject do
        local kind = type(key)
        if kind == "string" then
            strings[#strings + 1] = key
        elseif kind == "number" then
            if keys[key] == nil then
                numbers[#numbers + 1] = key
            end
        elseif kind == "vector" then
            vectors[#vectors + 1] = key
        elseif kind ~= "boolean" then
            unordered[#unordered + 1] = key
        end
    end
    sort(numbers)
    sort(strings)
    sort(vectors, precedes)
    charge(2 * (#numbers + #strings))
    for _, group in { numbers, strings, vectors, { false, true }, unordered } do
        if #group > 0 then
            append(keys, group)
        end
    end
    return keys, #unordered > 1
end
helpers.sorted_keys = sorted_keys

-- Walks a table's keys in sorted order. It passes over those that the table does not have when their turn comes.
local function sorted_iterator(subject: any): () -> (any, any)
    local keys, is_unordered = sorted_keys(subject)
    if is_unordered then
        engine.warn_of_order()
    end
    local index = 0
    return function(): (any, any)
        while index < #keys do
            index += 1
            local value = rawget(subject, keys[index])
            if value ~= nil then
                return keys[index], value
            end
        end
        return nil, nil
    end
end

-- `pairs` returns a `next` of its own.
local next_of_pairs = pairs({})

-- Takes what a `for` loop was given to walk, and returns what it should walk. `loop_order.rs` says why.
function helpers.in_order(first: any, state: any, control: any): (any, any, any)
    if type(first) == "table" then
        local metatable = getmetatable(first)
        if type(metatable) == "table" and rawget(metatable, "__iter") then
            first, state, control = metatable.__iter(first)
        elseif metatable == nil or (type(metatable) == "table" and not rawget(metatable, "__call")) then
            return if needs_sorting(first) then sorted_iterator(first) else first, nil, nil
        end
    end
    if (first == next or first == next_of_pairs) and control == nil and type(state) == "table" then
        if needs_sorting(state) then
            return sorted_iterator(state), nil, nil
        elseif getmetatable(state) == nil then
            -- Luau walks a table quicker than it calls `next`.
            return state, nil, nil
        end
    end
    return first, state, control
end
