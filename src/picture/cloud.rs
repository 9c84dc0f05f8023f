//! Gas that does not glow, drawn as one continuous cloud.
//!
//! Its cells are gathered into *blocks* of 2×2, and spread over the blocks around them, but never into one that has a
//! wall. Billows that roll upward then make the cloud thicker here and thinner there. Each chunk does this by itself, in
//! a *window* that reaches as far beyond it as anything spreads, so that neighbours meet with no seam.

use glam::Vec4;

use super::{
    canvas::Plane,
    coat::{Coat, Medium},
    color::saturating,
    haze::GasCell,
    noise::billow,
    veil::veil,
};
use crate::{
    registry::Kind,
    world::{CHUNK, Pos, World, shapes::Rect},
};

const BLOCK: i32 = 2;
/// How many times the blocks are spread along each axis. Each time reaches one block further.
const SPREADINGS: usize = 4;
/// The blocks of a window beyond each side of its chunk. The last is for interpolating toward.
const MARGIN: usize = SPREADINGS + 1;
const WINDOW_SIDE: usize = CHUNK / BLOCK as usize + 2 * MARGIN;
/// The share of the difference between two blocks that passes between them in one spreading.
const SPREADING_SHARE: f32 = 0.3;

/// The thickness, which is the mean opacity of the cells nearby, at which the cloud hides half of what is behind it.
const HALF_HIDING: f32 = 0.13;
/// A veil that is less opaque than this is not painted.
const THINNEST: f32 = 0.006;
/// The share by which billows thicken or thin the cloud, and lighten or darken it, at most.
const THICKNESS_PER_BILLOW: f32 = 1.0;
const LIGHT_PER_BILLOW: f32 = 0.45;
/// The billows rise by a cell in this many ticks. A second set of them drifts sideways half as fast.
const TICKS_PER_CELL: u64 = 3;

/// One value for each block of a window, by row and then by column.
type Window<T> = [[T; WINDOW_SIDE]; WINDOW_SIDE];

/// The cells whose gas can reach a chunk.
pub fn reach(chunk: Rect) -> Rect {
    Rect::new(chunk.left, chunk.top, CHUNK as i32, CHUNK as i32).grown(MARGIN as i32 * BLOCK)
}

/// Lays the cloud of `gases`, which must be within [`reach`], over a chunk's air.
pub fn paint(chunk: Rect, gases: &[&GasCell], coats: &mut Plane<Coat>, world: &World) {
    if gases.is_empty() {
        return;
    }
    let corner = reach(chunk).corner();
    let mut veils: Window<Vec4> = [[Vec4::ZERO; WINDOW_SIDE]; WINDOW_SIDE];
    for gas in gases {
        let [column, row] = (gas.pos - corner).map(|offset| (offset / BLOCK) as usize);
        veils[row][column] += Vec4::from(veil(gas.look.color, gas.look.opacity / (BLOCK * BLOCK) as f32));
    }
    let is_open = find_open_blocks(world, corner);
    for _ in 0..SPREADINGS {
        spread(&mut veils, &is_open);
    }
    let rise = (world.tick() / TICKS_PER_CELL) as i32;
    for (row, veils) in veils.iter_mut().enumerate().take(WINDOW_SIDE - SPREADINGS).skip(SPREADINGS) {
        for (column, veil) in veils.iter_mut().enumerate().take(WINDOW_SIDE - SPREADINGS).skip(SPREADINGS) {
            *veil = billowed(*veil, corner + [column as i32 * BLOCK, row as i32 * BLOCK], rise);
        }
    }

    for (y, coats) in (chunk.top..chunk.bottom).zip(coats) {
        for (x, coat) in (chunk.left..chunk.right).zip(coats).filter(|(_, coat)| coat.medium <= Medium::Haze) {
            let pos = Pos::new(x, y);
            let veil = sample(&veils, &is_open, pos - corner, |step| is_air(world, pos + step));
            if veil.w > THINNEST {
                coat.lay_veil(veil.into());
            }
        }
    }
}

/// The veil that is seen of a block at `pos`, from the mean of its cells' veils, once the billows have had their `rise`.
#[inline]
fn billowed(mean: Vec4, pos: Pos, rise: i32) -> Vec4 {
    if mean.w <= 0.0 {
        return Vec4::ZERO;
    }
    let lumps = |y: i32| (billow(pos.x, y.wrapping_add(rise)) + billow(pos.x.wrapping_add(rise / 2), y + 57)) / 2.0;
    let (lump, lump_above) = (lumps(pos.y), lumps(pos.y - 3));
    // The top of a billow catches the light.
    let brightness = 1.0 + LIGHT_PER_BILLOW * (2.0 * (lump - lump_above) + lump / 2.0);
    let opacity = saturating(mean.w * (1.0 + THICKNESS_PER_BILLOW * lump).max(0.0).powi(2), HALF_HIDING);
    mean * Vec4::new(brightness, brightness, brightness, 1.0) * (opacity / mean.w)
}

#[inline]
fn is_air(world: &World, pos: Pos) -> bool {
    world.bounds().contains(pos) && world.registry().tables.movers[world.id(pos).index()].kind == Kind::Gas
}

/// Whether each block of the window at `corner` has no solid in it.
fn find_open_blocks(world: &World, corner: Pos) -> Window<bool> {
    let movers = &world.registry().tables.movers;
    let mut is_open = [[true; WINDOW_SIDE]; WINDOW_SIDE];
    let side = WINDOW_SIDE as i32 * BLOCK;
    let area = Rect::new(corner.x, corner.y, side, side).within(world.bounds());
    for y in area.top..area.bottom {
        let cells = &world.grid().cells()[world.grid().index(Pos::new(area.left, y))..][..area.width() as usize];
        let is_open = &mut is_open[((y - corner.y) / BLOCK) as usize][((area.left - corner.x) / BLOCK) as usize..];
        for (is_open, cells) in is_open.iter_mut().zip(cells.chunks(BLOCK as usize)) {
            for cell in cells {
                *is_open &= movers[cell.material.index()].kind != Kind::Solid;
            }
        }
    }
    is_open
}

/// Lets each open block exchange with the open ones beside it, and then with those above and below it.
fn spread(veils: &mut Window<Vec4>, is_open: &Window<bool>) {
    let share = |is_joined: bool| SPREADING_SHARE * f32::from(is_joined);
    for (veils, is_open) in veils.iter_mut().zip(is_open) {
        let mut inflow = Vec4::ZERO;
        for column in 0..WINDOW_SIDE - 1 {
            let outflow = (veils[column] - veils[column + 1]) * share(is_open[column] & is_open[column + 1]);
            veils[column] += inflow - outflow;
            inflow = outflow;
        }
    }
    let mut inflows = [Vec4::ZERO; WINDOW_SIDE];
    for row in 0..WINDOW_SIDE - 1 {
        for (column, inflow) in inflows.iter_mut().enumerate() {
            let outflow =
                (veils[row][column] - veils[row + 1][column]) * share(is_open[row][column] & is_open[row + 1][column]);
            veils[row][column] += *inflow - outflow;
            *inflow = outflow;
        }
    }
}

/// The cloud at a pixel that is `offset` from the window's corner. `is_air` tells of the cell a step from the pixel.
#[inline]
fn sample(veils: &Window<Vec4>, is_open: &Window<bool>, offset: [i32; 2], is_air: impl Fn([i32; 2]) -> bool) -> Vec4 {
    /// A pixel's middle is a quarter of the way from its own block's to the next one's.
    const SHARE: f32 = 0.25;
    let [column, row] = offset.map(|offset| (offset / BLOCK) as usize);
    let [step_x, step_y] = offset.map(|offset| 2 * (offset % BLOCK) - 1);
    let (beside, over) = (column.wrapping_add_signed(step_x as isize), row.wrapping_add_signed(step_y as isize));
    if is_open[row][column] & is_open[row][beside] & is_open[over][column] & is_open[over][beside] {
        let in_row = |row: usize| veils[row][column].lerp(veils[row][beside], SHARE);
        return in_row(row).lerp(in_row(over), SHARE);
    }
    // Beside a wall it takes the one open block that it is joined to.
    if is_open[row][column] {
        veils[row][column]
    } else if is_open[row][beside] {
        veils[row][beside]
    } else if is_open[over][column] {
        veils[over][column]
    } else if is_open[over][beside] && (is_air([step_x, 0]) || is_air([0, step_y])) {
        veils[over][beside]
    } else {
        veils[row][column]
    }
}
