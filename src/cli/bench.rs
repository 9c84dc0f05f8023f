//! `siltworks bench`.

use serde_json::json;

use super::{Outcome, run::stages_json, say, show, yardstick};
use crate::{
    diagnostic::{Diagnostic, Source},
    game::{Game, Options, Timings},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Scenes to time [default: all]
    #[arg(value_name = "NAME", value_parser = SCENES.map(|scene| scene.name))]
    names: Vec<String>,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

struct Scene {
    name: &'static str,
    ticks: u64,
    lua: &'static str,
    /// Does once what is being timed. Unless that is a tick, it books its own time.
    work: fn(&mut Game) -> Result<(), Diagnostic>,
}

macro_rules! scenes {
    ($($name:literal: $ticks:literal, $file:literal, $work:expr;)*) => {
        [$(Scene { name: $name, ticks: $ticks, work: $work, lua: include_str!(concat!("../../assets/bench/", $file, ".lua")) }),*]
    };
}

const SCENES: [Scene; 12] = scenes![
    "sandfall": 200, "sandfall", tick;
    "water": 300, "water", tick;
    "mixed": 300, "mixed", tick;
    "settled": 300, "settled", tick;
    "sph": 120, "sph", tick;
    "sph_deep": 60, "sph_deep", tick;
    "smoke": 100, "smoke", tick;
    "smoke_deep": 30, "smoke_deep", tick;
    "history": 300, "water", tick_with_history;
    "save": 3, "busy", save;
    "hooks": 30, "hooks", tick;
    "reload": 3, "busy", reload;
];
/// Other programs only ever add time, so the best of a few runs is the steadiest figure.
const RUNS: usize = 5;

impl Arguments {
    pub fn run(self, options: Options) -> Outcome {
        let mut game = Game::new(options)?;
        if !show(&game.diagnostics()) {
            return Ok(false);
        }
        let (yard, threads) = (yardstick::milliseconds(), game.engine.pool.threads());
        let mut results = Vec::new();
        if !self.json {
            say(format_args!("{threads} threads, best of {RUNS} runs; one yard is {yard:.3} ms here\n"));
            say(format_args!("{:10}{:>10}{:>9}   stages in ms", "scene", "ms a tick", "yards"));
        }
        for scene in
            SCENES.iter().filter(|scene| self.names.is_empty() || self.names.iter().any(|name| name == scene.name))
        {
            let timings = best_run(&mut game, scene)?;
            let ms = timings.ms_per_tick();
            results.push(json!({ "id": scene.name, "ticks": scene.ticks, "ms_per_tick": ms, "yards": ms / yard, "stages": stages_json(&timings) }));
            if !self.json {
                let stages: Vec<_> = timings
                    .per_tick()
                    .filter(|&(_, ms)| ms >= 0.005)
                    .map(|(stage, ms)| format!("{stage} {ms:.2}"))
                    .collect();
                say(format!("{:10}{ms:10.4}{:9.3}   {}", scene.name, ms / yard, stages.join(", ")).trim_end());
            }
        }
        if self.json {
            say(json!({ "yard_ms": yard, "threads": threads, "scenes": results }));
        }
        Ok(show(&game.script.host.borrow().faults))
    }
}

fn best_run(game: &mut Game, scene: &Scene) -> Result<Timings, Diagnostic> {
    let source = Source::new(scene.name, scene.lua, "".into());
    let mut run = || {
        game.run_script(&source, Vec::new())?;
        game.history = Default::default();
        game.timed(0);
        (0..scene.ticks).try_for_each(|_| (scene.work)(game)).map(|()| game.engine.timings.take())
    };
    (1..RUNS).try_fold(run()?, |best, _| {
        Ok(std::cmp::min_by(best, run()?, |a, b| a.ms_per_tick().total_cmp(&b.ms_per_tick())))
    })
}

fn tick(game: &mut Game) -> Result<(), Diagnostic> {
    game.tick();
    Ok(())
}

fn tick_with_history(game: &mut Game) -> Result<(), Diagnostic> {
    game.play_tick();
    Ok(())
}

/// Books `work` as if it were a tick.
fn instead_of_tick<T>(game: &mut Game, stage: &'static str, work: impl FnOnce(&mut Game) -> T) -> T {
    let start = std::time::Instant::now();
    let result = work(game);
    let timings = &mut *game.engine.timings.borrow_mut();
    timings.ticks += 1;
    timings.book(stage, start.elapsed());
    result
}

fn save(game: &mut Game) -> Result<(), Diagnostic> {
    let folder =
        tempfile::tempdir().map_err(|error| Diagnostic::error(format!("cannot make a folder to save in: {error}")))?;
    instead_of_tick(game, "save", |game| game.save(folder.path().join("bench.silt"))).map(drop)
}

fn reload(game: &mut Game) -> Result<(), Diagnostic> {
    instead_of_tick(game, "reload", Game::reload);
    Ok(())
}
