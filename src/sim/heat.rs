//! Conduction: one Jacobi step over the rows that are awake.
//!
//! A *face* is the side that two cells share, and the *flux* is the heat that crosses it in a tick. The flux is worked
//! out alike from both sides, so what one cell loses the other gains. `empty` alone takes and gives without changing.
//!
//! Every new temperature comes from the old ones only. So the stage has two parallel parts: each chunk works out its
//! new temperatures into a buffer, and then each column of chunks writes its buffers back to the grid.

use crate::{
    bits,
    registry::PerMaterial,
    workers::{Workers, vectorised},
    world::{CHUNK, Cell, CellFlags, Mask, Pos, Rows, Stage, World, columns},
};

/// A smaller difference than this, in °C, moves no heat, so that matter of an even temperature sleeps.
const LEAST_DIFFERENCE: f32 = 0.01;
/// A smaller flux than this, in °C × heat capacity a tick, is dropped. That cuts short the long tail of cooling in air.
pub(super) const LEAST_FLUX: f32 = 2e-4;
/// How many rows ahead cells are fetched into the cache.
const PREFETCH_ROWS: i32 = 3;

/// The indices of the three rows that a row's new temperatures depend on.
const ABOVE: usize = 0;
const MIDDLE: usize = 1;
const BELOW: usize = 2;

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
        vectorised(
            #[inline(always)]
            || conduct_chunk(world, awake.rows(result.chunk), result),
        );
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
fn padded_row<T>(plane: &[T], start: usize) -> &PaddedRow<T> {
    plane[start - 1..].first_chunk().expect("the margin is a chunk wide")
}

/// Fills in `result` for the rows of its chunk that have an `awake` cell.
///
/// These are plain loops, compiled once for each set of vector units. None reorders a sum, so all agree.
#[inline(always)]
fn conduct_chunk(world: &World, awake: &Rows, result: &mut ChunkResult) {
    let grid = world.grid();
    let tables = &world.registry().tables;
    let awake_for_rules = world.activity.pending(Stage::Rules).rows(result.chunk);
    let awake_for_chemistry = world.activity.pending(Stage::Chemistry).rows(result.chunk);
    result.changed = [0; CHUNK];
    result.to_wake = [0; CHUNK];

    // A row's materials are looked up once, and kept while the next two rows need them. Counting rows from the one
    // above the chunk, row `n` is kept at index `n % 3`, and the three that `y` needs are `y`, `y + 1` and `y + 2`.
    let mut conductances = [[0.0; CHUNK + 2]; 3];
    let mut inverse_capacities = [[0.0; CHUNK + 2]; 3];
    let mut looked_up_until = 0;

    for y in (0..CHUNK).filter(|&y| awake[y] != 0) {
        let start = grid.index(result.origin + [0, y as i32]);
        columns::prefetch_word(grid, result.origin + [0, y as i32 + PREFETCH_ROWS]);
        let starts = [start - grid.stride(), start, start + grid.stride()];
        let old = [
            padded_row(grid.temperatures(), starts[ABOVE]),
            padded_row(grid.temperatures(), starts[MIDDLE]),
            padded_row(grid.temperatures(), starts[BELOW]),
        ];
        // Next to a row that has changed, the test would seldom save anything.
        let follows_changed_row = y > 0 && result.changed[y - 1] != 0;
        if !follows_changed_row && is_uniform(old) {
            continue;
        }

        for row in looked_up_until.max(y)..y + 3 {
            let cells = padded_row(grid.cells(), starts[row - y]);
            look_up_thermals(cells, &tables.thermals, &mut conductances[row % 3], &mut inverse_capacities[row % 3]);
        }
        looked_up_until = y + 3;
        let conductance =
            [&conductances[(y + ABOVE) % 3], &conductances[(y + MIDDLE) % 3], &conductances[(y + BELOW) % 3]];
        let inverse_capacity = &inverse_capacities[(y + MIDDLE) % 3];

        let new = &mut result.temperatures[y];
        let cells = grid.word(result.origin + [0, y as i32]);
        let mut changed = conduct_row(old, conductance, inverse_capacity, new);
        if changed != 0 && Cell::any_has(cells, CellFlags::BURNING) {
            changed = keep_fires_hot(world, cells, old[MIDDLE], new, changed);
        }
        result.changed[y] = changed;

        let awake_for_both = awake_for_rules[y] & awake_for_chemistry[y];
        result.to_wake[y] = bits::filter(changed & !awake_for_both, |x| {
            cells[x].has(CellFlags::LATENT) | !tables.is_calm(cells[x].material, new[x])
        });
    }
}

/// Whether each cell of the middle row has the same temperature as its four neighbours, so that no heat flows.
#[inline(always)]
fn is_uniform(temperatures: [&PaddedRow<f32>; 3]) -> bool {
    let [above, row, below] = temperatures;
    // With no early exit, the loop can be vectorised.
    let mut differs = false;
    for x in 1..CHUNK + 1 {
        differs |= (above[x] != row[x]) | (below[x] != row[x]) | (row[x - 1] != row[x]);
    }
    !differs && row[CHUNK] == row[CHUNK + 1]
}

/// Looks up the conductance and the inverse heat capacity of each of `cells`.
#[inline(always)]
fn look_up_thermals(
    cells: &PaddedRow<Cell>,
    thermals: &PerMaterial<[f32; 2]>,
    conductances: &mut PaddedRow<f32>,
    inverse_capacities: &mut PaddedRow<f32>,
) {
    let mut pairs = [[0.0; 2]; CHUNK + 2];
    for (pair, cell) in pairs.iter_mut().zip(cells) {
        *pair = thermals[cell.material];
    }
    // This stops the compiler from merging the two loops. Kept apart, each pair is copied whole above, and all are
    // split by vector shuffles below.
    let pairs = std::hint::black_box(&pairs);
    for x in 0..CHUNK + 2 {
        [conductances[x], inverse_capacities[x]] = pairs[x];
    }
}

/// Works out the middle row's `new` temperatures from the `old` ones of three rows, and returns which have changed.
#[inline(always)]
fn conduct_row(
    old: [&PaddedRow<f32>; 3],
    conductance: [&PaddedRow<f32>; 3],
    inverse_capacity: &PaddedRow<f32>,
    new: &mut [f32; CHUNK],
) -> u64 {
    let mut changed = [0u8; CHUNK];
    for x in 1..CHUNK + 1 {
        let own = old[MIDDLE][x];
        let flux_from = |row: usize, other_x: usize| {
            flux(old[row][other_x] - own, conductance[MIDDLE][x], conductance[row][other_x])
        };
        let vertical = flux_from(ABOVE, x) + flux_from(BELOW, x);
        let horizontal = flux_from(MIDDLE, x - 1) + flux_from(MIDDLE, x + 1);
        new[x - 1] = own + (vertical + horizontal) * inverse_capacity[x];
        changed[x - 1] = u8::from(new[x - 1] != own);
    }
    bits::pack(&changed, 1)
}

/// The heat that a cell gains in a tick from a neighbour that is `difference` °C warmer, in °C × heat capacity.
#[inline(always)]
fn flux(difference: f32, own_conductance: f32, other_conductance: f32) -> f32 {
    // A face has the lesser of the two. Unlike `f32::min`, this need not look out for NaN.
    let conductance = if other_conductance < own_conductance { other_conductance } else { own_conductance };
    let flux = difference * conductance;
    let is_large_enough = (difference.abs() >= LEAST_DIFFERENCE) & (flux.abs() >= LEAST_FLUX);
    if is_large_enough { flux } else { 0.0 }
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
) -> u64 {
    let burning = Cell::those_with(cells, Cell::flag_bits(CellFlags::BURNING));
    for x in bits::ones(changed & burning) {
        let burn = world.registry()[cells[x].material].burn.as_ref();
        let flame_temperature = burn.map_or(f32::MIN, |burn| burn.temperature);
        let old_temperature = old[x + 1];
        new[x] = new[x].max(flame_temperature.min(old_temperature));
        changed ^= u64::from(new[x] == old_temperature) << x;
    }
    changed
}
