//! The definition schema, and the immutable tables compiled from it. This module reads no files and runs no Lua.
//!
//! # Terms
//!
//! - A *definition* is a material or a behaviour, as a mod wrote it in RON or in Lua.
//! - A *behaviour* is a reaction, a pattern rule or a named set of hooks: all that another mod can remove.
//! - A *patch* changes some fields of a definition that was made elsewhere.
//! - A *match* picks materials by name or by tag, as in `["#metal", "!gold"]`.
//! - A *product* is what a cell turns into: one material, a weighted choice, or the one that a state field names.
//! - A *stand-in* is an inert material for cells that are still in the world when no loaded mod defines theirs.
//! - A type named `…Def` holds what was written, with every field optional. The type without the suffix is its
//!   compiled form, with defaults filled in and names turned into numbers.
//!
//! # From a mod to a registry
//!
//! ```text
//!             collect          flatten           read              compile
//! Node trees ────────▶ Draft ──────────▶ a tree ──────▶ a `…Def` ──────────▶ Registry
//!                            `extends`    each   schema   each     resolve
//!                            and patches                           names
//! ```
//!
//! No step stops at a fault. Each adds it to a [`Report`] and goes on, so that a modder sees all faults at once.
//!
//! # Layers
//!
//! A file imports only files that come before it in this table.
//!
//! | layer | files |
//! |---|---|
//! | 1. Reading trees | `ids`, `node`, `read`, `primitives`, `names` |
//! | 2. The schema | `values`, `sound`, `schema` |
//! | 3. Compiled parts | `state`, `product`, `material_set`, `matcher`, `span`, `numbers`, `appearance`, `color_scale`, `forms`, `hooks` |
//! | 4. Compiled definitions | `material`, `conditions`, `reaction`, `rule` |
//! | 5. The registry | `tables`, `compiled`, `recipes` |
//! | 6. The draft | `draft`, `merge`, `linking`, `flatten`, `describe` |
//! | 7. Making registries | `compile`, `remembered` |

mod appearance;
mod color_scale;
mod compile;
mod compiled;
mod conditions;
mod describe;
mod draft;
mod flatten;
mod forms;
mod hooks;
mod ids;
mod linking;
mod matcher;
mod material;
mod material_set;
mod merge;
pub mod names;
pub mod node;
mod numbers;
mod primitives;
mod product;
mod reaction;
pub mod read;
mod recipes;
mod remembered;
mod rule;
pub mod schema;
mod sound;
mod span;
mod state;
mod tables;
mod values;

pub use self::{
    color_scale::Quantity,
    compiled::Registry,
    conditions::Conditions,
    draft::{DefinitionKind, Draft},
    hooks::TickHook,
    ids::{EDGE, EMPTY, FieldId, MaterialId},
    material::{Burn, Lifetime, Material, Threshold},
    material_set::MaterialSet,
    node::{Entry, FunctionId, Node, Value},
    numbers::{AIR_DENSITY, ROOM_TEMPERATURE, default_of},
    product::{Outcome, Product},
    reaction::Reaction,
    read::{At, Field, Read, Report},
    recipes::Recipe,
    remembered::SavedMaterial,
    rule::{Orientation, Rule, Write},
    schema::{Direction, Kind},
    sound::Sound,
    span::Span,
    state::{State, StateValue},
    tables::{
        AirFlags, COARSE_STEP, COARSE_ZERO, EIGHTHS, FASTEST_EXCHANGED_DISPERSION, FireRole, GasTables, GasTraits,
        MaterialBytes, Matter, Mover, PerMaterial, Sealing, Tables, Traits,
    },
    values::{Color, StateDef, Vector},
};
