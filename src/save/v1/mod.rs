//! Version 1 of what a save holds. These types are the format: a change to them needs a new version beside this one.
//!
//! Reading trusts nothing, as a checksum shows only that a file is as it was written.

pub mod hash;
mod zones;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::snapshot::{Chunk, Snapshot};
use crate::{
    limits,
    registry::{Color, EDGE, EMPTY, MaterialId, Registry, Remembered, State, StateValue},
    script::storage::{self, Plain},
    world::{self, Cell, CellFlags, Contents, Event, Mask, Pos, Rng, WorldSettings},
};

/// Each field by its number.
type PackedState = Vec<(u32, Value)>;
type Checked<T> = Result<T, String>;

fn require(holds: bool, what: &str) -> Checked<()> {
    if holds { Ok(()) } else { Err(format!("{what} is not valid")) }
}

#[derive(Serialize, Deserialize)]
pub struct File {
    size: [i32; 2],
    seed: u64,
    gravity: f32,
    has_open_edges: bool,
    tick: u64,
    rng: u64,
    /// From number 2 on: 0 is `empty`, and 1 is `edge`.
    materials: Vec<Material>,
    fields: Vec<String>,
    chunks: Vec<PackedChunk>,
    charged: Vec<([i32; 2], u64)>,
    sparks: Vec<([i32; 2], u64)>,
    /// Changes that `on_change` has yet to hear of: where, from what, and with what state.
    changes: Vec<([i32; 2], MaterialId, PackedState)>,
    zones: zones::Zones,
    storage: Vec<(String, Vec<Token>)>,
}

/// Enough to stand in for it, if its mod is missing.
#[derive(Serialize, Deserialize)]
struct Material {
    id: String,
    name: String,
    colors: Vec<[u8; 4]>,
    clock_shifts: [Option<u32>; 2],
}

#[derive(Serialize, Deserialize)]
struct PackedChunk {
    /// The first byte of every cell, then the second of every cell, and so on, which packs well.
    cells: Vec<u8>,
    temperatures: Vec<f32>,
    extras: Vec<Extra>,
}

#[derive(Serialize, Deserialize)]
struct Extra {
    state: PackedState,
    tint: Option<[u8; 4]>,
    latent: f32,
}

#[derive(Serialize, Deserialize)]
enum Value {
    Number(f32),
    Flag(bool),
    Material(MaterialId),
}

/// A cell outside the grid.
#[derive(Serialize, Deserialize)]
struct Loose {
    cell: [u8; 8],
    temperature: f32,
    extra: Option<Extra>,
}

/// A table is its keys and values in turn, flat, so that reading it needs no recursion of the file's choosing.
#[derive(Serialize, Deserialize)]
enum Token {
    Flag(bool),
    Number(f64),
    Text(Vec<u8>),
    Open,
    Close,
}

fn pack_state(state: &State) -> PackedState {
    let value = |value: StateValue| match value {
        StateValue::Number(number) => Value::Number(number),
        StateValue::Flag(flag) => Value::Flag(flag),
        StateValue::Material(id) => Value::Material(id),
    };
    state.0.iter().map(|&(field, it)| (field.0, value(it))).collect()
}

impl Extra {
    fn of(extra: &world::Extra) -> Self {
        Self { state: pack_state(&extra.state), tint: extra.tint.map(|tint| tint.0), latent: extra.latent }
    }
}

impl Loose {
    fn of(contents: &Contents) -> Self {
        Self {
            cell: contents.cell.bits().to_le_bytes(),
            temperature: contents.temperature,
            extra: contents.extra.as_deref().map(Extra::of),
        }
    }
}

fn flatten(fields: &storage::Fields, tokens: &mut Vec<Token>) {
    for plain in fields.iter().flat_map(|(key, value)| [key, value]) {
        match plain {
            Plain::Flag(flag) => tokens.push(Token::Flag(*flag)),
            Plain::Number(bits) => tokens.push(Token::Number(f64::from_bits(*bits))),
            Plain::Text(text) => tokens.push(Token::Text(text.clone())),
            Plain::Table(fields) => {
                tokens.push(Token::Open);
                flatten(fields, tokens);
            }
        }
    }
    tokens.push(Token::Close);
}

fn unflatten(tokens: &mut impl Iterator<Item = Token>, depth: usize) -> Checked<storage::Fields> {
    let (mut fields, mut key) = (storage::Fields::new(), None);
    loop {
        let plain = match tokens.next() {
            Some(Token::Close) => return Ok(fields),
            Some(Token::Flag(flag)) => Plain::Flag(flag),
            Some(Token::Number(number)) if key.is_some() || !number.is_nan() => Plain::Number(number.to_bits()),
            Some(Token::Text(text)) => Plain::Text(text),
            Some(Token::Open) if depth < limits::NESTING => Plain::Table(unflatten(tokens, depth + 1)?),
            _ => return Err("a mod's storage is not valid".into()),
        };
        match key.take() {
            Some(key) => _ = fields.insert(key, plain),
            None => key = Some(plain),
        }
    }
}

/// Checks the numbers of materials and fields against those that the file lists.
struct Reader<'a> {
    registry: &'a Registry,
    fields: usize,
}

impl Reader<'_> {
    fn material(&self, id: MaterialId) -> Checked<MaterialId> {
        require(id.index() < self.registry.materials.len(), "a material").map(|()| id)
    }

    fn cell(&self, bytes: [u8; 8]) -> Checked<Cell> {
        let [low, high, clock_low, clock_high, vx, vy, shade, flags] = bytes;
        let material = self.material(MaterialId(u16::from_le_bytes([low, high])))?;
        require(material != EDGE && vx != 0x80 && vy != 0x80, "a cell")?;
        let cell = Cell {
            material,
            clock: u16::from_le_bytes([clock_low, clock_high]),
            vx: vx as i8,
            vy: vy as i8,
            shade,
            flags: CellFlags::from_bits_retain(flags),
        };
        Ok(if material == EMPTY { Cell::EMPTY } else { cell })
    }

    fn state(&self, state: PackedState) -> Checked<State> {
        let field = |(field, value): (u32, Value)| {
            require((field as usize) < self.fields, "a state field")?;
            Ok((
                crate::registry::FieldId(field),
                match value {
                    Value::Number(number) => {
                        require(number.is_finite(), "a state field").map(|()| StateValue::Number(number))?
                    }
                    Value::Flag(flag) => StateValue::Flag(flag),
                    Value::Material(id) => StateValue::Material(self.material(id)?),
                },
            ))
        };
        state.into_iter().map(field).collect::<Checked<_>>().map(State)
    }

    fn extra(&self, Extra { state, tint, latent }: Extra) -> Checked<world::Extra> {
        require(latent.is_finite(), "a latent heat")?;
        Ok(world::Extra { state: self.state(state)?, tint: tint.map(Color), latent })
    }

    fn loose(&self, Loose { cell, temperature, extra }: Loose) -> Checked<Contents> {
        check_temperatures(&[temperature])?;
        let cell = self.cell(cell)?;
        require(cell.material != EMPTY, "a cell")?;
        Ok(Contents { cell, temperature, extra: extra.map(|extra| self.extra(extra).map(Box::new)).transpose()? })
    }

    fn chunk(&self, PackedChunk { cells, temperatures, extras }: PackedChunk, count: usize) -> Checked<Chunk> {
        require(
            [0, 8 * count].contains(&cells.len()) && [0, count].contains(&temperatures.len()),
            "the size of a chunk",
        )?;
        check_temperatures(&temperatures)?;
        let cells = (0..cells.len() / 8)
            .map(|index| self.cell(std::array::from_fn(|byte| cells[byte * count + index])))
            .collect::<Checked<Vec<_>>>()?;
        require(
            cells.iter().filter(|cell| cell.has(CellFlags::EXTRA)).count() == extras.len(),
            "the state of a chunk",
        )?;
        Ok(Chunk {
            cells,
            temperatures,
            extras: extras.into_iter().map(|extra| self.extra(extra)).collect::<Checked<_>>()?,
        })
    }
}

fn check_temperatures(temperatures: &[f32]) -> Checked<()> {
    require(temperatures.iter().all(|it| it.abs() <= 2.0 * limits::HOTTEST as f32), "a temperature")
}

impl File {
    pub fn of(snapshot: &Snapshot) -> Self {
        let (settings, registry) = (snapshot.settings, &snapshot.registry);
        let words = |words: &[(Pos, u64)]| words.iter().map(|&(start, word)| ([start.x, start.y], word)).collect();
        let chunk = |(_, chunk): &(u64, Arc<Chunk>)| PackedChunk {
            cells: (0..8)
                .flat_map(|byte| chunk.cells.iter().map(move |cell| (cell.bits() >> (8 * byte)) as u8))
                .collect(),
            temperatures: chunk.temperatures.clone(),
            extras: chunk.extras.iter().map(Extra::of).collect(),
        };
        let material = |it: &crate::registry::Material| Material {
            id: it.id.to_string(),
            name: it.label.name.to_string(),
            colors: it.appearance.colors.iter().map(|color| color.0).collect(),
            clock_shifts: it.clock_shifts,
        };
        let change = |event: &Event| match event {
            Event::Changed { at, from, state } => Some(([at.x, at.y], *from, pack_state(state))),
            // These never outlast the tick that raised them.
            Event::Charged { .. } | Event::Reacted { .. } => None,
        };
        let stored = snapshot.stored.iter().map(|(owner, fields)| {
            let mut tokens = Vec::new();
            flatten(fields, &mut tokens);
            (owner.to_string(), tokens)
        });
        Self {
            size: [settings.width, settings.height],
            seed: settings.seed,
            gravity: settings.gravity,
            has_open_edges: settings.has_open_edges,
            tick: snapshot.tick,
            rng: snapshot.rng.peek(),
            materials: registry.materials[EDGE.index() + 1..].iter().map(material).collect(),
            fields: registry.field_names().map(ToString::to_string).collect(),
            chunks: snapshot.chunks.iter().map(chunk).collect(),
            charged: words(&snapshot.charged),
            sparks: words(&snapshot.sparks),
            changes: snapshot.events.iter().filter_map(change).collect(),
            zones: zones::Zones::of(&snapshot.zones),
            storage: stored.collect(),
        }
    }

    pub fn into_snapshot(self) -> Checked<Snapshot> {
        let Self { size: [width, height], seed, gravity, has_open_edges, .. } = self;
        let settings = WorldSettings { width, height, seed, gravity, has_open_edges, ..WorldSettings::default() };
        settings.check().map_err(|error| error.message().to_owned())?;
        require(self.tick < 1 << 52, "the tick")?;
        let materials = self.materials.into_iter().map(|Material { id, name, colors, clock_shifts }| Remembered {
            id: id.into(),
            name: name.into(),
            colors: colors.into_iter().map(Color).collect(),
            clock_shifts,
        });
        let registry = Registry::remembering(materials, &self.fields).ok_or("the list of materials is not valid")?;
        let (reader, layout) =
            (Reader { registry: &registry, fields: self.fields.len() }, Mask::new(width as usize, height as usize));

        require(self.chunks.len() == layout.chunk_count(), "the number of chunks")?;
        let chunks = self
            .chunks
            .into_iter()
            .enumerate()
            .map(|(index, chunk)| Ok((0, Arc::new(reader.chunk(chunk, layout.area_of(index).area() as usize)?))));
        let bounds = world::shapes::Rect::new(0, 0, width, height);
        let place = |[x, y]: [i32; 2]| require(bounds.contains(Pos::new(x, y)), "a place").map(|()| Pos::new(x, y));
        let words = |words: Vec<([i32; 2], u64)>| {
            let word = |(start, word): ([i32; 2], u64)| {
                place([(start[0] & !63) + (word | 1).ilog2() as i32, start[1]]).and(Ok((place(start)?, word)))
            };
            words.into_iter().map(word).collect::<Checked<_>>()
        };
        let events = self.changes.into_iter().map(|(at, from, state)| {
            Ok(Event::Changed { at: place(at)?, from: reader.material(from)?, state: reader.state(state)? })
        });
        let stored =
            self.storage.into_iter().map(|(owner, tokens)| Ok((owner.into(), unflatten(&mut tokens.into_iter(), 0)?)));
        Ok(Snapshot {
            settings,
            tick: self.tick,
            lineage: None,
            rng: Rng::resumed(self.rng),
            chunks: chunks.collect::<Checked<_>>()?,
            charged: words(self.charged)?,
            sparks: words(self.sparks)?,
            events: events.collect::<Checked<_>>()?,
            flashes: Vec::new(),
            zones: self.zones.read(&reader, bounds)?,
            stored: stored.collect::<Checked<_>>()?,
            registry: Arc::new(registry),
        })
    }
}
