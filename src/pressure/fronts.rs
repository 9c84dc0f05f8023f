//! Lets gas flow where two cavities meet, until they can be one.
//!
//! A front is made of *faces*, each between two cells, and its *width* is their number. Gas flows by that width, so a
//! front must lie in the narrowest place. But it is left behind when a vessel moves, and it bulges as a broken wall flies
//! off. So it is *relaxed*: the smaller cavity first takes every cell that would not widen it, and then gives up every
//! such cell.

use std::collections::{BTreeMap, VecDeque};

use super::{
    jets,
    surveying::{Ceded, survey},
    wake_around,
};
use crate::world::{
    CHUNK, Pos, SIDES, Stage, World, cells_of,
    pressure::{CavityId, Pressure},
};

/// Nothing flows for a difference of less than this many atmospheres.
const LEAST_DIFFERENCE: f32 = 1e-4;
/// A front is relaxed only while the difference is at least this many atmospheres.
const RELAXING_DIFFERENCE: f32 = 0.05;
/// No more than this many cells change sides each way when a front is relaxed.
const MOST_RELAXED_CELLS: usize = 2_000;
/// Two cavities at one pressure stay two if their front is no wider than this, and the smaller has this many cells for
/// each of its faces. Then a boiler that leaks can still get up steam.
const WIDEST_NECK: usize = 4;
const CELLS_PER_NECK_FACE: u64 = 48;

/// One face of a front.
#[derive(Clone, Copy)]
pub struct FrontFace {
    /// The cell on one side, and the step to the cell on the other.
    pub cell: Pos,
    pub step: [i32; 2],
}

impl FrontFace {
    fn reversed(self) -> Self {
        Self { cell: self.cell + self.step, step: self.step.map(|component| -component) }
    }
}

/// Where two cavities meet. The faces lead from the first to the second.
pub struct Front {
    pub cavities: [CavityId; 2],
    pub faces: Vec<FrontFace>,
}

impl Front {
    fn reverse(&mut self) {
        self.cavities.reverse();
        for face in &mut self.faces {
            *face = face.reversed();
        }
    }

    /// How much higher the pressure is in the first cavity, in atmospheres.
    pub fn difference(&self, layer: &Pressure) -> f32 {
        layer[self.cavities[0]].pressure() - layer[self.cavities[1]].pressure()
    }

    /// Its two cavities, with the smaller first. The open air counts as the largest.
    fn by_size(&self, layer: &Pressure) -> [CavityId; 2] {
        let mut cavities = self.cavities;
        cavities.sort_by_key(|&id| (layer[id].is_open, layer[id].content.volume, id));
        cavities
    }

    fn is_neck_of(&self, volume: u64) -> bool {
        self.faces.len() <= WIDEST_NECK && volume >= CELLS_PER_NECK_FACE * self.faces.len() as u64
    }
}

/// Runs every front for a tick.
pub fn step(world: &mut World) {
    let mut fronts = find_fronts(world);
    let mut ceded = Ceded::default();
    let layer = &world.layers.pressure;
    for front in fronts.iter().filter(|front| front.difference(layer).abs() >= RELAXING_DIFFERENCE) {
        // A cavity that is hardly larger than its front empties in a tick, however that lies.
        if layer[front.by_size(layer)[0]].content.volume >= CELLS_PER_NECK_FACE {
            relax(layer, front, &mut ceded);
        }
    }
    if !ceded.is_empty() {
        survey(world, &ceded, None);
        fronts = find_fronts(world);
    }
    for mut front in fronts {
        let layer = &world.layers.pressure;
        let has_gone = |id: &CavityId| !layer[*id].is_open && layer[*id].chunks.is_empty();
        if front.cavities.iter().any(has_gone) {
            continue;
        }
        if front.difference(layer) < 0.0 {
            front.reverse();
        }
        flow(world, &front);
        let layer = &mut world.layers.pressure;
        let [smaller, larger] = front.by_size(layer);
        if front.difference(layer).abs() < LEAST_DIFFERENCE && !front.is_neck_of(layer[smaller].content.volume) {
            let chunks = layer[smaller].chunks.clone();
            layer.merge(smaller, larger);
            wake_around(world, &chunks, Stage::Levelling);
            wake_around(world, &chunks, Stage::Bodies);
        }
    }
}

fn find_fronts(world: &World) -> Vec<Front> {
    let layer = &world.layers.pressure;
    let mut faces = BTreeMap::<[CavityId; 2], Vec<FrontFace>>::new();
    for &chunk in &layer.fronts {
        let open = &layer.surveys[chunk].open;
        for owner in layer.cavities_in(chunk) {
            let rows = layer.rows_of(owner, chunk);
            for y in 0..CHUNK {
                // These are the cells beside which there may be another cavity. On a border there is no telling.
                let to_right = rows[y] & ((open[y] & !rows[y]) >> 1 | 1 << (CHUNK - 1));
                let downward = if y + 1 == CHUNK { rows[y] } else { rows[y] & open[y + 1] & !rows[y + 1] };
                for (word, step) in [(to_right, [1, 0]), (downward, [0, 1])] {
                    for cell in cells_of(world.chunks().origin(chunk) + [0, y as i32], word) {
                        let face = FrontFace { cell, step };
                        match layer.cavity_at(cell + step) {
                            Some(other) if other > owner => faces.entry([owner, other]).or_default().push(face),
                            Some(other) if other < owner => {
                                faces.entry([other, owner]).or_default().push(face.reversed());
                            }
                            _ => {}
                        }
                    }
                }
            }
        }
    }
    faces.into_iter().map(|(cavities, faces)| Front { cavities, faces }).collect()
}

/// Adds to `ceded` the cells that should change sides.
fn relax(layer: &Pressure, front: &Front, ceded: &mut Ceded) {
    let [smaller, larger] = front.by_size(layer);
    let mut near_front: Vec<Pos> = front.faces.iter().flat_map(|face| [face.cell, face.cell + face.step]).collect();
    for [taker, giver] in [[smaller, larger], [larger, smaller]] {
        let mut untried: VecDeque<Pos> = near_front.iter().copied().collect();
        let mut taken = 0;
        while taken < MOST_RELAXED_CELLS
            && let Some(pos) = untried.pop_front()
        {
            let owner_at = |pos: Pos| ceded.get(&pos).copied().or_else(|| layer.cavity_at(pos));
            if owner_at(pos) != Some(giver) {
                continue;
            }
            let around = SIDES.map(|side| owner_at(pos + side));
            let count = |id: CavityId| around.iter().filter(|&&owner| owner == Some(id)).count();
            if count(taker) >= count(giver).max(1) {
                ceded.insert(pos, taker);
                untried.extend(SIDES.map(|side| pos + side));
                near_front.push(pos);
                taken += 1;
            }
        }
    }
    ceded.retain(|&pos, &mut owner| layer.cavity_at(pos) != Some(owner));
}

/// Lets gas flow from the first cavity of a front to the second, for a tick.
fn flow(world: &mut World, front: &Front) {
    let layer = &world.layers.pressure;
    let [from, to] = front.cavities;
    let difference = front.difference(layer);
    if difference < LEAST_DIFFERENCE {
        return;
    }
    let capacity = front.faces.len() as f64 * layer.flow_per_face(from, to);
    let amount = layer.amount_to_balance(from, to, 0.0).min(capacity);

    let gone = jets::choose_fumes(world, front, amount);
    let layer = &mut world.layers.pressure;
    layer[to].gain_fumes(gone.nominal);
    layer.transfer(from, to, amount as u64);
    layer[from].lose_fumes(gone.nominal);
    jets::blow(world, front, difference * (amount / capacity) as f32, &gone);
}
