//! What the game remembers: the steps to undo and to redo, and the *timeline* of recent moments that it can be rewound
//! to. All are snapshots, which share what they have in common.
//!
//! This module only keeps the books. `undo.rs` takes the snapshots and puts them back.

use std::{cmp::Reverse, collections::VecDeque};

use crate::{limits, save::Snapshot};

/// How many ticks lie between the moments of the timeline, unless memory is short.
const MOMENT_INTERVAL: u64 = 30;
/// How many ticks back the timeline reaches at most, which is a minute at normal speed.
const LONGEST_SPAN: u64 = 60 * 60;
/// Large moments are spaced out so that this many ticks' worth of them fit in memory. That is half the longest span,
/// and a quarter more in case they grow. Steps to undo use the same memory, and can still crowd them out.
const AFFORDED_SPAN: u64 = LONGEST_SPAN / 2 + LONGEST_SPAN / 8;
/// The most steps to undo that are kept.
const MOST_UNDOS: usize = 256;
/// Snapshots may fill this share of the limit on memory. The rest is for the gaps that the allocator cannot fill, and
/// for the snapshot that is being taken.
const USABLE_SHARE: f64 = 0.8;

/// A snapshot, and when it was taken.
#[derive(Clone)]
struct Moment {
    /// What [`History::clock`] read when the snapshot was taken.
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
    /// The index in `timeline` of the moment that the world has been rewound to. It is `None` unless a rewind is
    /// under way.
    cursor: Option<usize>,
    /// The snapshot that was last taken or put back, for whatever reason.
    latest: Option<Snapshot>,
    /// Whether the world has been edited since `latest`.
    is_edited: bool,
    /// How many ticks have been played. Unlike the world's tick, it runs on through loading and undoing.
    clock: u64,
    /// The reading of `clock` at which the timeline's next moment is due.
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

    /// For each moment of the timeline, oldest first, how many ticks ago it was.
    pub fn ages(&self) -> impl Iterator<Item = u64> {
        self.timeline.iter().map(|moment| self.clock - moment.clock)
    }

    /// How many ticks back the world has been rewound, or 0 if no rewind is under way.
    pub fn rewound_by(&self) -> u64 {
        self.cursor.map_or(0, |index| self.clock - self.timeline[index].clock)
    }

    /// The memory that it holds, in bytes.
    pub fn bytes(&self) -> usize {
        let moments = self.undos.iter().chain(&self.timeline).map(|moment| &moment.snapshot);
        moments.chain(&self.redos).chain(&self.latest).map(Snapshot::bytes).sum()
    }

    /// The snapshot that was last taken or put back. The next snapshot shares its unchanged parts, and it is what is
    /// saved if a panic leaves the world half changed.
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

    /// Ends the rewind, if one is under way. The moment that was rewound to becomes the present, and the later ones
    /// are dropped.
    pub(super) fn move_on(&mut self) {
        let Some(index) = self.cursor.take() else { return };
        self.timeline.truncate(index + 1);
        self.clock = self.timeline[index].clock;
        self.next_moment = self.clock + MOMENT_INTERVAL;
        // The clock has gone back, and no undo may seem to lie in the future.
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
        let bytes_if_taken_every_tick = snapshot.bytes() as u64 * AFFORDED_SPAN;
        let affordable_interval = bytes_if_taken_every_tick.div_ceil(self.limit as u64);
        self.next_moment = self.clock + MOMENT_INTERVAL.max(affordable_interval);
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

    /// Records that the next undo has been made. `replaced` is the game as it was just before, which a redo returns to.
    pub(super) fn undone(&mut self, replaced: Snapshot) {
        self.cursor = None;
        self.undos.pop_back();
        self.redos.push_back(replaced);
        self.trim();
    }

    /// Records that the next redo has been made. `replaced` is the game as it was just before, which an undo returns
    /// to.
    pub(super) fn redone(&mut self, replaced: Snapshot) {
        self.cursor = None;
        self.redos.pop_back();
        self.undos.push_back(Moment { clock: self.clock, snapshot: replaced });
        self.trim();
    }

    pub(super) fn is_rewound(&self) -> bool {
        self.cursor.is_some()
    }

    /// Starts a rewind. `now` becomes both the next step to undo and the timeline's last moment, so that the player can
    /// come back to it either way.
    pub(super) fn start_rewind(&mut self, now: Snapshot) {
        self.add_undo(now.clone());
        self.timeline.push_back(Moment { clock: self.clock, snapshot: now });
        self.cursor = Some(self.timeline.len() - 1);
    }

    /// Finds the moment nearest to `ticks` ago, and returns its index and its snapshot, unless the cursor is there.
    pub(super) fn seek(&self, ticks: u64) -> Option<(usize, Snapshot)> {
        // Of two that are equally near, the later may have an edit that the other lacks.
        let (index, _) = self.ages().enumerate().min_by_key(|&(index, age)| (age.abs_diff(ticks), Reverse(index)))?;
        if self.cursor == Some(index) {
            return None;
        }
        Some((index, self.timeline[index].snapshot.clone()))
    }

    /// Books a rewind that has been made, to the moment with this index.
    pub(super) fn rewound_to(&mut self, index: usize) {
        self.cursor = Some(index);
    }

    /// Drops what is too old. Then, until the rest is within the limit, it drops the oldest undo or moment, and last of
    /// all the furthest redo. The next step to undo and the next to redo always stay.
    ///
    /// No rewind may be under way, because dropping a moment would shift the one that `cursor` points to.
    fn trim(&mut self) {
        while self.undos.len() > MOST_UNDOS {
            self.undos.pop_front();
        }
        while self.ages().next().is_some_and(|age| age > LONGEST_SPAN) {
            self.timeline.pop_front();
        }
        while self.bytes() > self.limit {
            let timeline_start = self.timeline.front().map_or(u64::MAX, |moment| moment.clock);
            if self.undos.len() > 1 && self.undos[0].clock < timeline_start {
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
