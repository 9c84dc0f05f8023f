//! The conditions that reactions and rules share.
//!
//! They are all about the *centre*: the cell that is `a` in a reaction, or `@` in a rule.

use std::ops::RangeInclusive;

use super::state::State;

/// What the centre of a reaction or rule must be like, and the chance that it acts when it is.
#[derive(Clone, Debug)]
pub struct Conditions {
    /// The chance, from 0 to 1, that a cell that fits acts in one tick.
    pub chance: f32,
    /// The least temperature that the cell may have, in °C. With no bound, it is minus infinity.
    pub min_temp: f32,
    /// The greatest temperature that the cell may have, in °C. With no bound, it is infinity.
    pub max_temp: f32,
    /// The least and the greatest pressure that the cell may have, in atmospheres, if either is given.
    pub pressures: Option<RangeInclusive<f32>>,
    /// Whether the cell must be charged or must not be. `None` allows both.
    pub charged: Option<bool>,
    /// Whether the cell must be part of a body or must not be. `None` allows both.
    pub in_body: Option<bool>,
    /// The values that the cell's state fields must have.
    pub when: State,
}

impl Conditions {
    /// Whether every cell meets them in every tick.
    pub(super) fn always_hold(&self) -> bool {
        self.chance >= 1.0
            && self.min_temp.is_infinite()
            && self.max_temp.is_infinite()
            && self.pressures.is_none()
            && self.charged.is_none()
            && self.in_body.is_none()
            && self.when.is_empty()
    }
}
