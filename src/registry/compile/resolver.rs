//! Turns the names inside definitions into numbers, once every mod has loaded.
//!
//! The *holders* of a state field are the states of all the materials that it could be read from. For a reaction's
//! `when`, for example, they are those of the materials that `a` matches.

use rustc_hash::FxHashMap;

use crate::{
    diagnostic::{Diagnostic, Name, Topic},
    registry::{
        ids::{EDGE, EMPTY, FieldId, MaterialId},
        matcher::{TagIndex, Term, Terms, WrittenTerm},
        material::Material,
        material_set::MaterialSet,
        names::{Namespace, Scopes, index_or_report, undeclared_mod_warning},
        product::{Outcome, Product},
        read::{At, Report},
        state::{State, StateValue},
        values::{MatchDef, ProductDef, StateDef},
    },
};

/// The error for what cannot be compiled: it has a fault, which has been reported, or it needs an absent optional mod.
pub(super) struct Unusable;

/// The names that definitions can use, and the faults that have been found in using them.
pub(super) struct Resolver<'a> {
    scopes: &'a Scopes,
    /// The ids of the materials, numbered as the registry will have them.
    pub material_names: Namespace,
    /// The names of the state fields. It grows as materials are compiled.
    pub fields: Namespace,
    pub tags: TagIndex,
    pub report: Report,
    /// The warnings that only `siltworks check` gives.
    pub cautions: Report,
    /// The set of each match that has been compiled, so that equal matches share one set.
    sets: FxHashMap<Terms, MaterialSet>,
}

impl<'a> Resolver<'a> {
    /// Makes a resolver that knows no state field yet, and adds its faults to `report`.
    pub fn new(scopes: &'a Scopes, material_names: Namespace, tags: TagIndex, report: Report) -> Self {
        Self {
            scopes,
            material_names,
            fields: Namespace::default(),
            tags,
            report,
            cautions: Report::new(),
            sets: FxHashMap::default(),
        }
    }

    /// Passes on a value, or reports the error that came in its place.
    pub fn or_report<T>(&mut self, result: Result<T, Diagnostic>) -> Result<T, Unusable> {
        match result {
            Ok(value) => Ok(value),
            Err(error) => {
                self.report.push(error);
                Err(Unusable)
            }
        }
    }

    /// The material that `name` means. There is none if it is unknown, which is reported, or if it is from an absent
    /// optional mod.
    pub fn material(&mut self, name: &At<Name>) -> Option<MaterialId> {
        self.check_declared(name);
        let lookup = self.material_names.resolve_written(name, self.scopes, "material");
        index_or_report(lookup, name, &mut self.report).map(MaterialId::from_index)
    }

    /// Notes a name that belongs to a mod which its own mod has not declared.
    pub fn check_declared(&mut self, name: &At<Name>) {
        self.cautions.extend(undeclared_mod_warning(name, &name.place, self.scopes));
    }

    /// Resolves the terms of a match. An unknown name is reported and matches nothing, and a tag that no material
    /// carries gets a warning.
    pub fn terms(&mut self, def: &MatchDef) -> Terms {
        let mut terms = Terms::default();
        for text in def {
            let written = WrittenTerm::new(text);
            let term = match written.wildcard_or_tag() {
                Some(term) => term,
                None => {
                    let name = At { value: written.word.into(), place: text.place.clone() };
                    self.material(&name).map_or(Term::Nothing, Term::Material)
                }
            };
            if let Term::Tag(tag) = &term
                && !self.tags.carriers.contains_key(&**tag)
            {
                let known_tags = self.tags.carriers.keys().map(|known| &**known);
                let warning = Diagnostic::warning(format!("no material carries the tag `{tag}`"))
                    .with_topic(Topic::MissingName(Name::from(&**tag)));
                self.report.push(warning.at(&text.place).suggest(tag, known_tags));
            }
            terms.push(term, written.is_excluded);
        }
        terms
    }

    /// The materials that a match holds for.
    pub fn material_set(&mut self, def: &MatchDef) -> MaterialSet {
        let terms = self.terms(def);
        let set = self.sets.entry(terms).or_insert_with_key(|terms| self.tags.set_of(terms));
        set.clone()
    }

    /// The materials that an optional match holds for, or `None` if the match was left out.
    pub fn optional_material_set(&mut self, def: &Option<At<MatchDef>>) -> Option<MaterialSet> {
        let def = def.as_ref()?;
        Some(self.material_set(def))
    }

    /// Compiles a product, whose `$field`s are read from `holders`. It is unusable if any of its choices is.
    pub fn product(&mut self, def: &ProductDef, holders: &[&State]) -> Result<Product, Unusable> {
        let mut outcomes = Vec::new();
        let mut is_usable = true;
        for choice in &def.0 {
            match self.outcome(&choice.name, holders) {
                Some(outcome) if choice.weight > 0.0 => outcomes.push((outcome, choice.weight)),
                Some(_) => {}
                // The other choices are still resolved, so that all their faults are reported.
                None => is_usable = false,
            }
        }
        if is_usable { Ok(Product::weighted(&outcomes)) } else { Err(Unusable) }
    }

    /// Compiles an optional product, or returns `None` if it was left out. See [`product`](Self::product).
    pub fn optional_product(
        &mut self,
        def: &Option<At<ProductDef>>,
        holders: &[&State],
    ) -> Result<Option<Product>, Unusable> {
        match def {
            Some(def) => self.product(def, holders).map(Some),
            None => Ok(None),
        }
    }

    /// Resolves one choice of a product, which is the name of a material or a `$field`.
    fn outcome(&mut self, name: &At<Name>, holders: &[&State]) -> Option<Outcome> {
        if let Some(field_name) = name.strip_prefix('$') {
            let field_name = At { value: field_name.into(), place: name.place.clone() };
            let any_material = StateValue::Material(EMPTY);
            return self.field_among(&field_name, any_material, holders).map(Outcome::Field);
        }
        let material = self.material(name)?;
        if material == EDGE {
            self.report.push(Diagnostic::error("`edge` cannot be made").at(&name.place));
        }
        Some(Outcome::Material(material))
    }

    /// Compiles the value of a state field. Returns `None` if it names a material that cannot be had.
    pub fn state_value(&mut self, def: &At<StateDef>) -> Option<StateValue> {
        let name = match &def.value {
            StateDef::Number(number) => return Some(StateValue::Number(*number)),
            StateDef::Flag(flag) => return Some(StateValue::Flag(*flag)),
            StateDef::Material(name) => At { value: name.clone(), place: def.place.clone() },
        };
        let earlier_faults = self.report.len();
        let material = self.material(&name);
        // The writer may have meant the text as plain text, so any fault of the name says that there is no such thing.
        for fault in &mut self.report[earlier_faults..] {
            let mut help = fault.advice().map(|advice| format!("{advice}\n")).unwrap_or_default();
            help += "text in a state field names a material; for anything else use a number or a flag";
            *fault = fault.clone().help(help);
        }
        material.map(StateValue::Material)
    }

    /// The state field called `name`, which at least one of `holders` must have with the same type as `example`.
    pub fn field_among(&mut self, name: &At<Name>, example: StateValue, holders: &[&State]) -> Option<FieldId> {
        // With no holder, the match is empty for a reason that has been reported or is no fault.
        if holders.is_empty() {
            return None;
        }
        let field = self.fields.find(name).map(FieldId::from_index);
        let mut defaults = holders.iter().filter_map(|state| state.get(field?));
        if defaults.clone().any(|default| default.same_type(example)) {
            return field;
        }

        let error = if let Some(default) = defaults.next() {
            let message =
                format!("the state field `{}` is {}, not {}", name.value, default.type_name(), example.type_name());
            Diagnostic::error(message)
        } else {
            let declared = holders.iter().flat_map(|state| &state.0);
            let known_names = declared.map(|(field, _)| &**self.fields.id(field.index()));
            Diagnostic::error(format!("unknown state field `{}`", name.value))
                .with_topic(Topic::MissingName(name.value.clone()))
                .suggest(name, known_names)
        };
        self.report.push(error.at(&name.place));
        None
    }
}

/// The states of all the materials in `sets`, to be given as holders.
pub(super) fn states_of<'a>(sets: &[&MaterialSet], materials: &'a [Material]) -> Vec<&'a State> {
    sets.iter().flat_map(|set| set.iter()).map(|id| &materials[id.index()].state).collect()
}
