//! A moment of a game. It shares with the one before it every chunk that has not changed.

use std::sync::Arc;

use crate::{
    registry::{ROOM_TEMPERATURE, Registry},
    script::storage::Stored,
    world::{Cell, CellFlags, Event, Extra, Flash, Fluid, Mask, Pos, Rng, World, WorldSettings, Zones, shapes::Rect},
};

#[derive(Clone)]
pub struct Snapshot {
    pub settings: WorldSettings,
    /// What the numbers of materials and fields mean in it.
    pub(super) registry: Arc<Registry>,
    pub tick: u64,
    /// `None` for one from a file, which is a new world each time.
    pub(super) lineage: Option<u64>,
    pub(super) rng: Rng,
    /// In the order of a [`Mask`]'s, each with its version when it was taken.
    pub(super) chunks: Vec<(u64, Arc<Chunk>)>,
    pub(super) charged: Vec<(Pos, u64)>,
    pub(super) sparks: Vec<(Pos, u64)>,
    pub(super) events: Vec<Event>,
    pub(super) flashes: Vec<Flash>,
    pub(super) zones: Zones,
    pub stored: Stored,
}

/// The cells of a chunk that are in the world, in reading order.
#[derive(Default)]
pub(super) struct Chunk {
    /// Empty if all are `empty`.
    pub cells: Vec<Cell>,
    /// Empty if all are at room temperature.
    pub temperatures: Vec<f32>,
    /// Of the cells that have one.
    pub extras: Vec<Extra>,
}

impl Chunk {
    fn of(world: &World, area: Rect) -> Self {
        let planes = &world.planes;
        let rows = || {
            (area.top..area.bottom)
                .map(|y| planes.index(Pos::new(area.left, y)))
                .map(|start| start..start + area.width() as usize)
        };
        let bits = rows()
            .map(|row| planes.cells[row].iter().fold(0, |bits, cell| bits | cell.bits()))
            .fold(0, |all, row| all | row);
        if bits == 0 {
            return Self::default();
        }
        let is_tepid =
            rows().all(|row| planes.temperatures[row].iter().fold(true, |all, &it| all & (it == ROOM_TEMPERATURE)));
        let has_extras = bits & Cell { flags: CellFlags::EXTRA, ..Cell::EMPTY }.bits() != 0;
        Self {
            cells: rows().map(|row| &planes.cells[row]).collect::<Vec<_>>().concat(),
            temperatures: if is_tepid {
                Vec::new()
            } else {
                rows().map(|row| &planes.temperatures[row]).collect::<Vec<_>>().concat()
            },
            extras: if has_extras {
                area.cells().filter_map(|pos| world.extra(pos).cloned()).collect()
            } else {
                Vec::new()
            },
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.cells[..])
            + size_of_val(&self.temperatures[..])
            + size_of_val(&self.extras[..])
    }
}

impl Snapshot {
    pub fn take(world: &mut World, stored: Stored, previous: Option<&Snapshot>) -> Self {
        let versions = world.activity.versions().to_vec();
        let chunk = |(index, version): (usize, u64)| {
            let unchanged = previous.and_then(|previous| previous.chunks.get(index)).filter(|(old, _)| *old == version);
            (
                version,
                unchanged.map_or_else(
                    || Arc::new(Chunk::of(world, world.charged.area_of(index))),
                    |(_, chunk)| chunk.clone(),
                ),
            )
        };
        Self {
            chunks: versions.into_iter().enumerate().map(chunk).collect(),
            settings: world.settings,
            registry: world.registry.clone(),
            tick: world.tick,
            lineage: Some(world.lineage),
            rng: world.script_rng,
            charged: world.charged.words().collect(),
            sparks: world.sparks.words().collect(),
            events: world.events.clone(),
            flashes: world.flashes.clone(),
            zones: world.zones.clone(),
            stored,
        }
    }

    /// The world as it was, wide awake, under the registry that it had.
    pub fn world(&self) -> World {
        let mut world = World::new(self.settings, self.registry.clone());
        for (index, (_, chunk)) in self.chunks.iter().enumerate() {
            let (mut extras, mut temperatures) = (chunk.extras.iter(), chunk.temperatures.iter());
            for (pos, &cell) in world.charged.area_of(index).cells().zip(&chunk.cells) {
                let extra = if cell.has(CellFlags::EXTRA) { extras.next().cloned() } else { None };
                world.restore(pos, cell, temperatures.next().copied().unwrap_or(ROOM_TEMPERATURE), extra);
            }
        }
        let fill =
            |mask: &mut Mask, words: &[(Pos, u64)]| words.iter().for_each(|&(start, word)| mask.add_word(start, word));
        fill(&mut world.charged, &self.charged);
        fill(&mut world.sparks, &self.sparks);
        world.activity.touched.fill();
        world.lineage = self.lineage.unwrap_or(world.lineage);
        (world.tick, world.script_rng) = (self.tick, self.rng);
        (world.events, world.flashes, world.zones) = (self.events.clone(), self.flashes.clone(), self.zones.clone());
        world
    }

    /// Its share of the memory that it holds, with what it shares divided among the holders.
    pub fn bytes(&self) -> usize {
        let chunks = self.chunks.iter().map(|(_, chunk)| 16 + chunk.bytes().div_ceil(Arc::strong_count(chunk)));
        let zones = self.zones.list.iter().map(|zone| match &zone.fluid {
            Fluid::Sph(sph_zone) => {
                size_of_val(&sph_zone.particles[..])
                    + size_of_val(&sph_zone.readings[..])
                    + size_of_val(&sph_zone.proxies[..])
                    + size_of_val(&sph_zone.carried[..])
            }
            Fluid::Smoke(smoke_zone) => smoke_zone.air.bytes(),
        });
        chunks.chain(zones).sum::<usize>()
            + size_of_val(&self.zones.pending[..])
            + self.registry.bytes() / Arc::strong_count(&self.registry)
            + crate::script::storage::bytes(&self.stored)
    }
}
