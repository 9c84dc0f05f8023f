//! Times one scene. A *run* sets the scene up afresh and then does all its ticks.

use super::scenes::{Scene, scratch_folder};
use crate::{
    diagnostic::{Diagnostic, Source},
    game::{Game, Options, Timings},
    platform::{clock::Instant, files, session},
};

/// How many times each scene is run. Other programs only ever add time, so the best of a few is the steadiest figure.
pub const RUNS: usize = 5;
/// How many ticks on each side of a tick tell what is usual there.
const SPIKE_RADIUS: usize = 10;
const BYTES_PER_MEGABYTE: f64 = 1e6;

/// What the runs of one scene have shown.
pub struct Measurement {
    /// The timings of the best run.
    pub timings: Timings,
    /// The worst spike of any tick.
    pub spike: f64,
    /// The time of the slowest tick, in milliseconds.
    pub slowest_ms: f64,
    /// The most resident memory that the whole process had at the end of any run.
    pub peak_megabytes: f64,
}

/// Times a scene in a new game, with the scene's extra mod if it has one.
pub fn measure(scene: &Scene, options: Options) -> Result<Measurement, Diagnostic> {
    let Some(lua) = scene.extra_mod else {
        return measure_in(&mut Game::new(options)?, scene);
    };
    // The folder must last for all the runs, since a scene may reload.
    let folder = scratch_folder()?;
    files::write_atomically(&folder.path().join("crowd.lua"), |file| file.write_all(lua.as_bytes()))?;
    measure_in(&mut Game::new(options.mods(folder.path()))?, scene)
}

/// Does all the runs. It fails if the game has any error at their end, since the times would then be of other work.
fn measure_in(game: &mut Game, scene: &Scene) -> Result<Measurement, Diagnostic> {
    let source = Source::new(scene.name, scene.lua, "".into());
    let mut best_timings = Timings::default();
    // For each tick, this is its least time in any run. The runs do the same work, so that leaves out other programs.
    let mut least_seconds = vec![f64::INFINITY; scene.ticks as usize];
    let mut peak_bytes = 0;

    for run in 0..RUNS {
        game.run_script(&source, Vec::new())?;
        // Neither the history nor the time of setting the scene up is to count.
        game.history = Default::default();
        game.take_timings();
        for least in &mut least_seconds {
            let start = Instant::now();
            (scene.work)(game)?;
            *least = least.min(start.elapsed().as_secs_f64());
        }
        peak_bytes = peak_bytes.max(session::memory_held());
        let timings = game.take_timings();
        if run == 0 || timings.ms_per_tick() < best_timings.ms_per_tick() {
            best_timings = timings;
        }
    }

    if let Some(error) = game.diagnostics().into_iter().find(Diagnostic::is_error) {
        return Err(error);
    }
    let peak_megabytes = peak_bytes as f64 / BYTES_PER_MEGABYTE;
    let slowest_ms = least_seconds.iter().copied().fold(0.0, f64::max) * 1e3;
    Ok(Measurement { timings: best_timings, spike: worst_spike(&least_seconds), slowest_ms, peak_megabytes })
}

/// The most that any tick takes, as a multiple of the median around it. It is at least 1.
fn worst_spike(seconds: &[f64]) -> f64 {
    let spikes = (0..seconds.len()).map(|tick| seconds[tick] / median_around(seconds, tick));
    spikes.fold(1.0, f64::max)
}

/// The median of the ticks within [`SPIKE_RADIUS`] of one. Near an end, the window is shifted so that it stays whole.
fn median_around(seconds: &[f64], tick: usize) -> f64 {
    let length = seconds.len().min(2 * SPIKE_RADIUS + 1);
    let first = tick.saturating_sub(SPIKE_RADIUS).min(seconds.len() - length);
    let mut window = seconds[first..][..length].to_vec();
    window.sort_by(f64::total_cmp);
    window[length / 2]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spike_is_measured_against_its_neighbours_and_not_the_whole_run() {
        let mut seconds = [[1.0; 40], [10.0; 40]].concat();
        seconds[5] = 3.0;
        assert_eq!(worst_spike(&seconds), 3.0);
    }
}
