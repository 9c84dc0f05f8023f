//! Which cells and faces are open, worked out from pixels.
//!
//! A grid cell stands for its *core*: the largest stretch of open pixels in it that are joined by their
//! sides. A face is open where the cores on its two sides touch. So air passes only where pixels let
//! it, and a wall one pixel thick holds at any cell size and any slant.

use std::{collections::VecDeque, ops::Range};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Air, SMOKES, lattice::Lattice};
use crate::fluid::{Inset, SOLID, Vector};

#[derive(Clone, Debug)]
pub struct Obstacles {
    /// In pixels.
    pub size: [i32; 3],
    cell_size: i32,
    layers: i32,
    /// For each pixel, and the ring of pixels outside.
    insets: Vec<Inset>,
    /// Eight bits for each row of pixels.
    cores: Vec<u64>,
    /// Along each axis, from 0 to 1.
    pub faces: Vec<Vec<f32>>,
    /// 1 where a cell has a core.
    pub cells: Vec<f32>,
    /// 1 but in the padding.
    pub inside: Vec<f32>,
    /// Columns of cells whose pixels have changed.
    unsettled: Vec<[i32; 2]>,
    /// Counts changes to `faces`.
    pub revision: u64,
}

impl Obstacles {
    pub(super) fn new(lattice: &Lattice, size: [u32; 3], cell_size: u32) -> Self {
        let mut inside = lattice.field();
        lattice.rows().for_each(|row| inside[lattice.index(row)..][..lattice.counts[0]].fill(1.0));
        Self {
            size: size.map(|pixels| pixels as i32),
            cell_size: cell_size as i32,
            layers: lattice.counts[2] as i32,
            insets: vec![SOLID; (size[0] as usize + 2) * (size[1] as usize + 2)],
            cores: vec![0; inside.len()],
            faces: lattice.fields(),
            cells: lattice.field(),
            inside,
            unsettled: Vec::new(),
            revision: 0,
        }
    }

    #[inline]
    fn slot(&self, [x, y]: [i32; 2]) -> usize {
        ((y + 1) * (self.size[0] + 2) + x + 1) as usize
    }

    /// Of each pixel and the ring outside, in reading order.
    pub fn insets(&self) -> &[Inset] {
        &self.insets
    }

    /// The pixel may be one outside. It takes effect at [`Air::settle`].
    #[inline]
    pub fn set(&mut self, pixel: [i32; 2], inset: Inset) {
        let slot = self.slot(pixel);
        if std::mem::replace(&mut self.insets[slot], inset) != inset {
            let column = [0, 1].map(|axis| pixel[axis].clamp(0, self.size[axis] - 1) / self.cell_size);
            if self.unsettled.last() != Some(&column) {
                self.unsettled.push(column);
            }
        }
    }

    /// The layers of cells that something with this inset reaches into.
    pub fn layers_of(&self, inset: Inset) -> Range<i32> {
        let first = i32::from(inset) * self.layers / self.size[2];
        first..self.layers - first
    }

    fn holds(&self, [x, y]: [i32; 2]) -> bool {
        (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y)
    }

    fn is_open(&self, pixel: [i32; 2], layer: i32) -> bool {
        !self.layers_of(self.insets[self.slot(pixel)]).contains(&layer)
    }

    /// The cell in whose core a pixel is.
    #[inline]
    pub fn cell_of(&self, lattice: &Lattice, [x, y]: [i32; 2], layer: i32) -> Option<usize> {
        let side = self.cell_size;
        let cell = self.holds([x, y]).then(|| lattice.index([x / side, y / side, layer]))?;
        (self.cores[cell] >> (y % side * 8 + x % side) & 1 == 1).then_some(cell)
    }

    /// A pixel in the core of a cell, or the cell's first if it has none.
    pub fn pixel_of(&self, lattice: &Lattice, cell: usize) -> [i32; 2] {
        let ([x, y, _], bit) = (lattice.coordinates(cell), self.cores[cell].trailing_zeros() as i32 % 64);
        [x * self.cell_size + bit % 8, y * self.cell_size + bit / 8]
    }

    /// An open pixel just outside the grid, by which smoke reaches this cell of the padding.
    pub fn exit_of(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        let along = |axis: usize, cell: i32| {
            (0..self.cell_size).map(move |step| (cell * self.cell_size + step).clamp(-1, self.size[axis]))
        };
        let is_beyond = |axis: usize, cell: i32| cell * self.cell_size >= self.size[axis];
        let mut pixels = along(1, y).flat_map(|py| along(0, x).map(move |px| [px, py]));
        let inward = |pixel: [i32; 2]| [0, 1].map(|axis| pixel[axis].clamp(0, self.size[axis] - 1));
        let is_exit = |&pixel: &[i32; 2]| {
            let fits = (pixel[0] < self.size[0] || is_beyond(0, x)) && (pixel[1] < self.size[1] || is_beyond(1, y));
            fits && [pixel, inward(pixel)].iter().all(|&it| self.insets[self.slot(it)] != SOLID)
        };
        let first = pixels.clone().next().unwrap_or_default();
        pixels.find(is_exit).unwrap_or(first)
    }

    /// The cells to blend for a point, with their weights: its own, and those beside it that it is open to.
    pub fn cells_around(&self, lattice: &Lattice, at: Vector) -> impl Iterator<Item = (usize, f32)> {
        let depth = (at[2] / self.size[2] as f32 * self.layers as f32).clamp(0.0, self.layers as f32 - 0.01);
        let in_cells = [at[0] / self.cell_size as f32, at[1] / self.cell_size as f32, depth];
        let mut corners = [(0, 0.0); 8];
        let own = self.cell_of(lattice, [at[0].floor() as i32, at[1].floor() as i32], depth as i32);
        corners[0] = own.map_or((0, 0.0), |cell| (cell, 1.0));
        for (axis, open) in self.faces.iter().enumerate().filter(|_| own.is_some()) {
            let (offset, stride) = (in_cells[axis].fract() - 0.5, lattice.strides[axis] as usize);
            for corner in 0..1 << axis {
                let (cell, weight) = corners[corner];
                let (face, next) = if offset < 0.0 { (cell, cell - stride) } else { (cell + stride, cell + stride) };
                let next = if open[face] * self.cells[next] > 0.0 { next } else { cell };
                (corners[corner].1, corners[corner + (1 << axis)]) =
                    (weight * (1.0 - offset.abs()), (next, weight * offset.abs()));
            }
        }
        corners.into_iter().filter(|&(_, weight)| weight > 0.0)
    }

    fn find_core(&self, [x, y, layer]: [i32; 3]) -> u64 {
        let (side, mut open) = (self.cell_size, 0u64);
        for (dy, dx) in (0..side).flat_map(|dy| (0..side).map(move |dx| (dy, dx))) {
            let pixel = [x * side + dx, y * side + dy];
            open |= u64::from(self.holds(pixel) && self.is_open(pixel, layer)) << (dy * 8 + dx);
        }
        const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
        let mut largest = 0u64;
        while open != 0 {
            let (mut stretch, mut before) = (1 << open.trailing_zeros(), 0);
            while stretch != std::mem::replace(&mut before, stretch) {
                stretch |=
                    (stretch << 8 | stretch >> 8 | (stretch << 1) & !FIRST_COLUMN | (stretch & !FIRST_COLUMN) >> 1)
                        & open;
            }
            largest = std::cmp::max_by_key(stretch, largest, |pixels| pixels.count_ones());
            open &= !stretch;
        }
        largest
    }

    /// Of the face before `cell` along `axis`.
    fn find_openness(&self, lattice: &Lattice, cell: [i32; 3], axis: usize) -> f32 {
        let (side, layer) = (self.cell_size, cell[2]);
        if axis == 2 {
            let index = lattice.index(cell);
            return (self.cores[index] & self.cores[index - lattice.strides[2] as usize]).count_ones() as f32
                / (side * side) as f32;
        }
        let carries_air = |pixel: [i32; 2]| match self.holds(pixel) {
            true => self.cell_of(lattice, pixel, layer).is_some(),
            false => self.is_open(pixel, layer),
        };
        let (line, first) = ((cell[axis] * side).min(self.size[axis]), cell[1 - axis] * side);
        let pixel = |line: i32, along: i32| if axis == 0 { [line, along] } else { [along, line] };
        let crossings = (first..self.size[1 - axis].min(first + side))
            .filter(|&along| carries_air(pixel(line - 1, along)) && carries_air(pixel(line, along)));
        crossings.count() as f32 / side as f32
    }
}

/// Smoke that has been walled in with nowhere to go: where it was, and the density of each kind.
pub type Homeless = ([i32; 2], [f32; SMOKES]);

impl Air {
    /// Brings cells and faces up to date with the pixels that have been set, and moves smoke out from under new walls.
    pub fn settle(&mut self) -> Vec<Homeless> {
        let mut columns = std::mem::take(&mut self.obstacles.unsettled);
        columns.sort_unstable_by_key(|&[x, y]| (y, x));
        columns.dedup();
        let layers = self.obstacles.layers;
        let cells = || (0..layers).flat_map(|z| columns.iter().map(move |&[x, y]| [x, y, z]));

        // A core that shares no pixel with the old one may be on the other side of a wall.
        let mut evicted = Vec::new();
        for (cell, index) in cells().map(|cell| (cell, self.lattice.index(cell))) {
            let core = self.obstacles.find_core(cell);
            if self.obstacles.cores[index] != 0 && self.obstacles.cores[index] & core == 0 {
                evicted.push((index, self.obstacles.pixel_of(&self.lattice, index)));
                self.heat[index] = 0.0;
            }
            (self.obstacles.cores[index], self.obstacles.cells[index]) = (core, f32::from(core != 0));
        }
        let homeless = self.move_aside(&evicted);

        for (cell, axis) in cells().flat_map(|cell| (0..self.lattice.axes).map(move |axis| (cell, axis))) {
            for step in 0..2 {
                let mut face = cell;
                face[axis] += step;
                let (index, openness) =
                    (self.lattice.index(face), self.obstacles.find_openness(&self.lattice, face, axis));
                if std::mem::replace(&mut self.obstacles.faces[axis][index], openness) != openness {
                    self.obstacles.revision += 1;
                    self.velocity[axis][index] *= f32::from(openness > 0.0);
                }
            }
        }
        homeless
    }

    /// Sends the smoke of each evicted cell to the nearest cell that stays, by the faces as they were.
    fn move_aside(&mut self, evicted: &[(usize, [i32; 2])]) -> Vec<Homeless> {
        let is_evicted: FxHashSet<usize> = evicted.iter().map(|&(cell, _)| cell).collect();
        let (faces, strides) = (&self.obstacles.faces, self.lattice.strides.map(|stride| stride as usize));
        let joined_to = |cell: usize| {
            let sides = faces
                .iter()
                .zip(strides)
                .flat_map(move |(open, stride)| [(open[cell], cell - stride), (open[cell + stride], cell + stride)]);
            sides.filter(|&(open, _)| open > 0.0).map(|(_, other)| other)
        };
        let rim = evicted
            .iter()
            .filter_map(|&(cell, _)| Some((cell, joined_to(cell).find(|other| !is_evicted.contains(other))?)));
        let mut frontier: VecDeque<(usize, usize)> = rim.collect();
        let mut homes: FxHashMap<usize, usize> = frontier.iter().copied().collect();
        while let Some((cell, home)) = frontier.pop_front() {
            for other in joined_to(cell).filter(|other| is_evicted.contains(other)) {
                homes.entry(other).or_insert_with(|| {
                    frontier.push_back((other, home));
                    home
                });
            }
        }

        let mut homeless = Vec::new();
        for &(cell, pixel) in evicted {
            let lifted = self.smokes.each_mut().map(|smoke| smoke.get_mut(cell).map_or(0.0, std::mem::take));
            match homes.get(&cell) {
                Some(&home) => self
                    .smokes
                    .iter_mut()
                    .zip(lifted)
                    .filter(|(_, it)| *it != 0.0)
                    .for_each(|(smoke, it)| smoke[home] += it),
                None => homeless.push((pixel, lifted)),
            }
        }
        homeless
    }
}
