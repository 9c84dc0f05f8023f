//! A *cue* tells the picture of something that has happened, such as a blast. Cues come out of a tick, and are
//! never state: they are not saved or hashed, and no stage reads them.

use super::{World, pos::Pos};

/// The most cues that are kept at once. More than this could not be told apart on the screen.
const MOST_CUES: usize = 256;

/// Something to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// An explosion, with its radius in cells.
    Blast { at: Pos, radius: f32 },
}

impl Cue {
    /// How many ticks it is shown for.
    pub fn duration(self) -> u64 {
        match self {
            Self::Blast { .. } => 14,
        }
    }
}

/// Cues in the order that they were given, each with its tick.
#[derive(Clone, Debug, Default)]
pub struct Cues(Vec<(u64, Cue)>);

impl Cues {
    pub(super) fn push(&mut self, tick: u64, cue: Cue) {
        if self.0.len() < MOST_CUES {
            self.0.push((tick, cue));
        }
    }
}

/// The cues that are still being shown.
#[derive(Clone, Debug, Default)]
pub struct RecentCues {
    cues: Cues,
    /// The [lineage](World::lineage) of the world that they are of.
    lineage: u64,
}

impl RecentCues {
    /// Adds new cues of a world. It forgets those that are over, those that a rewind has put in the future, and those
    /// of any other world.
    pub fn add(&mut self, new: Cues, world: &World) {
        let is_same_world = self.lineage == world.lineage();
        self.cues.0.retain(|&(tick, cue)| is_same_world && (tick..=tick + cue.duration()).contains(&world.tick()));
        self.lineage = world.lineage();
        for (tick, cue) in new.0 {
            self.cues.push(tick, cue);
        }
    }

    /// The cues to show in a world, each with how far through its time it is, from 0 to 1.
    pub fn showing(&self, world: &World) -> impl Iterator<Item = (Cue, f32)> {
        let cues = if self.lineage == world.lineage() { &self.cues.0[..] } else { &[] };
        cues.iter().map(|&(tick, cue)| (cue, world.tick().saturating_sub(tick) as f32 / cue.duration() as f32))
    }
}
