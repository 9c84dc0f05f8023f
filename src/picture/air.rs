//! Paints a smoke zone's air: its smoke, lit from above, or one of its fields in false colour.
//!
//! The air's grid is coarser than the world's, and may have several layers. In this file a *cell* is one of that
//! grid's, and a *pixel* is one of the world's. The air is first reduced to one veil for each cell of a single layer,
//! and those are then enlarged to pixels by bilinear interpolation.

use super::{
    air_fields,
    canvas::Canvas,
    coat::{Edge, Medium},
    color::{mix, saturating, scaled},
    lenses::AirLens,
    shading::Look,
    veil::{CLEAR, OPACITY, Veil, smoke_veils, veil},
};
use crate::{
    fluid::smoke::Air,
    registry::Kind,
    workers::Workers,
    world::{SIDES, SmokeZone, World, Zone},
};

/// The optical depth, toward the viewer, of smoke whose thickness is 1.
const OPTICAL_DEPTH: f32 = 5.0;
/// The optical depth, for light from above, of one pixel of such smoke.
const SHADOW_PER_PIXEL: f32 = 0.11;
/// The share of the light that has been lost which comes back in each pixel, so that thick smoke is not black inside.
const RECOVERY_PER_PIXEL: f32 = 0.025;
/// The brightness of smoke that is wholly in shadow, against its own colour.
const AMBIENT_BRIGHTNESS: f32 = 0.5;
/// What full light adds to that brightness.
const DIRECT_BRIGHTNESS: f32 = 0.95;
/// The least thickness that is divided by, so that clear air has a finite colour.
const LEAST_THICKNESS: f32 = 1e-9;
/// A veil that is less opaque than this, about one step in 255, is not painted.
const LEAST_OPACITY: f32 = 0.004;

/// Lays a zone's air over those of its pixels that hold air or gas.
pub fn paint(canvas: &mut Canvas, world: &World, zone: &Zone, smoke_zone: &SmokeZone, lens: AirLens, workers: Workers) {
    let air = &smoke_zone.air;
    let may_have_smoke = smoke_zone.idle.is_some() && smoke_zone.smokes.iter().any(Option::is_some);
    let veils = match lens {
        AirLens::Smoke if !may_have_smoke => return,
        AirLens::Smoke => lit_smoke(world, smoke_zone),
        AirLens::Velocity => air_fields::velocity(air),
        AirLens::Temperature => air_fields::temperature(air),
        AirLens::Pressure => air_fields::pressure(air),
    };
    let [width, height, _] = air.lattice.counts.map(|count| count as i32);
    let cell_size = air.settings.cell_size as i32;
    let layer = VeilLayer { veils, width, cell_size };

    let columns: Vec<Between> = (0..zone.area.width()).map(|x| Between::cells(x, cell_size, width)).collect();
    let rows: Vec<Between> = (0..zone.area.height()).map(|y| Between::cells(y, cell_size, height)).collect();
    workers.for_each(&mut canvas.fresh_tiles_in(zone.area), |(area, tile)| {
        for pos in area.cells() {
            let [x, y] = pos - zone.corner();
            let (column, row) = (columns[x as usize], rows[y as usize]);
            let mut veil = layer.interpolated(column, row);
            if veil[OPACITY] < LEAST_OPACITY || world.registry().tables.movers[world.id(pos).index()].kind != Kind::Gas
            {
                continue;
            }
            // Interpolating across a wall would make smoke seem to seep through it.
            if has_wall_between(air, column, row) {
                veil = layer.of_joined_cell(air, x, y);
            }
            let [red, green, blue, opacity] = veil;
            let color = scaled([red, green, blue], 1.0 / opacity.max(LEAST_THICKNESS));
            // False colours neither cast shadows nor lie in them.
            if lens == AirLens::Smoke {
                tile.lay(pos, Look { color, opacity, glow: 0.0 }, Medium::Haze, Edge::Soft);
            } else {
                tile.lay_figure(pos, Look { color, opacity, glow: 0.0 });
            }
        }
    });
}

/// The smoke as it is seen from the front, with one veil for each cell of a layer, in reading order.
fn lit_smoke(world: &World, smoke_zone: &SmokeZone) -> Vec<Veil> {
    let width = smoke_zone.air.lattice.counts[0];
    let cell_size = smoke_zone.air.settings.cell_size as f32;
    let mut veils = mean_through_depth(world, smoke_zone);
    // For each column, this is the share of the light that has come down as far as the current row.
    let mut lights = vec![1.0f32; width];
    for (y, row) in veils.chunks_mut(width).enumerate() {
        // The light slants in from the left, by one column in two rows.
        if y % 2 == 0 {
            lights.rotate_right(1);
            lights[0] = 1.0;
        }
        for (cell, light) in row.iter_mut().zip(&mut lights) {
            let [red, green, blue, thickness] = *cell;
            let recovered = *light + (1.0 - *light) * RECOVERY_PER_PIXEL * cell_size;
            *light = recovered / (1.0 + thickness * SHADOW_PER_PIXEL * cell_size);

            let brightness = AMBIENT_BRIGHTNESS + DIRECT_BRIGHTNESS * *light;
            let color = [red, green, blue].map(|channel| channel / thickness.max(LEAST_THICKNESS) * brightness);
            let optical_depth = thickness.max(0.0) * OPTICAL_DEPTH;
            *cell = veil(color, saturating(optical_depth, 1.0));
        }
    }
    veils
}

/// For each cell of a layer, the sum of each smoke's veil times its mean density from front to back. The opacity of
/// such a sum is called its *thickness*, as it may be more than 1.
fn mean_through_depth(world: &World, smoke_zone: &SmokeZone) -> Vec<Veil> {
    let lattice = &smoke_zone.air.lattice;
    let [width, height, layers] = lattice.counts;
    let mut sums = vec![CLEAR; width * height];
    for (densities, smoke) in smoke_zone.air.smokes.iter().zip(smoke_veils(world, smoke_zone)) {
        if densities.is_empty() {
            continue;
        }
        for row_start in lattice.rows() {
            let row = &mut sums[row_start[1] as usize * width..][..width];
            for (sum, density) in row.iter_mut().zip(&densities[lattice.index(row_start)..]) {
                *sum = std::array::from_fn(|channel| sum[channel] + smoke[channel] * density / layers as f32);
            }
        }
    }
    sums
}

/// Along one axis, the two cells whose centres a pixel lies between. At the edge of the grid they may be one cell.
#[derive(Clone, Copy)]
struct Between {
    before: i32,
    after: i32,
    /// How far the pixel is from the first toward the second, from 0 to 1.
    share: f32,
}

impl Between {
    /// Finds them on an axis that has `count` cells, each of `cell_size` pixels.
    fn cells(pixel: i32, cell_size: i32, count: i32) -> Self {
        let last = count - 1;
        let position = ((pixel as f32 + 0.5) / cell_size as f32 - 0.5).clamp(0.0, last as f32);
        let before = position as i32;
        Self { before, after: (before + 1).min(last), share: position - before as f32 }
    }
}

/// Whether any of the four faces that part the four cells around a pixel is less than wholly open, in the front layer.
#[inline]
fn has_wall_between(air: &Air, column: Between, row: Between) -> bool {
    // A face is stored with the cell that comes after it.
    let is_blocked = |axis: usize, x: i32, y: i32| air.obstacles.faces[axis][air.lattice.index([x, y, 0])] < 1.0;
    is_blocked(0, column.after, row.before)
        || is_blocked(0, column.after, row.after)
        || is_blocked(1, column.before, row.after)
        || is_blocked(1, column.after, row.after)
}

/// One veil for each cell of a layer.
struct VeilLayer {
    /// They are in reading order.
    veils: Vec<Veil>,
    /// The number of cells in a row.
    width: i32,
    /// The side of a cell, in pixels.
    cell_size: i32,
}

impl VeilLayer {
    #[inline]
    fn at(&self, x: i32, y: i32) -> Veil {
        self.veils[(y * self.width + x) as usize]
    }

    /// The bilinear blend of the four cells around a pixel.
    #[inline]
    fn interpolated(&self, column: Between, row: Between) -> Veil {
        let above = mix(self.at(column.before, row.before), self.at(column.after, row.before), column.share);
        let below = mix(self.at(column.before, row.after), self.at(column.after, row.after), column.share);
        mix(above, below, row.share)
    }

    /// The veil of the cell whose air the pixel at `x` and `y` is part of. If there is none, a pixel beside it is
    /// tried, and failing that the veil is clear.
    fn of_joined_cell(&self, air: &Air, x: i32, y: i32) -> Veil {
        for [dx, dy] in std::iter::once([0, 0]).chain(SIDES) {
            if air.obstacles.cell_of(&air.lattice, [x + dx, y + dy], 0).is_some() {
                return self.at((x + dx) / self.cell_size, (y + dy) / self.cell_size);
            }
        }
        CLEAR
    }
}
