--!strict
-- Runs once in each VM, before any mod. `charge` takes steps from the running budget.
local charge: (steps: number) -> (), write: (line: string) -> () = ...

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

local helpers = {}

function helpers.print(...: any)
    local words = table.pack(...)
    for index = 1, words.n do
        words[index] = tostring(words[index])
    end
    write(table.concat(words, "\t"))
end

-- `find` gives the key in `files` of what a name means, or raises an error.
function helpers.make_require(files: { [string]: () -> any }, find: (name: any) -> string): (name: string) -> any
    local results: { [string]: { value: any } } = {}
    local running: { [string]: boolean } = {}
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
        local results = table.pack(chunk())
        for index = 1, results.n do
            results[index] = tostring(results[index])
        end
        return table.concat(results, "\t")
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

return helpers
