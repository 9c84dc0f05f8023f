//! Compiles the [`Conditions`] that reactions and rules share.

use super::{
    lint::place_to_blame,
    resolver::{Resolver, Unusable, states_of},
};
use crate::{
    diagnostic::Diagnostic,
    registry::{
        conditions::Conditions,
        material::Material,
        material_set::MaterialSet,
        read::{self, At, Field, Report, Table},
        schema::{ReactionDef, RuleDef},
        state::State,
        values::StateDef,
    },
};

/// The fields of a reaction or rule that make up its [`Conditions`].
pub(super) struct ConditionsDef<'a> {
    chance: &'a Option<At<f32>>,
    min_temp: &'a Option<At<f32>>,
    max_temp: &'a Option<At<f32>>,
    min_pressure: &'a Option<At<f32>>,
    max_pressure: &'a Option<At<f32>>,
    charged: &'a Option<At<bool>>,
    in_body: &'a Option<At<bool>>,
    when: &'a Option<At<Table<At<StateDef>>>>,
}

impl<'a> ConditionsDef<'a> {
    pub fn of_reaction(def: &'a ReactionDef) -> Self {
        let ReactionDef { chance, min_temp, max_temp, min_pressure, max_pressure, charged, in_body, when, .. } = def;
        Self { chance, min_temp, max_temp, min_pressure, max_pressure, charged, in_body, when }
    }

    pub fn of_rule(def: &'a RuleDef) -> Self {
        let RuleDef { chance, min_temp, max_temp, min_pressure, max_pressure, charged, in_body, when, .. } = def;
        Self { chance, min_temp, max_temp, min_pressure, max_pressure, charged, in_body, when }
    }

    /// Compiles the conditions of the reaction or rule `id`, whose centre may be any of `centres`.
    pub fn compile(
        &self,
        id: &str,
        centres: &MaterialSet,
        materials: &[Material],
        resolver: &mut Resolver,
    ) -> Result<Conditions, Unusable> {
        check_bounds(id, "temp", [self.min_temp, self.max_temp], &mut resolver.report);
        check_bounds(id, "pressure", [self.min_pressure, self.max_pressure], &mut resolver.report);
        let has_pressures = self.min_pressure.is_some() || self.max_pressure.is_some();
        Ok(Conditions {
            chance: self.chance.or_else_use(1.0),
            min_temp: self.min_temp.or_else_use(f32::NEG_INFINITY),
            max_temp: self.max_temp.or_else_use(f32::INFINITY),
            pressures: has_pressures
                .then(|| self.min_pressure.or_else_use(0.0)..=self.max_pressure.or_else_use(f32::INFINITY)),
            charged: self.charged.value(),
            in_body: self.in_body.value(),
            when: self.compile_when(centres, materials, resolver)?,
        })
    }

    /// Compiles `when`. Each field in it must be one that some material among `centres` has, with that type.
    fn compile_when(
        &self,
        centres: &MaterialSet,
        materials: &[Material],
        resolver: &mut Resolver,
    ) -> Result<State, Unusable> {
        let mut when = State::default();
        // Every row is resolved even after one has failed, so that all their faults are reported.
        let mut is_usable = true;
        for (name, written) in read::rows(self.when) {
            if let Some(value) = resolver.state_value(written)
                && let Some(field) = resolver.field_among(name, value, &states_of(&[centres], materials))
            {
                when.0.push((field, value));
            } else {
                is_usable = false;
            }
        }
        if is_usable { Ok(when) } else { Err(Unusable) }
    }
}

/// Reports a least and a greatest value of a `quantity` that leave nothing between them.
fn check_bounds(id: &str, quantity: &str, bounds: [&Option<At<f32>>; 2], report: &mut Report) {
    if let [Some(min), Some(max)] = bounds
        && min.value > max.value
    {
        let (least, greatest) = (min.value, max.value);
        let message =
            format!("`min_{quantity}` ({least}) is above `max_{quantity}` ({greatest}), so this can never happen");
        let owner = id.split(':').next().unwrap_or(id);
        report.push(Diagnostic::error(message).at(place_to_blame(owner, &min.place, &max.place)));
    }
}
