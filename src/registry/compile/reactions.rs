//! Compiles one reaction, by turning the names in its definition into numbers.
//!
//! `a` is the cell that reacts, and `b` and `c` are the neighbours that it may need. A *product* is what one of them
//! becomes: a material, a weighted choice of several, or a `$field`, which is the material that a state field names.

use super::{
    conditions::ConditionsDef,
    resolver::{Resolver, Unusable, states_of},
};
use crate::{
    diagnostic::Name,
    registry::{
        material::Material,
        reaction::Reaction,
        read::Field,
        schema::{Direction, ReactionDef},
    },
};

/// Compiles the reaction `id`. It is [`Unusable`] if it has no `a`, or if a name in its `when` or in a product cannot
/// be resolved.
pub(super) fn compile_reaction(
    id: Name,
    def: &ReactionDef,
    materials: &[Material],
    resolver: &mut Resolver,
) -> Result<Reaction, Unusable> {
    let a = resolver.optional_material_set(&def.a);
    let b = resolver.optional_material_set(&def.b);
    let c = resolver.optional_material_set(&def.c);

    // A `$field` can be read from any of the three cells, so it is checked against the state of every material that
    // they may be. Those can be many, so they are listed only if a product needs them.
    let products = [&def.a_into, &def.b_into, &def.c_into];
    let reads_a_field = products.into_iter().flatten().any(|product| product.reads_a_field());
    let field_holders = if reads_a_field {
        let sets: Vec<_> = [&a, &b, &c].into_iter().flatten().collect();
        states_of(&sets, materials)
    } else {
        Vec::new()
    };

    // A failed product does not return until the end, so that the faults of the others and of `when` are reported too.
    let a_into = resolver.optional_product(&def.a_into, &field_holders);
    let b_into = resolver.optional_product(&def.b_into, &field_holders);
    let c_into = resolver.optional_product(&def.c_into, &field_holders);
    // A missing `a` was reported when the definition was read.
    let a = a.ok_or(Unusable)?;
    let conditions = ConditionsDef::of_reaction(def).compile(&id, &a, materials, resolver)?;
    Ok(Reaction {
        id,
        a,
        b,
        c,
        into: [a_into?, b_into?, c_into?],
        // A definition has no `c_temp`.
        temperatures: [def.a_temp.value(), def.b_temp.value(), None],
        conditions,
        direction: def.direction.or_else_use(Direction::Any),
        heat: def.heat.or_else_use(0.0),
        explode: def.explode.or_else_use(0.0),
        gas: def.gas.or_else_use(0.0),
        on_react: def.on_react.value(),
    })
}
