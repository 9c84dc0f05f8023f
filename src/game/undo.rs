//! Playing with a history: undo, redo and rewind.

use super::{Game, pipeline::Input};
use crate::{diagnostic::Diagnostic, platform::clock::Instant};

impl Game {
    /// Runs a tick with the player's input, and keeps the timeline.
    pub(crate) fn play_tick(&mut self, input: &Input) {
        let start = Instant::now();
        self.history.move_on();
        if self.history.is_moment_due() {
            let moment = self.snapshot();
            self.history.add_moment(moment);
        } else if self.history.is_edited() && !input.edits() {
            // If this tick panics, the edit that has just ended must be in what is saved.
            self.snapshot();
        }
        self.history.count_tick();
        self.timings().book("history", start.elapsed());
        self.tick_with(input);
        if input.edits() {
            self.history.note_edit();
        }
    }

    /// Makes the world as it is now what the next undo goes back to.
    pub(crate) fn checkpoint(&mut self) {
        let before = self.snapshot();
        self.history.add_undo(before);
    }

    /// Makes a change that can be undone. One that fails leaves nothing to undo.
    pub(crate) fn undoably<T>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let before = self.snapshot();
        let result = change(self)?;
        self.history.add_undo(before);
        Ok(result)
    }

    pub(crate) fn undo(&mut self) -> Result<(), Diagnostic> {
        let Some(before) = self.history.next_undo().cloned() else { return Ok(()) };
        let now = self.snapshot();
        self.restore(&before)?;
        drop(before);
        self.history.undone(now);
        Ok(())
    }

    pub(crate) fn redo(&mut self) -> Result<(), Diagnostic> {
        let Some(after) = self.history.next_redo().cloned() else { return Ok(()) };
        let now = self.snapshot();
        self.restore(&after)?;
        drop(after);
        self.history.redone(now);
        Ok(())
    }

    /// Puts the world back to the moment nearest to `ticks` ago, under the mods as they are now. It can be undone.
    pub(crate) fn rewind(&mut self, ticks: u64) -> Result<(), Diagnostic> {
        if !self.history.is_rewound() {
            let now = self.snapshot();
            self.history.start_rewind(now);
        }
        if let Some((index, moment)) = self.history.seek(ticks) {
            self.restore(&moment)?;
            self.history.rewound_to(index);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Options,
        allocations::bytes_kept_by,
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
        (0..ticks).for_each(|_| game.play_tick(&Default::default()));
        game.hash()
    }

    #[test]
    fn undo_and_redo_restore_the_hash_after_every_kind_of_edit() {
        let mut game = busy_game(Options::default());
        let area = BrushShape::Rectangle(Rect::new(10, 90, 120, 35));
        let paint = Effect::Paint {
            material: "base:wall".into(),
            state: Default::default(),
            replaces: false,
            share: 1.0,
            pins: false,
        };
        let edits = [
            Command::Apply(paint, area),
            Command::Apply(Effect::Heat(500.0), area),
            Command::RemoveZone(crate::world::ZoneId(1)),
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

    fn game_with(init: &str) -> Game {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("t.lua"), init).unwrap();
        let mut game = Game::new(Options::default().threads(1).mods(folder.path())).unwrap();
        game.eval("world.new { width = 16, height = 16 }").unwrap();
        game
    }

    #[test]
    fn undo_puts_storage_back_into_the_tables_that_a_mod_holds_with_their_functions() {
        let mut game = game_with(
            "local MODES, Counter = { { speed = 1 }, { speed = 2 } }, { __index = { add = function(self, n) self.n += n end } }
            local counter
            silt.on_tick(function()
                local s = silt.storage
                counter = counter or setmetatable({ n = 0, twice = function(n) return 2 * n end }, Counter)
                s.first, s.second, s.mode = s.first or counter, s.second or counter, MODES[world.tick() % 2 + 1]
                s.first:add(s.second.twice(s.mode.speed))
                s.list = s.list or {}
                s.list[#s.list + 1] = { counter = counter, frozen = table.freeze({ math.random() }) }
                assert(s.first == counter and MODES[1].speed == 1 and MODES[2].speed == 2)
                assert(table.isfrozen(s.list[1].frozen) and s.list[1].counter == counter)
            end)",
        );
        let before = play(&mut game, 10);
        game.checkpoint();
        let after = play(&mut game, 15);
        game.undo().unwrap();
        assert_eq!(game.hash(), before);
        assert_eq!(play(&mut game, 15), after);
        assert!(!game.diagnostics().iter().any(Diagnostic::is_error), "{:?}", game.diagnostics());
    }

    #[test]
    fn undo_destroys_nothing_of_a_storage_that_is_past_its_limit() {
        let mut game = game_with("");
        game.eval("silt.storage.n, silt.storage.big = 1, table.create(1200000, 7)").unwrap();
        game.checkpoint();
        game.eval("silt.storage.n = 2").unwrap();
        game.undo().unwrap();
        assert_eq!(game.eval("return silt.storage.n, #silt.storage.big").unwrap(), "1\t1200000");
        assert!(game.diagnostics()[0].message().contains("`silt.storage.big` is past the limit of 16 MiB"));
    }

    #[test]
    fn storage_that_has_not_changed_is_shared_and_what_has_is_counted_as_it_is_allocated() {
        let mut game = game_with("");
        game.eval("silt.storage.seen = {} for n = 1, 20000 do silt.storage.seen[n] = { n, `name {n}` } end").unwrap();
        game.checkpoint();
        let of_one = game.history.bytes() as i64;
        let unchanged = bytes_kept_by(|| (0..20).for_each(|_| game.checkpoint()));

        let mut allocated = 0;
        for _ in 0..20 {
            game.eval("silt.storage.seen[1][1] += 1").unwrap();
            allocated += bytes_kept_by(|| game.checkpoint());
        }
        let counted = game.history.bytes() as i64 - of_one;
        assert!(allocated > 20 << 20 && counted > allocated * 9 / 10, "{counted} of {allocated}");
        // What is left is garbage that Lua has yet to collect.
        assert!(unchanged < allocated / 10, "{unchanged} beside {allocated}");
    }

    #[test]
    fn history_shares_what_has_not_changed_and_keeps_within_its_limit() {
        let mut game = Game::new(Options::default().threads(1)).unwrap();
        game.eval("world.fill(0, 0, 640, 360, 'stone') world.fill(5, 5, 20, 20, 'empty') world.set(9, 9, 'firefly')")
            .unwrap();
        play(&mut game, 1800);
        let of_the_world = game.history.bytes() - game.world().registry().bytes();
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

#[cfg(test)]
mod limit_tests {
    use crate::{Game, Options};

    fn small_game() -> Game {
        let mut game = Game::new(Options::default().threads(1)).unwrap();
        game.eval("world.new { width = 8, height = 8 }").unwrap();
        game
    }

    #[test]
    fn history_keeps_256_steps_and_a_minute() {
        let mut game = small_game();
        for _ in 0..300 {
            game.checkpoint();
        }
        // The last of these ticks adds a moment, and that is when the old ones are dropped.
        for _ in 0..=3_900 {
            game.play_tick(&Default::default());
        }
        assert!((3_570..=3_601).contains(&game.history.ages().max().unwrap()));
        let mut steps = 0;
        while game.history.can_undo() {
            game.undo().unwrap();
            steps += 1;
        }
        assert_eq!(steps, 256);
    }

    #[test]
    fn undo_brings_back_65536_functions_and_takes_none_away() {
        let mut game = small_game();
        game.eval("for n = 1, 65538 do silt.storage[n] = function() return n end end").unwrap();
        game.checkpoint();
        game.eval("silt.storage[65536], silt.storage[65537] = nil, nil").unwrap();
        game.undo().unwrap();
        let left = game.eval("return silt.storage[65536](), silt.storage[65537], silt.storage[65538]()");
        assert_eq!(left.unwrap(), "65536\tnil\t65538");
    }
}
