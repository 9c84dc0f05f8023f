//! A compiled reaction.
//!
//! Up to three cells take part. `a` is the cell that reacts, `b` is one of its four side neighbours, and `c` is one
//! more of its eight neighbours.

use super::{conditions::Conditions, material_set::MaterialSet, node::FunctionId, product::Product, schema::Direction};
use crate::diagnostic::Name;

/// A change that a cell undergoes by itself or with one or two neighbours.
#[derive(Clone, Debug)]
pub struct Reaction {
    /// The full name, such as `base:water_quenches_lava`.
    pub id: Name,
    /// The materials that `a` may be.
    pub a: MaterialSet,
    /// The materials that `b` may be, if the reaction needs a `b`.
    pub b: Option<MaterialSet>,
    /// The materials that `c` may be, if the reaction needs a `c`.
    pub c: Option<MaterialSet>,
    /// What `a`, `b` and `c` become. A cell with `None` stays what it is.
    pub into: [Option<Product>; 3],
    /// The temperatures that `a`, `b` and `c` are set to, in °C. A mod can give none for `c`.
    pub temperatures: [Option<f32>; 3],
    /// What `a` must be like.
    pub conditions: Conditions,
    /// Where `b` must be, seen from `a`.
    pub direction: Direction,
    /// The °C that are added to each product. If there is no product, they are added to each cell that takes part.
    pub heat: f32,
    /// The radius in cells of a blast at `a`, or 0 for none.
    pub explode: f32,
    /// The gas that it gives off at `a`, in cells of open air.
    pub gas: f32,
    /// The Lua function that runs afterwards.
    pub on_react: Option<FunctionId>,
}
