//! Conduction: one Jacobi step over the rows that are awake.
//!
//! The heat that crosses a face is worked out alike from both sides, so what one cell loses the other
//! gains. `empty` alone takes and gives without changing.

use crate::world::columns;
use crate::{
    bits,
    registry::PerMaterial,
    workers::{Workers, vectorised},
    world::{CHUNK, Cell, CellFlags, Mask, Pos, Rows, Stage, World},
};

/// °C. Less of a difference than this moves no heat, so that an even body sleeps.
const LEAST_DIFFERENCE: f32 = 0.01;
/// °C × capacity a tick. This cuts short the long tail of cooling in air.
const LEAST_FLUX: f32 = 2e-4;

#[derive(Default)]
pub struct Scratch {
    tiles: Vec<Tile>,
}

/// The outcome for one chunk.
struct Tile {
    chunk: usize,
    origin: Pos,
    /// Valid in rows where something changed.
    temperatures: [[f32; CHUNK]; CHUNK],
    changed: Rows,
    /// Changed cells that are now hot or cold enough for something to happen.
    alerted: Rows,
}

pub fn step(world: &mut World, awake: &mut Mask, scratch: &mut Scratch, workers: Workers) {
    world.activity.take(Stage::Heat, awake);
    let chunks = awake.live_chunks_by_column();
    let count = chunks.len();
    let blank = || Tile {
        chunk: 0,
        origin: Pos::new(0, 0),
        temperatures: [[0.0; CHUNK]; CHUNK],
        changed: [0; CHUNK],
        alerted: [0; CHUNK],
    };
    scratch.tiles.resize_with(scratch.tiles.len().max(count), blank);
    let tiles = &mut scratch.tiles[..count];
    for (tile, chunk) in tiles.iter_mut().zip(chunks) {
        (tile.chunk, tile.origin) = (chunk, awake.origin(chunk));
    }

    workers.for_each(tiles, |tile| {
        vectorised(
            #[inline(always)]
            || conduct_tile(world, awake.rows(tile.chunk), tile),
        )
    });
    if tiles.iter().all(|tile| tile.changed == [0; CHUNK]) {
        return;
    }
    write_back(world, tiles, workers);
    for tile in tiles {
        world.activity.next(Stage::Heat).add_rows_grown(tile.chunk, &tile.changed);
        if !world.layers.zones.list.is_empty() {
            world.activity.next(Stage::Zones).add_rows(tile.chunk, &tile.changed);
        }
        world.activity.next(Stage::Rules).add_rows(tile.chunk, &tile.alerted);
        world.activity.next(Stage::Chemistry).add_rows(tile.chunk, &tile.alerted);
    }
}

fn write_back(world: &mut World, tiles: &[Tile], workers: Workers) {
    let by_column: Vec<&[Tile]> = tiles.chunk_by(|a, b| a.origin.x == b.origin.x).collect();
    let lefts: Vec<i32> = by_column.iter().map(|tiles| tiles[0].origin.x).collect();
    let mut jobs: Vec<_> = world.lend_columns(&lefts).into_iter().zip(by_column).collect();
    workers.for_each(&mut jobs, |(view, tiles)| {
        for tile in *tiles {
            for y in (0..CHUNK).filter(|&y| tile.changed[y] != 0) {
                view.set_temperatures(tile.origin.y + y as i32, &tile.temperatures[y]);
            }
        }
    });
}

/// A row of a chunk, with one more cell at each end.
type Wide<T> = [T; CHUNK + 2];

fn wide<T>(plane: &[T], start: usize) -> &Wide<T> {
    plane[start - 1..].first_chunk().expect("the margin is a chunk wide")
}

/// Plain loops, compiled once for each set of vector units. None reorders a sum, so all agree.
#[inline(always)]
fn conduct_tile(world: &World, awake: &Rows, tile: &mut Tile) {
    let (grid, tables) = (world.grid(), &world.registry().tables);
    let watched = [Stage::Rules, Stage::Chemistry].map(|stage| world.activity.pending(stage).rows(tile.chunk));
    // The materials of three rows, by row number modulo 3.
    let mut conductances = [[0.0; CHUNK + 2]; 3];
    let mut inverse_capacities = [[0.0; CHUNK + 2]; 3];
    let mut gathered_until = 0;
    (tile.changed, tile.alerted) = ([0; CHUNK], [0; CHUNK]);
    for y in (0..CHUNK).filter(|&y| awake[y] != 0) {
        let start = grid.index(tile.origin + [0, y as i32]);
        columns::prefetch_word(grid, tile.origin + [0, y as i32 + 3]);
        let starts = [start - grid.stride(), start, start + grid.stride()];
        let old = [
            wide(grid.temperatures(), starts[0]),
            wide(grid.temperatures(), start),
            wide(grid.temperatures(), starts[2]),
        ];
        // Next to a row that has changed, looking would seldom save anything.
        if (y == 0 || tile.changed[y - 1] == 0) && is_even(old) {
            continue;
        }
        for row in gathered_until.max(y)..y + 3 {
            let cells = wide(grid.cells(), starts[row - y]);
            gather(cells, &tables.thermals, &mut conductances[row % 3], &mut inverse_capacities[row % 3]);
        }
        gathered_until = y + 3;
        let conductance = [&conductances[y % 3], &conductances[(y + 1) % 3], &conductances[(y + 2) % 3]];
        let (new, cells) = (&mut tile.temperatures[y], grid.word(tile.origin + [0, y as i32]));
        let mut changed = conduct(old, conductance, &inverse_capacities[(y + 1) % 3], new);
        if changed != 0 && Cell::any_has(cells, CellFlags::BURNING) {
            // What burns makes up at once for the heat that it gives off.
            for x in bits::ones(changed & Cell::those_with(cells, Cell::flag_bits(CellFlags::BURNING))) {
                let flame = world.registry()[cells[x].material].burn.as_ref().map_or(f32::MIN, |burn| burn.temperature);
                new[x] = new[x].max(flame.min(old[1][x + 1]));
                changed ^= u64::from(new[x] == old[1][x + 1]) << x;
            }
        }
        tile.changed[y] = changed;
        tile.alerted[y] = bits::filter(changed & !(watched[0][y] & watched[1][y]), |x| {
            cells[x].has(CellFlags::LATENT) | !tables.is_calm(cells[x].material, new[x])
        });
    }
}

#[inline(always)]
fn is_even([above, row, below]: [&Wide<f32>; 3]) -> bool {
    let mut uneven = false;
    for x in 1..CHUNK + 1 {
        uneven |= (above[x] != row[x]) | (below[x] != row[x]) | (row[x - 1] != row[x]);
    }
    !uneven && row[CHUNK] == row[CHUNK + 1]
}

#[inline(always)]
fn gather(
    cells: &Wide<Cell>,
    thermals: &PerMaterial<[f32; 2]>,
    conductances: &mut Wide<f32>,
    inverse_capacities: &mut Wide<f32>,
) {
    let mut pairs = [[0.0; 2]; CHUNK + 2];
    pairs.iter_mut().zip(cells).for_each(|(pair, cell)| *pair = thermals[cell.material]);
    // Kept apart, each pair is copied whole above and all are split by vector shuffles below.
    let pairs = std::hint::black_box(&pairs);
    for x in 0..CHUNK + 2 {
        [conductances[x], inverse_capacities[x]] = pairs[x];
    }
}

/// Works out the middle row's new temperatures, and returns which changed.
#[inline(always)]
fn conduct(
    old: [&Wide<f32>; 3],
    conductance: [&Wide<f32>; 3],
    inverse_capacity: &Wide<f32>,
    new: &mut [f32; CHUNK],
) -> u64 {
    let mut changed = [0u8; CHUNK];
    for x in 1..CHUNK + 1 {
        let (own, own_conductance) = (old[1][x], conductance[1][x]);
        let from = |row: usize, x: usize| {
            let (difference, other) = (old[row][x] - own, conductance[row][x]);
            let flux = difference * if other < own_conductance { other } else { own_conductance };
            if (difference.abs() >= LEAST_DIFFERENCE) & (flux.abs() >= LEAST_FLUX) { flux } else { 0.0 }
        };
        new[x - 1] = own + ((from(0, x) + from(2, x)) + (from(1, x - 1) + from(1, x + 1))) * inverse_capacity[x];
        changed[x - 1] = u8::from(new[x - 1] != own);
    }
    bits::pack(&changed, 1)
}
