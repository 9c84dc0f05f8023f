//! The first stage of a picture: everything but haze and bloom. This file shades the cells, and zones and blasts are
//! then painted over them.

use super::{
    bloom::Bloom,
    color::{Pixel, Rgb, mix, scaled, to_pixel},
    haze::GasCell,
    lenses::CellLens,
    shading::shade,
};
use crate::{
    registry::{EMPTY, Kind, Quantity},
    world::{CHUNK, Pos, World},
};

/// The colour behind the top of the world.
const BACKDROP_TOP: Rgb = [11.0, 14.0, 27.0];
/// The colour behind the bottom of the world.
const BACKDROP_BOTTOM: Rgb = [33.0, 33.0, 52.0];
/// What is added to the backdrop's channels before they are rounded. The two alternate in a chequer, so that the
/// gradient has no bands.
const DITHER: [f32; 2] = [-0.25, 0.25];
/// The depth in cells at which a liquid is as dark as it gets. It is less than a chunk, so a change to one chunk alters
/// the shading of no other but the one below.
const DARKEST_DEPTH: i32 = 60;
/// The share of its brightness that a liquid has lost at [`DARKEST_DEPTH`].
const MOST_DARKENING: f32 = 0.3;

/// A picture before haze and bloom, with what those are made from.
#[derive(Default)]
pub struct Canvas {
    /// One pixel for each cell, in reading order.
    pub pixels: Vec<Pixel>,
    /// The cells of gas in each chunk. They are not in `pixels`, as they are drawn only as haze.
    pub gases: Vec<Vec<GasCell>>,
    /// Whether each chunk has a cell that is coloured by its pressure, which can change while no cell does.
    pub shows_pressure: Vec<bool>,
    /// The light of all that glows.
    pub bloom: Bloom,
}

impl Canvas {
    /// Makes a blank canvas for a world of `width` by `height` cells, which is cut into so many `chunks`.
    pub fn new(width: usize, height: usize, chunks: usize) -> Self {
        Self {
            pixels: vec![[0; 4]; width * height],
            gases: vec![Vec::new(); chunks],
            shows_pressure: vec![false; chunks],
            bloom: Bloom::new(width, height),
        }
    }

    /// Replaces all that the canvas has of a chunk with the backdrop and the chunk's cells. Proxy cells are left out,
    /// since their particles are drawn instead.
    pub fn shade_chunk(&mut self, world: &World, chunk: usize, lens: CellLens) {
        let area = world.chunks().area_of(chunk);
        let movers = &world.registry().tables.movers;
        // For each column, this counts the cells of liquid that end at the current row with no gap between them.
        let mut depths: [i32; CHUNK] = std::array::from_fn(|x| liquid_above(world, area.corner() + [x as i32, 0]));
        self.gases[chunk].clear();
        self.shows_pressure[chunk] = false;
        self.bloom.clear(area);

        for y in area.top..area.bottom {
            let start = Pos::new(area.left, y);
            let backdrop = backdrop_of_row(world, y);
            let dithered = DITHER.map(|nudge| to_pixel(backdrop.map(|channel| channel + nudge)));
            let pixels = &mut self.pixels[world.bounds().index_of(start)..][..area.width() as usize];
            let cells = world.grid().word(start);
            for (x, (pixel, depth)) in pixels.iter_mut().zip(&mut depths).enumerate() {
                let cell = cells[x];
                let kind = movers[cell.material.index()].kind;
                *pixel = dithered[(x + y as usize) % 2];
                *depth = if kind == Kind::Liquid { DARKEST_DEPTH.min(*depth + 1) } else { 0 };
                if cell.material == EMPTY || cell.is_proxy() {
                    continue;
                }

                let pos = start + [x as i32, 0];
                let look = lens.look(shade(world, pos, cell), world, pos);
                self.shows_pressure[chunk] |= world.registry()[cell.material].is_colored_by(Quantity::Pressure);
                if kind == Kind::Gas {
                    self.gases[chunk].push(GasCell { pos, look });
                } else {
                    let color = scaled(look.color, brightness_at_depth(*depth, look.glow));
                    *pixel = to_pixel(mix(backdrop, color, look.opacity));
                }
                if look.glow > 0.0 {
                    self.bloom.add(pos, look.color, look.glow * look.opacity);
                }
            }
        }
    }
}

/// The colour behind one row of the world.
pub fn backdrop_of_row(world: &World, y: i32) -> Rgb {
    let down = y as f32 / world.settings().height as f32;
    mix(BACKDROP_TOP, BACKDROP_BOTTOM, down * down)
}

/// How many cells of liquid are stacked directly above `pos`, up to [`DARKEST_DEPTH`].
fn liquid_above(world: &World, pos: Pos) -> i32 {
    let movers = &world.registry().tables.movers;
    let is_liquid = |up: &i32| movers[world.id(pos + [0, -up]).index()].kind == Kind::Liquid;
    (1..=DARKEST_DEPTH).take_while(is_liquid).count() as i32
}

/// The share of its brightness that a cell keeps. `depth` is 1 at a liquid's surface, and 0 in what is no liquid.
/// The more a liquid glows, the less it darkens.
#[inline]
fn brightness_at_depth(depth: i32, glow: f32) -> f32 {
    let cells_above = (depth - 1).max(0);
    1.0 - MOST_DARKENING * (1.0 - glow) * cells_above as f32 / DARKEST_DEPTH as f32
}
