//! `siltworks run`.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::{Outcome, counted, say, show, start};
use crate::{
    diagnostic::Diagnostic,
    game::{Game, Options, Timings},
    picture::Picture,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene's name or a .lua file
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
}

impl Arguments {
    pub fn run(self, options: Options) -> Outcome {
        let game = &mut start(options, Some(&self.scene))?;
        if !show(&game.diagnostics()) {
            return Ok(false);
        }
        let scene = game.run_script(&game.find_scene(&self.scene)?, Vec::new());
        let timings = scene.map(|_| game.timed(self.ticks));
        let is_sound = show(&game.script.host.borrow().faults);
        let timings = timings?;
        if let Some(path) = &self.png {
            write_png(game, path)?;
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
    let world = game.world();
    let present = world.registry.materials.iter().zip(world.amounts()).skip(1).filter(|&(_, amount)| amount > 0.0);
    let number = |amount: f64| if amount.fract() == 0.0 { Value::from(amount as u64) } else { amount.into() };
    let counts: Map<_, _> = present.map(|(material, amount)| (material.id.to_string(), number(amount))).collect();
    json!({
        "tick": world.tick,
        "hash": format!("{:016x}", game.hash()),
        "counts": counts,
        "ms_per_tick": timings.ms_per_tick(),
        "stages": stages_json(timings),
    })
}

pub fn stages_json(timings: &Timings) -> Map<String, Value> {
    timings.per_tick().map(|(stage, ms)| (stage.into(), ms.into())).collect()
}

fn write_png(game: &Game, path: &Path) -> Result<(), Diagnostic> {
    let mut picture = Picture::default();
    picture.paint(&game.world());
    picture
        .to_image()
        .save_with_format(path, image::ImageFormat::Png)
        .map_err(|error| Diagnostic::error(format!("cannot write {}: {error}", path.display())))
}
