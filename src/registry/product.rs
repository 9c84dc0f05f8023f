//! What a change produces: one material, a weighted choice, or the material that a state field names.

use smallvec::SmallVec;

use super::ids::{FieldId, MaterialId};

/// One of the things that a [`Product`] can give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Material(MaterialId),
    /// Whatever material this state field of a cell holds at the time. It is written as `$field`.
    Field(FieldId),
}

/// A weighted choice among one or more outcomes, stored as a cumulative distribution.
#[derive(Clone, Debug)]
pub struct Product(SmallVec<[Choice; 1]>);

/// One step of a product's cumulative distribution.
#[derive(Clone, Copy, Debug)]
struct Choice {
    /// The chance of this outcome or an earlier one.
    cumulative_chance: f32,
    outcome: Outcome,
}

impl Product {
    /// The product that always gives `material`.
    pub fn only(material: MaterialId) -> Self {
        Self::weighted(&[(Outcome::Material(material), 1.0)])
    }

    /// The product that gives each outcome in proportion to its weight. The weights must be above 0.
    pub fn weighted(outcomes: &[(Outcome, f32)]) -> Self {
        let total: f64 = outcomes.iter().map(|&(_, weight)| f64::from(weight)).sum();
        let mut choices = SmallVec::new();
        let mut sum = 0.0;
        for &(outcome, weight) in outcomes {
            sum += f64::from(weight);
            choices.push(Choice { cumulative_chance: (sum / total) as f32, outcome });
        }
        Self(choices)
    }

    /// The outcome for a uniform `random` number from 0 up to 1.
    pub fn pick(&self, random: f32) -> Outcome {
        let index = self.0.partition_point(|choice| choice.cumulative_chance <= random);
        self.0[index.min(self.0.len() - 1)].outcome
    }

    /// The materials that it names outright, which leaves out whatever a `$field` may hold.
    pub fn materials(&self) -> impl Iterator<Item = MaterialId> {
        self.0.iter().filter_map(|choice| match choice.outcome {
            Outcome::Material(material) => Some(material),
            Outcome::Field(_) => None,
        })
    }

    /// Whether it names `material` outright.
    pub fn may_give(&self, material: MaterialId) -> bool {
        self.materials().any(|given| given == material)
    }
}
