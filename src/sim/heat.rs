//! Conduction: one Jacobi step over the rows that are awake.
//!
//! A *face* is the side that two cells share, and the *flux* is the heat that crosses it in a tick. Each flux is worked
//! out once, so what one cell loses the other gains. `empty` alone takes and gives without changing.
//!
//! Every new temperature comes from the old ones only. So the stage has two parallel parts: each chunk works out its
//! new temperatures into a buffer, and then each column of chunks writes its buffers back to the grid.

use crate::{
    bits,
    registry::PerMaterial,
    simd::*,
    workers::Workers,
    world::{CHUNK, Cell, CellFlags, CellRow, Mask, Pos, Rows, Stage, World, columns},
};

/// A smaller difference than this, in °C, moves no heat, so that matter of an even temperature sleeps.
const LEAST_DIFFERENCE: f32 = 0.01;
/// A smaller flux than this, in °C × heat capacity a tick, is dropped. That cuts short the long tail of cooling in air.
pub(super) const LEAST_FLUX: f32 = 2e-4;
/// How many rows ahead cells are fetched into the cache.
const PREFETCH_ROWS: i32 = 3;

/// How many cells are worked on at once, and how many such groups make a row of a chunk.
const LANES: usize = 8;
const GROUPS: usize = CHUNK / LANES;

/// A row of a chunk, with one more cell at each end. The chunk's column `x` is at index `x + 1`.
type PaddedRow<T> = [T; CHUNK + 2];

/// Memory that conduction keeps between ticks, only to save allocating it.
#[derive(Default)]
pub struct HeatBuffers {
    results: Vec<ChunkResult>,
}

/// The outcome of conduction for one chunk.
struct ChunkResult {
    chunk: usize,
    /// The chunk's top left cell.
    origin: Pos,
    /// The new temperatures, in °C. They are valid only in rows where something has changed.
    temperatures: [[f32; CHUNK]; CHUNK],
    /// The cells whose temperature has changed.
    changed: Rows,
    /// The changed cells to wake for rules and chemistry, as they are hot or cold enough for something to happen.
    to_wake: Rows,
}

impl ChunkResult {
    /// Makes a buffer that belongs to no chunk yet.
    fn blank() -> Self {
        Self {
            chunk: 0,
            origin: Pos::new(0, 0),
            temperatures: [[0.0; CHUNK]; CHUNK],
            changed: [0; CHUNK],
            to_wake: [0; CHUNK],
        }
    }
}

/// Conducts heat for one tick. `awake` is a buffer, whose contents do not matter.
pub fn step(world: &mut World, awake: &mut Mask, buffers: &mut HeatBuffers, workers: Workers) {
    world.activity.take(Stage::Heat, awake);
    let chunks = awake.live_chunks_by_column();
    if buffers.results.len() < chunks.len() {
        buffers.results.resize_with(chunks.len(), ChunkResult::blank);
    }
    let results = &mut buffers.results[..chunks.len()];
    for (result, chunk) in results.iter_mut().zip(chunks) {
        result.chunk = chunk;
        result.origin = awake.origin(chunk);
    }

    workers.for_each(results, |result| {
        with_simd!(simd => conduct_chunk(simd, world, awake.rows(result.chunk), result));
    });
    if results.iter().all(|result| result.changed == [0; CHUNK]) {
        return;
    }
    write_back(world, results, workers);

    // A change of temperature is not a touch, which would wake every stage. It wakes only those that it matters to.
    for result in results {
        world.activity.next(Stage::Heat).add_rows_grown(result.chunk, &result.changed);
        world.activity.next(Stage::Convection).add_rows_grown(result.chunk, &result.changed);
        if !world.layers.zones.list.is_empty() {
            world.activity.next(Stage::Zones).add_rows(result.chunk, &result.changed);
        }
        world.activity.next(Stage::Rules).add_rows(result.chunk, &result.to_wake);
        world.activity.next(Stage::Chemistry).add_rows(result.chunk, &result.to_wake);
    }
}

/// Copies the changed rows into the grid, with a job for each column of chunks. `results` must be in column order.
fn write_back(world: &mut World, results: &[ChunkResult], workers: Workers) {
    let by_column: Vec<&[ChunkResult]> = results.chunk_by(|a, b| a.origin.x == b.origin.x).collect();
    let lefts: Vec<i32> = by_column.iter().map(|column| column[0].origin.x).collect();
    let mut jobs: Vec<_> = world.lend_columns(&lefts).into_iter().zip(by_column).collect();
    workers.for_each(&mut jobs, |(slice, column)| {
        for result in *column {
            for y in (0..CHUNK).filter(|&y| result.changed[y] != 0) {
                slice.set_temperatures(result.origin.y + y as i32, &result.temperatures[y]);
            }
        }
    });
}

/// The row of a plane whose first cell in the chunk is at index `start`.
#[inline(always)]
fn padded_row<T>(plane: &[T], start: usize) -> &PaddedRow<T> {
    plane[start - 1..].first_chunk().expect("the margin is a chunk wide")
}

/// Fills in `result` for the rows of its chunk that have an `awake` cell.
#[inline(always)]
fn conduct_chunk<S: Simd>(simd: S, world: &World, awake: &Rows, result: &mut ChunkResult) {
    let grid = world.grid();
    let tables = &world.registry().tables;
    let awake_for_rules = world.activity.pending(Stage::Rules).rows(result.chunk);
    let awake_for_chemistry = world.activity.pending(Stage::Chemistry).rows(result.chunk);
    result.changed = [0; CHUNK];
    result.to_wake = [0; CHUNK];

    let zero = f32x8::splat(simd, 0.0);
    let mut front = [Group { conductances: zero, inverse_capacities: zero, given_up: zero }; GROUPS];
    let mut front_y = None;
    for y in (0..CHUNK).filter(|&y| awake[y] != 0) {
        let word_start = result.origin + [0, y as i32];
        let start = grid.index(word_start);
        columns::prefetch_word(grid, word_start + [0, PREFETCH_ROWS]);
        let above = padded_row(grid.temperatures(), start - grid.stride());
        let old = padded_row(grid.temperatures(), start);
        let below = padded_row(grid.temperatures(), start + grid.stride());
        // Next to a row that has changed, the test would seldom save anything.
        let follows_changed_row = y > 0 && result.changed[y - 1] != 0;
        if !follows_changed_row && is_uniform(simd, above, old, below) {
            continue;
        }

        let cells = grid.word(word_start);
        if front_y != Some(y) {
            let cells_above = grid.word(word_start + [0, -1]);
            for (index, group) in front.iter_mut().enumerate() {
                *group = Group::look_up(simd, &tables.thermals, cells_above, index);
                group.step_down(
                    &tables.thermals,
                    cells,
                    index,
                    eight(simd, old, index, 1) - eight(simd, above, index, 1),
                );
            }
        }
        front_y = Some(y + 1);
        let row = RowInputs {
            thermals: &tables.thermals,
            cells: padded_row(grid.cells(), start),
            cells_below: grid.word(word_start + [0, 1]),
            old,
            below,
        };
        let new = &mut result.temperatures[y];
        let mut changed = conduct_row(simd, &row, &mut front, new);
        if changed != 0 {
            let burning = CellRow::test_word(
                simd,
                cells,
                #[inline(always)]
                |row| row.flagged(CellFlags::BURNING),
            );
            changed = keep_fires_hot(world, cells, old, new, changed, burning);
        }
        result.changed[y] = changed;

        let awake_for_both = awake_for_rules[y] & awake_for_chemistry[y];
        result.to_wake[y] = bits::filter(changed & !awake_for_both, |x| {
            cells[x].has(CellFlags::LATENT) | !tables.is_calm(cells[x].material, new[x])
        });
    }
}

/// The temperatures of one group of a row. They are those to the left of its cells for an `offset` of 0, its own for 1,
/// and those to the right for 2.
#[inline(always)]
fn eight<S: Simd>(simd: S, row: &PaddedRow<f32>, group: usize, offset: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &row[group * LANES + offset..][..LANES])
}

/// Whether each cell of a row has the same temperature as its four neighbours, so that no heat flows.
#[inline(always)]
fn is_uniform<S: Simd>(simd: S, above: &PaddedRow<f32>, row: &PaddedRow<f32>, below: &PaddedRow<f32>) -> bool {
    let first = f32x8::splat(simd, row[0]);
    let mut is_same = first.simd_eq(row[CHUNK + 1]);
    for group in 0..GROUPS {
        is_same &= eight(simd, above, group, 1).simd_eq(first)
            & eight(simd, row, group, 1).simd_eq(first)
            & eight(simd, below, group, 1).simd_eq(first);
    }
    is_same.all_true()
}

/// Eight cells of the row that conduction has come to.
#[derive(Clone, Copy)]
struct Group<S: Simd> {
    conductances: f32x8<S>,
    inverse_capacities: f32x8<S>,
    /// The heat that each gives to the cell above it.
    given_up: f32x8<S>,
}

impl<S: Simd> Group<S> {
    /// Looks up the materials of one group of a row of `cells`.
    #[inline(always)]
    fn look_up(simd: S, thermals: &PerMaterial<[f32; 2]>, cells: &[Cell; CHUNK], index: usize) -> Self {
        let cells = &cells[index * LANES..][..LANES];
        let pair = |lane: usize| bytemuck::cast::<[f32; 2], u64>(thermals[cells[lane].material]);
        let first: f32x8<S> = u64x4::load_array(simd, [pair(0), pair(1), pair(2), pair(3)]).bitcast();
        let second: f32x8<S> = u64x4::load_array(simd, [pair(4), pair(5), pair(6), pair(7)]).bitcast();
        let (conductances, inverse_capacities) = first.deinterleave(second);
        Self { conductances, inverse_capacities, given_up: f32x8::splat(simd, 0.0) }
    }

    /// Becomes the group below, which is among `cells_below`, and is warmer by `differences`.
    #[inline(always)]
    fn step_down(
        &mut self,
        thermals: &PerMaterial<[f32; 2]>,
        cells_below: &[Cell; CHUNK],
        index: usize,
        differences: f32x8<S>,
    ) {
        let below = Self::look_up(differences.token(), thermals, cells_below, index);
        *self = Self { given_up: flux(differences, self.conductances, below.conductances), ..below };
    }
}

/// What a row's new temperatures depend on, besides the heat that it gives to the row above.
struct RowInputs<'a> {
    thermals: &'a PerMaterial<[f32; 2]>,
    cells: &'a PaddedRow<Cell>,
    cells_below: &'a [Cell; CHUNK],
    /// The temperatures of the row, and of the one below it.
    old: &'a PaddedRow<f32>,
    below: &'a PaddedRow<f32>,
}

/// Works out a row's `new` temperatures, and returns which have changed. It moves the `front` on to the next row.
#[inline(always)]
fn conduct_row<S: Simd>(simd: S, row: &RowInputs, front: &mut [Group<S>; GROUPS], new: &mut [f32; CHUNK]) -> u64 {
    let conductance_at = |index: usize| row.thermals[row.cells[index].material][0];
    let beyond_right = f32x8::splat(simd, conductance_at(CHUNK + 1));
    let mut from_right = flux(
        f32x8::splat(simd, row.old[1] - row.old[0]),
        f32x8::splat(simd, conductance_at(0)),
        f32x8::splat(simd, conductance_at(1)),
    );
    let mut changed = 0;
    for index in 0..GROUPS {
        let group = front[index];
        let own = eight(simd, row.old, index, 1);
        let next_conductances = if index + 1 < GROUPS { front[index + 1].conductances } else { beyond_right };
        let to_right = group.conductances.slide::<1>(next_conductances);
        let earlier = from_right;
        from_right = flux(eight(simd, row.old, index, 2) - own, group.conductances, to_right);
        let given_left = earlier.slide::<{ LANES - 1 }>(from_right);

        front[index].step_down(row.thermals, row.cells_below, index, eight(simd, row.below, index, 1) - own);
        let gained = (front[index].given_up - group.given_up) + (from_right - given_left);
        let temperatures = own + gained * group.inverse_capacities;
        temperatures.store_slice(&mut new[index * LANES..][..LANES]);
        changed |= temperatures.simd_ne(own).to_bitmask() << (index * LANES);
    }
    changed
}

/// The heat that each cell gains in a tick from a neighbour that is `difference` °C warmer, in °C × heat capacity. A
/// face has the lesser of the two cells' conductances.
#[inline(always)]
fn flux<S: Simd>(difference: f32x8<S>, own_conductance: f32x8<S>, other_conductance: f32x8<S>) -> f32x8<S> {
    let flux = difference * lesser(other_conductance, own_conductance);
    let is_large_enough = difference.abs().simd_ge(LEAST_DIFFERENCE) & flux.abs().simd_ge(LEAST_FLUX);
    (flux.bitcast::<i32x8<S>>() & is_large_enough.to_vector()).bitcast()
}

/// Lets what burns make up at once for the heat that it gives off, up to the temperature of its flame. Returns
/// `changed`, without the cells that this puts back to their old temperature.
#[inline(always)]
fn keep_fires_hot(
    world: &World,
    cells: &[Cell; CHUNK],
    old: &PaddedRow<f32>,
    new: &mut [f32; CHUNK],
    mut changed: u64,
    burning: u64,
) -> u64 {
    for x in bits::ones(changed & burning) {
        let burn = world.registry()[cells[x].material].burn.as_ref();
        let flame_temperature = burn.map_or(f32::MIN, |burn| burn.temperature);
        let old_temperature = old[x + 1];
        new[x] = new[x].max(flame_temperature.min(old_temperature));
        changed ^= u64::from(new[x] == old_temperature) << x;
    }
    changed
}
