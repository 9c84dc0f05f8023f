//! Gases, softened. Those that glow are smeared a little, into tongues of flame, and the rest become a [`cloud`].

use std::cell::RefCell;

use crate::simd::{self, SimdBase, f32x8};

use super::{
    canvas::Plane,
    cloud,
    coat::{Coat, Edge, Medium},
    color::scaled,
    shading::Look,
};
use crate::{
    simd::vectorised,
    world::{CHUNK, Pos, World, cells_of, shapes::Rect},
};

/// The weight that a cell has in each column, starting with the one to its left.
const WEIGHTS_ACROSS: [f32; 3] = [0.55, 1.0, 0.55];
/// The weight that a cell has in each row, starting with the one above it. It trails below, as gases mostly rise.
const WEIGHTS_DOWN: [f32; 5] = [0.35, 1.0, 0.7, 0.45, 0.2];
/// The total weight at which a pixel is as opaque as the gas itself.
const FULL_WEIGHT: f32 = 1.6;

/// A cell of gas that has been shaded.
#[derive(Clone, Copy)]
pub struct GasCell {
    pub pos: Pos,
    pub look: Look,
}

/// The cells of gas in one chunk. Each list is in reading order.
#[derive(Default)]
pub struct Gases {
    flames: Vec<GasCell>,
    fumes: Vec<GasCell>,
}

impl Gases {
    #[inline(always)]
    pub fn push(&mut self, gas: GasCell) {
        std::hint::select_unpredictable(gas.look.glow > 0.0, &mut self.flames, &mut self.fumes).push(gas);
    }

    pub fn clear(&mut self) {
        self.flames.clear();
        self.fumes.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.flames.is_empty() && self.fumes.is_empty()
    }
}

/// Weighted sums over the cells that reach a pixel. The first four are of red, green, blue and glow, each times the cell's
/// opacity. The fifth is of opacity, and the sixth is of the weights alone. The rest only fill a vector.
type Sums = [f32; 8];

thread_local! {
    /// Each thread's sums for the pixels of a chunk. They are all zero between uses.
    static SUMS: RefCell<Box<Plane<Sums>>> = RefCell::new(Box::new([[[0.0; 8]; CHUNK]; CHUNK]));
}

/// Lays those cells of gas that reach a chunk over its air.
pub fn paint<'a>(chunk: Rect, lists: impl Iterator<Item = &'a Gases>, coats: &mut Plane<Coat>, world: &World) {
    let reach = cloud::reach(chunk);
    let flames_reach = chunk.grown(WEIGHTS_DOWN.len() as i32);
    let (mut flames, mut fumes) = (Vec::new(), Vec::new());
    for gases in lists {
        add_within(reach, &gases.fumes, &mut fumes);
        add_within(flames_reach, &gases.flames, &mut flames);
    }
    if !fumes.is_empty() {
        vectorised(
            #[inline(always)]
            || cloud::paint(chunk, &fumes, coats, world),
        );
    }
    SUMS.with_borrow_mut(|sums| {
        vectorised(
            #[inline(always)]
            || paint_flames(chunk, &flames, sums, coats),
        );
    });
}

/// Adds to `found` those of `gases` that are within `area`. Nothing foresees which are, so it has no branch for that.
fn add_within<'a>(area: Rect, gases: &'a [GasCell], found: &mut Vec<&'a GasCell>) {
    let [first, end] = [area.top, area.bottom].map(|y| gases.partition_point(|gas| gas.pos.y < y));
    let mut count = found.len();
    found.extend(&gases[first..end]);
    for gas in &gases[first..end] {
        found[count] = gas;
        count += usize::from((gas.pos.x >= area.left) & (gas.pos.x < area.right));
    }
    found.truncate(count);
}

#[inline(always)]
fn paint_flames(chunk: Rect, flames: &[&GasCell], sums: &mut Plane<Sums>, coats: &mut Plane<Coat>) {
    // This has a bit for each pixel that a flame reaches.
    let mut reached = [0; CHUNK];
    for flame in flames {
        smear(flame, chunk, sums, &mut reached);
    }
    for row in 0..CHUNK {
        for pos in cells_of(Pos::new(0, 0), reached[row]) {
            let column = pos.x as usize % CHUNK;
            let [red, green, blue, glow, opacity, weight, ..] = std::mem::take(&mut sums[row][column]);
            if opacity > 0.0 && coats[row][column].is_airy() {
                let color = scaled([red, green, blue], opacity.recip());
                let look = Look { color, opacity: opacity / weight.max(FULL_WEIGHT), glow: glow / opacity };
                coats[row][column].lay(look, Medium::Haze, Edge::Soft);
            }
        }
    }
}

/// Adds one cell to the sums of those pixels of a chunk that it reaches, and marks them as `reached`.
#[inline(always)]
fn smear(gas: &GasCell, chunk: Rect, sums: &mut Plane<Sums>, reached: &mut [u64; CHUNK]) {
    let Look { color: [red, green, blue], opacity, glow } = gas.look;
    // A glowing cell counts for more, so that a lone flame is at its full brightness.
    let weight = 1.0 + glow * (FULL_WEIGHT - 1.0);
    let simd = simd::baseline();
    let terms = f32x8::load_array(
        simd,
        [red * opacity, green * opacity, blue * opacity, glow * opacity, opacity, 1.0, 0.0, 0.0],
    );
    let [cell_x, cell_y] = gas.pos - chunk.corner();
    for (y, down) in (cell_y - 1..).zip(WEIGHTS_DOWN) {
        // A negative coordinate becomes a huge index, so one test rejects pixels on either side of the chunk.
        let Some(row) = sums.get_mut(y as usize) else { continue };
        for (x, across) in (cell_x - 1..).zip(WEIGHTS_ACROSS) {
            let Some(pixel_sums) = row.get_mut(x as usize) else { continue };
            *pixel_sums = (f32x8::load_array(simd, *pixel_sums) + terms * (weight * down * across)).to_array();
            reached[y as usize] |= 1 << x;
        }
    }
}
