//! What a change produces: one material, a weighted choice, or the one named in a state field.

use smallvec::SmallVec;

use super::{MaterialId, ids::FieldId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Material(MaterialId),
    Field(FieldId),
}

/// Each outcome with the share of rolls that give it or an earlier one.
#[derive(Clone, Debug)]
pub struct Product(SmallVec<[(f32, Outcome); 1]>);

impl Product {
    pub fn only(material: MaterialId) -> Self {
        Self::weighted(&[(Outcome::Material(material), 1.0)])
    }

    /// The weights must be above 0.
    pub fn weighted(choices: &[(Outcome, f32)]) -> Self {
        let total: f64 = choices.iter().map(|&(_, weight)| f64::from(weight)).sum();
        let shares = choices.iter().scan(0.0, |sum, &(outcome, weight)| {
            *sum += f64::from(weight);
            Some(((*sum / total) as f32, outcome))
        });
        Self(shares.collect())
    }

    /// `roll` is from 0 up to 1.
    pub fn pick(&self, roll: f32) -> Outcome {
        self.0[self.0.partition_point(|&(share, _)| share <= roll).min(self.0.len() - 1)].1
    }

    /// The materials that it names outright.
    pub fn materials(&self) -> impl Iterator<Item = MaterialId> {
        self.0.iter().filter_map(|(_, outcome)| match outcome {
            Outcome::Material(material) => Some(*material),
            Outcome::Field(_) => None,
        })
    }

    pub fn may_give(&self, material: MaterialId) -> bool {
        self.materials().any(|given| given == material)
    }
}
