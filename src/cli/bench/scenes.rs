//! What `bench` times. In most scenes that is a tick. In the others it is some other work, such as saving, which is
//! counted as if it were one.

use std::{cell::RefCell, time::Duration};

use crate::{
    diagnostic::Diagnostic,
    game::{Game, Input},
    picture::Picture,
    platform::{clock::Instant, files},
    world::{WorldSettings, shapes::Rect},
};

/// One benchmark.
pub struct Scene {
    pub name: &'static str,
    /// How many times `work` is done in a run.
    pub ticks: u64,
    /// The script that sets the world up.
    pub lua: &'static str,
    /// Does once what is being timed. Unless that is a tick, it books its own time.
    pub work: fn(&mut Game) -> Result<(), Diagnostic>,
    /// The Lua of a mod to load beside the others.
    pub extra_mod: Option<&'static str>,
}

/// The text of a script in `assets/bench`, as a literal.
macro_rules! lua {
    ($name:literal) => {
        include_str!(concat!("../../../assets/bench/", $name, ".lua"))
    };
}

/// A last line for a script, which switches pressure on.
macro_rules! with_pressure {
    () => {
        "\nworld.configure { pressure = true }"
    };
}

/// The mixed scene, which takes its size from the line that is put before it.
const MIXED: &str = concat!("local width, height = 612, 384\n", lua!("mixed"));
const MIXED_ALL: &str = concat!(
    "local width, height = 612, 384\n",
    lua!("mixed"),
    "\nworld.configure { collapse = true, pressure = true }"
);
const MIXED_HD: &str = concat!("local width, height = 1920, 1080\n", lua!("mixed"));

/// All the benchmarks. The largest come last, as memory that they leave to the allocator would be counted again.
pub const SCENES: [Scene; 37] = [
    ticking("sandfall", 200, lua!("sandfall")),
    ticking("water", 300, lua!("water")),
    ticking("mixed", 300, MIXED),
    ticking("mixed_all", 300, MIXED_ALL),
    ticking("settled", 300, lua!("settled")),
    ticking("sph", 120, lua!("sph")),
    ticking("sph_still", 300, lua!("sph_still")),
    ticking("sph_deep", 60, lua!("sph_deep")),
    ticking("smoke", 100, lua!("smoke")),
    ticking("smoke_deep", 30, lua!("smoke_deep")),
    ticking("hooks", 30, lua!("hooks")),
    ticking("beams", 120, lua!("beams")),
    ticking("neutrons", 120, lua!("neutrons")),
    ticking("black_hole", 120, lua!("black_hole")),
    ticking("all_tnt", 120, concat!("local material = 'explosives:tnt'\n", lua!("filled"))),
    ticking("all_plastic", 120, concat!("local material = 'explosives:plastic_charge'\n", lua!("filled"))),
    ticking("all_sprouts", 20, concat!("local material = 'life:sprout'\n", lua!("filled"))),
    ticking("bodies", 400, lua!("bodies")),
    ticking("bodies_30", 120, concat!("local count = 30\n", lua!("many_bodies"))),
    ticking("bodies_300", 120, concat!("local count = 300\n", lua!("many_bodies"))),
    ticking("bodies_3000", 120, concat!("local count = 3000\n", lua!("many_bodies"))),
    ticking("sandfall_pressure", 200, concat!(lua!("sandfall"), with_pressure!())),
    ticking("water_pressure", 300, concat!(lua!("water"), with_pressure!())),
    ticking("mixed_pressure", 300, concat!("local width, height = 612, 384\n", lua!("mixed"), with_pressure!())),
    ticking("vessel", 300, concat!("local side = 256\n", lua!("vessel"))),
    Scene { work: tick_with_history, ..ticking("history", 300, lua!("water")) },
    Scene { work: paint, ..ticking("picture", 120, concat!("local width, height = 640, 360\n", lua!("mixed"))) },
    Scene { work: paint, ..ticking("picture_zones", 60, lua!("busy")) },
    Scene { work: paint, ..ticking("picture_still", 300, lua!("settled")) },
    Scene { work: save, ..ticking("save", 3, lua!("busy")) },
    Scene { work: reload, ..ticking("reload", 3, lua!("busy")) },
    ticking("mixed_hd", 300, MIXED_HD),
    Scene { extra_mod: Some(lua!("crowd")), ..ticking("mixed_crowd", 300, MIXED) },
    Scene { extra_mod: Some(lua!("crowd")), work: reload, ..ticking("reload_crowd", 1, lua!("busy")) },
    ticking("vast", 300, lua!("vast")),
    Scene { work: paint, ..ticking("picture_vast", 120, lua!("vast")) },
    ticking("vessel_vast", 300, concat!("local side = 4096\n", lua!("vessel"))),
];

/// A scene that times plain ticks, with no extra mod.
const fn ticking(name: &'static str, ticks: u64, lua: &'static str) -> Scene {
    Scene { name, ticks, lua, work: tick, extra_mod: None }
}

fn tick(game: &mut Game) -> Result<(), Diagnostic> {
    game.tick();
    Ok(())
}

/// A tick as the window runs it, which also keeps the history.
fn tick_with_history(game: &mut Game) -> Result<(), Diagnostic> {
    game.play_tick(&Input::default());
    Ok(())
}

thread_local! {
    /// The picture that [`paint`] keeps from one frame to the next.
    static PICTURE: RefCell<Picture> = RefCell::default();
}

/// Runs a tick, and times only the painting of it. The view is of a default world's size, and in the middle.
fn paint(game: &mut Game) -> Result<(), Diagnostic> {
    let (bounds, usual) = (game.world().bounds(), WorldSettings::default());
    let view =
        Rect::new((bounds.width() - usual.width) / 2, (bounds.height() - usual.height) / 2, usual.width, usual.height);
    let so_far = game.take_timings();
    PICTURE.with_borrow_mut(|picture| {
        picture.view = Some(view);
        // The first frame of a world paints all of it, once.
        if so_far.ticks == 0 {
            game.paint(picture);
        }
        game.tick();
        *game.timings() = so_far;
        let start = Instant::now();
        game.paint(picture);
        book_as_tick(game, "picture", start.elapsed());
        let shared = game.pipeline.borrow().pool.take_shared_time();
        game.timings().shared += shared;
    });
    Ok(())
}

fn save(game: &mut Game) -> Result<(), Diagnostic> {
    let folder = scratch_folder()?;
    let start = Instant::now();
    game.save(folder.path().join("bench.silt"))?;
    book_as_tick(game, "save", start.elapsed());
    Ok(())
}

fn reload(game: &mut Game) -> Result<(), Diagnostic> {
    let start = Instant::now();
    game.reload();
    book_as_tick(game, "reload", start.elapsed());
    Ok(())
}

/// Adds to the game's timings one tick that spent all its `time` in `stage`.
fn book_as_tick(game: &Game, stage: &'static str, time: Duration) {
    let mut timings = game.timings();
    timings.ticks += 1;
    timings.book(stage, time);
}

/// Makes an empty folder that lasts until the result is dropped.
pub fn scratch_folder() -> Result<files::ScratchFolder, Diagnostic> {
    files::scratch_folder().map_err(|error| Diagnostic::error(format!("cannot write to a temporary folder: {error}")))
}
