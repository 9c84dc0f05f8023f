//! Compiles one reaction.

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

/// Compiles the reaction `id`. It is unusable if it has no `a`, or if its `when` or any of its products is unusable.
pub(super) fn compile_reaction(
    id: Name,
    def: &ReactionDef,
    materials: &[Material],
    resolver: &mut Resolver,
) -> Result<Reaction, Unusable> {
    let a = resolver.optional_material_set(&def.a);
    let b = resolver.optional_material_set(&def.b);
    let c = resolver.optional_material_set(&def.c);

    // A `$field` can be read from any of the three cells. Their sets can be large, so they are listed only if need be.
    let products = [&def.a_into, &def.b_into, &def.c_into];
    let holders = if products.into_iter().flatten().any(|product| product.reads_a_field()) {
        let sets: Vec<_> = [&a, &b, &c].into_iter().flatten().collect();
        states_of(&sets, materials)
    } else {
        Vec::new()
    };

    // The products and the conditions are all resolved before a failed product counts, so that all faults are reported.
    let a_into = resolver.optional_product(&def.a_into, &holders);
    let b_into = resolver.optional_product(&def.b_into, &holders);
    let c_into = resolver.optional_product(&def.c_into, &holders);
    let a = a.ok_or(Unusable)?;
    let conditions = ConditionsDef::of_reaction(def).compile(&id, &a, materials, resolver)?;
    Ok(Reaction {
        id,
        a,
        b,
        c,
        into: [a_into?, b_into?, c_into?],
        temperatures: [def.a_temp.value(), def.b_temp.value(), None],
        conditions,
        direction: def.direction.or_else_use(Direction::Any),
        heat: def.heat.or_else_use(0.0),
        explode: def.explode.or_else_use(0.0),
        on_react: def.on_react.value(),
    })
}
