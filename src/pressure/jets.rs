//! What the gas that flows through a front does to the cells around it.
//!
//! A *jet* has a lane for each face of the front. Each lane has the thrust of the difference in pressure on one cell,
//! and gives it to the first things that it meets. The flow also takes its share of a cavity's fumes along.

use super::fronts::{Front, FrontFace};
use crate::{
    geometry::Vec2,
    limits,
    registry::EMPTY,
    registry::Sound,
    world::{
        Cue, Noise, Pos, Purpose, Rng, World,
        bodies::{Matter, mass_of},
        cells_of,
        pressure::{ATMOSPHERE, Content},
        shapes::side_steps,
    },
    zones::{self, Stirring},
};

/// A jet with less thrust than this in each lane, in mass × cells/tick², moves nothing.
const LEAST_THRUST: f32 = 0.1;
/// The speed of what a jet carries is this many cells a tick for each root of its thrust, up to the second.
const SPEED_PER_ROOT_THRUST: f32 = 1.6;
const TOP_SPEED: f32 = limits::SPEED as f32 * 0.6;
/// A jet reaches this many cells for each root of its width and each cell a tick of its speed, up to the second.
const REACH_PER_SPEED: f32 = 4.0;
const LONGEST_REACH: f32 = 80.0;
/// Upstream it draws things in from this share of its reach, with this share of its thrust.
const SUCTION_SHARE: f32 = 0.3;
/// The greatest slope by which a lane leans from straight on.
const SPREAD: f32 = 0.22;
/// A lane's thrust is spent on this many loose cells.
const CELLS_PUSHED: usize = 3;
/// A body that is closer than this to the front feels the cavities' pressures already.
const NEAREST_BODY: usize = 2;
/// The fumes that a jet takes come from at most this many of the chunks that are nearest to it.
const CHUNKS_DRAWN_ON: usize = 6;
/// A smoke zone's air is driven, and a jet is shown, at one lane in this many.
const LANES_PER_GUST: usize = 4;

/// The fumes that go through a front in one tick.
#[derive(Default)]
pub struct CarriedFumes {
    /// Where each is, and the air beyond the front that it changes places with.
    moves: Vec<[Pos; 2]>,
    /// Their nominal amount.
    pub nominal: u64,
}

/// Chooses the fumes that go with an `amount` of gas: as large a share of the cavity's, and the nearest.
pub fn choose_fumes(world: &World, front: &Front, amount: f64) -> CarriedFumes {
    let layer = &world.layers.pressure;
    let [from, to] = front.cavities;
    let cavity = &layer[from];
    let mut carried = CarriedFumes::default();
    if cavity.is_open || cavity.content.fumes == 0 {
        return carried;
    }
    let mouth = front.faces[0].cell;
    let mut rng = world.rng(Purpose::Pressure).at(mouth);
    let count = (cavity.content.fumes as f64 * amount / cavity.amount().max(1) as f64 + rng.precise()) as usize;
    if count == 0 {
        return carried;
    }
    let distance = |pos: Pos| (pos.middle() - mouth.middle()).length_squared() as u64;
    let mut chunks = cavity.chunks.to_vec();
    chunks.sort_by_key(|&chunk| distance(world.chunks().area_of(chunk).nearest_cell(mouth)));
    let mut fumes = Vec::new();
    for &chunk in chunks.iter().take(CHUNKS_DRAWN_ON) {
        for (y, word) in (0..).zip(layer.rows_of(from, chunk)) {
            let cells = cells_of(world.chunks().origin(chunk) + [0, y], word);
            fumes.extend(cells.filter(|&pos| world.id(pos) != EMPTY && world.matter_at(pos) == Matter::Gas));
        }
    }
    fumes.sort_by_key(|&pos| distance(pos));

    let mut outlets = Vec::new();
    for face in &front.faces {
        let lane = lane_from(face.cell, face.step, TOP_SPEED, &mut rng);
        let open = lane.take_while(|&pos| layer.cavity_at(pos) == Some(to));
        outlets.extend(open.filter(|&pos| world.id(pos) == EMPTY).map(|pos| (rng.bits(), pos)));
    }
    outlets.sort_by_key(|&(order, _)| order);
    for (fume, (_, outlet)) in fumes.into_iter().zip(outlets).take(count) {
        if carried.moves.iter().all(|&[_, taken]| taken != outlet) {
            carried.nominal += Content::of_fumes(world.material(fume), 0.0).nominal();
            carried.moves.push([fume, outlet]);
        }
    }
    carried
}

/// The cells along one lane from `start`, which leans a little to one side of `step`.
fn lane_from(start: Pos, step: [i32; 2], reach: f32, rng: &mut Rng) -> impl Iterator<Item = Pos> + use<> {
    let along = direction_of(step);
    let end = (along + along.perp() * SPREAD * (2.0 * rng.unit() - 1.0)) * reach;
    side_steps(end.round().as_ivec2().to_array(), step[0] != 0).scan(start, |pos, step| {
        *pos = *pos + step;
        Some(*pos)
    })
}

fn direction_of(step: [i32; 2]) -> Vec2 {
    Vec2::from(step.map(|component| component as f32))
}

/// Moves the `fumes`, and pushes what is in the way of a jet that is driven by `difference` atmospheres.
pub fn blow(world: &mut World, front: &Front, difference: f32, fumes: &CarriedFumes) {
    for &[fume, outlet] in &fumes.moves {
        world.swap(fume, outlet);
    }
    let thrust = difference * ATMOSPHERE;
    if thrust < LEAST_THRUST {
        return;
    }
    let speed = (SPEED_PER_ROOT_THRUST * thrust.sqrt()).min(TOP_SPEED);
    let reach = (REACH_PER_SPEED * speed * (front.faces.len() as f32).sqrt()).min(LONGEST_REACH);
    let tick_rng = world.rng(Purpose::Pressure);
    for (number, &FrontFace { cell, step }) in front.faces.iter().enumerate() {
        let mut rng = tick_rng.at(cell + step);
        let velocity = direction_of(step) * speed;
        let downstream = Lane { velocity, thrust, reach };
        downstream.push(world, lane_from(cell, step, reach, &mut rng));
        let upstream = Lane { velocity, thrust: thrust * SUCTION_SHARE, reach: reach * SUCTION_SHARE };
        upstream.push(world, lane_from(cell + step, step.map(|component| -component), upstream.reach, &mut rng));
        if number % LANES_PER_GUST == 0 {
            let radius = LANES_PER_GUST as f32;
            let centre = (cell.middle() + direction_of(step) * radius).into();
            zones::blow(world, None, Stirring { centre, z: None, radius, velocity: [velocity.x, velocity.y, 0.0] });
            world.cue(Cue::Jet { at: cell, step, reach });
            world.make_noise(Noise::new(cell, Sound::Hiss, speed * speed));
        }
    }
}

/// The flow along one lane, at the front. It fades to nothing over its reach, in cells.
struct Lane {
    velocity: Vec2,
    thrust: f32,
    reach: f32,
}

impl Lane {
    fn push(&self, world: &mut World, cells: impl Iterator<Item = Pos>) {
        let direction = self.velocity.normalize();
        let mut pushed = 0;
        for (distance, pos) in cells.enumerate() {
            if world.id(pos) == EMPTY {
                continue;
            }
            let share = (1.0 - distance as f32 / self.reach).max(0.0);
            let lack = self.velocity.length() * share.sqrt() - Vec2::from(world.velocity(pos)).dot(direction);
            let gain = self.thrust * share / mass_of(world.material(pos));
            match world.matter_at(pos) {
                Matter::Fixed if world.material(pos).porous => {}
                Matter::Fixed => return,
                Matter::Body => {
                    if distance >= NEAREST_BODY && lack > 0.0 {
                        world.push(pos, (direction * gain * (lack / self.velocity.length()).min(1.0)).into());
                    }
                    return;
                }
                matter => {
                    if lack > 0.0 {
                        world.push(pos, (direction * lack.min(gain / CELLS_PUSHED as f32)).into());
                    }
                    pushed += usize::from(matter != Matter::Gas);
                    if pushed == CELLS_PUSHED {
                        return;
                    }
                }
            }
        }
    }
}
