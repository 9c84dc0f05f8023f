//! All simulated state: cells, heat, charge, and what is awake.
//!
//! This module keeps that state consistent through every kind of write. It has no physics: `sim` does.

mod activity;
mod cell;
mod edit;
mod extra;
mod rng;

mod mask;
mod pos;
mod remap;
pub mod shapes;
#[cfg(test)]
mod validate;
mod zone;

use std::sync::Arc;

pub use self::{
    activity::{Activity, Stage},
    cell::{Cell, CellFlags},
    edit::Contents,
    extra::Extra,
    mask::{CHUNK, Mask, Rows, cells_of},
    pos::{NEIGHBOURS, Pos, SIDES},
    rng::{Purpose, Rng},
    zone::{ContentsAt, Fluid, PendingMatter, ProxyCell, SmokeZone, SphZone, Zone, ZoneId, Zones},
};
use self::{extra::Extras, shapes::Rect};
use crate::{
    bits,
    diagnostic::Diagnostic,
    limits,
    registry::{
        EMPTY, FieldId, FunctionId, Material, MaterialId, MaterialSet, ROOM_TEMPERATURE, Registry, State, StateValue,
        Traits,
    },
};

#[derive(Clone, Copy, Debug)]
pub struct WorldSettings {
    pub width: i32,
    pub height: i32,
    pub seed: u64,
    /// Cells/tick², downward.
    pub gravity: f32,
    /// Loose matter falls out of the world, instead of resting on its edges.
    pub has_open_edges: bool,
    /// See [`Activity::sleep`].
    pub sleep: bool,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self { width: 640, height: 360, seed: 1, gravity: 0.06, has_open_edges: false, sleep: true }
    }
}

impl WorldSettings {
    pub fn check(&self) -> Result<(), Diagnostic> {
        let Self { width, height, gravity, .. } = *self;
        let cells = i64::from(width) * i64::from(height);
        let message = if ![width, height].iter().all(|side| (1..=limits::WORLD_SIDE).contains(side)) {
            format!("a world is from 1 to {} cells a side, not {width}×{height}", limits::WORLD_SIDE)
        } else if cells > limits::WORLD_CELLS {
            format!("a world of {width}×{height} has {cells} cells, past the limit of {}", limits::WORLD_CELLS)
        } else if !(0.0..=limits::SPEED as f32).contains(&gravity.abs()) {
            format!("a gravity of {gravity} is past the limit of {}", limits::SPEED)
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(message))
    }
}

/// Something that a Lua hook is waiting to hear of.
#[derive(Clone, Debug)]
pub enum Event {
    Changed { at: Pos, from: MaterialId, state: State },
    Charged { at: Pos },
    Reacted { at: Pos, partner: [i32; 2], function: FunctionId },
}

/// A blast of the last few ticks, for the picture.
#[derive(Clone, Copy, Debug)]
pub struct Flash {
    pub at: Pos,
    pub radius: f32,
    pub tick: u64,
}

impl Flash {
    /// How long one lasts.
    pub const TICKS: u64 = 14;
}

/// The per-cell planes, in rows of `stride`. Around the world lies a margin of `edge`, so that
/// inner loops need not ask whether a neighbour exists: two rows above and below, and a chunk's
/// width or more that is both right of one row and left of the next.
#[derive(Clone, Debug)]
pub struct Planes {
    pub stride: usize,
    pub cells: Vec<Cell>,
    /// °C. `empty` is always at room temperature.
    pub temperatures: Vec<f32>,
    /// Meaningful where a cell has [`CellFlags::EXTRA`].
    pub handles: Vec<u32>,
}

impl Planes {
    pub const MARGIN_ROWS: usize = 2;

    /// `pos` must be in the world or its margin.
    #[inline]
    pub fn index(&self, pos: Pos) -> usize {
        ((pos.y as isize + Self::MARGIN_ROWS as isize) * self.stride as isize + pos.x as isize) as usize
    }

    /// The cells of one word of a [`Mask`].
    #[inline]
    pub fn word(&self, start: Pos) -> &[Cell; CHUNK] {
        self.cells[self.index(start)..].first_chunk().expect("the margin is a chunk wide")
    }
}

#[derive(Clone, Debug)]
pub struct World {
    pub settings: WorldSettings,
    pub registry: Arc<Registry>,
    pub tick: u64,
    /// The same for all moments of one world, and for no other.
    pub lineage: u64,
    pub planes: Planes,
    pub activity: Activity,
    extras: Extras,
    /// Cells of each material.
    census: Vec<u32>,
    /// Cells charged in this tick.
    pub charged: Mask,
    /// Cells that scripts have charged for the next tick.
    pub sparks: Mask,
    /// Cells that charged themselves in this tick.
    pub powered: Mask,
    /// Where cells with [`CellFlags::NEW`] and [`CellFlags::DUE`] are, or were before they were moved again.
    pub created: Vec<Pos>,
    pub due: Vec<Pos>,
    pub events: Vec<Event>,
    pub flashes: Vec<Flash>,
    pub zones: Zones,
    /// The stream behind `math.random`.
    pub script_rng: Rng,
}

impl World {
    /// An empty world. The settings must have been checked.
    pub fn new(settings: WorldSettings, registry: Arc<Registry>) -> Self {
        let (width, height) = (settings.width as usize, settings.height as usize);
        let stride = width.next_multiple_of(CHUNK) + CHUNK;
        let length = stride * (height + 2 * Planes::MARGIN_ROWS);
        let mut cells = vec![Cell::EDGE; length];
        cells.chunks_mut(stride).skip(Planes::MARGIN_ROWS).take(height).for_each(|row| row[..width].fill(Cell::EMPTY));
        let mut activity = Activity::new(width, height, settings.sleep);
        let mut world = Self {
            lineage: activity.versions()[0],
            planes: Planes { stride, cells, temperatures: vec![ROOM_TEMPERATURE; length], handles: vec![0; length] },
            activity,
            extras: Extras::default(),
            census: vec![0; registry.materials.len()],
            charged: Mask::new(width, height),
            sparks: Mask::new(width, height),
            powered: Mask::new(width, height),
            created: Vec::new(),
            due: Vec::new(),
            events: Vec::new(),
            flashes: Vec::new(),
            zones: Zones::default(),
            script_rng: Rng::new(settings.seed, 0, Purpose::Script),
            tick: 0,
            settings,
            registry,
        };
        world.census[EMPTY.index()] = (width * height) as u32;
        let air = &world.registry[EMPTY];
        if !air.reactions.is_empty() || !air.rules.is_empty() {
            world.activity.touched.fill();
        }
        world
    }

    /// A world like this one, at the same tick, with nothing in it.
    pub fn emptied(&self) -> Self {
        let zones = Zones { made: self.zones.made, ..Zones::default() };
        Self { tick: self.tick, zones, ..Self::new(self.settings, self.registry.clone()) }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.settings.width, self.settings.height)
    }

    /// An empty mask of this world's size.
    pub fn mask(&self) -> Mask {
        Mask::new(self.settings.width as usize, self.settings.height as usize)
    }

    pub fn rng(&self, purpose: Purpose) -> Rng {
        Rng::new(self.settings.seed, self.tick, purpose)
    }

    /// 1 if things fall toward greater y, -1 if toward lesser, 0 without gravity.
    pub fn down(&self) -> i32 {
        i32::from(self.settings.gravity > 0.0) - i32::from(self.settings.gravity < 0.0)
    }

    /// `None` outside the world.
    #[inline]
    fn index(&self, pos: Pos) -> Option<usize> {
        let inside = (pos.x as u32) < self.settings.width as u32 && (pos.y as u32) < self.settings.height as u32;
        inside.then(|| self.planes.index(pos))
    }

    #[inline]
    pub fn cell(&self, pos: Pos) -> Cell {
        self.index(pos).map_or(Cell::EDGE, |index| self.planes.cells[index])
    }

    #[inline]
    pub fn id(&self, pos: Pos) -> MaterialId {
        self.cell(pos).material
    }

    #[inline]
    pub fn material(&self, pos: Pos) -> &Material {
        &self.registry[self.id(pos)]
    }

    #[inline]
    pub fn temperature(&self, pos: Pos) -> f32 {
        self.index(pos).map_or(ROOM_TEMPERATURE, |index| self.planes.temperatures[index])
    }

    #[inline]
    pub fn extra(&self, pos: Pos) -> Option<&Extra> {
        let index = self.index(pos).filter(|&index| self.planes.cells[index].has(CellFlags::EXTRA))?;
        Some(&self.extras.slots[self.planes.handles[index] as usize])
    }

    /// `None` unless the cell's material declares the field.
    #[inline]
    pub fn field(&self, pos: Pos, field: FieldId) -> Option<StateValue> {
        self.material(pos).state.get(field)?;
        self.extra(pos)?.state.get(field)
    }

    pub fn is_near(&self, pos: Pos, set: &MaterialSet) -> bool {
        NEIGHBOURS.iter().any(|&offset| set.contains(self.id(pos + offset)))
    }

    /// Whether any cell has one of these traits.
    pub fn has_any(&self, traits: Traits) -> bool {
        let mut present = Traits::empty();
        for (&count, &material_traits) in self.census.iter().zip(self.registry.tables.traits.iter()) {
            present |= if count > 0 { material_traits } else { Traits::empty() };
        }
        present.intersects(traits)
    }

    /// The cells of a mask's word whose material has one of these traits.
    #[inline(always)]
    pub fn having(&self, traits: Traits, start: Pos, word: u64) -> u64 {
        let (cells, table) = (self.planes.word(start), &self.registry.tables.traits);
        if word.count_ones() < 20 {
            return bits::filter(word, |bit| table[cells[bit].material].has(traits));
        }
        let mut all = [0; CHUNK];
        all.iter_mut().zip(cells).for_each(|(traits, cell)| *traits = table[cell.material].bits());
        word & bits::pack(&all, traits.bits())
    }

    /// How many cells there are of each material.
    pub fn census(&self) -> &[u32] {
        &self.census
    }

    pub fn count(&self, set: &MaterialSet) -> u64 {
        set.iter().map(|id| u64::from(self.census[id.index()])).sum()
    }

    /// How many chunks have anything to do.
    pub fn awake_chunks(&mut self) -> usize {
        let mut windy = self.mask();
        self.zones
            .smoke_zones()
            .filter(|(_, smoke_zone)| smoke_zone.idle.is_some())
            .for_each(|(zone, _)| windy.add_rect(zone.area));
        self.activity.awake_chunks(Some(&windy))
    }

    /// Books a cell of `old` becoming one of `new`.
    #[inline(always)]
    fn tally(&mut self, old: MaterialId, new: MaterialId) {
        self.census[old.index()] -= 1;
        self.census[new.index()] += 1;
    }
}
