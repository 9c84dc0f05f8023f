--!strict
-- Runs once in each VM, before any mod. It meters Luau's libraries, and returns helpers for the engine to call.

type Natives = {
    -- What it costs to catch an error, in steps.
    ERROR_STEPS: number,
    -- Takes steps from the running budget.
    charge: (steps: number) -> (),
    write: (line: string) -> (),
    -- Whether Luau's own order of a table's keys could differ once the table has been saved and loaded.
    needs_sorting: (table: any) -> boolean,
    warn_of_order: () -> (),
}

local engine: Natives = ...
local charge, write, needs_sorting = engine.charge, engine.write, engine.needs_sorting

-- This is the sort before it is metered below, which would charge a loop over a large table too much.
local sort = table.sort

local function size(value: any): number
    local kind = type(value)
    if kind == "string" or kind == "table" then
        return rawlen(value)
    end
    return if kind == "buffer" then buffer.len(value) else 0
end

-- A library function is one step however long it runs. Those that allocate pay for the memory;
-- the rest pay here, before they start.
local function meter(library: any, name: string, cost: (...any) -> number)
    local original = library[name]
    library[name] = function(...: any): ...any
        local steps = cost(...)
        if steps > 16 then
            charge(steps)
        end
        return original(...)
    end
end

local function by_size(first: any): number
    return size(first) / 8
end

for _, name in { "clear", "find", "maxn", "concat" } do
    meter(table, name, by_size)
end
meter(table, "insert", function(list: any, _: any, value: any): number
    return if value == nil then 0 else size(list) / 8
end)
meter(table, "remove", function(list: any, position: any): number
    return if position == nil then 0 else size(list) / 8
end)
meter(table, "sort", function(list: any): number
    return size(list) * math.log(size(list) + 1, 2)
end)
meter(table, "move", function(_: any, first: any, last: any): number
    return (tonumber(last) or 0) - (tonumber(first) or 0)
end)
meter(string, "find", function(text: any, pattern: any): number
    return size(text) * (1 + size(pattern) / 16) / 8
end)
meter(string, "split", function(text: any, separator: any): number
    return size(text) * (1 + size(separator) / 16)
end)
meter(string, "rep", function(text: any, count: any): number
    return if size(text) == 0 then (tonumber(count) or 0) / 8 else 0
end)
meter(utf8, "len", by_size)
meter(utf8, "offset", by_size)
meter(buffer, "fill", function(target: any, _: any, _: any, count: any): number
    return (tonumber(count) or size(target)) / 64
end)
meter(buffer, "copy", function(_: any, _: any, source: any, _: any, count: any): number
    return (tonumber(count) or size(source)) / 64
end)
meter(buffer, "writestring", function(_: any, _: any, text: any): number
    return size(text) / 64
end)

-- Unwinding takes hundreds of times as long as a step, so a loop of errors that are caught must pay for them.
local function charge_for_failure(has_succeeded: boolean, ...: any): ...any
    if not has_succeeded then
        charge(engine.ERROR_STEPS)
    end
    return has_succeeded, ...
end

local function metered_catcher(catcher: (...any) -> ...any): (...any) -> ...any
    return function(...: any): ...any
        return charge_for_failure(catcher(...))
    end
end

local helpers = { pcall = metered_catcher(pcall), xpcall = metered_catcher(xpcall) }
coroutine.resume = metered_catcher(coroutine.resume)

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

-- Makes `world.step`. The loop is here, and not in the native, so that a job can be paused between two ticks.
function helpers.make_step(count_ticks: (ticks: any) -> number, tick: () -> ()): (ticks: any) -> ()
    return function(ticks: any)
        for _ = 1, count_ticks(ticks) do
            tick()
        end
    end
end

-- Makes `world.generate`. `find` gives a generator's function and its options. The call is here, and not in a native,
-- so that it can be paused.
function helpers.make_generate(find: (...any) -> { any }): (...any) -> ()
    return function(...: any)
        local call = find(...)
        call[1](call[2])
    end
end

-- A table is shown to this depth, and with this many entries at each level.
local DEEPEST_SHOWN, MOST_SHOWN = 3, 40

-- Writes a value as it would be written in a script. A table that has a `__tostring` is left to that.
local function shown(value: any, depth: number): string
    if type(value) == "string" and depth > 0 then
        return string.format("%q", value)
    end
    local metatable = getmetatable(value)
    if type(value) ~= "table" or (type(metatable) == "table" and rawget(metatable, "__tostring")) then
        return if type(value) == "function" and depth > 0 then "function" else tostring(value)
    elseif depth >= DEEPEST_SHOWN then
        return "{…}"
    end
    local entries: { string } = {}
    for index, key in (sorted_keys(value)) do
        local item = rawget(value, key)
        if item == nil then
            continue
        elseif #entries == MOST_SHOWN then
            entries[#entries + 1] = "…"
            break
        end
        local is_word = type(key) == "string" and string.match(key, "^[%a_][%w_]*$")
        local label = if key == index then "" elseif is_word then `{key} = ` else `[{shown(key, depth + 1)}] = `
        entries[#entries + 1] = label .. shown(item, depth + 1)
    end
    return if #entries == 0 then "{}" else "{ " .. table.concat(entries, ", ") .. " }"
end

local function as_line(...: any): string
    local words = table.pack(...)
    for index = 1, words.n do
        words[index] = shown(words[index], 0)
    end
    return table.concat(words, "\t")
end

function helpers.print(...: any)
    write(as_line(...))
end

-- The Lua files of all the mods, compiled, by `mod:path`. `require` runs each of them once.
local files: { [string]: () -> any } = {}
local results: { [string]: { value: any } } = {}
local running: { [string]: boolean } = {}
helpers.files = files

-- `find` gives the key in `files` of what a name means, or raises an error.
function helpers.make_require(find: (name: any) -> string): (name: string) -> any
    return function(name: string): any
        local path = find(name)
        if not results[path] then
            if running[path] then
                error(`\`{name}\` is required again while it is still loading`, 2)
            end
            running[path] = true
            results[path] = { value = files[path]() }
            running[path] = nil
        end
        return results[path].value
    end
end

-- Makes a function that gives what `chunk` returns as one line of text.
function helpers.showing_results(chunk: () -> ...any): () -> string
    return function(): string
        return as_line(chunk())
    end
end

-- Adds the functions that make and list zones. A handle reads its zone's present shape and options.
function helpers.add_zones(world: any, natives: any)
    local METHODS = { sph = { "set", "stats", "remove", "particles", "stir" }, smoke = { "set", "stats", "remove", "sample", "blow" } }
    local function handle_of(id: number): any
        local handle = { id = id }
        for _, name in METHODS[natives.describe(id).kind] do
            handle[name] = function(first: any, ...: any): any
                return if first == handle then natives[name](id, ...) else natives[name](id, first, ...)
            end
        end
        return setmetatable(handle, {
            __index = function(_: any, key: any): any
                local zone = natives.describe(id)
                if zone[key] == nil then
                    local sort = if zone.kind == "sph" then "an SPH zone" else "a smoke zone"
                    error(`\`{key}\` is not part of {sort}\nhelp: its functions are {table.concat(METHODS[zone.kind], ", ")}`, 2)
                end
                return zone[key]
            end,
            __newindex = function(_: any, key: any)
                error(`a zone's \`{key}\` cannot be assigned\nhelp: write \`zone.set \{ {key} = … }\``, 2)
            end,
        })
    end
    for _, name in { "sph_zone", "smoke_zone" } do
        world[name] = function(options: any): any
            return handle_of(natives[name](options or {}))
        end
    end
    function world.zones(): { any }
        local handles = natives.zones()
        for index, id in handles do
            handles[index] = handle_of(id)
        end
        return handles
    end
end

-- Makes the function that wraps an id of one `sort` in a handle. `describe` gives what can be read from one.
local function make_handles(sort: string, methods: { string }, natives: any): (id: number) -> any
    local metatable = {
        __index = function(handle: any, key: any): any
            if natives.describe and natives.is_option(key) then
                return natives.describe(handle.id)[key]
            end
            error(`\`{key}\` is not part of a {sort}\nhelp: \`{sort}.stats()\` has its figures, and its functions are {table.concat(methods, ", ")}`, 2)
        end,
        __newindex = function(_: any, key: any)
            error(`a {sort}'s \`{key}\` cannot be assigned\nhelp: write \`{sort}.set \{ {key} = … }\``, 2)
        end,
        __eq = function(a: any, b: any): boolean
            return a.id == b.id
        end,
    }
    return function(id: number): any
        local handle = { id = id }
        for _, name in methods do
            handle[name] = function(first: any, ...: any): any
                return if rawequal(first, handle) then natives[name](id, ...) else natives[name](id, first, ...)
            end
        end
        return setmetatable(handle, metatable)
    end
end

local function all_handles(ids: { any }, handle_of: (id: number) -> any): { any }
    for index, id in ids do
        ids[index] = handle_of(id)
    end
    return ids
end

-- Adds the functions that make and list bodies and joints.
function helpers.add_bodies(world: any, body_natives: any, joint_natives: any)
    local body_of = make_handles("body", { "stats", "set", "push", "freeze", "exists" }, body_natives)
    local joint_of = make_handles("joint", { "stats", "set", "remove", "exists" }, joint_natives)
    function world.loosen(...: any): { any }
        return all_handles(body_natives.loosen(...), body_of)
    end
    function world.body(...: any): any
        local id = body_natives.body(...)
        return id and body_of(id)
    end
    function world.body_by_id(...: any): any
        local id = body_natives.body_by_id(...)
        return id and body_of(id)
    end
    function world.bodies(): { any }
        return all_handles(body_natives.bodies(), body_of)
    end
    function world.joint(options: any): any
        if type(options) == "table" then
            options = table.clone(options)
            for _, side in { "a", "b" } do
                if type(options[side]) == "table" then
                    options[side] = rawget(options[side], "id") or false
                end
            end
        end
        return joint_of(joint_natives.joint(options))
    end
    function world.joints(): { any }
        return all_handles(joint_natives.joints(), joint_of)
    end
end

return helpers
