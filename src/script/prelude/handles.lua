--!strict
-- A *handle* is the table that a script holds for a zone, a body or a joint. The natives deal in ids alone.

local _, helpers: { [string]: any } = ...

type Sort = {
    -- What errors call it, such as "body".
    name: string,
    methods: { string },
    -- Gives the value of a key that is not a method, or raises an error.
    read: (id: number, key: any) -> any,
}

-- Two handles are equal if they are of one thing. Ids of different sorts are numbered separately.
local function is_same(a: any, b: any): boolean
    return a.id == b.id and getmetatable(a).sort == getmetatable(b).sort
end

-- Makes the function that wraps an id of one `sort` in a handle.
local function make_handles(sort: Sort, natives: any): (id: number) -> any
    local metatable = {
        sort = sort.name,
        __index = function(handle: any, key: any): any
            return sort.read(handle.id, key)
        end,
        __newindex = function(_: any, key: any)
            error(`a {sort.name}'s \`{key}\` cannot be assigned\nhelp: write \`{sort.name}.set \{ {key} = … }\``, 2)
        end,
        __eq = is_same,
    }
    return function(id: number): any
        local handle = { id = id }
        for _, name in sort.methods do
            handle[name] = function(first: any, ...: any): any
                return if rawequal(first, handle) then natives[name](id, ...) else natives[name](id, first, ...)
            end
        end
        return setmetatable(handle, metatable)
    end
end

-- An error of a sort's `read` is blamed this many calls up: past `read` itself and `__index`, on the script.
local READER_LEVEL = 3

-- Makes handles for one kind of zone, which errors call `called`. They read the zone's present shape and options.
local function make_zone_handles(called: string, methods: { string }, natives: any): (id: number) -> any
    local function read(id: number, key: any): any
        local value = natives.describe(id)[key]
        if value == nil then
            local help = `its functions are {table.concat(methods, ", ")}`
            error(`\`{key}\` is not part of {called}\nhelp: {help}`, READER_LEVEL)
        end
        return value
    end
    return make_handles({ name = "zone", methods = methods, read = read }, natives)
end

-- Makes handles for bodies or for joints. If the natives have `describe`, a handle can read its options.
local function make_rigid_handles(name: string, methods: { string }, natives: any): (id: number) -> any
    local function read(id: number, key: any): any
        if natives.describe and natives.is_option(key) then
            return natives.describe(id)[key]
        end
        local help = `\`{name}.stats()\` has its figures, and its functions are {table.concat(methods, ", ")}`
        error(`\`{key}\` is not part of a {name}\nhelp: {help}`, READER_LEVEL)
    end
    return make_handles({ name = name, methods = methods, read = read }, natives)
end

local function all_handles(ids: { any }, handle_of: (id: number) -> any): { any }
    for index, id in ids do
        ids[index] = handle_of(id)
    end
    return ids
end

-- Adds the functions that make and list zones.
function helpers.add_zones(world: any, natives: any)
    local sph_of = make_zone_handles("an SPH zone", { "set", "stats", "remove", "particles", "stir" }, natives)
    local smoke_of = make_zone_handles("a smoke zone", { "set", "stats", "remove", "sample", "blow" }, natives)
    local function zone_of(id: number): any
        return if natives.describe(id).kind == "sph" then sph_of(id) else smoke_of(id)
    end
    for _, name in { "sph_zone", "smoke_zone" } do
        world[name] = function(options: any): any
            return zone_of(natives[name](options or {}))
        end
    end
    function world.zones(): { any }
        return all_handles(natives.zones(), zone_of)
    end
end

-- Adds the functions that make and list bodies and joints.
function helpers.add_bodies(world: any, body_natives: any, joint_natives: any)
    local body_of = make_rigid_handles("body", { "stats", "set", "push", "freeze", "exists" }, body_natives)
    local joint_of = make_rigid_handles("joint", { "stats", "set", "remove", "exists" }, joint_natives)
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
