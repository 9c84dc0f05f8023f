//! `siltworks bench`, which times a fixed set of scenes.
//!
//! A *yard* is the time of one step of a fixed workload on the same machine, so times in yards compare between
//! machines and days. A *spike* is how many times longer a tick takes than is usual for the ticks around it.
//! The *serial share* is the part of the work that one thread does while the others wait.

mod measuring;
mod scenes;
mod yardstick;

use serde_json::{Value, json};

use self::{
    measuring::{Measurement, RUNS, measure},
    scenes::{SCENES, Scene},
};
use super::output::{Outcome, has_errors, print_diagnostics, print_line, stages_json};
use crate::game::{Game, Options};

/// A stage that takes fewer milliseconds than this is left out of the table, where it would show as 0.00.
const LEAST_SHOWN_MS: f64 = 0.005;

#[derive(clap::Args)]
pub struct Arguments {
    /// Scenes to time [default: all]
    #[arg(value_name = "NAME", value_parser = SCENES.map(|scene| scene.name))]
    names: Vec<String>,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, options: Options) -> Outcome {
        // This game only shows that the mods load. It is dropped, so that its memory is not counted.
        let game = Game::new(options.clone())?;
        let diagnostics = game.diagnostics();
        print_diagnostics(&diagnostics);
        if has_errors(&diagnostics) {
            return Ok(false);
        }
        let yard_ms = yardstick::milliseconds();
        let threads = game.pipeline.borrow().pool.threads();
        drop(game);

        if !self.json {
            print_heading(threads, yard_ms);
        }
        let mut results = Vec::new();
        for scene in SCENES.iter().filter(|scene| self.includes(scene)) {
            let measurement = measure(scene, options.clone())?;
            if self.json {
                results.push(to_json(scene, &measurement, yard_ms, threads));
            } else {
                print_row(scene, &measurement, yard_ms, threads);
            }
        }
        if self.json {
            print_line(json!({ "yard_ms": yard_ms, "threads": threads, "scenes": results }));
        }
        Ok(true)
    }

    fn includes(&self, scene: &Scene) -> bool {
        self.names.is_empty() || self.names.iter().any(|name| name == scene.name)
    }
}

fn print_heading(threads: usize, yard_ms: f64) {
    print_line(format_args!("{threads} threads, best of {RUNS} runs; one yard is {yard_ms:.3} ms here\n"));
    print_line(format_args!(
        "{:18}{:>10}{:>9}{:>9}{:>7}{:>8}{:>9}   stages in ms",
        "scene", "ms a tick", "yards", "slowest", "spike", "serial", "peak MB"
    ));
}

fn print_row(scene: &Scene, measurement: &Measurement, yard_ms: f64, threads: usize) {
    let Measurement { timings, spike, slowest_ms, peak_megabytes } = measurement;
    let tick_ms = timings.ms_per_tick();
    let yards = tick_ms / yard_ms;
    let stages: Vec<String> = timings
        .per_tick()
        .filter(|&(_, stage_ms)| stage_ms >= LEAST_SHOWN_MS)
        .map(|(stage, stage_ms)| format!("{stage} {stage_ms:.2}"))
        .collect();
    let stages = stages.join(", ");
    let slowest = slowest_ms / yard_ms;
    let serial = 100.0 * timings.serial_share(threads);
    let row = format!(
        "{:18}{tick_ms:10.4}{yards:9.3}{slowest:9.1}{spike:7.1}{serial:7.0}%{peak_megabytes:9.0}   {stages}",
        scene.name
    );
    print_line(row.trim_end());
}

fn to_json(scene: &Scene, measurement: &Measurement, yard_ms: f64, threads: usize) -> Value {
    let tick_ms = measurement.timings.ms_per_tick();
    json!({
        "id": scene.name,
        "ticks": scene.ticks,
        "ms_per_tick": tick_ms,
        "yards": tick_ms / yard_ms,
        "slowest_yards": measurement.slowest_ms / yard_ms,
        "spike": measurement.spike,
        "serial_share": measurement.timings.serial_share(threads),
        "peak_mb": measurement.peak_megabytes,
        "stages": stages_json(&measurement.timings),
    })
}
