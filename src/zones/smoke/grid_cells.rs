//! Finds the grid cells at a pixel, and those around a point.

use std::ops::Range;

use smallvec::SmallVec;

use crate::{
    fluid::{Inset, OPEN, Vector, length},
    registry::Material,
    world::{Pos, Region, SmokeZone, shapes::Rect},
    zones::depth::{inset, thinnest_inset},
};

/// A grid cell is taken to end this far short of the next, in pixels, so that a point on a face is in only one.
const FACE_GAP: f32 = 0.01;

/// The indices of some grid cells that lie one behind another.
pub type Column = SmallVec<[usize; 4]>;

/// The space within some distance of a point.
pub struct Ball {
    /// The x and y of its centre in the world, in pixels.
    pub centre: [f32; 2],
    /// The z of its centre. With none it is a cylinder, which reaches through the whole depth.
    pub z: Option<f32>,
    /// The radius in pixels.
    pub radius: f32,
}

/// A grid cell that a [`Ball`] reaches.
pub struct CellInBall {
    pub index: usize,
    /// The offset from the ball's centre to the nearest point of the grid cell, in pixels.
    pub offset: Vector,
}

/// Lists the grid cells at `pos` in the part of the depth that `material` fills. For a material with no thickness,
/// that is the middle.
pub fn column_filled_by(smoke_zone: &SmokeZone, region: Region, pos: Pos, material: &Material) -> Column {
    let inset = match inset(material, region.depth) {
        OPEN => thinnest_inset(region.depth) as Inset,
        inset => inset,
    };
    column_in_layers(smoke_zone, pos - region.area.corner(), smoke_zone.air.obstacles.layers_of(inset))
}

/// Lists the grid cells in `layers` that have air at a pixel, which is counted from the zone's corner.
pub fn column_in_layers(smoke_zone: &SmokeZone, pixel: [i32; 2], layers: Range<i32>) -> Column {
    let air = &smoke_zone.air;
    layers.filter_map(|layer| air.obstacles.cell_of(&air.lattice, pixel, layer)).collect()
}

/// Returns the area of a grid cell in pixels, over which the effect of one pixel is spread.
pub fn pixels_per_grid_cell(smoke_zone: &SmokeZone) -> f32 {
    smoke_zone.air.settings.cell_size.pow(2) as f32
}

/// Lists the grid cells that a ball reaches, in the order of their indices. `area` is the zone's.
pub fn cells_in_ball(smoke_zone: &SmokeZone, area: Rect, ball: &Ball) -> Vec<CellInBall> {
    let air = &smoke_zone.air;
    let [column_count, row_count, layer_count] = air.lattice.counts;
    let cell_size = air.settings.cell_size as f32;
    let layer_depth = air.obstacles.size[2] as f32 / layer_count as f32;
    let columns = reach_along_axis(column_count, cell_size, Some(ball.centre[0] - area.left as f32), ball.radius);
    let rows = reach_along_axis(row_count, cell_size, Some(ball.centre[1] - area.top as f32), ball.radius);
    let layers = reach_along_axis(layer_count, layer_depth, ball.z, ball.radius);

    let mut cells = Vec::new();
    for &(z, dz) in &layers {
        for &(y, dy) in &rows {
            for &(x, dx) in &columns {
                let offset = [dx, dy, dz];
                if length(offset) <= ball.radius {
                    cells.push(CellInBall { index: air.lattice.index([x, y, z]), offset });
                }
            }
        }
    }
    cells
}

/// Along an axis of `count` grid cells that are each `size` pixels long, lists those within `radius` of `centre`.
/// Each comes with the offset of its nearest point. With no centre, all are listed, with an offset of 0.
fn reach_along_axis(count: usize, size: f32, centre: Option<f32>, radius: f32) -> Vec<(i32, f32)> {
    let mut reached = Vec::new();
    for coordinate in 0..count as i32 {
        let start = coordinate as f32 * size;
        let end = (coordinate + 1) as f32 * size - FACE_GAP;
        let offset = centre.map_or(0.0, |centre| centre.clamp(start, end) - centre);
        if offset.abs() <= radius {
            reached.push((coordinate, offset));
        }
    }
    reached
}
