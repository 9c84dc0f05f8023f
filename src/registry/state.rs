//! Named per-cell state.
//!
//! A material declares *state fields*, each with a default that also fixes its type. Every cell of the material can
//! then hold values of its own for them.

use smallvec::SmallVec;

use super::ids::{FieldId, MaterialId};

/// The value of one state field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StateValue {
    Number(f32),
    Flag(bool),
    Material(MaterialId),
}

impl StateValue {
    /// Whether both are numbers, both flags or both materials.
    pub fn same_type(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }

    /// How messages name the value's type.
    pub fn type_name(self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Flag(_) => "a flag",
            Self::Material(_) => "a material",
        }
    }
}

/// State fields with their values. Materials have few fields, so searching a list is faster than a map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State(pub SmallVec<[(FieldId, StateValue); 2]>);

impl State {
    /// The value of `field`, if this state has that field.
    pub fn get(&self, field: FieldId) -> Option<StateValue> {
        self.0.iter().find(|(id, _)| *id == field).map(|&(_, value)| value)
    }

    /// Sets the value of `field`, adding the field if need be.
    pub fn set(&mut self, field: FieldId, value: StateValue) {
        match self.0.iter_mut().find(|(id, _)| *id == field) {
            Some((_, old)) => *old = value,
            None => self.0.push((field, value)),
        }
    }

    /// Whether it has no fields.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A copy of these fields, with the values of `old` wherever that has a field of the same name and type.
    pub fn filled_from(&self, old: &State) -> State {
        let mut filled = self.clone();
        for (field, value) in &mut filled.0 {
            if let Some(old_value) = old.get(*field)
                && old_value.same_type(*value)
            {
                *value = old_value;
            }
        }
        filled
    }
}
