//! Evaluates against the world the two parts that many definitions have: conditions and products.

use crate::{
    registry::{Conditions, EDGE, MaterialId, Outcome, Product, StateValue},
    world::{Pos, Rng, World},
};

/// Whether the cell at `pos` meets all of `conditions` but their chance, which is left for the caller to draw,
/// and their pressures.
pub fn meets_conditions(world: &World, pos: Pos, conditions: &Conditions) -> bool {
    (conditions.min_temp..=conditions.max_temp).contains(&world.temperature(pos))
        && conditions.charged.is_none_or(|wanted| world.is_charged(pos) == wanted)
        && conditions.in_body.is_none_or(|wanted| world.layers.bodies.occupied.contains(pos) == wanted)
        && conditions.when.0.iter().all(|&(field, value)| world.field(pos, field) == Some(value))
}

/// Whether the cell at `pos` has a pressure that `conditions` allow. That can change while nothing near the cell does,
/// so one that meets all the other conditions must stay awake.
#[inline]
pub fn has_pressure_for(world: &World, pos: Pos, conditions: &Conditions) -> bool {
    conditions.pressures.as_ref().is_none_or(|pressures| pressures.contains(&world.pressure(pos)))
}

/// Draws the material that a product gives. A `$field` is read from the first cell of `field_holders` that has a
/// material in that field. If none has, the answer is `None`.
pub fn draw_product(
    world: &World,
    product: &Product,
    rng: &mut Rng,
    field_holders: impl IntoIterator<Item = Pos>,
) -> Option<MaterialId> {
    let field = match product.pick(rng.unit()) {
        Outcome::Material(material) => return Some(material),
        Outcome::Field(field) => field,
    };
    for pos in field_holders {
        if let Some(StateValue::Material(material)) = world.field(pos, field)
            && material != EDGE
        {
            return Some(material);
        }
    }
    None
}
