//! A *cue* tells the picture or the ear of something that has happened, such as a blast. Cues come out of a tick, and are
//! never state: they are not saved or hashed, and no stage reads them.

use super::{World, noises::Noises, pos::Pos};

/// The most flashes and puffs that are kept at once. More than this could not be told apart on the screen.
const MOST_FLASHES: usize = 256;
/// The most other cues that are kept at once. They are large, and slow to paint.
const MOST_FIREBALLS: usize = 12;
/// How many ticks the flash of a blast lasts.
const FLASH_TICKS: u64 = 14;
/// How many ticks a puff of a jet lasts.
const JET_TICKS: u64 = 10;
/// A fireball and its cloud last this many ticks, and longer by so many for each cell of radius.
const FIREBALL_TICKS: u64 = 60;
const FIREBALL_TICKS_PER_CELL: f32 = 1.5;

/// Something to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// The flash of one blast, with its radius in cells.
    Blast { at: Pos, radius: f32 },
    /// A heap of explosive that is still going off, with the radius that its blasts add up to so far.
    Detonation { at: Pos, radius: f32 },
    /// The fireball of a large blast, which rises and cools into a cloud.
    Fireball { at: Pos, radius: f32 },
    /// Gas that blows from a cell toward one of its sides, and reaches so many cells.
    Jet { at: Pos, step: [i32; 2], reach: f32 },
}

impl Cue {
    /// How many ticks it is shown for.
    pub fn duration(self) -> u64 {
        match self {
            Self::Blast { .. } => FLASH_TICKS,
            Self::Detonation { .. } => 1,
            Self::Jet { .. } => JET_TICKS,
            Self::Fireball { radius, .. } => FIREBALL_TICKS + (FIREBALL_TICKS_PER_CELL * radius) as u64,
        }
    }

    fn is_flash(self) -> bool {
        matches!(self, Self::Blast { .. } | Self::Jet { .. })
    }
}

/// A cue, and the tick in which it was given.
#[derive(Clone, Copy, Debug)]
struct TimedCue {
    tick: u64,
    cue: Cue,
}

impl TimedCue {
    /// Whether it has begun by the tick `now`, and is not yet over.
    fn is_showing(self, now: u64) -> bool {
        self.tick <= now && now <= self.tick + self.cue.duration()
    }

    /// How far through its time it is at the tick `now`, from 0 at its start to 1 at its end.
    fn progress(self, now: u64) -> f32 {
        now.saturating_sub(self.tick) as f32 / self.cue.duration() as f32
    }
}

/// Cues in the order that they were given. A world gathers them until the end of a tick or of an edit.
#[derive(Clone, Debug, Default)]
pub struct Cues {
    sights: Vec<TimedCue>,
    pub(super) noises: Noises,
}

impl Cues {
    /// Adds a cue that was given in `tick`. It is dropped if there are too many of its sort already.
    pub(super) fn push(&mut self, tick: u64, cue: Cue) {
        let has_room = if cue.is_flash() {
            self.sights.len() < MOST_FLASHES
        } else {
            self.sights.iter().filter(|kept| !kept.cue.is_flash()).count() < MOST_FIREBALLS
        };
        if has_room {
            self.sights.push(TimedCue { tick, cue });
        }
    }
}

/// The cues that are still being shown.
#[derive(Clone, Debug, Default)]
pub struct RecentCues {
    cues: Cues,
    /// The [lineage](World::lineage) of the world that they came from, which tells it from any other world.
    lineage: u64,
    /// The noises of the edits since the latest tick. Those of that tick, and of the edits before it, are in `cues`.
    noises_of_edits: Noises,
    /// The world's tick when cues were last added.
    tick: u64,
}

impl RecentCues {
    /// Adds new cues of a world. It forgets those that are over, those that a rewind has put in the future, and those
    /// of any other world.
    pub fn add(&mut self, new: Cues, world: &World) {
        if self.lineage != world.lineage() {
            *self = Self { lineage: world.lineage(), tick: world.tick(), ..Self::default() };
        }
        self.cues.sights.retain(|timed| timed.is_showing(world.tick()));
        for TimedCue { tick, cue } in new.sights {
            self.cues.push(tick, cue);
        }
        if std::mem::replace(&mut self.tick, world.tick()) == world.tick() {
            self.noises_of_edits.add_all(new.noises);
        } else {
            // What nobody has listened to for a whole tick is too late to be heard.
            self.cues.noises = std::mem::take(&mut self.noises_of_edits);
            self.cues.noises.add_all(new.noises);
        }
    }

    /// Takes the noises of the latest tick, and of the edits just before and after it.
    pub fn take_noises(&mut self) -> Noises {
        let mut noises = std::mem::take(&mut self.cues.noises);
        noises.add_all(std::mem::take(&mut self.noises_of_edits));
        noises
    }

    /// The cues to show in a world, each with how far through its time it is, from 0 to 1.
    pub fn showing(&self, world: &World) -> impl Iterator<Item = (Cue, f32)> {
        let cues = if self.lineage == world.lineage() { &self.cues.sights[..] } else { &[] };
        cues.iter().map(|timed| (timed.cue, timed.progress(world.tick())))
    }
}
