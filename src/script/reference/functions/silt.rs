//! Describes `silt`, with which a mod defines what it adds.

use super::group::{Group, Member};

/// Every member of `silt`.
pub const SILT: Group = Group {
    title: "`silt`",
    tables: &["silt"],
    introduction: "All but `materials`, `get`, `has_mod` and `storage` work only while mods load.",
    members: &[
        Member {
            name: "material",
            luau_type: "(name: string, def: MaterialDef) -> string",
            description: "Defines a material, and returns its id.",
        },
        Member {
            name: "reaction",
            luau_type: "(name: string, def: ReactionDef) -> string",
            description: "Defines a reaction, and returns its id.",
        },
        Member {
            name: "rule",
            luau_type: "(name: string, def: RuleDef) -> string",
            description: "Defines a pattern rule, and returns its id.",
        },
        Member {
            name: "patch",
            luau_type: "(id: string, fields: { [string]: any }) -> ()",
            description: "Changes the named fields of any mod's material, reaction or rule.",
        },
        Member {
            name: "remove",
            luau_type: "(id: string) -> ()",
            description: "Drops a reaction, a rule or a named set of hooks.",
        },
        Member {
            name: "renamed",
            luau_type: "(old: string, new: string) -> ()",
            description: "Carries cells, saves and other mods' references over to a material's new name.",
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
            description: "Runs a function once a tick, after the cells' hooks.",
        },
        Member {
            name: "after_load",
            luau_type: "(callback: () -> ()) -> ()",
            description: "Runs a function after every mod has loaded. The function may still define and patch.",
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
            description: "Returns every field of a material, reaction or rule, with names written in full. It returns \
                nil for one of an absent optional mod.",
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
