//! Gas that does not glow, drawn as one continuous cloud.
//!
//! Its cells are gathered into *blocks* of 2×2, and spread over the blocks around them, but never into one that has a
//! wall. Billows that roll upward then make the cloud thicker here and thinner there. Each chunk does this by itself, in
//! a *window* that reaches as far beyond it as anything spreads, so that neighbours meet with no seam.

use glam::Vec4;

use super::{
    canvas::Plane,
    coat::Coat,
    color::saturating,
    fixed::{quarter_way, rounded, word_of},
    haze::GasCell,
    noise::billow,
    veil::veil,
};
use crate::{
    registry::Kind,
    world::{CHUNK, Cell, Pos, World, cells_of, shapes::Rect},
};

const BLOCK: i32 = 2;
/// How many times the blocks are spread along each axis. Each time reaches one block further.
const SPREADINGS: usize = 4;
/// The blocks of a window beyond each side of its chunk. The last is for interpolating toward.
const MARGIN: usize = SPREADINGS + 1;
const WINDOW_SIDE: usize = CHUNK / BLOCK as usize + 2 * MARGIN;
const WINDOW_BLOCKS: usize = WINDOW_SIDE * WINDOW_SIDE;
/// While veils are spread, each is four numbers of 16 bits in one word. This is what their colour and their opacity are
/// multiplied by, which leaves room to add four up.
const FINE_STEPS: Vec4 = Vec4::new(64.0, 64.0, 64.0, 64.0 * 255.0);

/// The thickness, which is the mean opacity of the cells nearby, at which the cloud hides half of what is behind it.
const HALF_HIDING: f32 = 0.13;
/// A veil that is no more opaque than this, in 255ths, is not painted.
const THINNEST: u32 = 1;
/// The share by which billows thicken or thin the cloud, and lighten or darken it, at most.
const THICKNESS_PER_BILLOW: f32 = 1.0;
const LIGHT_PER_BILLOW: f32 = 0.45;
/// The billows rise by a cell in this many ticks. A second set of them drifts sideways half as fast.
const TICKS_PER_CELL: u64 = 3;

/// One word for each block of a window, in reading order.
type Window = [u64; WINDOW_BLOCKS];
/// A word with every bit set, which marks a block that has no solid in it. Any other block has none set.
const OPEN: u64 = u64::MAX;

/// The cells whose gas can reach a chunk.
pub fn reach(chunk: Rect) -> Rect {
    Rect::new(chunk.left, chunk.top, CHUNK as i32, CHUNK as i32).grown(MARGIN as i32 * BLOCK)
}

/// Lays the cloud of `gases`, which must be within [`reach`], over a chunk's air.
#[inline(always)]
pub fn paint(chunk: Rect, gases: &[&GasCell], coats: &mut Plane<Coat>, world: &World) {
    let corner = reach(chunk).corner();
    let mut veils: Window = [0; WINDOW_BLOCKS];
    for gas in gases {
        let [x, y] = gas.pos - corner;
        let fine = Vec4::from(veil(gas.look.color, gas.look.opacity / (BLOCK * BLOCK) as f32)) * FINE_STEPS;
        let part = |value: f32| u64::from(rounded(value, FINE_STEPS.w / (BLOCK * BLOCK) as f32));
        veils[(y / BLOCK) as usize * WINDOW_SIDE + (x / BLOCK) as usize] +=
            part(fine.x) | part(fine.y) << 16 | part(fine.z) << 32 | part(fine.w) << 48;
    }
    let (open, mut spare) = (find_open_blocks(world, corner), [0; WINDOW_BLOCKS]);
    for _ in 0..SPREADINGS {
        spread(&veils, &mut spare, &open, 1);
        spread(&spare, &mut veils, &open, WINDOW_SIDE);
    }
    let rise = (world.tick() / TICKS_PER_CELL) as i32;
    // From here on, a veil is the lowest four bytes of its word.
    for row in SPREADINGS..WINDOW_SIDE - SPREADINGS {
        for column in SPREADINGS..WINDOW_SIDE - SPREADINGS {
            let word = &mut veils[row * WINDOW_SIDE + column];
            let part = |shift: u32| f32::from((*word >> shift) as u16);
            let mean = Vec4::new(part(0), part(16), part(32), part(48)) * FINE_STEPS.recip();
            let seen = billowed(mean, corner + [column as i32 * BLOCK, row as i32 * BLOCK], rise);
            // No channel may be more than the opacity, or it could overflow when it is laid over a coat.
            let seen = seen.with_w(255.0).min(Vec4::splat(255.0 * seen.w));
            *word = word_of(seen.to_array()).into();
        }
    }
    for (y, coats) in (chunk.top..chunk.bottom).zip(coats) {
        paint_row(&veils, &open, Pos::new(chunk.left, y), coats, world);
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

/// Marks as [`OPEN`] each block of the window at `corner` that has no solid in it.
#[inline(always)]
fn find_open_blocks(world: &World, corner: Pos) -> Window {
    let movers = &world.registry().tables.movers;
    let mut open = [OPEN; WINDOW_BLOCKS];
    let side = WINDOW_SIDE as i32 * BLOCK;
    let area = Rect::new(corner.x, corner.y, side, side).within(world.bounds());
    for y in area.top..area.bottom {
        let cells = &world.grid().cells()[world.grid().index(Pos::new(area.left, y))..][..area.width() as usize];
        let first = ((y - corner.y) / BLOCK) as usize * WINDOW_SIDE + ((area.left - corner.x) / BLOCK) as usize;
        let is_clear = |cell: &Cell| movers[cell.material.index()].kind != Kind::Solid;
        let (pairs, odd_one) = cells.as_chunks::<{ BLOCK as usize }>();
        for (open, [left, right]) in open[first..].iter_mut().zip(pairs) {
            *open &= OPEN * u64::from(is_clear(left) & is_clear(right));
        }
        if let [last] = odd_one {
            open[first + pairs.len()] &= OPEN * u64::from(is_clear(last));
        }
    }
    open
}

/// Lets each open block exchange a quarter of its veil with each open one that is `stride` before or after it. The ends of
/// a row run on into the next, which spoils only the margin.
#[inline(always)]
fn spread(from: &Window, to: &mut Window, open: &Window, stride: usize) {
    const HALVES: u64 = 0x0002_0002_0002_0002;
    const QUARTERED: u64 = 0x3fff_3fff_3fff_3fff;
    for index in stride..WINDOW_BLOCKS - stride {
        let own = from[index];
        let of = |other: usize| chosen(open[index] & open[other], from[other], own);
        to[index] = (2 * own + of(index - stride) + of(index + stride) + HALVES) >> 2 & QUARTERED;
    }
}

/// The word `if_open` where the `mark` is [`OPEN`], and else `otherwise`.
#[inline(always)]
fn chosen(mark: u64, if_open: u64, otherwise: u64) -> u64 {
    if_open & mark | otherwise & !mark
}

/// Lays a window's `veils` over one row of a chunk, which begins at `start`.
#[inline(always)]
fn paint_row(veils: &Window, open: &Window, start: Pos, coats: &mut [Coat; CHUNK], world: &World) {
    let y = start.y as usize % CHUNK;
    let (row, step_y) = (MARGIN + y / 2, 2 * (y as i32 % 2) - 1);
    let other_row = row.wrapping_add_signed(step_y as isize);
    let (veil_rows, open_rows) = (veils.as_chunks::<WINDOW_SIDE>().0, open.as_chunks::<WINDOW_SIDE>().0);
    let (veils, other_veils) = (&veil_rows[row], &veil_rows[other_row]);
    let (open, other_open) = (&open_rows[row], &open_rows[other_row]);

    // A pixel's middle is a quarter of the way from its own block's to the next one's.
    let mut blended = [0; WINDOW_SIDE];
    for (column, blend) in blended.iter_mut().enumerate() {
        *blend = quarter_way(veils[column], chosen(other_open[column], other_veils[column], veils[column]));
    }
    let (mut pixels, mut in_walls_block) = ([0; CHUNK], 0u64);
    for block in 0..CHUNK / 2 {
        let column = MARGIN + block;
        let toward = |other: usize| quarter_way(blended[column], chosen(open[other], blended[other], blended[column]));
        (pixels[2 * block], pixels[2 * block + 1]) = (toward(column - 1), toward(column + 1));
        in_walls_block |= (!open[column] & 0b11) << (2 * block);
    }

    // In a wall's block, a pixel takes the one open block that it is joined to.
    let airy = (0..CHUNK).fold(0, |bits, x| bits | u64::from(coats[x].is_airy()) << x);
    for pos in cells_of(start, in_walls_block & airy) {
        let x = pos.x as usize % CHUNK;
        let (column, step_x) = (MARGIN + x / 2, 2 * (x as i32 % 2) - 1);
        let beside = column.wrapping_add_signed(step_x as isize);
        let mut veil = veils[column];
        if other_open[beside] & !open[beside] & !other_open[column] == OPEN
            && (is_air(world, pos + [step_x, 0]) || is_air(world, pos + [0, step_y]))
        {
            veil = other_veils[beside];
        }
        pixels[x] = chosen(open[beside], veils[beside], chosen(other_open[column], other_veils[column], veil));
    }

    for (coat, veil) in coats.iter_mut().zip(pixels) {
        let is_laid = coat.is_airy() & (veil as u32 >> 24 > THINNEST);
        *coat = std::hint::select_unpredictable(is_laid, coat.under_veil(veil as u32), *coat);
    }
}
