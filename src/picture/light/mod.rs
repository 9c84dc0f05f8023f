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
//! The [`Shine`]s that are shown follow those that are worked
//! out over a few ticks, so that the flames of a fire do not make the whole scene flicker.

mod cascades;
mod daylight;
mod exposure;
mod optics;
mod sampling;
mod shine;
mod sources;
#[cfg(test)]
mod tests;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

pub use self::shine::Shine;
use self::{
    exposure::Exposure,
    optics::Optic,
    sampling::Between,
    sources::{QUARTERS, Sources},
};
use super::{canvas::Canvas, fixed::FULL_WEIGHT, weather::Weather};
use crate::{
    workers::Workers,
    world::{CHUNK, World, shapes::Rect},
};

/// The share of the way to a new light that is left after each tick.
const LAG: f32 = 0.6;
/// Light that is this many ticks old is traced whole. A window that merely runs slowly must not be given more work.
const TICKS_TO_CATCH_UP: u64 = 30;

/// A frame reads at most this share of the lattice's chunks from the canvas, as it takes four to trace all that is read.
const READ_SHARE: f32 = 1.0 / QUARTERS as f32;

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
    optics: Vec<Optic>,
    /// A copy of one field of those, which every pixel asks for.
    is_wall: Vec<bool>,
    /// The shines of the world as it is, and those that are shown. Both are empty at first.
    wanted: Vec<Shine>,
    shown: Vec<Shine>,
    sources: Sources,
    exposure: Exposure,
    /// The blocks that each column and each row of pixels lies between.
    between_columns: Vec<Between>,
    between_rows: Vec<Between>,
    /// The chunks that have been painted since they were read, with the one that has waited longest first.
    unread: IndexSet<usize>,
    /// The quarter that is to be traced next, and how many must be before `wanted` is of the optics as they are.
    next_quarter: usize,
    quarters_due: usize,
    /// Whether what is shown is as good as up to date.
    pub is_settled: bool,
}

impl Light {
    pub fn new(lattice: Lattice) -> Self {
        Self {
            lattice,
            optics: vec![Optic::CLEAR; lattice.count()],
            is_wall: vec![false; lattice.count()],
            exposure: Exposure::default(),
            between_columns: Between::all(lattice.block, lattice.columns),
            between_rows: Between::all(lattice.block, lattice.rows),
            wanted: Vec::new(),
            shown: Vec::new(),
            sources: Sources::default(),
            unread: IndexSet::new(),
            next_quarter: 0,
            quarters_due: 0,
            is_settled: false,
        }
    }

    /// Notes that some chunks have been painted again, and whether the weather has changed.
    pub fn note_changes(&mut self, repainted: &[usize], has_weather_changed: bool) {
        self.unread.extend(repainted);
        if has_weather_changed {
            self.start_tracing();
        }
    }

    fn start_tracing(&mut self) {
        // The shines are worked out after every second quarter, so it takes one more if that comes first.
        self.quarters_due = QUARTERS + self.next_quarter % 2;
        self.is_settled = false;
    }

    /// Whether it is new, or so many `ticks` old that all of it must be worked out at once.
    fn is_far_behind(&self, ticks: u64) -> bool {
        self.wanted.is_empty() || ticks >= TICKS_TO_CATCH_UP
    }

    /// Reads from the canvas the chunks that have waited longest.
    pub fn read(&mut self, world: &World, canvas: &Canvas, ticks: u64, workers: Workers) {
        let (lattice, layout) = (self.lattice, world.chunks());
        let share = if self.is_far_behind(ticks) { 1.0 } else { READ_SHARE };
        let most = (share * layout.chunks_in(lattice.area).count() as f32).ceil() as usize;
        let repainted = Vec::from_iter(self.unread.drain(..most.min(self.unread.len())));
        let gathered = workers.map(repainted.iter(), |&chunk| {
            canvas.tiles[chunk]
                .as_ref()
                .map_or(Vec::new(), |tile| optics::of_tile(tile, layout.area_of(chunk), lattice.block))
        });
        let mut has_changed = self.wanted.is_empty();
        for (&chunk, optics) in repainted.iter().zip(gathered) {
            let blocks = lattice.blocks_of(layout.area_of(chunk));
            for (span, row) in lattice.spans(blocks).zip(optics.chunks(blocks.width() as usize)) {
                has_changed = has_changed || self.optics[span.clone()] != *row;
                self.optics[span.clone()].copy_from_slice(row);
                for (is_wall, optic) in self.is_wall[span].iter_mut().zip(row) {
                    *is_wall = optic.is_wall;
                }
            }
        }
        if has_changed {
            self.start_tracing();
        }
        self.is_settled &= self.unread.is_empty();
    }

    /// Traces the next quarter that is due. A new light has them all traced, as does one that is many `ticks` old.
    pub fn trace(&mut self, world: &World, weather: &Weather, ticks: u64, workers: Workers) {
        let quarters = if self.is_far_behind(ticks) { self.quarters_due } else { self.quarters_due.min(1) };
        for _ in 0..quarters {
            self.sources.trace(self.next_quarter, world, &self.lattice, &self.optics, weather, workers);
            self.next_quarter = (self.next_quarter + 1) % QUARTERS;
        }
        self.quarters_due -= quarters;
        if quarters > 0 && self.next_quarter.is_multiple_of(2) {
            self.exposure.expose(&self.lattice, &self.optics, &self.sources, weather, &mut self.wanted, workers);
        }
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
        for span in changed.iter().flat_map(|&chunk| lattice.spans(blocks_of(chunk))) {
            for (shown, &wanted) in self.shown[span.clone()].iter_mut().zip(&self.wanted[span]) {
                *shown = shown.toward(wanted, weight);
            }
        }
        self.is_settled = changed.is_empty() && self.quarters_due == 0 && self.unread.is_empty();
        changed
    }
}
