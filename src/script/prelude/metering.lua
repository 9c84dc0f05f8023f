--!strict
-- Makes Luau's library functions pay for their work.

type Natives = {
    -- What it costs to catch an error, in steps.
    ERROR_STEPS: number,
    -- Takes steps from the running budget.
    charge: (steps: number) -> (),
}

local engine: Natives, helpers: { [string]: any } = ...
local charge = engine.charge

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
helpers.tonumber = tonumber
meter(helpers, "tonumber", by_size)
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

helpers.pcall = metered_catcher(pcall)
helpers.xpcall = metered_catcher(xpcall)
coroutine.resume = metered_catcher(coroutine.resume)
