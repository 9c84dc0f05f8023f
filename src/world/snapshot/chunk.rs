//! The cells of one chunk, as a snapshot keeps them and as a save holds them.

use serde::{Deserialize, Serialize};

use crate::{
    registry::{EMPTY, ROOM_TEMPERATURE},
    world::{
        World,
        cell::{Cell, CellFlags},
        codec::{self, Checked, Decoder, Encoder, ExtraRecord, require},
        contents::{Contents, Extra},
        grid::Grid,
        ids::{Renumbering, UsedIds},
        pos::Pos,
        shapes::Rect,
    },
};

/// What the allocator keeps beside a chunk's blocks, with the counts of its `Arc`, in bytes.
const ALLOCATION_OVERHEAD: usize = 80;

/// The cells of a chunk that are in the world, in reading order.
#[derive(Default)]
pub struct Chunk {
    /// It is empty if every cell is air.
    cells: Box<[Cell]>,
    /// It is empty if every cell is at room temperature.
    temperatures: Box<[f32]>,
    /// An encoded [`ExtraRecord`] for each cell that has an extra. That is a fifth of the size of the extra itself.
    extras: Box<[u8]>,
}

/// A [`Chunk`], as it is saved.
#[derive(Serialize, Deserialize)]
struct ChunkRecord {
    /// The first byte of every cell, then the second of every cell, and so on, which compresses well.
    cell_bytes: Vec<u8>,
    temperatures: Vec<f32>,
    extras: Vec<ExtraRecord>,
}

impl Chunk {
    /// Copies an area of a world.
    pub fn of(world: &World, area: Rect) -> Self {
        let grid = world.grid();
        let rows = (area.top..area.bottom).map(|y| {
            let start = grid.index(Pos::new(area.left, y));
            start..start + area.width() as usize
        });

        // These loops do not stop early, so that they vectorise.
        let mut bits_of_any_cell = 0;
        for row in rows.clone() {
            bits_of_any_cell |= grid.cells()[row].iter().fold(0, |bits, cell| bits | cell.bits());
        }
        if bits_of_any_cell == 0 {
            return Self::default();
        }
        let mut has_heat = false;
        for row in rows.clone() {
            has_heat |=
                grid.temperatures()[row].iter().fold(false, |any, &degrees| any | (degrees != ROOM_TEMPERATURE));
        }

        let count = area.area() as usize;
        let mut cells = Vec::with_capacity(count);
        let mut temperatures = Vec::with_capacity(if has_heat { count } else { 0 });
        for row in rows {
            cells.extend_from_slice(&grid.cells()[row.clone()]);
            if has_heat {
                temperatures.extend_from_slice(&grid.temperatures()[row]);
            }
        }
        let mut extras = Vec::new();
        if bits_of_any_cell & Cell::flag_bits(CellFlags::EXTRA) != 0 {
            for extra in area.cells().filter_map(|pos| world.extra(pos)) {
                codec::encode(&ExtraRecord::of(extra), &mut extras);
            }
        }
        // Shrinking the vector in place would leave a gap behind each chunk, so its bytes are copied.
        Self { cells: cells.into(), temperatures: temperatures.into(), extras: extras.as_slice().into() }
    }

    /// The extras, in the order of the cells that have one.
    fn extras(&self) -> impl Iterator<Item = Extra> {
        let mut decoder = Decoder::new(&self.extras);
        std::iter::from_fn(move || decoder.read().ok().map(ExtraRecord::into_extra))
    }

    /// Writes the cells to an area of a new grid, exactly as they were. Proxies stay proxies.
    pub fn restore(&self, grid: &mut Grid, area: Rect) {
        let mut extras = self.extras();
        for (index, (pos, &cell)) in area.cells().zip(&self.cells).enumerate() {
            if cell.material == EMPTY {
                continue;
            }
            let temperature = self.temperatures.get(index).copied().unwrap_or(ROOM_TEMPERATURE);
            let extra = if cell.has(CellFlags::EXTRA) { extras.next().map(Box::new) } else { None };
            grid.put(grid.index(pos), Contents { cell, temperature, extra });
        }
    }

    /// The memory that it holds, in bytes.
    pub fn bytes(&self) -> usize {
        let blocks = size_of_val(&*self.cells) + size_of_val(&*self.temperatures) + self.extras.len();
        size_of::<Self>() + blocks + ALLOCATION_OVERHEAD
    }

    pub fn note_ids(&self, used: &mut UsedIds) {
        for cell in &self.cells {
            used.materials[cell.material.index()] = true;
        }
        for extra in self.extras() {
            used.note_state(&extra.state);
        }
    }

    pub fn save(&self, encoder: &mut Encoder, renumbering: &Renumbering) {
        let count = self.cells.len();
        let mut cell_bytes = vec![0; count * size_of::<Cell>()];
        for (index, &cell) in self.cells.iter().enumerate() {
            let cell = Cell { material: renumbering.material(cell.material), ..cell };
            for (plane, byte) in cell.bits().to_le_bytes().into_iter().enumerate() {
                cell_bytes[plane * count + index] = byte;
            }
        }
        let mut extras = Vec::new();
        for mut extra in self.extras() {
            renumbering.apply_to_state(&mut extra.state);
            extras.push(ExtraRecord::of(&extra));
        }
        encoder.write(&ChunkRecord { cell_bytes, temperatures: self.temperatures.to_vec(), extras });
    }

    /// Reads a chunk that has `count` cells in the world.
    pub fn load(decoder: &mut Decoder, count: usize) -> Checked<Self> {
        let ChunkRecord { cell_bytes, temperatures, extras: records } = decoder.read()?;
        require(cell_bytes.is_empty() || cell_bytes.len() == count * size_of::<Cell>(), "the size of a chunk")?;
        require(temperatures.is_empty() || temperatures.len() == count, "the size of a chunk")?;
        for &temperature in &temperatures {
            codec::check_temperature(temperature)?;
        }

        let mut cells = Vec::with_capacity(cell_bytes.len() / size_of::<Cell>());
        for index in 0..cell_bytes.len() / size_of::<Cell>() {
            cells.push(decoder.cell(std::array::from_fn(|plane| cell_bytes[plane * count + index]))?);
        }
        let cells_with_extras = cells.iter().filter(|cell| cell.has(CellFlags::EXTRA)).count();
        require(cells_with_extras == records.len(), "the state of a chunk")?;
        let mut extras = Vec::new();
        for record in records {
            codec::encode(&ExtraRecord::of(&decoder.extra(record)?), &mut extras);
        }
        Ok(Self { cells: cells.into(), temperatures: temperatures.into(), extras: extras.as_slice().into() })
    }
}
