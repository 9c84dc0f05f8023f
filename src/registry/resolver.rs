//! Turns the names inside definitions into numbers, once every mod has loaded.

use rustc_hash::FxHashMap;

use super::{
    EMPTY, MaterialId,
    flatten::settle,
    ids::FieldId,
    matcher::{MaterialSet, TagIndex, Term, Terms},
    names::{Namespace, Scopes},
    product::{Outcome, Product},
    read::{At, Report},
    state::{State, StateValue},
    values::{MatchDef, ProductDef, StateDef},
};
use crate::diagnostic::{Diagnostic, Name};

/// A definition cannot be compiled: it has a fault, now reported, or needs an absent optional mod.
pub(super) struct Unusable;

pub(super) struct Resolver<'a> {
    pub scopes: &'a Scopes,
    pub names: Namespace,
    pub fields: Namespace,
    pub tags: TagIndex,
    pub report: Report,
    /// Equal matches share one set.
    pub sets: FxHashMap<Terms, MaterialSet>,
}

impl Resolver<'_> {
    pub fn fail(&mut self, error: Diagnostic) -> Unusable {
        self.report.push(error);
        Unusable
    }

    pub fn material(&mut self, name: &At<Name>) -> Option<MaterialId> {
        let lookup = self.names.resolve(name, name.place.owner(), self.scopes, "material");
        settle(lookup, name, &mut self.report).map(|index| MaterialId::from_index(index))
    }

    pub fn terms(&mut self, def: &MatchDef) -> Terms {
        let mut terms = Terms::default();
        for written in def {
            let at = |name: &str| At { value: Name::from(name), place: written.place.clone() };
            let Ok::<_, std::convert::Infallible>(term) =
                terms.push(written, |name| Ok(self.material(&at(name)).map(MaterialId::index)));
            if let Term::Tag(tag) = term
                && !self.tags.carriers.contains_key(&**tag)
            {
                let warning = Diagnostic::warning(format!("no material carries the tag `{tag}`"));
                self.report.push(warning.at(&written.place).suggest(tag, self.tags.carriers.keys().map(|tag| &**tag)));
            }
        }
        terms
    }

    pub fn set(&mut self, def: &MatchDef) -> MaterialSet {
        let terms = self.terms(def);
        self.sets.entry(terms).or_insert_with_key(|terms| self.tags.set_of(terms)).clone()
    }

    /// `holders` are the states that a `$field` could be read from.
    pub fn product<'s>(
        &mut self,
        def: &ProductDef,
        holders: impl Iterator<Item = &'s State> + Clone,
    ) -> Result<Product, Unusable> {
        let resolve = |(name, weight): &(At<Name>, f32)| {
            let outcome = match name.strip_prefix('$') {
                Some(field) => {
                    let field = At { value: field.into(), place: name.place.clone() };
                    self.field_among(&field, StateValue::Material(EMPTY), holders.clone()).map(Outcome::Field)
                }
                None => self.material(name).map(Outcome::Material),
            };
            if outcome == Some(Outcome::Material(super::EDGE)) {
                self.report.push(Diagnostic::error("`edge` cannot be made").at(&name.place));
            }
            outcome.map(|outcome| (outcome, *weight))
        };
        let choices: Vec<_> = def.0.iter().map(resolve).collect();
        let mut choices: Vec<_> = choices.into_iter().collect::<Option<_>>().ok_or(Unusable)?;
        choices.retain(|&(_, weight)| weight > 0.0);
        Ok(Product::weighted(&choices))
    }

    pub fn optional_product<'s>(
        &mut self,
        def: &Option<At<ProductDef>>,
        holders: impl Iterator<Item = &'s State> + Clone,
    ) -> Result<Option<Product>, Unusable> {
        def.as_ref().map(|def| self.product(def, holders)).transpose()
    }

    /// `None` for a material that cannot be had.
    pub fn state_value(&mut self, def: &At<StateDef>) -> Option<StateValue> {
        match &def.value {
            StateDef::Number(number) => Some(StateValue::Number(*number)),
            StateDef::Flag(flag) => Some(StateValue::Flag(*flag)),
            StateDef::Material(name) => {
                let before = self.report.len();
                let material = self.material(&At { value: name.clone(), place: def.place.clone() });
                for error in &mut self.report[before..] {
                    let advice = error.advice().map(|advice| format!("{advice}\n")).unwrap_or_default();
                    *error = error.clone().help(
                        advice + "text in a state field names a material; for anything else use a number or a flag",
                    );
                }
                material.map(StateValue::Material)
            }
        }
    }

    /// The field called `name`, which at least one of `holders` must have with the type of `like`.
    pub fn field_among<'s>(
        &mut self,
        name: &At<Name>,
        like: StateValue,
        holders: impl Iterator<Item = &'s State> + Clone,
    ) -> Option<FieldId> {
        // With no holder, the match is empty for a reason that has been reported or is no fault.
        holders.clone().next()?;
        let field = self.fields.find(name).map(|index| FieldId::from_index(index));
        let mut declared = holders.clone().filter_map(|state| state.get(field?)).peekable();
        let error = match declared.peek().copied() {
            Some(_) if declared.any(|value| value.same_type(like)) => return field,
            Some(value) => {
                let (is, wanted) = (value.type_name(), like.type_name());
                Diagnostic::error(format!("the state field `{}` is {is}, not {wanted}", name.value))
            }
            None => {
                let known = holders.flat_map(|state| &state.0).map(|&(field, _)| &**self.fields.id(field.index()));
                Diagnostic::error(format!("unknown state field `{}`", name.value)).suggest(name, known)
            }
        };
        self.report.push(error.at(&name.place));
        None
    }
}
