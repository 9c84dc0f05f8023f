//! What `bench` times.

use crate::{diagnostic::Diagnostic, game::Game};

pub struct Scene {
    pub name: &'static str,
    pub ticks: u64,
    pub lua: &'static str,
    /// Does once what is being timed. Unless that is a tick, it books its own time.
    pub work: fn(&mut Game) -> Result<(), Diagnostic>,
    /// A mod to load beside the others.
    pub extra_mod: Option<&'static str>,
}

macro_rules! lua {
    ($name:literal) => {
        include_str!(concat!("../../../assets/bench/", $name, ".lua"))
    };
}

const fn ticking(name: &'static str, ticks: u64, lua: &'static str) -> Scene {
    Scene { name, ticks, lua, work: tick, extra_mod: None }
}

const MIXED: &str = concat!("local width, height = 612, 384\n", lua!("mixed"));

/// The largest come last, as memory that they leave to the allocator would be counted again.
pub const SCENES: [Scene; 16] = [
    ticking("sandfall", 200, lua!("sandfall")),
    ticking("water", 300, lua!("water")),
    ticking("mixed", 300, MIXED),
    ticking("settled", 300, lua!("settled")),
    ticking("sph", 120, lua!("sph")),
    ticking("sph_deep", 60, lua!("sph_deep")),
    ticking("smoke", 100, lua!("smoke")),
    ticking("smoke_deep", 30, lua!("smoke_deep")),
    ticking("hooks", 30, lua!("hooks")),
    Scene { work: tick_with_history, ..ticking("history", 300, lua!("water")) },
    Scene { work: save, ..ticking("save", 3, lua!("busy")) },
    Scene { work: reload, ..ticking("reload", 3, lua!("busy")) },
    ticking("mixed_hd", 300, concat!("local width, height = 1920, 1080\n", lua!("mixed"))),
    Scene { extra_mod: Some(lua!("crowd")), ..ticking("mixed_crowd", 300, MIXED) },
    Scene { extra_mod: Some(lua!("crowd")), work: reload, ..ticking("reload_crowd", 1, lua!("busy")) },
    ticking("vast", 300, lua!("vast")),
];

fn tick(game: &mut Game) -> Result<(), Diagnostic> {
    game.tick();
    Ok(())
}

fn tick_with_history(game: &mut Game) -> Result<(), Diagnostic> {
    game.play_tick(&crate::game::Input::default());
    Ok(())
}

/// Books `work` as if it were a tick.
fn instead_of_tick<T>(game: &mut Game, stage: &'static str, work: impl FnOnce(&mut Game) -> T) -> T {
    let start = crate::platform::clock::Instant::now();
    let result = work(game);
    let timings = &mut *game.timings();
    timings.ticks += 1;
    timings.book(stage, start.elapsed());
    result
}

fn save(game: &mut Game) -> Result<(), Diagnostic> {
    let folder = crate::platform::files::scratch_folder().map_err(super::no_scratch_folder)?;
    instead_of_tick(game, "save", |game| game.save(folder.path().join("bench.silt"))).map(drop)
}

fn reload(game: &mut Game) -> Result<(), Diagnostic> {
    instead_of_tick(game, "reload", Game::reload);
    Ok(())
}
