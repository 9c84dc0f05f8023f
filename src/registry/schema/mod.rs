//! What a mod may write: every record and field, for RON and Lua alike.
//!
//! The doc comment of each field is also its text in `docs/reference.md` and `docs/silt.d.luau`, so it is written
//! for modders. The field's range, and the default of a material's plain numbers, are added to it there.
//!
//! # How to read a declaration
//!
//! `record!` makes a struct that can be read from a mod, and `choice!` makes an enum that is written as a word. In
//! `EmitDef, "..." needs material { chance: f32 [in FRACTION], ... }`, the text is what error messages call the
//! record, `needs` lists the fields that a mod must give, and `[in ...]` is the range that a number must lie in. Every
//! field of the struct is an `Option<At<_>>`, whatever type is written here.
//!
//! | type | what a mod writes |
//! |---|---|
//! | `Name` | any text, and not only a name |
//! | `At` | a value, whose place in its file is kept for error messages |
//! | `Table` | a map with keys of the modder's choosing |
//! | `Node` | anything, which is kept as a tree and read later |
//! | `MatchDef` | a *match*, which is a set of materials, such as `water`, `#metal`, `*` or `!glass` |
//! | `ProductDef` | a *product*, which is what a cell becomes: a material, a choice of several, or a `$field` |
//! | `StateDef` | the value of one of a cell's state fields: a number, a flag or a material |
//! | `FunctionId` | a Lua function |

mod behaviours;
mod files;
mod material;

use std::ops::RangeInclusive;

pub use self::{
    behaviours::{Direction, HooksDef, ReactionDef, RuleDef, Symmetry},
    files::{FileDef, ManifestDef, PatchDef},
    material::{BurnDef, ColorByDef, EmitDef, Kind, LifetimeDef, MaterialDef, ThresholdDef},
};
use crate::limits;

/// The upper end of a range that has no natural one. The reference page does not show such a range.
const UNBOUNDED: f64 = 1e9;
/// The range of a share or a chance.
const FRACTION: RangeInclusive<f64> = 0.0..=1.0;
/// The range of a length of time, in ticks.
const TICKS: RangeInclusive<f64> = 1.0..=UNBOUNDED;
/// The range of a temperature, in °C.
pub const TEMPERATURE: RangeInclusive<f64> = limits::COLDEST..=limits::HOTTEST;
