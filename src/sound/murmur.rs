//! The *murmur* of a world: the noise of all that pours, runs and burns.
//!
//! The stages move too many cells to report each. So after a tick, a sample of the awake cells is looked at instead. A
//! world at rest has none, and is silent at no cost.

use crate::{
    fluid::length,
    registry::{EIGHTHS, Kind, Sound},
    world::{CHUNK, Cell, CellFlags, Noise, Pos, Stage, World, cells_of, shapes::Rect},
};

/// One cell or particle in this many is looked at in a tick, and stands for them all.
const SAMPLING: usize = 8;
/// The bits of a row of a chunk that are looked at, before they are shifted.
const SAMPLED_BITS: u64 = 0x0101_0101_0101_0101;
/// Each row's are shifted by this much from those above, so that neither a level nor an upright line is heard in beats.
const SHIFT_PER_ROW: u64 = 3;

/// How many ordinary events it counts as when a cell lands, for each cell a tick of its speed.
const COUNT_PER_LANDING_SPEED: f32 = 0.5;
/// The counts for each tick in which a cell slides or runs along, burns, or is a gas that has a sound.
const SLIDING_COUNT: f32 = 0.04;
const BURNING_COUNT: f32 = 0.01;
const GAS_COUNT: f32 = 0.004;
/// A gas that is soon gone, such as a spark, counts for this much over the square of its life in ticks instead.
const BRIEF_GAS_COUNT: f32 = 2.0;
/// A particle is heard when it is at a surface, which its density shows, and is faster than so many cells a tick.
const SURFACE_DENSITIES: std::ops::Range<f32> = 0.5..0.97;
const SILENT_SPEED: f32 = 0.25;
/// Its count is this times the square of the speed that it has beyond that.
const PARTICLE_COUNT: f32 = 0.04;

/// Tells `hear` of the murmur within `area`, in the tick that has just ended.
pub fn listen(world: &World, area: Rect, mut hear: impl FnMut(Noise)) {
    let [moving, changing] = [Stage::Motion, Stage::Chemistry].map(|stage| world.activity.pending(stage));
    let mut chunks = Vec::from_iter(moving.live_chunks().chain(changing.live_chunks()));
    chunks.sort_unstable();
    chunks.dedup();
    for chunk in chunks.into_iter().filter(|&chunk| area.overlaps(world.chunks().area_of(chunk))) {
        for row in 0..CHUNK {
            let sampled = SAMPLED_BITS << ((SHIFT_PER_ROW * row as u64 + world.tick()) % SAMPLING as u64);
            let awake = moving.rows(chunk)[row] | changing.rows(chunk)[row];
            for at in cells_of(world.chunks().origin(chunk) + [0, row as i32], awake & sampled) {
                let (family, count) = murmur_of(world, at);
                if count > 0.0 {
                    hear(Noise::new(at, family, count * SAMPLING as f32));
                }
            }
        }
    }
    listen_to_zones(world, area, hear);
}

/// The family of the cell at `at`, and how many ordinary events it counts as in this tick.
#[inline]
fn murmur_of(world: &World, at: Pos) -> (Sound, f32) {
    let cell = world.cell(at);
    let material = &world.registry()[cell.material];
    let count = match material.kind {
        _ if material.sound == Sound::Silent => 0.0,
        _ if cell.has(CellFlags::BURNING) => return (Sound::Fire, BURNING_COUNT),
        Kind::Gas => {
            material.lifetime.as_ref().map_or(0.0, |it| BRIEF_GAS_COUNT / it.span.mean_ticks().powi(2)).max(GAS_COUNT)
        }
        Kind::Powder | Kind::Liquid if cell.has(CellFlags::MOVED) && !cell.is_proxy() => count_of_move(world, at, cell),
        _ => 0.0,
    };
    (material.sound, count)
}

/// The count of a loose cell that has just moved. A fall is silent until something that is not falling stops it.
#[inline]
fn count_of_move(world: &World, at: Pos, cell: Cell) -> f32 {
    let speed_of = |cell: Cell| i32::from(cell.vy) * world.down();
    let below = world.cell(at + [0, world.down()]);
    if world.registry()[below.material].kind == Kind::Gas || speed_of(below) >= EIGHTHS {
        0.0
    } else if speed_of(cell) > EIGHTHS {
        COUNT_PER_LANDING_SPEED * speed_of(cell) as f32 / EIGHTHS as f32
    } else {
        SLIDING_COUNT * f32::from(cell.vx != 0)
    }
}

fn listen_to_zones(world: &World, area: Rect, mut hear: impl FnMut(Noise)) {
    for (zone, sph_zone) in world.layers.zones.sph_zones().filter(|(zone, _)| area.overlaps(zone.area)) {
        // A deep zone is as loud as a flat one of its size.
        let count_of_each = PARTICLE_COUNT * SAMPLING as f32 / zone.depth as f32;
        let particles = sph_zone.particles.iter().zip(&sph_zone.readings);
        for (particle, reading) in particles.skip(world.tick() as usize % SAMPLING).step_by(SAMPLING) {
            let (at, excess) = (Pos::under(particle.position), length(particle.velocity) - SILENT_SPEED);
            if excess > 0.0 && SURFACE_DENSITIES.contains(&reading.density) && world.cell(at).is_proxy() {
                hear(Noise::new(at, world.material(at).sound, count_of_each * excess * excess));
            }
        }
    }
}
