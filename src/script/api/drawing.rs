//! The natives of `world` that deal with the whole world or with many cells: drawing shapes, counting and finding.
//!
//! Each charges for its work before it starts, so that a call that the budget cannot cover changes nothing.

use super::{
    guards::{
        Effect::{Reads, Writes},
        Native,
    },
    pen::Pen,
    text_picture, zone_costs,
};
use crate::{
    diagnostic::Diagnostic,
    script::{
        access::{Access, LARGEST_COORDINATE},
        meter,
        vm::Reply,
    },
    world::{
        Pos,
        shapes::{self, Rect},
    },
    zones,
};

/// Looking at this many cells costs one step.
const CELLS_READ_PER_STEP: i64 = 2;
/// A count over the whole world reads the census and no cells. This many materials of the census cost one step.
const CENSUS_ENTRIES_PER_STEP: i64 = 8;
/// The steps that it costs to make the table of one point that `find` returns.
const POINT_STEPS: i64 = 10;

/// The functions that only `world` has, besides those of signs and zones.
pub const FUNCTIONS: &[Native] = &[
    ("size", size, Reads),
    ("tick", tick, Reads),
    ("fill", fill, Writes),
    ("line", line, Writes),
    ("circle", circle, Writes),
    ("draw", text_picture::draw, Writes),
    ("count", count, Reads),
    ("find", find, Reads),
];

/// `world.size()` returns the width and the height, in cells.
fn size(access: &mut Access) -> Result<Reply, Diagnostic> {
    let settings = access.host.world.settings();
    Ok(Reply::pair([settings.width, settings.height]))
}

/// `world.tick()` returns how many ticks have run.
fn tick(access: &mut Access) -> Result<Reply, Diagnostic> {
    Ok(Reply::Number(access.host.world.tick() as f64))
}

/// `world.fill(x, y, w, h, material, options)` draws a rectangle.
fn fill(access: &mut Access) -> Result<Reply, Diagnostic> {
    let area = read_rect(access, 1)?;
    let pen = Pen::read(access, 5)?;
    draw_shape(access, &pen, area.area(), area.cells())
}

/// `world.line(x1, y1, x2, y2, material, options)` draws a line one cell thick.
fn line(access: &mut Access) -> Result<Reply, Diagnostic> {
    let cells = shapes::line(access.pos(1)?, access.pos(3)?);
    let pen = Pen::read(access, 5)?;
    draw_shape(access, &pen, cells.len() as i64, cells)
}

/// `world.circle(x, y, radius, material, options)` draws a disc.
fn circle(access: &mut Access) -> Result<Reply, Diagnostic> {
    let centre = access.pos(1)?;
    let radius = access.number_in(3, 0.0, LARGEST_COORDINATE)?;
    let pen = Pen::read(access, 4)?;
    let bounds = access.host.world.bounds();
    let cells_in_square = (2.0 * radius + 1.0).powi(2) as i64;
    let cells = shapes::stroke(centre, centre, radius, bounds);
    draw_shape(access, &pen, cells_in_square.min(bounds.area()), cells)
}

/// Draws `cells`, and charges for `most_cells` of them. Drawing `empty` also takes away what zones hold there.
fn draw_shape(
    access: &mut Access,
    pen: &Pen,
    most_cells: i64,
    cells: impl Iterator<Item = Pos>,
) -> Result<Reply, Diagnostic> {
    meter::charge(most_cells * meter::CELL_WRITE)?;
    let world = &mut access.host.world;
    if pen.is_eraser() {
        meter::charge(zone_costs::erasing(world))?;
        let inside: Vec<Pos> = cells.filter(|&pos| world.bounds().contains(pos)).collect();
        zones::erase(world, &inside);
    } else {
        pen.draw(world, cells);
    }
    Ok(Reply::Nothing)
}

/// `world.count(match, x, y, w, h)` returns how much there is of some materials, in cells, with what zones hold.
fn count(access: &mut Access) -> Result<Reply, Diagnostic> {
    let area = read_optional_rect(access, 2)?;
    let world = &access.host.world;
    let grid_cost = match area {
        Some(area) => area.area() / CELLS_READ_PER_STEP,
        None => world.registry().materials.len() as i64 / CENSUS_ENTRIES_PER_STEP,
    };
    meter::charge(grid_cost)?;
    meter::charge(zone_costs::counting(world))?;
    access.matching(1, |set, world| Reply::Number(world.amount(set, area)))
}

/// `world.find(match, x, y, w, h)` returns the cells that match, in reading order.
fn find(access: &mut Access) -> Result<Reply, Diagnostic> {
    let area = read_optional_rect(access, 2)?.unwrap_or(access.host.world.bounds());
    access.matching(1, |set, world| {
        // The census says how many there are in the whole world, so the search can stop when it has them all.
        let most_found = world.count(set).min(area.area() as u64);
        if most_found > 0 {
            meter::charge(area.area() / CELLS_READ_PER_STEP + most_found as i64 * POINT_STEPS)?;
        }
        let found = (area.top..area.bottom).flat_map(|y| {
            let start = Pos::new(area.left, y);
            let row = &world.grid().cells()[world.grid().index(start)..][..area.width() as usize];
            let matching = row.iter().enumerate().filter(|(_, cell)| set.contains(cell.material));
            matching.map(move |(column, _)| start + [column as i32, 0])
        });
        Ok(Reply::Points(found.take(most_found as usize).collect()))
    })?
}

/// Reads `x, y, w, h`, starting at `first_argument`, and cuts that rectangle to fit the world.
pub fn read_rect(access: &Access, first_argument: usize) -> Result<Rect, Diagnostic> {
    let corner = access.pos(first_argument)?;
    let width = access.whole(first_argument + 2)?;
    let height = access.whole(first_argument + 3)?;
    Ok(Rect::new(corner.x, corner.y, width, height).within(access.host.world.bounds()))
}

/// As [`read_rect`], for a rectangle that may be left out.
fn read_optional_rect(access: &Access, first_argument: usize) -> Result<Option<Rect>, Diagnostic> {
    if access.is_given(first_argument) { read_rect(access, first_argument).map(Some) } else { Ok(None) }
}
