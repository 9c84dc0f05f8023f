//! `siltworks run`, which runs a scene or a save with no window.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::{
    output::{Outcome, counted, has_errors, print_diagnostics, print_line, stages_json},
    setup::start_game,
};
use crate::{
    diagnostic::Diagnostic,
    game::{Game, Options, Timings},
    limits,
    picture::{
        LightQuality, Picture,
        recording::{self, Film, TICKS_PER_FRAME},
    },
    platform::{
        files,
        terminal::{self, ProgressBar},
    },
    runner::is_save,
    script::offers,
    sound::{Ear, Tape},
    world::World,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene's name, a .lua file, a .silt save or a shared .png
    scene: String,
    /// Ticks to run after the scene's own
    #[arg(long, value_name = "N", default_value_t = 0)]
    ticks: u64,
    /// End with one line of JSON: the tick, hash, counts and timings
    #[arg(long)]
    json: bool,
    /// Write a picture of the world
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write a film of the --ticks
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Write the sound of the --ticks
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
    /// Draw a mod's view over the picture and the film
    #[arg(long, value_name = "ID")]
    view: Option<String>,
    /// How finely the picture and the film are lit
    #[arg(long, value_enum, default_value_t)]
    light: LightQuality,
    /// Save the world with its mods; a .png is a picture with the save inside it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The title on such a picture [default: the file's name]
    #[arg(long, value_name = "TEXT", requires = "save")]
    title: Option<String>,
}

impl Arguments {
    pub fn run(self, options: Options) -> Outcome {
        if self.wav.is_some() && !(1..=limits::TAPE_TICKS).contains(&self.ticks) {
            let error = Diagnostic::error(format!("--wav records from 1 to {} ticks", limits::TAPE_TICKS));
            return Err(error.help("say how many with --ticks; 60 make a second"));
        }
        // One bad path would otherwise cost the whole run, and all else that was to be written.
        for path in [&self.png, &self.gif, &self.wav, &self.save].into_iter().flatten() {
            files::check_writable(path)?;
        }
        let mut game = start_game(options, Some(&self.scene))?;
        let of_loading = game.diagnostics();
        print_diagnostics(&of_loading);
        if has_errors(&of_loading) {
            return Ok(false);
        }

        // An error from here on is held back until what scripts have run into on the way to it has been printed.
        let opened = if is_save(&self.scene) {
            open_save(&mut game, &self.scene)
        } else {
            let scene = game.find_scene(&self.scene)?;
            game.run_script(&scene, Vec::new()).map(drop)
        };
        let timings = opened.and_then(|()| self.run_ticks(&mut game)).and_then(|timings| {
            self.write_picture(&mut game)?;
            Ok(timings)
        });
        let of_running = diagnostics_since(&game, &of_loading);
        print_diagnostics(&of_running);
        let timings = timings?;

        if let Some(path) = &self.save {
            let mut warnings = game.save_titled(path, self.title.as_deref())?;
            warnings.retain(|new| !new.is_among(&of_running) && !new.is_among(&of_loading));
            print_diagnostics(&warnings);
        }
        if self.json {
            print_line(summary(&game, &timings));
        } else if self.ticks > 0 {
            terminal::print_aside(&format!(
                "ran {} at {:.3} ms each",
                counted(self.ticks as usize, "tick"),
                timings.ms_per_tick()
            ));
        }
        Ok(!has_errors(&of_running))
    }

    /// Runs the `--ticks`, and films and records them if that was asked for.
    fn run_ticks(&self, game: &mut Game) -> Result<Timings, Diagnostic> {
        if let Some(view) = &self.view {
            offers::find(&game.script.host.borrow().offers.views, view, "", "view")?;
        }
        let mut recording = self.wav.as_ref().map(|path| (path, Ear::default(), Tape::default()));
        let mut tick = |game: &mut Game| {
            game.tick();
            if let Some((_, ear, tape)) = &mut recording {
                tape.record(game.listen(ear, game.world().bounds()));
            }
        };
        // The scene's own ticks are not counted.
        game.take_timings();
        match &self.gif {
            Some(path) => film(game, self.blank_picture(), path, self.ticks, self.view.as_deref(), tick)?,
            None => (0..self.ticks).for_each(|_| tick(game)),
        }
        if let Some((path, _, tape)) = recording {
            tape.write(path)?;
        }
        Ok(game.take_timings())
    }

    fn blank_picture(&self) -> Picture {
        let mut picture = Picture::default();
        picture.quality = self.light;
        picture
    }

    /// Writes the picture, if it was asked for.
    fn write_picture(&self, game: &mut Game) -> Result<(), Diagnostic> {
        let Some(path) = &self.png else { return Ok(()) };
        recording::write_png(path, &game.photograph(&mut self.blank_picture(), self.view.as_deref()))
    }
}

/// Opens a save, and prints what came with it and its warnings.
fn open_save(game: &mut Game, path: &str) -> Result<(), Diagnostic> {
    let warnings = game.open(path)?;
    for note in game.arrival().notes() {
        terminal::print_aside(&format!("note: {note}"));
    }
    print_diagnostics(&warnings);
    game.check_typed_settings()
}

/// The game's diagnostics that are not among the `earlier` ones.
fn diagnostics_since(game: &Game, earlier: &[Diagnostic]) -> Vec<Diagnostic> {
    // What is wrong with a mod's storage comes to light only when the storage is copied.
    game.script.host.borrow_mut().storage.snapshot();
    let mut diagnostics = game.diagnostics();
    diagnostics.retain(|new| !new.is_among(earlier));
    diagnostics
}

/// Runs so many ticks, each by calling `tick`, while it writes them to a GIF.
fn film(
    game: &mut Game,
    mut picture: Picture,
    path: &Path,
    ticks: u64,
    view: Option<&str>,
    mut tick: impl FnMut(&mut Game),
) -> Result<(), Diagnostic> {
    let progress = ProgressBar::new(ticks);
    let first = game.photograph(&mut picture, view);
    let mut film = Film::begin(path, first.dimensions())?;
    film.add(first, TICKS_PER_FRAME)?;
    // The last frame may come after fewer ticks than the others.
    for done in (0..ticks).step_by(TICKS_PER_FRAME as usize) {
        let gap = TICKS_PER_FRAME.min(ticks - done);
        for _ in 0..gap {
            tick(game);
        }
        progress.inc(gap);
        film.add(game.photograph(&mut picture, view), TICKS_PER_FRAME)?;
    }
    progress.finish_and_clear();
    film.finish().map(drop)
}

/// The object that `--json` prints.
fn summary(game: &Game, timings: &Timings) -> Value {
    json!({
        "tick": game.world().tick(),
        "hash": format!("{:016x}", game.hash()),
        "counts": counts_json(game.world()),
        "ms_per_tick": timings.ms_per_tick(),
        "stages": stages_json(timings),
    })
}

/// How many cells there are of each material that the world has. What zones hold may make a fraction of one.
fn counts_json(world: &World) -> Map<String, Value> {
    let mut counts = Map::new();
    // The first material is `empty`.
    for (material, amount) in world.registry().materials.iter().zip(world.amounts()).skip(1) {
        if amount > 0.0 {
            // A whole number is written with no `.0`.
            let count = if amount.fract() == 0.0 { Value::from(amount as u64) } else { Value::from(amount) };
            counts.insert(material.id.to_string(), count);
        }
    }
    counts
}
