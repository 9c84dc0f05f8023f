//! Coloured light and shadow, from the sky and from whatever glows.
//!
//! Light is worked out on a *lattice* of square *blocks*, which covers what can be seen and a margin round it. The blocks
//! grow with that area, so that their number, and the cost, stay within bounds.
//!
//! ```text
//!                       ┌─▶ cascades: the light of what glows ─┐
//! coats ─▶ optics ──────┤                                      ├─▶ exposure ─▶ a shine for each block ─▶ for each pixel
//!                       └─▶ daylight: the sky's and the sun's ─┘
//! ```
//!
//! The [`Shine`]s that are shown follow those that are worked out over a few ticks, so that the flames of a fire do not
//! make the whole scene flicker.

mod cascades;
mod daylight;
mod exposure;
mod optics;
mod sampling;
mod shine;
mod sources;
#[cfg(test)]
mod tests;
mod tracer;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

pub use self::shine::Shine;
use self::{optics::Optic, sampling::Between, sources::QUARTERS, tracer::Tracer};
use super::{canvas::Canvas, fixed::FULL_WEIGHT, weather::Weather};
use crate::{
    workers::{Delegated, ThreadPool, Workers},
    world::{CHUNK, World, shapes::Rect},
};

/// The share of the way to a new light that is left after each tick.
const LAG: f32 = 0.6;
/// Light that is this many ticks old is traced whole. A window that merely runs slowly must not be given more work.
const TICKS_TO_CATCH_UP: u64 = 30;

/// How finely light is worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum LightQuality {
    /// Everything is evenly lit
    Off,
    /// It has a quarter of the detail
    Low,
    #[default]
    Full,
}

/// The blocks that light is worked out for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    /// The cells that they cover, which are whole chunks of the world.
    area: Rect,
    /// The side of a block, in cells. It is a power of two, so that it divides a chunk.
    block: i32,
    columns: usize,
    rows: usize,
}

impl Lattice {
    /// The lattice over `area`, or `None` if light is off.
    pub fn over(area: Rect, quality: LightQuality) -> Option<Self> {
        let (mut block, most_blocks) = match quality {
            LightQuality::Off => return None,
            LightQuality::Low => (4, 20_000),
            LightQuality::Full => (2, 80_000),
        };
        while area.area() > most_blocks * i64::from(block * block) && block < CHUNK as i32 {
            block *= 2;
        }
        let [columns, rows] = [area.width(), area.height()].map(|cells| (cells as usize).div_ceil(block as usize));
        Some(Self { area, block, columns, rows })
    }

    fn count(&self) -> usize {
        self.columns * self.rows
    }

    /// The blocks that hold the cells of `area`, as columns and rows.
    fn blocks_of(&self, area: Rect) -> Rect {
        let [left, top] = (area.corner() - self.area.corner()).map(|cells| cells / self.block);
        Rect::new(
            left,
            top,
            (area.width() + self.block - 1) / self.block,
            (area.height() + self.block - 1) / self.block,
        )
    }

    fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.columns as i32, self.rows as i32)
    }

    /// The indices of some blocks, row by row.
    fn spans(&self, blocks: Rect) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let (columns, blocks) = (self.columns, blocks.within(self.bounds()));
        (blocks.top..blocks.bottom)
            .map(move |row| row as usize * columns + blocks.left as usize)
            .map(move |start| start..start + blocks.width() as usize)
    }
}

/// The light over one lattice. Each list has an entry for each block, in reading order.
pub struct Light {
    lattice: Lattice,
    /// It is `None` while a helper has it, who sends it back through `returning`.
    tracer: Option<Tracer>,
    returning: Option<Delegated<Tracer>>,
    is_wall: Vec<bool>,
    /// The shines of the world as it is, and those that are shown. Both are empty at first.
    wanted: Vec<Shine>,
    shown: Vec<Shine>,
    /// The blocks that each column and each row of pixels lies between.
    between_columns: Vec<Between>,
    between_rows: Vec<Between>,
    /// The chunks that have been painted since they were read, with the one that has waited longest first.
    unread: IndexSet<usize>,
    /// Whether what is shown is as good as up to date.
    pub is_settled: bool,
}

/// How much tracing a frame does.
#[derive(Clone, Copy)]
pub enum Effort<'a> {
    /// It does a quarter.
    Quarter,
    /// It does all that is due.
    Whole,
    /// It does none. One of the pool's helpers does all that is due, over as many frames as that takes.
    Delegated(&'a ThreadPool),
}

impl<'a> Effort<'a> {
    /// The effort for a light that is so many `ticks` old, or else new. `helping` is a pool with a thread to spare.
    pub fn after(ticks: Option<u64>, helping: Option<&'a ThreadPool>) -> Self {
        match (ticks, helping) {
            (None | Some(TICKS_TO_CATCH_UP..), _) => Self::Whole,
            (Some(_), Some(pool)) => Self::Delegated(pool),
            (Some(_), None) => Self::Quarter,
        }
    }
}

impl Light {
    pub fn new(lattice: Lattice, weather: Weather) -> Self {
        Self {
            lattice,
            tracer: Some(Tracer::new(lattice, weather)),
            returning: None,
            is_wall: vec![false; lattice.count()],
            between_columns: Between::all(lattice.block, lattice.columns),
            between_rows: Between::all(lattice.block, lattice.rows),
            wanted: Vec::new(),
            shown: Vec::new(),
            unread: IndexSet::new(),
            is_settled: false,
        }
    }

    /// Notes that some chunks have been painted again.
    pub fn note_repainted(&mut self, chunks: &[usize]) {
        self.unread.extend(chunks);
    }

    /// Brings the light that is wanted toward that of the canvas, under `weather`.
    pub fn trace(&mut self, world: &World, canvas: &Canvas, weather: &Weather, effort: Effort, workers: Workers) {
        let Some(mut tracer) = self.tracer.take().or_else(|| self.returning.as_ref()?.take()) else { return };
        tracer.hand_over(&mut self.wanted);
        let chunk_count = world.chunks().chunks_in(self.lattice.area).count();
        // There is no use in reading the canvas more often than all the quarters are traced.
        let most = if matches!(effort, Effort::Quarter) { chunk_count.div_ceil(QUARTERS) } else { chunk_count };
        if self.read(world, canvas, most, &mut tracer.scene.optics, workers) || tracer.scene.weather != *weather {
            tracer.start_over();
        }
        tracer.scene.weather = *weather;
        self.is_settled &= tracer.is_done() && self.unread.is_empty();
        if !tracer.is_done() {
            tracer.scene.is_under_sky = daylight::find_columns_under_sky(world, &self.lattice);
            match effort {
                Effort::Quarter => tracer.trace(1, workers),
                Effort::Whole => tracer.trace(usize::MAX, workers),
                Effort::Delegated(pool) => {
                    self.returning = Some(pool.delegate(move || {
                        tracer.trace(usize::MAX, Workers::ALONE);
                        tracer
                    }));
                    return;
                }
            }
        }
        tracer.hand_over(&mut self.wanted);
        self.tracer = Some(tracer);
    }

    /// Reads the `optics` of the chunks that have waited longest, but no more than `most`. Returns whether any has changed.
    fn read(&mut self, world: &World, canvas: &Canvas, most: usize, optics: &mut [Optic], workers: Workers) -> bool {
        let (lattice, layout) = (self.lattice, world.chunks());
        let chunks = Vec::from_iter(self.unread.drain(..most.min(self.unread.len())));
        let gathered = workers.map(chunks.iter(), |&chunk| {
            canvas.tiles[chunk]
                .as_ref()
                .map_or(Vec::new(), |tile| optics::of_tile(tile, layout.area_of(chunk), lattice.block))
        });
        let mut has_changed = false;
        for (&chunk, rows) in chunks.iter().zip(gathered) {
            let blocks = lattice.blocks_of(layout.area_of(chunk));
            for (span, row) in lattice.spans(blocks).zip(rows.chunks(blocks.width() as usize)) {
                has_changed = has_changed || optics[span.clone()] != *row;
                optics[span.clone()].copy_from_slice(row);
                for (is_wall, optic) in self.is_wall[span].iter_mut().zip(row) {
                    *is_wall = optic.is_wall;
                }
            }
        }
        has_changed
    }

    /// Moves what is shown toward what is wanted, as over so many `ticks`. Returns those of `chunks` that it has changed.
    pub fn follow(&mut self, world: &World, chunks: &[usize], ticks: u64, workers: Workers) -> Vec<usize> {
        if self.is_settled {
            return Vec::new();
        }
        if self.shown.is_empty() {
            (self.shown, self.is_settled) = (self.wanted.clone(), true);
            return chunks.to_vec();
        }
        let lattice = self.lattice;
        let blocks_of = |chunk: usize| lattice.blocks_of(world.chunks().area_of(chunk));
        // The pixels at a chunk's border take some of their light from the blocks beyond it.
        let is_off = workers.map(chunks.iter(), |&chunk| {
            let mut indices = lattice.spans(blocks_of(chunk).grown(1)).flatten();
            indices.any(|index| self.shown[index].differs_from(self.wanted[index]))
        });
        let changed = Vec::from_iter(chunks.iter().zip(is_off).filter(|&(_, is_off)| is_off).map(|(&chunk, _)| chunk));
        let weight = ((1.0 - LAG.powf(ticks.max(1) as f32)) * f32::from(FULL_WEIGHT)) as u16;
        // Each job has the blocks of one row of chunks.
        let band_rows = CHUNK / lattice.block as usize;
        let band_blocks = band_rows * lattice.columns;
        let mut bands =
            Vec::from_iter(self.shown.chunks_mut(band_blocks).zip(self.wanted.chunks(band_blocks)).enumerate());
        workers.for_each(&mut bands, |(number, (shown, wanted))| {
            let own = changed.iter().map(|&chunk| blocks_of(chunk)).filter(|it| it.top as usize == *number * band_rows);
            for span in own.flat_map(|blocks| lattice.spans(blocks)) {
                let span = span.start % band_blocks..span.start % band_blocks + span.len();
                for (shown, &wanted) in shown[span.clone()].iter_mut().zip(&wanted[span]) {
                    *shown = shown.toward(wanted, weight);
                }
            }
        });
        self.is_settled =
            changed.is_empty() && self.unread.is_empty() && self.tracer.as_ref().is_some_and(Tracer::is_done);
        changed
    }
}
