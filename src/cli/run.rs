//! `siltworks run`.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::{Outcome, counted, say, show, start};
use crate::{
    diagnostic::Diagnostic,
    game::{Game, Options, Timings},
    picture::{
        Picture,
        recording::{self, TICKS_PER_FRAME},
    },
    runner::is_save,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene's name, a .lua file or a .silt save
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
    /// Save the world
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, options: Options) -> Outcome {
        let game = &mut start(options, Some(&self.scene))?;
        let of_loading = game.diagnostics();
        if !show(&of_loading) {
            return Ok(false);
        }
        let opened = match is_save(&self.scene) {
            true => game.open(&self.scene).map(|warnings| _ = show(&warnings)),
            false => game.run_script(&game.find_scene(&self.scene)?, Vec::new()).map(drop),
        };
        let timings = opened.and_then(|()| match &self.gif {
            Some(path) => film(game, path, self.ticks),
            None => Ok(game.timed(self.ticks)),
        });
        // What scripts have run into since the mods loaded, storage included, has yet to be shown.
        game.script.host.borrow_mut().storage.snapshot();
        let mut since_loading = game.diagnostics();
        since_loading.retain(|new| of_loading.iter().all(|old| old.identity() != new.identity()));
        let is_sound = show(&since_loading);
        let timings = timings?;
        if let Some(path) = &self.png {
            let mut picture = Picture::default();
            picture.paint(game.world(), &game.cues());
            recording::write_png(path, &picture.to_image())?;
        }
        if let Some(path) = &self.save {
            game.save(path)?;
        }
        if self.json {
            say(summary(game, &timings));
        } else if self.ticks > 0 {
            anstream::eprintln!("ran {} at {:.3} ms each", counted(self.ticks as usize, "tick"), timings.ms_per_tick());
        }
        Ok(is_sound)
    }
}

fn summary(game: &Game, timings: &Timings) -> Value {
    let hash = game.hash();
    let world = game.world();
    let present = world.registry().materials.iter().zip(world.amounts()).skip(1).filter(|&(_, amount)| amount > 0.0);
    let number = |amount: f64| if amount.fract() == 0.0 { Value::from(amount as u64) } else { amount.into() };
    let counts: Map<_, _> = present.map(|(material, amount)| (material.id.to_string(), number(amount))).collect();
    json!({
        "tick": world.tick(),
        "hash": format!("{hash:016x}"),
        "counts": counts,
        "ms_per_tick": timings.ms_per_tick(),
        "stages": stages_json(timings),
    })
}

pub fn stages_json(timings: &Timings) -> Map<String, Value> {
    timings.per_tick().map(|(stage, ms)| (stage.into(), ms.into())).collect()
}

fn film(game: &mut Game, path: &Path, ticks: u64) -> Result<Timings, Diagnostic> {
    let (mut picture, progress) = (Picture::default(), indicatif::ProgressBar::new(ticks));
    game.timed(0);
    let steps = (0..ticks).step_by(TICKS_PER_FRAME as usize).map(|done| TICKS_PER_FRAME.min(ticks - done));
    let frames = std::iter::once(0).chain(steps).map(|step| {
        (0..step).for_each(|_| game.tick());
        progress.inc(step);
        picture.paint(game.world(), &game.cues());
        (picture.to_image(), TICKS_PER_FRAME)
    });
    let written = recording::write_gif(path, frames);
    progress.finish_and_clear();
    written.map(|()| game.take_timings())
}
