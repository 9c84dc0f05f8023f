//! A *snapshot* is a world at one moment, for undo, rewind and saves. It shares with the one before it every chunk
//! that has not changed.

mod chunk;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::chunk::Chunk;
use super::{
    World,
    codec::{Checked, Decoder, Encoder, require},
    ids::{Renumbering, UsedIds},
    layers::Layers,
    rng::Rng,
    settings::{Sky, WorldSettings},
};
use crate::registry::Registry;

/// Lua counts ticks in floating point, which is exact below this.
const LAST_TICK: u64 = 1 << 52;

/// A world at one moment.
#[derive(Clone)]
pub struct WorldSnapshot {
    pub header: Header,
    /// What the numbers of materials and fields mean in it.
    pub registry: Arc<Registry>,
    pub layers: Layers,
    /// See [`World::lineage`]. A snapshot from a file has none, and is a new world each time that it is opened.
    lineage: Option<u64>,
    /// The chunks in reading order.
    chunks: Vec<VersionedChunk>,
}

#[derive(Clone)]
struct VersionedChunk {
    /// The version that the chunk had in the world, if it had one.
    version: Option<u64>,
    chunk: Arc<Chunk>,
}

/// What a snapshot holds of the world as a whole. It is saved as it is.
#[derive(Clone, Copy, Serialize)]
pub struct Header {
    basics: Basics,
    additions: Additions,
    /// This follows from version 3 on, and the next from version 4.
    has_collapse: bool,
    has_pressure: bool,
    /// It has a section of its own, which the hash leaves out.
    #[serde(skip)]
    pub sky: Sky,
}

/// The part of a [`Header`] that every version has.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Basics {
    width: i32,
    height: i32,
    seed: u64,
    gravity: f32,
    has_open_edges: bool,
    tick: u64,
    /// The state of `math.random`.
    script_rng: u64,
}

/// The part of a [`Header`] that follows from version 2 on.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Additions {
    has_open_top: bool,
    rounded_pushes: u32,
}

impl Header {
    /// Reads one of this version from a save.
    pub fn load(decoder: &mut Decoder, version: u32) -> Checked<Self> {
        let basics: Basics = decoder.read()?;
        let additions = if version >= 2 { decoder.read()? } else { Additions::default() };
        let has_collapse = version >= 3 && decoder.read()?;
        let header =
            Self { basics, additions, has_collapse, has_pressure: version >= 4 && decoder.read()?, sky: Sky::Night };
        header.settings().check().map_err(|error| error.message().to_owned())?;
        require(basics.tick < LAST_TICK, "the tick")?;
        Ok(header)
    }

    pub fn settings(&self) -> WorldSettings {
        let Basics { width, height, seed, gravity, has_open_edges, .. } = self.basics;
        let has_open_top = self.additions.has_open_top;
        let Self { has_collapse, has_pressure, sky, .. } = *self;
        WorldSettings {
            width,
            height,
            seed,
            gravity,
            has_open_edges,
            has_open_top,
            has_collapse,
            has_pressure,
            sky,
            sleep: true,
        }
    }
}

impl WorldSnapshot {
    /// Takes a snapshot, which shares what it can with `previous`.
    pub fn take(world: &World, previous: Option<&Self>) -> Self {
        let mut chunks = Vec::with_capacity(world.chunks().count());
        for (index, version) in world.activity.versions().into_iter().enumerate() {
            let chunk = match previous.and_then(|previous| previous.chunks.get(index)) {
                Some(old) if version.is_some() && old.version == version => old.chunk.clone(),
                _ => Arc::new(Chunk::of(world, world.chunks().area_of(index))),
            };
            chunks.push(VersionedChunk { version, chunk });
        }
        // Naming every field makes a new one an error here, until it is saved or passed over.
        let World {
            settings,
            registry,
            tick,
            lineage,
            rounded_pushes,
            layers,
            script_rng,
            grid: _,
            activity: _,
            hook_queue: _,
            cues: _,
        } = world;
        let WorldSettings {
            width,
            height,
            seed,
            gravity,
            has_open_edges,
            has_open_top,
            has_collapse,
            has_pressure,
            sky,
            sleep: _,
        } = *settings;
        let basics =
            Basics { width, height, seed, gravity, has_open_edges, tick: *tick, script_rng: script_rng.peek() };
        Self {
            header: Header {
                basics,
                additions: Additions { has_open_top, rounded_pushes: *rounded_pushes },
                has_collapse,
                has_pressure,
                sky,
            },
            registry: registry.clone(),
            layers: layers.clone(),
            lineage: Some(*lineage),
            chunks,
        }
    }

    /// Makes the world as it was, wide awake, under the registry that it had. See [`WorldSettings::sleep`].
    pub fn to_world(&self, sleep: bool) -> World {
        let mut world = World::new(WorldSettings { sleep, ..self.header.settings() }, self.registry.clone());
        for (index, VersionedChunk { chunk, .. }) in self.chunks.iter().enumerate() {
            let area = world.chunks().area_of(index);
            chunk.restore(&mut world.grid, area);
        }
        world.layers = self.layers.clone();
        world.tick = self.header.basics.tick;
        world.script_rng = Rng::resumed(self.header.basics.script_rng);
        world.rounded_pushes = self.header.additions.rounded_pushes;
        world.lineage = self.lineage.unwrap_or(world.lineage);
        world.activity.touch_all();
        world.activity.spread();
        world
    }

    /// Its share of the memory that it holds, in bytes. What it shares is divided among the holders.
    pub fn bytes(&self) -> usize {
        let mut bytes = size_of_val(&self.chunks[..]) + self.registry.bytes() / Arc::strong_count(&self.registry);
        for VersionedChunk { chunk, .. } in &self.chunks {
            bytes += chunk.bytes().div_ceil(Arc::strong_count(chunk));
        }
        bytes + self.layers.each().map(|layer| layer.bytes()).sum::<usize>()
    }

    /// Notes the materials and fields that its cells use.
    pub fn note_cell_ids(&self, used: &mut UsedIds) {
        for VersionedChunk { chunk, .. } in &self.chunks {
            chunk.note_ids(used);
        }
    }

    /// Writes its cells: the number of chunks, and then each chunk.
    pub fn save_cells(&self, encoder: &mut Encoder, renumbering: &Renumbering) {
        encoder.write(&self.chunks.len());
        for VersionedChunk { chunk, .. } in &self.chunks {
            chunk.save(encoder, renumbering);
        }
    }

    /// Reads what [`save_cells`](Self::save_cells) wrote. The layers are left as in a new world, for the caller to load.
    pub fn load_cells(decoder: &mut Decoder, header: Header, registry: Arc<Registry>) -> Checked<Self> {
        let layout = header.settings().chunks();
        require(decoder.read::<usize>()? == layout.count(), "the number of chunks")?;
        let mut chunks = Vec::new();
        for index in 0..layout.count() {
            let chunk = Chunk::load(decoder, layout.area_of(index).area() as usize)?;
            chunks.push(VersionedChunk { version: None, chunk: Arc::new(chunk) });
        }
        Ok(Self { header, registry, layers: Layers::new(layout), lineage: None, chunks })
    }
}
