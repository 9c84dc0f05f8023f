--!strict
-- Runs the mods' modules. `requiring.rs` finds which one a name means.

local _, helpers: { [string]: any } = ...

-- The Lua files of all the mods, compiled, by `mod:path`. `require` runs each of them until it has succeeded once.
local files: { [string]: () -> any } = {}
local results: { [string]: { value: any } } = {}
helpers.files = files

-- Scripts have no `debug`, so this is kept before it is taken away.
local debug_info = debug.info

-- Whether `chunk` is among the calls that have led here. A flag could not tell: an error would leave it set, and
-- catching the error to clear it would lose the lines that led to the error.
local function is_running(chunk: () -> any): boolean
    local level = 1
    repeat
        level += 1
        local caller = debug_info(level, "f")
        if caller == chunk then
            return true
        end
    until caller == nil
    return false
end

-- `find` gives the key in `files` of what a name means, or raises an error.
function helpers.make_require(find: (name: any) -> string): (name: string) -> any
    return function(name: string): any
        local path = find(name)
        if not results[path] then
            if is_running(files[path]) then
                error(`\`{name}\` is required again while it is still loading`, 2)
            end
            results[path] = { value = files[path]() }
        end
        return results[path].value
    end
end
