//! Writing and reading the sections of a save.
//!
//! A section is a run of *records*: plain structs in the [postcard](https://postcard.jamesmunns.com/wire-format)
//! encoding. The record types are the format, so a change to one needs a new version of each section that holds it.
//! Reading trusts nothing, because a checksum shows only that a file is as it was written.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    cell::{Cell, CellFlags},
    chunks::CHUNK,
    contents::{Contents, Extra, Latent},
    mask::{Mask, cells_of},
    pos::Pos,
    shapes::Rect,
};
use crate::{
    limits,
    registry::{Color, EDGE, EMPTY, FieldId, MaterialId, Registry, State, StateValue},
};

/// The result of reading a save. The error says what is wrong with it.
pub type Checked<T> = Result<T, String>;

/// Refuses `what` unless a condition on it holds.
pub fn require(holds: bool, what: &str) -> Checked<()> {
    if holds { Ok(()) } else { Err(format!("{what} is not valid")) }
}

/// Refuses a temperature that no cell could have. Heat may overshoot the limit a little, so twice it is allowed.
pub fn check_temperature(temperature: f32) -> Checked<()> {
    require(temperature.abs() <= 2.0 * limits::HOTTEST as f32, "a temperature")
}

/// Refuses the numbers of a zone unless all are in `range`.
pub fn check_range(values: &[f32], range: RangeInclusive<f64>) -> Checked<()> {
    // They are compared as floats, in which a range's own ends may have been rounded outward.
    let range = *range.start() as f32..=*range.end() as f32;
    require(values.iter().all(|value| range.contains(value)), "a number in a zone")
}

/// Appends a record to `bytes`.
pub fn encode(record: &(impl Serialize + ?Sized), bytes: &mut Vec<u8>) {
    postcard::to_io(record, bytes).expect("every record can be encoded, and a vector takes any number of bytes");
}

/// Writes records to a file or a hash, one at a time, so that a large section is never in memory whole.
pub struct Encoder<'a> {
    sink: &'a mut dyn FnMut(&[u8]),
    buffer: Vec<u8>,
}

impl<'a> Encoder<'a> {
    pub fn new(sink: &'a mut dyn FnMut(&[u8])) -> Self {
        Self { sink, buffer: Vec::new() }
    }

    pub fn write(&mut self, record: &(impl Serialize + ?Sized)) {
        self.buffer.clear();
        encode(record, &mut self.buffer);
        (self.sink)(&self.buffer);
    }

    /// Writes bytes that are no record.
    pub fn write_bytes(&mut self, bytes: &[u8]) {
        (self.sink)(bytes);
    }

    pub fn write_mask(&mut self, mask: &Mask) {
        let words: Vec<WordRecord> = mask.words().map(|(start, bits)| WordRecord { start, bits }).collect();
        self.write(&words);
    }
}

/// Reads records, and checks what they say against the world that they are of.
pub struct Decoder<'a> {
    bytes: &'a [u8],
    bounds: Rect,
    material_count: usize,
    field_count: usize,
}

impl<'a> Decoder<'a> {
    /// Starts on records that name no place, material or field. [`within`](Self::within) allows those.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, bounds: Rect::new(0, 0, 0, 0), material_count: 0, field_count: 0 }
    }

    /// Goes on to records that name the places in `bounds`, and the materials and fields of `registry`.
    pub fn within(self, bounds: Rect, registry: &Registry) -> Self {
        Self { bounds, material_count: registry.materials.len(), field_count: registry.field_names().count(), ..self }
    }

    pub fn read<Record: DeserializeOwned>(&mut self) -> Checked<Record> {
        let (record, rest) = postcard::take_from_bytes(self.bytes).map_err(|error| error.to_string())?;
        self.bytes = rest;
        Ok(record)
    }

    /// Adds to `mask` what [`Encoder::write_mask`] wrote.
    pub fn read_mask(&mut self, mask: &mut Mask) -> Checked<()> {
        for WordRecord { start, bits } in self.read::<Vec<WordRecord>>()? {
            self.check_place(start)?;
            require(start.x % CHUNK as i32 == 0, "a place")?;
            if let Some(rightmost) = cells_of(start, bits).last() {
                self.check_place(rightmost)?;
            }
            mask.add_word(start, bits);
        }
        Ok(())
    }

    /// The bounds of the world that is being read.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn check_place(&self, pos: Pos) -> Checked<()> {
        require(self.bounds.contains(pos), "a place")
    }

    pub fn check_material(&self, material: MaterialId) -> Checked<()> {
        require(material.index() < self.material_count, "a material")
    }

    /// Reads a cell from the bytes of [`Cell::bits`], lowest first.
    pub fn cell(&self, bytes: [u8; 8]) -> Checked<Cell> {
        let [material_low, material_high, clock_low, clock_high, vx, vy, shade, flags] = bytes;
        let cell = Cell {
            material: MaterialId(u16::from_le_bytes([material_low, material_high])),
            clock: u16::from_le_bytes([clock_low, clock_high]),
            vx: vx as i8,
            vy: vy as i8,
            shade,
            flags: CellFlags::from_bits_retain(flags),
        };
        self.check_material(cell.material)?;
        // The least speed cannot be negated.
        require(cell.material != EDGE && cell.vx != i8::MIN && cell.vy != i8::MIN, "a cell")?;
        Ok(if cell.material == EMPTY { Cell::EMPTY } else { cell })
    }

    pub fn state(&self, record: StateRecord) -> Checked<State> {
        let state = record.into_state();
        for &(field, value) in &state.0 {
            require(field.index() < self.field_count, "a state field")?;
            match value {
                StateValue::Number(number) => require(number.is_finite(), "a state field")?,
                StateValue::Material(material) => self.check_material(material)?,
                StateValue::Flag(_) => {}
            }
        }
        Ok(state)
    }

    pub fn extra(&self, record: ExtraRecord) -> Checked<Extra> {
        require(record.latent.is_finite(), "a latent heat")?;
        Ok(Extra { state: self.state(record.state)?, tint: record.tint.map(Color), latent: Latent::new(record.latent) })
    }

    pub fn contents(&self, record: ContentsRecord) -> Checked<Contents> {
        check_temperature(record.temperature)?;
        let cell = self.cell(record.cell)?;
        require(cell.material != EMPTY, "a cell")?;
        let extra = match record.extra {
            Some(extra) => Some(Box::new(self.extra(extra)?)),
            None => None,
        };
        Ok(Contents { cell, temperature: record.temperature, extra })
    }
}

/// A word of a mask, as it is saved.
#[derive(Serialize, Deserialize)]
struct WordRecord {
    /// The cell of bit 0.
    start: Pos,
    bits: u64,
}

/// A [`StateValue`], as it is saved.
#[derive(Serialize, Deserialize)]
enum ValueRecord {
    Number(f32),
    Flag(bool),
    Material(MaterialId),
}

/// A [`State`], as it is saved.
#[derive(Serialize, Deserialize)]
pub struct StateRecord(Vec<(FieldId, ValueRecord)>);

impl StateRecord {
    pub fn of(state: &State) -> Self {
        let record_of = |value: StateValue| match value {
            StateValue::Number(number) => ValueRecord::Number(number),
            StateValue::Flag(flag) => ValueRecord::Flag(flag),
            StateValue::Material(material) => ValueRecord::Material(material),
        };
        Self(state.0.iter().map(|&(field, value)| (field, record_of(value))).collect())
    }

    fn into_state(self) -> State {
        let value_of = |record: ValueRecord| match record {
            ValueRecord::Number(number) => StateValue::Number(number),
            ValueRecord::Flag(flag) => StateValue::Flag(flag),
            ValueRecord::Material(material) => StateValue::Material(material),
        };
        State(self.0.into_iter().map(|(field, record)| (field, value_of(record))).collect())
    }
}

/// An [`Extra`], as it is saved.
#[derive(Serialize, Deserialize)]
pub struct ExtraRecord {
    state: StateRecord,
    tint: Option<[u8; 4]>,
    latent: f32,
}

impl ExtraRecord {
    pub fn of(extra: &Extra) -> Self {
        Self { state: StateRecord::of(&extra.state), tint: extra.tint.map(|tint| tint.0), latent: extra.latent.get() }
    }

    /// Turns a record that this process has made back into an extra. One from a file needs [`Decoder::extra`].
    pub(super) fn into_extra(self) -> Extra {
        Extra { state: self.state.into_state(), tint: self.tint.map(Color), latent: Latent::new(self.latent) }
    }
}

/// A cell outside the grid, as it is saved.
#[derive(Serialize, Deserialize)]
pub struct ContentsRecord {
    cell: [u8; 8],
    temperature: f32,
    extra: Option<ExtraRecord>,
}

impl ContentsRecord {
    pub fn of(contents: &Contents) -> Self {
        // Outside the grid this flag means nothing, and it must not make two equal cells differ.
        let mut cell = contents.cell;
        cell.flags.remove(CellFlags::EXTRA);
        Self {
            cell: cell.bits().to_le_bytes(),
            temperature: contents.temperature,
            extra: contents.extra.as_deref().map(ExtraRecord::of),
        }
    }
}
