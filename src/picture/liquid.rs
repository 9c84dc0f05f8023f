//! Paints an SPH zone's particles as one smooth body of liquid. A deep zone is seen through its whole depth.
//!
//! To *splat* a particle is to share it out among the four pixels around it. The *weight* that a pixel gathers in this
//! way is about 1 where liquid at rest fills the whole depth, and 0 in the air. The splats are blurred, and then the
//! weight says how much of each pixel the liquid covers, and the weighted means say how it looks.
//!
//! A zone is *flat* if it is one pixel deep, and *deep* if it is more. That depth runs into the screen. How far a pixel
//! lies below the liquid's surface is its *submersion*.

use super::{
    canvas::Canvas,
    coat::{Edge, Medium},
    color::{Rgb, mix, smoothstep},
    lenses::CellLens,
    particles::{FOAM_COLOR, foaminess, particle_looks},
    shading::Look,
};
use crate::{
    fluid::Vector,
    registry::Kind,
    world::{Pos, SphZone, World, Zone, shapes::Rect},
};

/// The pixels that are kept around the particles: one for the splat, one for the blur, and one that is read but not
/// painted.
const MARGIN: i32 = 3;
/// A pixel with less weight than this is not painted.
const LEAST_WEIGHT: f32 = 1e-3;

/// The weight at which liquid starts to cover a pixel of a flat zone.
const THINNEST_WHEN_FLAT: f32 = 0.2;
/// The same for a deep zone, where a sheet of liquid may fill very little of the depth.
const THINNEST_WHEN_DEEP: f32 = 0.02;
/// The weight at which liquid covers a pixel wholly.
const COVERING_WEIGHT: f32 = 0.45;
/// The blur all but erases a single drop, so a pixel has at least this much cover for each unit of unblurred weight.
const DROP_COVER_PER_WEIGHT: f32 = 1.3;
/// The most cover that a single drop gives.
const MOST_DROP_COVER: f32 = 0.9;

/// A pixel with more weight than this adds to the submersion of its column.
const SUBMERGING_WEIGHT: f32 = 0.02;
/// The share of a column's submersion that is left after each pixel with no more than [`SUBMERGING_WEIGHT`].
const SUBMERSION_KEPT_IN_AIR: f32 = 0.7;
/// The submersion, in pixels, down to which a surface catches the light.
const HIGHLIGHT_SUBMERSION: f32 = 3.0;

/// How far toward [`FOAM_COLOR`] liquid goes when it is all foam.
const FOAM_WHITENING: f32 = 0.9;
/// How far toward it a surface goes that faces straight up.
const HIGHLIGHT_WHITENING: f32 = 0.5;
/// How far toward it both together can take the liquid.
const MOST_WHITENING: f32 = 0.85;

/// Weighted sums over the particles that reach a pixel: of red, green, blue, opacity, glow and foam, and then of the
/// weights alone, twice. It is an array, so that it is added and blurred as one vector.
type Sums = [f32; 8];
/// The index of the weight in [`Sums`].
const WEIGHT: usize = 6;
/// The index of the copy of the weight that is not blurred, by which single drops still show.
const UNBLURRED_WEIGHT: usize = 7;

/// The buffers for painting one zone at a time. They are kept only to save allocating them in every frame.
#[derive(Default)]
pub struct Splats {
    /// The sums of each pixel of the area around the particles, in reading order.
    sums: Vec<Sums>,
    /// For each column of that area, the pixels' worth of liquid that lie over the row being painted.
    submersions: Vec<f32>,
}

impl Splats {
    /// Paints a zone's liquid over air, gas and proxy cells, which are those that stand in the grid for the particles.
    pub fn paint(&mut self, canvas: &mut Canvas, world: &World, zone: &Zone, sph_zone: &SphZone, lens: CellLens) {
        let Some(area) = area_around_particles(sph_zone) else { return };
        self.splat_particles(area, world, zone, sph_zone, lens);
        self.blur(area);
        let thinnest = if zone.depth > 1 { THINNEST_WHEN_DEEP } else { THINNEST_WHEN_FLAT };
        self.paint_sums(area, canvas, world, thinnest);
    }

    /// Fills the sums of `area` from the particles.
    fn splat_particles(&mut self, area: Rect, world: &World, zone: &Zone, sph_zone: &SphZone, lens: CellLens) {
        self.sums.clear();
        self.sums.resize(area.area() as usize, [0.0; 8]);
        let share_of_depth = (zone.depth as f32).recip();
        let particles = sph_zone.particles.iter().zip(&sph_zone.readings);
        for ((particle, reading), look) in particles.zip(particle_looks(world, sph_zone, lens)) {
            let [red, green, blue] = look.color;
            let foam = foaminess(particle, reading, &look);
            // These are in the order of `Sums`, so the two ones become the weights.
            let terms = [red, green, blue, look.opacity, look.glow, foam, 1.0, 1.0];
            self.splat(area, particle.position, terms, share_of_depth);
        }
    }

    /// Shares one particle's `terms` bilinearly among the four pixels whose centres are around its `position`.
    #[inline]
    fn splat(&mut self, area: Rect, position: Vector, terms: Sums, share_of_depth: f32) {
        let width = area.width() as usize;
        // These are measured from the centre of the area's first pixel. The margin keeps them positive, so a cast
        // rounds them down.
        let x = position[0] - area.left as f32 - 0.5;
        let y = position[1] - area.top as f32 - 0.5;
        let top_left = y as usize * width + x as usize;
        let across = x - (x as usize) as f32;
        let down = y - (y as usize) as f32;
        let corners = [
            (top_left, (1.0 - across) * (1.0 - down)),
            (top_left + 1, across * (1.0 - down)),
            (top_left + width, (1.0 - across) * down),
            (top_left + width + 1, across * down),
        ];
        for (index, weight) in corners {
            for (sum, term) in self.sums[index].iter_mut().zip(terms) {
                *sum += term * weight * share_of_depth;
            }
        }
    }

    /// Blurs the sums across and then down. Averaging each pixel with the next, and then each with the one before,
    /// is a blur of 1, 2, 1 that needs no second buffer. It runs on from each row's end to the next row's start, which
    /// is harmless, as the margin there is empty.
    fn blur(&mut self, area: Rect) {
        let sums = &mut self.sums[..];
        for stride in [1, area.width() as usize] {
            for index in stride..sums.len() {
                sums[index - stride] = averaged(sums[index - stride], sums[index]);
            }
            for index in (stride..sums.len()).rev() {
                sums[index] = averaged(sums[index], sums[index - stride]);
            }
        }
    }

    /// Paints the blurred sums of `area`, from the top down. `thinnest` is the weight at which cover starts.
    fn paint_sums(&mut self, area: Rect, canvas: &mut Canvas, world: &World, thinnest: f32) {
        let width = area.width() as usize;
        self.submersions.clear();
        self.submersions.resize(width, 0.0);
        // The outermost pixels are left out, so that each that is painted has one above it and one below.
        for pos in area.grown(-1).within(world.bounds()).cells() {
            let index = area.index_of(pos);
            let sums = &self.sums[index];
            let weight = sums[WEIGHT];
            let submersion = &mut self.submersions[(pos.x - area.left) as usize];
            if weight > SUBMERGING_WEIGHT {
                *submersion += weight;
            } else {
                *submersion *= SUBMERSION_KEPT_IN_AIR;
            }
            if weight < LEAST_WEIGHT || hides_liquid(world, pos) {
                continue;
            }

            let [red, green, blue, opacity, glow, foam, ..] = sums.map(|sum| sum / weight);
            let slope = self.sums[index + width][WEIGHT] - self.sums[index - width][WEIGHT];
            let liquid = LiquidPixel { color: [red, green, blue], glow, foam, submersion: *submersion, slope };
            let color = liquid.lit_color();
            let drop_cover = (sums[UNBLURRED_WEIGHT] * DROP_COVER_PER_WEIGHT).min(MOST_DROP_COVER);
            let cover = smoothstep(thinnest, COVERING_WEIGHT, weight).max(drop_cover);

            canvas.lay(pos, Look { color, opacity: cover * opacity, glow }, Medium::Liquid, Edge::Soft);
        }
    }
}

/// What decides the colour of the liquid at one pixel.
struct LiquidPixel {
    /// The mean colour of the particles there.
    color: Rgb,
    /// Their mean glow, from 0 to 1.
    glow: f32,
    /// Their mean foam, from 0 to 1.
    foam: f32,
    /// The pixels' worth of liquid from the surface down to here.
    submersion: f32,
    /// The weight of the pixel below, less that of the pixel above. It is positive at a surface that faces up.
    slope: f32,
}

impl LiquidPixel {
    /// Its colour in light that comes from above, which catches a surface that faces up. The more a liquid glows,
    /// the less that shows.
    #[inline]
    fn lit_color(&self) -> Rgb {
        let dullness = 1.0 - self.glow;
        // Multiplying by a flag saves a branch.
        let highlight = self.slope.max(0.0) * f32::from(self.submersion < HIGHLIGHT_SUBMERSION);
        let whitening = self.foam * FOAM_WHITENING + highlight * HIGHLIGHT_WHITENING * dullness;
        mix(self.color, FOAM_COLOR, whitening.min(MOST_WHITENING))
    }
}

/// The rectangle around all the particles, with a [`MARGIN`] that may be outside the world. It is `None` if there are
/// no particles.
fn area_around_particles(sph_zone: &SphZone) -> Option<Rect> {
    let pixels = sph_zone.particles.iter().map(|particle| Pos::under(particle.position));
    let area = pixels.map(|pos| Rect::new(pos.x, pos.y, 1, 1)).reduce(Rect::around)?;
    Some(area.grown(MARGIN))
}

/// Whether the cell at `pos` is drawn instead of any liquid that the blur has spread over it. Empty cells count
/// as gas, and so hide none.
#[inline]
fn hides_liquid(world: &World, pos: Pos) -> bool {
    let cell = world.cell(pos);
    !cell.is_proxy() && world.registry()[cell.material].kind != Kind::Gas
}

/// The mean of two pixels' sums, but with the first one's [`UNBLURRED_WEIGHT`].
#[inline]
fn averaged(own: Sums, other: Sums) -> Sums {
    std::array::from_fn(|index| if index == UNBLURRED_WEIGHT { own[index] } else { (own[index] + other[index]) * 0.5 })
}
