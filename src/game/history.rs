//! Undo, redo and the timeline: all are snapshots, which share the chunks that they have in common.

use std::{collections::VecDeque, time::Instant};

use super::Game;
use crate::{diagnostic::Diagnostic, limits, save::Snapshot};

/// Ticks between the moments of the timeline, unless memory is short.
const INTERVAL: u64 = 30;
/// The timeline reaches this many ticks back, and keeps at least half of that however large the world.
const SPAN: u64 = 60 * 60;
const MOST_UNDOS: usize = 256;

pub struct History {
    /// Each with the [`clock`](Self::clock) when it was taken.
    undos: VecDeque<(u64, Snapshot)>,
    redos: Vec<Snapshot>,
    timeline: VecDeque<(u64, Snapshot)>,
    /// The moment that the world has been put back to, until it moves on.
    cursor: Option<usize>,
    /// Ticks played. Unlike the world's tick, it runs on through loading and undoing.
    clock: u64,
    next_moment: u64,
    limit: usize,
}

impl Default for History {
    fn default() -> Self {
        let (undos, redos, timeline) = Default::default();
        Self { undos, redos, timeline, cursor: None, clock: 0, next_moment: 0, limit: limits::HISTORY_BYTES }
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
        self.timeline.iter().map(|(then, _)| self.clock - then)
    }

    /// How many ticks back the world has been put.
    pub fn rewound_by(&self) -> u64 {
        self.cursor.and_then(|index| self.ages().nth(index)).unwrap_or(0)
    }

    pub fn bytes(&self) -> usize {
        self.undos.iter().chain(&self.timeline).map(|(_, it)| it).chain(&self.redos).map(Snapshot::bytes).sum()
    }

    pub(super) fn latest(&self) -> Option<&Snapshot> {
        self.undos.back().into_iter().chain(self.timeline.back()).max_by_key(|(clock, _)| clock).map(|(_, it)| it)
    }

    /// What came after the moment that was rewound to never happened.
    fn move_on(&mut self) {
        if let Some(index) = self.cursor.take() {
            self.timeline.truncate(index + 1);
            (self.clock, self.next_moment) = (self.timeline[index].0, self.timeline[index].0 + INTERVAL);
            self.undos.iter_mut().for_each(|(clock, _)| *clock = self.clock.min(*clock));
        }
    }

    /// Drops the oldest first, but never the latest step to undo.
    fn trim(&mut self) {
        self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS));
        while self.timeline.front().is_some_and(|(then, _)| self.clock - then > SPAN) {
            self.timeline.pop_front();
        }
        while self.bytes() > self.limit {
            let undo = self.undos.front().filter(|_| self.undos.len() > 1).map(|(clock, _)| *clock);
            match (undo, self.timeline.front().map(|(clock, _)| *clock)) {
                (Some(undo), moment) if moment.is_none_or(|moment| undo < moment) => _ = self.undos.pop_front(),
                (_, Some(_)) => _ = self.timeline.pop_front(),
                _ if !self.redos.is_empty() => _ = self.redos.remove(0),
                _ => return,
            }
        }
    }
}

impl Game {
    /// As [`tick`](Self::tick), and keeps the timeline.
    pub(crate) fn play_tick(&mut self) {
        let start = Instant::now();
        self.history.move_on();
        if self.history.clock >= self.history.next_moment {
            let moment = self.snapshot();
            let affordable = (moment.bytes() as u64 * (SPAN / 2) * 5 / 4).div_ceil(self.history.limit as u64);
            self.history.next_moment = self.history.clock + INTERVAL.max(affordable);
            self.history.timeline.push_back((self.history.clock, moment));
            self.history.trim();
        }
        self.history.clock += 1;
        self.engine.timings.borrow_mut().book("history", start.elapsed());
        self.tick();
    }

    /// The world as it is now is what the next undo goes back to.
    pub(crate) fn checkpoint(&mut self) {
        let before = self.snapshot();
        self.remember(before);
    }

    /// Makes a change that can be undone. One that fails leaves nothing to undo.
    pub(crate) fn undoably<T>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let before = self.snapshot();
        change(self).inspect(|_| self.remember(before))
    }

    fn remember(&mut self, before: Snapshot) {
        self.history.move_on();
        self.history.redos.clear();
        self.history.undos.push_back((self.history.clock, before));
        self.history.trim();
    }

    pub(crate) fn undo(&mut self) -> Result<(), Diagnostic> {
        let Some((_, before)) = self.history.undos.back().cloned() else { return Ok(()) };
        let now = self.exchange_for(&before)?;
        self.history.undos.pop_back();
        self.history.redos.push(now);
        Ok(())
    }

    pub(crate) fn redo(&mut self) -> Result<(), Diagnostic> {
        let Some(after) = self.history.redos.last().cloned() else { return Ok(()) };
        let now = self.exchange_for(&after)?;
        self.history.redos.pop();
        self.history.undos.push_back((self.history.clock, now));
        Ok(())
    }

    /// Returns the moment that it left.
    fn exchange_for(&mut self, other: &Snapshot) -> Result<Snapshot, Diagnostic> {
        let now = self.snapshot();
        self.restore(other)?;
        self.history.cursor = None;
        Ok(now)
    }

    /// Puts the world back to the moment nearest to `ticks` ago, under the mods as they are now. It can be undone.
    pub(crate) fn rewind(&mut self, ticks: u64) -> Result<(), Diagnostic> {
        if self.history.cursor.is_none() {
            self.checkpoint();
            let now = self.snapshot();
            self.history.timeline.push_back((self.history.clock, now));
            self.history.cursor = Some(self.history.timeline.len() - 1);
        }
        // Of two equally near, the later, which may have an edit that the other lacks.
        let nearest =
            self.history.ages().enumerate().min_by_key(|&(index, age)| (age.abs_diff(ticks), std::cmp::Reverse(index)));
        let Some((index, _)) = nearest.filter(|&(index, _)| self.history.cursor != Some(index)) else { return Ok(()) };
        self.history.cursor = Some(index);
        self.restore(&self.history.timeline[index].1.clone()).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Options,
        game::{BrushShape, Command, Effect},
        world::shapes::Rect,
    };

    fn busy_game(options: Options) -> Game {
        let mut game = Game::new(options.threads(1)).unwrap();
        let scene = "world.new { width = 200, height = 130 } world.fill(0, 60, 30, 60, 'water') world.fill(100, 0, 20, 30, 'lava')
            world.fill(90, 120, 60, 9, 'wood') world.fill(160, 20, 9, 9, 'firefly') world.set(70, 9, 'machines:portal_out')
            world.sph_zone { w = 60 } world.smoke_zone { x = 80, w = 60, depth = 4 }";
        game.eval(scene).unwrap();
        game
    }

    fn play(game: &mut Game, ticks: u64) -> u64 {
        (0..ticks).for_each(|_| game.play_tick());
        game.hash()
    }

    #[test]
    fn undo_and_redo_restore_the_hash_after_every_kind_of_edit() {
        let mut game = busy_game(Options::default());
        let area = BrushShape::Rectangle(Rect::new(10, 90, 120, 35));
        let paint =
            Effect::Paint { material: "base:wall".into(), state: Default::default(), replaces: false, share: 1.0 };
        let edits = [
            Command::Apply(paint, area),
            Command::Apply(Effect::Heat(500.0), area),
            Command::RemoveZone(1),
            Command::Clear,
        ];
        let mut hashes = vec![play(&mut game, 40)];
        for edit in edits {
            game.checkpoint();
            game.apply(edit).unwrap();
            hashes.push(play(&mut game, 35));
        }
        for hash in hashes.iter().rev().skip(1) {
            game.undo().unwrap();
            assert_eq!(game.hash(), *hash);
        }
        for hash in &hashes[1..] {
            game.redo().unwrap();
            assert_eq!(game.hash(), *hash);
        }
    }

    #[test]
    fn a_rewound_world_plays_the_same_again_unless_the_mods_have_changed() {
        let folder = tempfile::tempdir().unwrap();
        let mut game = busy_game(Options::default().mods(folder.path()));
        let (then, later) = (play(&mut game, 90), play(&mut game, 60));
        play(&mut game, 29 * 60);
        game.rewind(30 * 60).unwrap();
        assert_eq!((game.hash(), game.history.rewound_by()), (then, 30 * 60));
        assert_eq!(play(&mut game, 60), later);

        std::fs::write(
            folder.path().join("t.ron"),
            r#"(materials: {"a": (kind: Gas)}, patch: {"base:water": (viscosity: 0.9)})"#,
        )
        .unwrap();
        game.reload();
        game.rewind(60).unwrap();
        assert_eq!(game.hash(), then);
        assert_ne!(play(&mut game, 60), later);
    }

    #[test]
    fn history_shares_what_has_not_changed_and_keeps_within_its_limit() {
        let mut game = Game::new(Options::default().threads(1)).unwrap();
        game.eval("world.fill(0, 0, 640, 360, 'stone') world.fill(5, 5, 20, 20, 'empty') world.set(9, 9, 'firefly')")
            .unwrap();
        play(&mut game, 1800);
        let of_the_world = game.history.bytes() - game.world().registry.bytes();
        assert!(of_the_world < 4 * 640 * 360 * 8, "{of_the_world}");

        let mut game = busy_game(Options::default());
        game.history.limit = 6 << 20;
        for _ in 0..24 {
            game.checkpoint();
            play(&mut game, 100);
            assert!(game.history.bytes() <= game.history.limit);
        }
        assert!(game.history.can_undo());
    }
}
