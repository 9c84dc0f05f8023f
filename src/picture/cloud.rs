//! Gas that does not glow, drawn as one continuous cloud.
//!
//! Its cells are gathered into *blocks* of 2×2, and spread over the blocks around them, but never into one that has a
//! wall. Billows that roll upward then make the cloud thicker here and thinner there. Each chunk does this by itself, in
//! a *window* that reaches as far beyond it as anything spreads, so that neighbours meet with no seam.

use glam::Vec4;

use super::{
    canvas::Plane,
    coat::{Coat, Medium},
    color::{saturating, to_byte},
    haze::GasCell,
    noise::billow,
    veil::{OPACITY, veil},
};
use crate::{
    registry::Kind,
    world::{CHUNK, Cell, Pos, World, shapes::Rect},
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
/// A veil that is no more opaque than this, in 255ths, is not painted.
const THINNEST: u8 = 1;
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
#[inline(always)]
pub fn paint(chunk: Rect, gases: &[&GasCell], coats: &mut Plane<Coat>, world: &World) {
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
    // From here on, a veil is the four bytes of a word.
    let mut seen: Window<u32> = [[0; WINDOW_SIDE]; WINDOW_SIDE];
    for row in SPREADINGS..WINDOW_SIDE - SPREADINGS {
        for column in SPREADINGS..WINDOW_SIDE - SPREADINGS {
            let veil = billowed(veils[row][column], corner + [column as i32 * BLOCK, row as i32 * BLOCK], rise);
            seen[row][column] = u32::from_le_bytes((veil * Vec4::new(1.0, 1.0, 1.0, 255.0)).to_array().map(to_byte));
        }
    }
    for (y, coats) in (chunk.top..chunk.bottom).zip(coats) {
        paint_row(&seen, &is_open, Pos::new(chunk.left, y), &mut coats[..chunk.width() as usize], world);
    }
}

/// The veil that is seen of a block at `pos`, from the mean of its cells' veils, once the billows have had their `rise`.
#[inline(always)]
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
        let is_clear = |cell: &Cell| movers[cell.material.index()].kind != Kind::Solid;
        let (pairs, odd_one) = cells.as_chunks::<{ BLOCK as usize }>();
        for (is_open, [left, right]) in is_open.iter_mut().zip(pairs) {
            *is_open &= is_clear(left) & is_clear(right);
        }
        if let [last] = odd_one {
            is_open[pairs.len()] &= is_clear(last);
        }
    }
    is_open
}

/// Lets each open block exchange with the open ones beside it, and then with those above and below it.
#[inline(always)]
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

/// Lays a window's `veils` over one row of a chunk, which begins at `start`.
#[inline(always)]
fn paint_row(veils: &Window<u32>, is_open: &Window<bool>, start: Pos, coats: &mut [Coat], world: &World) {
    // A pixel's middle is a quarter of the way from its own block's to the next one's.
    let toward =
        |own: u32, other: u32, is_joined: bool| halfway(own, halfway(own, if is_joined { other } else { own }));
    let y = start.y as usize % CHUNK;
    let (row, step_y) = (MARGIN + y / 2, 2 * (y as i32 % 2) - 1);
    let over = row.wrapping_add_signed(step_y as isize);
    let mut blended = [0; WINDOW_SIDE];
    for (column, blend) in blended.iter_mut().enumerate() {
        *blend = toward(veils[row][column], veils[over][column], is_open[over][column]);
    }
    let mut pixels = [0; CHUNK];
    for (column, pair) in (MARGIN..).zip(pixels.as_chunks_mut::<2>().0) {
        pair[0] = toward(blended[column], blended[column - 1], is_open[row][column - 1]);
        pair[1] = toward(blended[column], blended[column + 1], is_open[row][column + 1]);
    }

    // In a wall's block, a pixel takes the one open block that it is joined to.
    for column in (MARGIN..WINDOW_SIDE - MARGIN).filter(|&column| !is_open[row][column]) {
        for (x, step_x) in (2 * (column - MARGIN)..).zip([-1, 1]) {
            let (pos, beside) = (start + [x as i32, 0], column.wrapping_add_signed(step_x as isize));
            pixels[x] = if is_open[row][beside] {
                veils[row][beside]
            } else if is_open[over][column] {
                veils[over][column]
            } else if is_open[over][beside] && (is_air(world, pos + [step_x, 0]) || is_air(world, pos + [0, step_y])) {
                veils[over][beside]
            } else {
                veils[row][column]
            };
        }
    }

    for (coat, veil) in coats.iter_mut().zip(pixels.map(u32::to_le_bytes)) {
        let is_laid = (coat.medium <= Medium::Haze) & (veil[OPACITY] > THINNEST);
        if is_laid & (coat.opacity > 0) {
            coat.lay_veil(veil);
        } else {
            *coat = std::hint::select_unpredictable(is_laid, Coat::of_veil(veil), *coat);
        }
    }
}

/// The mean of each byte of two words.
#[inline(always)]
fn halfway(a: u32, b: u32) -> u32 {
    (a & b) + ((a ^ b) >> 1 & 0x7f7f_7f7f)
}
