//! Which cells and faces are open, worked out from pixels.
//!
//! A cell stands for its *core*: the largest region of open pixels in it that are joined by their sides. A face is
//! open by the fraction of its pixels at which the cores on its two sides touch. So air passes only where pixels let
//! it, and a wall one pixel thick holds at any cell size and any slant.
//!
//! ```text
//! o o o # | o o o o      #  wall
//! o o # . | o o o o      o  core
//! o # . . | o o o o      .  open, but cut off from the core, and so taken as wall
//! # . . . | o o o o      The cores do not touch, so the face between these two cells is closed.
//! ```
//!
//! A *layer* is the cells that have one z, and a *column* those that have one x and y.

use std::ops::Range;

use super::lattice::Lattice;
use crate::fluid::{Inset, SOLID, Vector};

/// A set of the pixels of one cell, in which pixel (x, y) is bit `y * MASK_WIDTH + x`.
type PixelMask = u64;
/// The bits to a row of a mask, which is the side of the largest cell.
const MASK_WIDTH: i32 = 8;
/// The pixels whose x is 0.
const LEFT_EDGE: PixelMask = 0x0101_0101_0101_0101;
/// A point is kept this far short of the back, in layers, so that it rounds down to the last layer.
const BACK_CLEARANCE: f32 = 0.01;

/// The walls of a zone, as pixels and as the grid sees them.
#[derive(Clone, Debug)]
pub struct Obstacles {
    /// The zone's width, height and depth, in pixels.
    pub size: [i32; 3],
    /// The side of a cell, in pixels.
    cell_size: i32,
    /// The number of cells along z.
    layers: i32,
    /// See [`Obstacles::insets`].
    insets: Vec<Inset>,
    /// The core of each cell.
    cores: Vec<PixelMask>,
    /// For each axis, the openness of the face before each cell, from 0 to 1.
    pub faces: Vec<Vec<f32>>,
    /// A field that is 1 where a cell has a core and so holds air, and 0 elsewhere.
    pub cells: Vec<f32>,
    /// A field that is 1 in every cell, and 0 in the padding.
    pub(super) interior_mask: Vec<f32>,
    /// The columns whose pixels have changed since their cores were found. One may be listed more than once.
    dirty_columns: Vec<[i32; 2]>,
    /// A count of the changes to `faces`, by which the projection knows when to rebuild its matrices.
    pub(super) revision: u64,
}

impl Obstacles {
    /// Makes obstacles that are solid throughout. `size` and `cell_size` are in pixels.
    pub(super) fn new(lattice: &Lattice, size: [u32; 3], cell_size: u32) -> Self {
        Self {
            size: size.map(|pixels| pixels as i32),
            cell_size: cell_size as i32,
            layers: lattice.counts[2] as i32,
            insets: vec![SOLID; (size[0] as usize + 2) * (size[1] as usize + 2)],
            cores: vec![0; lattice.field_length()],
            faces: lattice.vector_field(),
            cells: lattice.field(),
            interior_mask: lattice.interior_mask(),
            dirty_columns: Vec::new(),
            revision: 0,
        }
    }

    /// Returns the inset of each pixel of the zone and of the ring around it, in reading order.
    pub fn insets(&self) -> &[Inset] {
        &self.insets
    }

    /// Returns the place in `insets` of a pixel, which may be one outside the zone.
    #[inline]
    fn inset_index(&self, pixel: [i32; 2]) -> usize {
        let [x, y] = pixel;
        ((y + 1) * (self.size[0] + 2) + x + 1) as usize
    }

    /// Sets the wall at a pixel, which may be one outside the zone.
    /// It takes effect at [`Air::apply_obstacle_changes`](super::Air::apply_obstacle_changes).
    #[inline]
    pub fn set(&mut self, pixel: [i32; 2], inset: Inset) {
        let index = self.inset_index(pixel);
        if self.insets[index] == inset {
            return;
        }
        self.insets[index] = inset;
        let column = self.clamp_to_zone(pixel).map(|coordinate| coordinate / self.cell_size);
        if self.dirty_columns.last() != Some(&column) {
            self.dirty_columns.push(column);
        }
    }

    /// Returns the layers that something with this inset reaches into.
    pub fn layers_of(&self, inset: Inset) -> Range<i32> {
        let first = i32::from(inset) * self.layers / self.size[2];
        first..self.layers - first
    }

    fn contains(&self, pixel: [i32; 2]) -> bool {
        (0..self.size[0]).contains(&pixel[0]) && (0..self.size[1]).contains(&pixel[1])
    }

    #[inline]
    fn clamp_to_zone(&self, pixel: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| pixel[axis].clamp(0, self.size[axis] - 1))
    }

    /// Returns whether the wall at a pixel, if it has one, leaves this layer free.
    fn is_open(&self, pixel: [i32; 2], layer: i32) -> bool {
        !self.layers_of(self.insets[self.inset_index(pixel)]).contains(&layer)
    }

    /// Returns the index of the cell of `layer` whose core has this pixel, if there is one.
    #[inline]
    pub fn cell_of(&self, lattice: &Lattice, pixel: [i32; 2], layer: i32) -> Option<usize> {
        if !self.contains(pixel) {
            return None;
        }
        let [x, y] = pixel;
        let side = self.cell_size;
        let cell = lattice.index([x / side, y / side, layer]);
        let bit = y % side * MASK_WIDTH + x % side;
        (self.cores[cell] >> bit & 1 == 1).then_some(cell)
    }

    /// Returns the first pixel of a cell's core, or its top left pixel if it has no core.
    pub fn pixel_of(&self, lattice: &Lattice, cell: usize) -> [i32; 2] {
        let [x, y, _] = lattice.coordinates(cell);
        let bit = (self.cores[cell].trailing_zeros() % PixelMask::BITS) as i32;
        [x * self.cell_size + bit % MASK_WIDTH, y * self.cell_size + bit / MASK_WIDTH]
    }

    /// Returns a pixel just outside the zone by which smoke reaches a column of the padding.
    /// If walls close them all, it returns the first.
    pub fn exit_of(&self, column: [i32; 2]) -> [i32; 2] {
        let first = column.map(|cell| cell * self.cell_size);
        let pixel_at = |offset: [i32; 2]| [0, 1].map(|axis| (first[axis] + offset[axis]).clamp(-1, self.size[axis]));
        for y in 0..self.cell_size {
            for x in 0..self.cell_size {
                let pixel = pixel_at([x, y]);
                // The last cell of a side may overhang the zone's corner, and there its pixels are not on that side.
                let overhangs = (0..2).any(|axis| first[axis] < self.size[axis] && pixel[axis] >= self.size[axis]);
                if !overhangs && !self.is_solid(pixel) && !self.is_solid(self.clamp_to_zone(pixel)) {
                    return pixel;
                }
            }
        }
        pixel_at([0, 0])
    }

    /// Returns whether a pixel has a wall through the whole depth.
    fn is_solid(&self, pixel: [i32; 2]) -> bool {
        self.insets[self.inset_index(pixel)] == SOLID
    }

    /// Lists the cells and weights for linear interpolation at a point, in pixels. The weight of a cell that is
    /// behind a wall goes to the cell on the near side instead. There are none for a point that is in no core.
    pub(super) fn interpolation_weights(&self, lattice: &Lattice, point: Vector) -> impl Iterator<Item = (usize, f32)> {
        let layers = self.layers as f32;
        let z = (point[2] / self.size[2] as f32 * layers).clamp(0.0, layers - BACK_CLEARANCE);
        let in_cells = [point[0] / self.cell_size as f32, point[1] / self.cell_size as f32, z];
        let pixel = [point[0].floor() as i32, point[1].floor() as i32];

        let mut corners = [(0, 0.0); 8];
        if let Some(own_cell) = self.cell_of(lattice, pixel, z as i32) {
            corners[0] = (own_cell, 1.0);
            // Each axis doubles the corners, by sharing the weight of each with its neighbour on the point's side.
            for (axis, openness) in self.faces.iter().enumerate() {
                let from_centre = in_cells[axis].fract() - 0.5;
                let stride = lattice.strides[axis] as usize;
                let corner_count = 1 << axis;
                for corner in 0..corner_count {
                    let (cell, weight) = corners[corner];
                    let neighbour = if from_centre < 0.0 { cell - stride } else { cell + stride };
                    let face = cell.max(neighbour);
                    let is_joined = openness[face] * self.cells[neighbour] > 0.0;
                    let partner = if is_joined { neighbour } else { cell };
                    corners[corner] = (cell, weight * (1.0 - from_centre.abs()));
                    corners[corner + corner_count] = (partner, weight * from_centre.abs());
                }
            }
        }
        corners.into_iter().filter(|&(_, weight)| weight > 0.0)
    }

    /// Returns the columns whose pixels have changed since the last call, in reading order.
    pub(super) fn take_dirty_columns(&mut self) -> Vec<[i32; 2]> {
        let mut columns = std::mem::take(&mut self.dirty_columns);
        columns.sort_unstable_by_key(|&[x, y]| (y, x));
        columns.dedup();
        columns
    }

    /// Finds a cell's core afresh. If it had a core and none of that is in the new one, which may then be on the
    /// other side of a wall, this returns a pixel of the old one.
    pub(super) fn update_core(&mut self, lattice: &Lattice, cell: [i32; 3]) -> Option<[i32; 2]> {
        let index = lattice.index(cell);
        let old_core = self.cores[index];
        let core = largest_region(self.open_pixels(cell));
        let is_lost = old_core != 0 && old_core & core == 0;
        let lost_pixel = is_lost.then(|| self.pixel_of(lattice, index));
        self.cores[index] = core;
        self.cells[index] = f32::from(core != 0);
        lost_pixel
    }

    /// Returns the pixels of a cell that are inside the zone and have no wall in its layer.
    fn open_pixels(&self, cell: [i32; 3]) -> PixelMask {
        let [x, y, layer] = cell;
        let side = self.cell_size;
        let mut open = 0;
        for dy in 0..side {
            for dx in 0..side {
                let pixel = [x * side + dx, y * side + dy];
                if self.contains(pixel) && self.is_open(pixel, layer) {
                    open |= 1 << (dy * MASK_WIDTH + dx);
                }
            }
        }
        open
    }

    /// Works out the openness of the face before `cell` along `axis`, from the cores on its two sides.
    pub(super) fn compute_openness(&self, lattice: &Lattice, cell: [i32; 3], axis: usize) -> f32 {
        let side = self.cell_size;
        if axis == 2 {
            let index = lattice.index(cell);
            let overlap = self.cores[index] & self.cores[index - lattice.strides[2] as usize];
            return overlap.count_ones() as f32 / (side * side) as f32;
        }
        let layer = cell[2];
        let pixel_at = |normal: i32, tangent: i32| if axis == 0 { [normal, tangent] } else { [tangent, normal] };
        // The last cells may overhang the zone, so their faces are moved and cut to fit it.
        let normal = (cell[axis] * side).min(self.size[axis]);
        let start = cell[1 - axis] * side;
        let end = (start + side).min(self.size[1 - axis]);
        let mut crossings = 0;
        for tangent in start..end {
            let before = pixel_at(normal - 1, tangent);
            let after = pixel_at(normal, tangent);
            if self.holds_air(lattice, before, layer) && self.holds_air(lattice, after, layer) {
                crossings += 1;
            }
        }
        crossings as f32 / side as f32
    }

    /// Returns whether a pixel is in a core. Outside the zone there are no cores, and any open pixel will do.
    #[inline(always)]
    fn holds_air(&self, lattice: &Lattice, pixel: [i32; 2], layer: i32) -> bool {
        if self.contains(pixel) { self.cell_of(lattice, pixel, layer).is_some() } else { self.is_open(pixel, layer) }
    }
}

/// Returns the largest region of `pixels` that is joined by sides. Of several as large, it is the first.
fn largest_region(mut pixels: PixelMask) -> PixelMask {
    let mut largest: PixelMask = 0;
    while pixels != 0 {
        let region = flood_fill(1 << pixels.trailing_zeros(), pixels);
        if region.count_ones() > largest.count_ones() {
            largest = region;
        }
        pixels &= !region;
    }
    largest
}

/// Grows `region` through `open` pixels until it can grow no more.
fn flood_fill(mut region: PixelMask, open: PixelMask) -> PixelMask {
    loop {
        let below = region << MASK_WIDTH;
        let above = region >> MASK_WIDTH;
        let right = (region << 1) & !LEFT_EDGE;
        let left = (region & !LEFT_EDGE) >> 1;
        let grown = region | ((below | above | right | left) & open);
        if grown == region {
            return region;
        }
        region = grown;
    }
}
