//! What the deciding half of chemistry hands to the applying half.

use super::{fire::FireAction, reaction::ReactionMatch, thresholds::Thresholds};
use crate::{registry::MaterialId, world::Pos};

/// One thing that one cell will do in this tick. A cell may have several plans.
pub struct Plan {
    pub at: Pos,
    /// What the cell is now. The plan lapses if the cell has become something else by its turn.
    pub material: MaterialId,
    pub action: Action,
}

/// What a plan does.
#[derive(Clone, Copy)]
pub enum Action {
    /// The cell goes on through its `hotter` or its `colder`, or falls back from it.
    ChangePhase(Thresholds),
    /// It stays part of the way through that, at this temperature and with this much heat in store.
    Hold { temperature: f32, stored_heat: f32 },
    /// It catches, burns on, or goes out.
    Burn(FireAction),
    /// Its lifetime ends.
    Expire,
    /// It is the `a` of a reaction.
    React(ReactionMatch),
    /// It emits into the empty neighbour at this offset.
    Emit { side: [i32; 2] },
    /// It is a fan, and blows.
    Blow,
    /// It tints the neighbour at this offset.
    Stain { side: [i32; 2] },
}
