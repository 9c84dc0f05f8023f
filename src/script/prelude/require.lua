--!strict
-- Runs the mods' modules. `requiring.rs` finds which one a name means.

local _, helpers: { [string]: any } = ...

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
