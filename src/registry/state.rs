//! Named per-cell state: the fields that a material declares, and their values.

use super::ids::{FieldId, MaterialId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StateValue {
    Number(f32),
    Flag(bool),
    Material(MaterialId),
}

impl StateValue {
    pub fn same_type(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }

    pub fn type_name(self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Flag(_) => "a flag",
            Self::Material(_) => "a material",
        }
    }
}

/// Field values. Materials have few, so a search beats a map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State(pub smallvec::SmallVec<[(FieldId, StateValue); 2]>);

impl State {
    pub fn get(&self, field: FieldId) -> Option<StateValue> {
        self.0.iter().find(|(id, _)| *id == field).map(|&(_, value)| value)
    }

    pub fn set(&mut self, field: FieldId, value: StateValue) {
        match self.0.iter_mut().find(|(id, _)| *id == field) {
            Some((_, old)) => *old = value,
            None => self.0.push((field, value)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// These fields, with `old`'s values where it has the same name and type.
    pub fn filled_from(&self, old: &State) -> State {
        let kept = |&(field, default): &(FieldId, StateValue)| {
            (field, old.get(field).filter(|value| value.same_type(default)).unwrap_or(default))
        };
        State(self.0.iter().map(kept).collect())
    }
}
