//! `siltworks bench`.

mod scenes;
mod yardstick;

use crate::platform::clock::Instant;

use serde_json::json;

use self::scenes::{SCENES, Scene};
use super::{Outcome, run::stages_json, say, show};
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

/// Other programs only ever add time, so the best of a few runs is the steadiest figure.
const RUNS: usize = 5;

struct Measures {
    /// Of the best run.
    timings: Timings,
    /// For each tick, its least seconds in any run. The runs do the same work, so this leaves out other programs.
    seconds: Vec<f64>,
    /// The most resident memory of the whole process at the end of any run.
    peak_bytes: usize,
}

impl Arguments {
    pub fn run(self, options: Options) -> Outcome {
        let game = Game::new(options.clone())?;
        if !show(&game.diagnostics()) {
            return Ok(false);
        }
        let (yard, threads) = (yardstick::milliseconds(), game.pipeline.borrow().pool.threads());
        drop(game);
        if !self.json {
            say(format_args!("{threads} threads, best of {RUNS} runs; one yard is {yard:.3} ms here\n"));
            say(format_args!(
                "{:12}{:>10}{:>9}{:>7}{:>9}   stages in ms",
                "scene", "ms a tick", "yards", "spike", "peak MB"
            ));
        }
        let mut results = Vec::new();
        for scene in SCENES.iter().filter(|it| self.names.is_empty() || self.names.iter().any(|name| name == it.name)) {
            let Measures { timings, seconds, peak_bytes } = measure(scene, options.clone())?;
            let (ms, spike, megabytes) = (timings.ms_per_tick(), worst_spike(&seconds), peak_bytes as f64 / 1e6);
            results.push(json!({
                "id": scene.name, "ticks": scene.ticks, "ms_per_tick": ms, "yards": ms / yard,
                "spike": spike, "peak_mb": megabytes, "stages": stages_json(&timings),
            }));
            if !self.json {
                let stages = timings.per_tick().filter(|&(_, ms)| ms >= 0.005);
                let stages = stages.map(|(stage, ms)| format!("{stage} {ms:.2}")).collect::<Vec<_>>().join(", ");
                say(format!("{:12}{ms:10.4}{:9.3}{spike:7.1}{megabytes:9.0}   {stages}", scene.name, ms / yard)
                    .trim_end());
            }
        }
        if self.json {
            say(json!({ "yard_ms": yard, "threads": threads, "scenes": results }));
        }
        Ok(true)
    }
}

fn no_scratch_folder(error: std::io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write to a temporary folder: {error}"))
}

fn measure(scene: &Scene, mut options: Options) -> Result<Measures, Diagnostic> {
    let folder =
        scene.extra_mod.map(|_| crate::platform::files::scratch_folder()).transpose().map_err(no_scratch_folder)?;
    if let Some((folder, lua)) = folder.as_ref().zip(scene.extra_mod) {
        crate::platform::files::write_atomically(&folder.path().join("crowd.lua"), |file| {
            file.write_all(lua.as_bytes())
        })?;
        options = options.mods(folder.path());
    }
    let (mut game, source) = (Game::new(options)?, Source::new(scene.name, scene.lua, "".into()));
    let mut best =
        Measures { timings: Timings::default(), seconds: vec![f64::INFINITY; scene.ticks as usize], peak_bytes: 0 };
    for run in 0..RUNS {
        game.run_script(&source, Vec::new())?;
        game.history = Default::default();
        game.timed(0);
        for least in &mut best.seconds {
            let start = Instant::now();
            (scene.work)(&mut game)?;
            *least = least.min(start.elapsed().as_secs_f64());
        }
        best.peak_bytes = best.peak_bytes.max(memory_stats::memory_stats().map_or(0, |it| it.physical_mem));
        let timings = game.take_timings();
        if run == 0 || timings.ms_per_tick() < best.timings.ms_per_tick() {
            best.timings = timings;
        }
    }
    game.diagnostics().into_iter().find(Diagnostic::is_error).map_or(Ok(best), Err)
}

/// The most that any tick takes, over the median of the 20 around it.
fn worst_spike(seconds: &[f64]) -> f64 {
    let spike = |tick: usize| {
        let first = tick.saturating_sub(10).min(seconds.len().saturating_sub(21));
        let mut around = seconds[first..seconds.len().min(first + 21)].to_vec();
        around.sort_by(f64::total_cmp);
        seconds[tick] / around[around.len() / 2]
    };
    (0..seconds.len()).map(spike).fold(1.0, f64::max)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_spike_is_measured_against_its_neighbours_and_not_the_whole_run() {
        let mut seconds = [[1.0; 40], [10.0; 40]].concat();
        seconds[5] = 3.0;
        assert_eq!(super::worst_spike(&seconds), 3.0);
    }
}
