--!strict
-- Turns values into text, for `print` and for the console.

local engine: { write: (line: string) -> () }, helpers: { [string]: any } = ...
local write, sorted_keys = engine.write, helpers.sorted_keys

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

-- Makes a function that gives what `chunk` returns as one line of text.
function helpers.showing_results(chunk: () -> ...any): () -> string
    return function(): string
        return as_line(chunk())
    end
end
