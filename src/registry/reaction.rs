//! A compiled reaction, and the conditions that it shares with rules.

use super::{
    matcher::MaterialSet,
    material::Material,
    node::FunctionId,
    product::Product,
    read::{self, At, Field, Table},
    resolver::{Resolver, Unusable},
    schema::{Direction, ReactionDef},
    state::State,
    values::StateDef,
};
use crate::diagnostic::{Diagnostic, Name};

#[derive(Clone, Debug)]
pub struct Reaction {
    pub id: Name,
    pub a: MaterialSet,
    pub b: Option<MaterialSet>,
    pub c: Option<MaterialSet>,
    /// For `a`, `b` and `c`.
    pub into: [Option<Product>; 3],
    pub temperatures: [Option<f32>; 3],
    pub conditions: Conditions,
    pub direction: Direction,
    pub heat: f32,
    pub explode: f32,
    pub on_react: Option<FunctionId>,
}

/// What the cell at the centre of a reaction or rule must be like, and its luck.
#[derive(Clone, Debug)]
pub struct Conditions {
    pub chance: f32,
    pub min_temp: f32,
    pub max_temp: f32,
    pub charged: Option<bool>,
    pub when: State,
}

/// The fields of a reaction or rule that make up its [`Conditions`].
pub(super) struct ConditionsDef<'a> {
    pub chance: &'a Option<At<f32>>,
    pub min_temp: &'a Option<At<f32>>,
    pub max_temp: &'a Option<At<f32>>,
    pub charged: &'a Option<At<bool>>,
    pub when: &'a Option<At<Table<At<StateDef>>>>,
}

impl ConditionsDef<'_> {
    pub fn compile(
        &self,
        id: &str,
        of: &MaterialSet,
        materials: &[Material],
        resolver: &mut Resolver,
    ) -> Result<Conditions, Unusable> {
        if let (Some(min), Some(max)) = (self.min_temp, self.max_temp)
            && min.value > max.value
        {
            let message =
                format!("`min_temp` ({}) is above `max_temp` ({}), so this can never happen", min.value, max.value);
            let owner = id.split(':').next().unwrap_or(id);
            resolver.report.push(Diagnostic::error(message).at(super::lint::culprit(owner, [&min.place, &max.place])));
        }
        let tests = read::rows(self.when).iter().map(|(name, value)| {
            let value = resolver.state_value(value)?;
            Some((resolver.field_among(name, value, states_of(&[of], materials).into_iter())?, value))
        });
        let tests: Vec<_> = tests.collect();
        Ok(Conditions {
            chance: self.chance.or_else_use(1.0),
            min_temp: self.min_temp.or_else_use(f32::NEG_INFINITY),
            max_temp: self.max_temp.or_else_use(f32::INFINITY),
            charged: self.charged.value(),
            when: State(tests.into_iter().collect::<Option<_>>().ok_or(Unusable)?),
        })
    }
}

pub(super) fn states_of<'a>(sets: &[&MaterialSet], materials: &'a [Material]) -> Vec<&'a State> {
    sets.iter().flat_map(|set| set.iter()).map(|id| &materials[id.index()].state).collect()
}

impl Reaction {
    pub(super) fn compile(
        id: Name,
        def: &ReactionDef,
        materials: &[Material],
        resolver: &mut Resolver,
    ) -> Result<Self, Unusable> {
        let [a, b, c] = [&def.a, &def.b, &def.c].map(|terms| terms.as_ref().map(|terms| resolver.set(terms)));
        let products = [&def.a_into, &def.b_into, &def.c_into];
        let reads_fields = products.into_iter().flatten().any(|product| product.reads_a_field());
        let cells: Vec<_> = [&a, &b, &c].into_iter().flatten().filter(|_| reads_fields).collect();
        let holders = states_of(&cells, materials);
        let [a_into, b_into, c_into] =
            products.map(|product| resolver.optional_product(product, holders.iter().copied()));
        let a = a.ok_or(Unusable)?;
        let ReactionDef { chance, min_temp, max_temp, charged, when, .. } = def;
        Ok(Self {
            conditions: ConditionsDef { chance, min_temp, max_temp, charged, when }
                .compile(&id, &a, materials, resolver)?,
            into: [a_into?, b_into?, c_into?],
            temperatures: [def.a_temp.value(), def.b_temp.value(), None],
            direction: def.direction.or_else_use(Direction::Any),
            heat: def.heat.or_else_use(0.0),
            explode: def.explode.or_else_use(0.0),
            on_react: def.on_react.value(),
            id,
            a,
            b,
            c,
        })
    }
}
