//! The top levels of a mod's RON files, and what a patch adds to them.

use super::UNBOUNDED;
use crate::{
    diagnostic::Name,
    registry::{
        node::Node,
        read::{At, Table, record},
    },
};

record! {
    /// The contents of `mod.ron`, which describes a mod.
    ManifestDef, "a manifest" {
        /// Names the mod. The name begins each of its ids, as in `swamp:slime`. Defaults to the name of the folder.
        name: Name,
        /// Gives the mod's version, such as `"1.2.0"`. The mod list shows it, and other mods can ask for a least one.
        version: Name,
        /// Says which version of the modding API the mod was written for. A game with an older API refuses the mod.
        api: i64 [in 1.0..=UNBOUNDED],
        /// Describes the mod in one line, which the mod list shows.
        description: Name,
        /// Lists who made the mod, for the mod list.
        authors: Vec<At<Name>>,
        /// Names the terms on which others may use the mod, such as `"MIT"`.
        license: Name,
        /// Gives the address of a page about the mod, for the mod list.
        url: Name,
        /// Lists the mods that this one needs. They load first, and their names can be used bare. One may have a least
        /// version, as in `"lib >= 2.0"`.
        depends: Vec<At<Name>>,
        /// Lists the mods that this one uses if they are there. They load first, and this mod still loads without them.
        optional: Vec<At<Name>>,
    }
}

record! {
    /// A RON file of definitions. They stay trees for now, because patches may still change them.
    FileDef, "a mod file" {
        /// Defines new materials. Each key is a name, and its value has the fields of a `MaterialDef`.
        materials: Table<Node>,
        /// Defines new reactions. Each key is a name, and its value has the fields of a `ReactionDef`.
        reactions: Table<Node>,
        /// Defines new pattern rules. Each key is a name, and its value has the fields of a `RuleDef`.
        rules: Table<Node>,
        /// Changes materials, reactions and rules that are defined elsewhere. Each key is an id, and its value has the
        /// fields to change, and any of those of a `PatchDef`.
        patch: Table<Node>,
        /// Lists the ids of reactions, rules and named hooks to take out of the game.
        remove: Vec<At<Name>>,
        /// Maps each old name of a material to its new one, so that live cells, saves and other mods still find it.
        renamed: Table<At<Name>>,
    }
}

record! {
    /// What a patch takes besides the fields of the thing that it patches.
    PatchDef, "a patch" {
        /// Adds these tags to the material, and keeps those that it has.
        add_tags: Vec<At<Name>>,
        /// Takes these tags off the material, and keeps the rest.
        remove_tags: Vec<At<Name>>,
        /// Takes away the fields and hooks that it names, such as `"burn"` or `"on_tick"`.
        unset: Vec<At<Name>>,
    }
}
