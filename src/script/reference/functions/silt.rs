//! Describes `silt`, with which a mod defines what it adds.

use super::group::{Group, Member};

/// Every member of `silt`.
pub const SILT: Group = Group {
    title: "`silt`",
    tables: &["silt"],
    introduction: "`silt` is the table with which a mod defines what it adds. All but `materials`, `get`, `has_mod` \
        and `storage` work only while mods load.",
    members: &[
        Member {
            name: "material",
            luau_type: "(name: string, def: MaterialDef) -> string",
            description: "Defines a material from a table of its fields, and returns its full id, such as \
                `swamp:slime`.",
        },
        Member {
            name: "reaction",
            luau_type: "(name: string, def: ReactionDef) -> string",
            description: "Defines a reaction, which changes cells that touch, and returns its full id.",
        },
        Member {
            name: "rule",
            luau_type: "(name: string, def: RuleDef) -> string",
            description: "Defines a pattern rule, which rearranges cells that look like a picture, and returns its \
                full id.",
        },
        Member {
            name: "patch",
            luau_type: "(id: string, fields: { [string]: any }) -> ()",
            description: "Changes the given fields of any mod's material, reaction or rule, and leaves the rest as \
                they are. It also takes the fields of a `PatchDef`.",
        },
        Member {
            name: "remove",
            luau_type: "(id: string) -> ()",
            description: "Takes any mod's reaction, rule or named set of hooks out of the game.",
        },
        Member {
            name: "renamed",
            luau_type: "(old: string, new: string) -> ()",
            description: "Says that the material `old` is now called `new`, so that live cells, saves and other mods \
                still find it.",
        },
        Member {
            name: "on",
            luau_type: "(match: Match, hooks: HooksDef) -> ()",
            description: "Adds hooks to the materials that match. A material that extends one that the match names \
                gets them too.",
        },
        Member {
            name: "on_tick",
            luau_type: "(hook: () -> ()) -> ()",
            description: "Has the game call a function once in every tick, after the cells' hooks. Use it for work \
                that belongs to no one cell.",
        },
        Member {
            name: "after_load",
            luau_type: "(callback: () -> ()) -> ()",
            description: "Has the game call a function once every mod has loaded, so that it can see what they define. \
                The function may still define and patch.",
        },
        Member {
            name: "materials",
            luau_type: "(match: Match?) -> { string }",
            description: "Returns the sorted ids of the materials that match, or of all if no match is given. While \
                mods load, it sees only those that are defined so far.",
        },
        Member {
            name: "get",
            luau_type: "(id: string) -> any",
            description: "Returns a table of every field of a material, reaction or rule, with names written in full. \
                It returns nil for one of an absent optional mod.",
        },
        Member {
            name: "has_mod",
            luau_type: "(name: string) -> string?",
            description: "Returns the version of a mod that is on, whether or not it has loaded yet, or else nil. For \
                one whose manifest gives no version it returns an empty string.",
        },
        Member {
            name: "storage",
            luau_type: "{ [any]: any }",
            description: "This is the mod's own table, which is saved with the world, rewound by undo and kept over \
                reloads. It holds numbers, flags, strings, vectors, buffers and tables, and those tables may be \
                shared and may hold each other. Functions and metatables in it last through undo, but not through a \
                save or a reload.",
        },
    ],
};
