--!strict
-- A *handle* is the table that a script holds for a zone, a body or a joint. The natives deal in ids alone.

local _, helpers: { [string]: any } = ...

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
