//! What the game remembers: the steps to undo and to redo, and the *timeline* of recent moments that it can be rewound
//! to. All are snapshots, which share what they have in common.

use std::{cmp::Reverse, collections::VecDeque};

use crate::{limits, save::Snapshot};

/// How many ticks lie between the moments of the timeline, unless memory is short.
const INTERVAL: u64 = 30;
/// How many ticks back the timeline reaches. It keeps at least half of that, however large the world.
const SPAN: u64 = 60 * 60;
const MOST_UNDOS: usize = 256;
/// Snapshots may fill this share of the limit on memory. The rest is for the gaps that the allocator cannot fill, and
/// for the snapshot that is being taken.
const USABLE_SHARE: f64 = 0.8;

/// A snapshot, and when it was taken.
#[derive(Clone)]
struct Moment {
    /// The reading of [`History::clock`].
    clock: u64,
    snapshot: Snapshot,
}

/// The game's past.
pub struct History {
    /// The world before each edit, oldest first.
    undos: VecDeque<Moment>,
    /// The worlds that undoing has left, with the next to redo last.
    redos: VecDeque<Snapshot>,
    /// The recent moments, oldest first.
    timeline: VecDeque<Moment>,
    /// The index in `timeline` of the moment that the world has been rewound to, until it moves on.
    cursor: Option<usize>,
    /// The snapshot that was last taken or put back, for whatever reason.
    latest: Option<Snapshot>,
    /// Whether the world has been edited since then.
    is_edited: bool,
    /// How many ticks have been played. Unlike the world's tick, it runs on through loading and undoing.
    clock: u64,
    /// When the timeline's next moment is due.
    next_moment: u64,
    /// The most memory that the snapshots may hold, in bytes.
    pub(super) limit: usize,
}

impl Default for History {
    fn default() -> Self {
        Self {
            undos: VecDeque::new(),
            redos: VecDeque::new(),
            timeline: VecDeque::new(),
            cursor: None,
            latest: None,
            is_edited: false,
            clock: 0,
            next_moment: 0,
            limit: (limits::HISTORY_BYTES as f64 * USABLE_SHARE) as usize,
        }
    }
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redos.is_empty()
    }

    /// For each moment of the timeline, how many ticks ago it was.
    pub fn ages(&self) -> impl Iterator<Item = u64> {
        self.timeline.iter().map(|moment| self.clock - moment.clock)
    }

    /// How many ticks back the world has been put.
    pub fn rewound_by(&self) -> u64 {
        self.cursor.map_or(0, |index| self.clock - self.timeline[index].clock)
    }

    /// The memory that it holds, in bytes.
    pub fn bytes(&self) -> usize {
        let moments = self.undos.iter().chain(&self.timeline).map(|moment| &moment.snapshot);
        moments.chain(&self.redos).chain(&self.latest).map(Snapshot::bytes).sum()
    }

    /// The snapshot that was last taken or put back. The next shares what it can with it, and it is what a crash saves.
    pub(super) fn latest(&self) -> Option<&Snapshot> {
        self.latest.as_ref()
    }

    pub(super) fn set_latest(&mut self, snapshot: &Snapshot) {
        self.latest = Some(snapshot.clone());
        self.is_edited = false;
    }

    pub(super) fn note_edit(&mut self) {
        self.is_edited = true;
    }

    /// Whether the world has been edited since the [latest](Self::latest) snapshot.
    pub(super) fn is_edited(&self) -> bool {
        self.is_edited
    }

    /// Ends a rewind. What came after the moment that was rewound to never happened.
    pub(super) fn move_on(&mut self) {
        let Some(index) = self.cursor.take() else { return };
        self.timeline.truncate(index + 1);
        self.clock = self.timeline[index].clock;
        self.next_moment = self.clock + INTERVAL;
        for undo in &mut self.undos {
            undo.clock = undo.clock.min(self.clock);
        }
    }

    pub(super) fn is_moment_due(&self) -> bool {
        self.clock >= self.next_moment
    }

    pub(super) fn count_tick(&mut self) {
        self.clock += 1;
    }

    /// Adds the present moment to the timeline.
    pub(super) fn add_moment(&mut self, snapshot: Snapshot) {
        // Large moments are spaced so that half the span fits within the limit, with a quarter to spare.
        let affordable_interval = (snapshot.bytes() as u64 * (SPAN / 2) * 5 / 4).div_ceil(self.limit as u64);
        self.next_moment = self.clock + INTERVAL.max(affordable_interval);
        self.timeline.push_back(Moment { clock: self.clock, snapshot });
        self.trim();
    }

    /// Makes `before` what the next undo goes back to, and forgets what could be redone.
    pub(super) fn add_undo(&mut self, before: Snapshot) {
        self.move_on();
        self.redos.clear();
        self.undos.push_back(Moment { clock: self.clock, snapshot: before });
        self.trim();
    }

    pub(super) fn next_undo(&self) -> Option<&Snapshot> {
        self.undos.back().map(|moment| &moment.snapshot)
    }

    pub(super) fn next_redo(&self) -> Option<&Snapshot> {
        self.redos.back()
    }

    /// Books an undo that has been made, and that left the world `left`.
    pub(super) fn undone(&mut self, left: Snapshot) {
        self.cursor = None;
        self.undos.pop_back();
        self.redos.push_back(left);
        self.trim();
    }

    /// Books a redo that has been made, and that left the world `left`.
    pub(super) fn redone(&mut self, left: Snapshot) {
        self.cursor = None;
        self.redos.pop_back();
        self.undos.push_back(Moment { clock: self.clock, snapshot: left });
        self.trim();
    }

    pub(super) fn is_rewound(&self) -> bool {
        self.cursor.is_some()
    }

    /// Starts a rewind from `now`, which can be undone, and which is also the timeline's last moment.
    pub(super) fn start_rewind(&mut self, now: Snapshot) {
        self.add_undo(now.clone());
        self.timeline.push_back(Moment { clock: self.clock, snapshot: now });
        self.cursor = Some(self.timeline.len() - 1);
    }

    /// Moves to the moment nearest to `ticks` ago, and returns it unless the world is there already.
    pub(super) fn seek(&mut self, ticks: u64) -> Option<Snapshot> {
        // Of two that are equally near, the later may have an edit that the other lacks.
        let (index, _) = self.ages().enumerate().min_by_key(|&(index, age)| (age.abs_diff(ticks), Reverse(index)))?;
        if self.cursor.replace(index) == Some(index) {
            return None;
        }
        Some(self.timeline[index].snapshot.clone())
    }

    /// Drops what is too old, and then the oldest of the rest until it is within the limit. The next step to undo and
    /// the next to redo always stay.
    fn trim(&mut self) {
        self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS));
        while self.ages().next().is_some_and(|age| age > SPAN) {
            self.timeline.pop_front();
        }
        while self.bytes() > self.limit {
            let oldest_moment = self.timeline.front().map_or(u64::MAX, |moment| moment.clock);
            if self.undos.len() > 1 && self.undos[0].clock < oldest_moment {
                self.undos.pop_front();
            } else if !self.timeline.is_empty() {
                self.timeline.pop_front();
            } else if self.redos.len() > 1 {
                self.redos.pop_front();
            } else {
                return;
            }
        }
    }
}
