//! A smoke zone as a lit volume, for a shader to march rays through.
//!
//! A *sample* is one cell of the air's grid that has been picked to stand for those around it. A *slice* is all the
//! samples at one z. The slices are laid side by side in one flat picture, in reading order:
//!
//! ```text
//! ┌─────┬─────┬─────┐
//! │ z=0 │ z=1 │ z=2 │     five slices, with `tiles` of [3, 2]
//! ├─────┼─────┼─────┤
//! │ z=3 │ z=4 │     │
//! └─────┴─────┴─────┘
//! ```
//!
//! The *thickness* of a sample is the sum of each smoke's opacity times its density there.

use glam::{Vec3, Vec4, Vec4Swizzles, vec3};

use super::building::Space;
use crate::{
    picture::veil::smoke_veils,
    world::{SmokeZone, World, Zone},
};

/// The most samples that a volume has. A larger grid is sampled at every second cell, or third.
const MOST_SAMPLES: usize = 400_000;
/// The thickness that an alpha of 255 stands for. Alpha goes by the square root, so that thin smoke has steps enough.
const THICKEST: f32 = 2.0;
/// A sample that is no thicker than this is clear air.
const CLEAR_THICKNESS: f32 = 1e-4;
/// The least opacity that is divided by, so that a smoke that is wholly clear has a finite colour.
const LEAST_OPACITY: f32 = 1e-6;
/// Light is divided by this to be stored, so that smoke can be brighter than its own colour.
const BRIGHTEST: f32 = 2.0;

/// The share of the daylight that smoke sends on.
const DAYLIGHT_SCATTERING: f32 = 1.1;
/// The light that is everywhere.
const AMBIENT: Vec3 = vec3(0.42, 0.43, 0.5);
/// The optical depth, for daylight, of one pixel of smoke whose thickness is 1.
const SHADOW_PER_PIXEL: f32 = 0.5;
/// The share of the daylight that has been lost which comes back in each pixel.
const RECOVERY_PER_PIXEL: f32 = 0.03;
/// The share of a point light that smoke sends on.
const SCATTERING: f32 = 0.6;

/// The smoke of one zone.
pub struct Volume {
    /// Its lowest and its highest corner in space.
    pub corners: [Vec3; 2],
    /// The number of samples along each axis.
    pub counts: [usize; 3],
    /// The number of slices across and down the picture.
    pub tiles: [usize; 2],
    /// The picture, in reading order. Each pixel has half the light that the smoke sends out, and its thickness.
    pub pixels: Vec<[u8; 4]>,
}

/// One of a zone's smokes that is in use.
struct Smoke<'a> {
    /// Its density in each cell of the air's grid.
    densities: &'a [f32],
    /// Its colour times its opacity, and then that opacity.
    veil: Vec4,
}

impl Volume {
    /// Samples and lights a zone's smoke, stretched to the depth of `space`. Returns `None` if there is no smoke.
    pub fn of(world: &World, zone: &Zone, smoke_zone: &SmokeZone, space: &Space) -> Option<Self> {
        let smokes = smokes_in_use(world, smoke_zone);
        // Clear air has a colour too, as it is blended with the smoke beside it.
        let first_veil = smokes.first()?.veil;
        let clear_color = first_veil.xyz() / first_veil.w.max(LEAST_OPACITY) * AMBIENT;

        let lattice = &smoke_zone.air.lattice;
        let stride = sampling_stride(lattice.counts);
        let counts = lattice.counts.map(|count| count.div_ceil(stride));
        let [columns, rows, slices] = counts;
        let side = (smoke_zone.air.settings.cell_size as usize * stride) as f32;
        let sample_size = vec3(side, side, space.depth / slices as f32);
        let low = vec3(zone.area.left as f32, zone.area.top as f32, 0.0);
        let high = low + sample_size * vec3(columns as f32, rows as f32, slices as f32);
        let mut volume = Self::blank([low, high], counts);

        for z in 0..slices {
            // For each column, this is the share of the daylight that has come down as far as the current row.
            let mut daylights = vec![1.0f32; columns];
            for y in 0..rows {
                let first_cell = lattice.index([0, (y * stride) as i32, (z * stride) as i32]);
                for (x, (pixel, daylight)) in volume.row_mut(y, z).iter_mut().zip(&mut daylights).enumerate() {
                    let cell = first_cell + x * stride;
                    let veil: Vec4 = smokes.iter().map(|smoke| smoke.veil * smoke.densities[cell]).sum();
                    let thickness = veil.w;
                    *daylight = daylight_after(*daylight, thickness, side);
                    let color = if thickness > CLEAR_THICKNESS {
                        let centre = low + (vec3(x as f32, y as f32, z as f32) + 0.5) * sample_size;
                        veil.xyz() / thickness * light_at(centre, *daylight, space)
                    } else {
                        clear_color
                    };
                    *pixel = encode(color, thickness);
                }
            }
        }
        Some(volume)
    }

    /// The width and the height of the picture.
    pub fn size(&self) -> [u32; 2] {
        [0, 1].map(|axis| (self.tiles[axis] * self.counts[axis]) as u32)
    }

    /// A volume with nothing in it, whose slices are tiled to make a picture that is roughly square.
    fn blank(corners: [Vec3; 2], counts: [usize; 3]) -> Self {
        let [columns, rows, slices] = counts;
        let across = (slices * rows).div_ceil(columns).isqrt().clamp(1, slices);
        let down = slices.div_ceil(across);
        Self { corners, counts, tiles: [across, down], pixels: vec![[0; 4]; across * columns * down * rows] }
    }

    /// The pixels of row `y` of slice `z`.
    fn row_mut(&mut self, y: usize, z: usize) -> &mut [[u8; 4]] {
        let [columns, rows, _] = self.counts;
        let across = self.tiles[0];
        let picture_x = z % across * columns;
        let picture_y = z / across * rows + y;
        &mut self.pixels[picture_y * across * columns + picture_x..][..columns]
    }
}

fn smokes_in_use<'a>(world: &World, smoke_zone: &'a SmokeZone) -> Vec<Smoke<'a>> {
    let mut smokes = Vec::new();
    for (densities, veil) in smoke_zone.air.smokes.iter().zip(smoke_veils(world, smoke_zone)) {
        if !densities.is_empty() {
            smokes.push(Smoke { densities, veil: veil.into() });
        }
    }
    smokes
}

/// The fewest cells from one sample to the next that keep a grid of `cell_counts` within [`MOST_SAMPLES`].
fn sampling_stride(cell_counts: [usize; 3]) -> usize {
    let mut stride = 1;
    while cell_counts.iter().map(|count| count.div_ceil(stride)).product::<usize>() > MOST_SAMPLES {
        stride += 1;
    }
    stride
}

/// What becomes of a share of the daylight as it passes down through `distance` pixels of smoke.
#[inline]
fn daylight_after(daylight: f32, thickness: f32, distance: f32) -> f32 {
    let recovered = daylight + (1.0 - daylight) * RECOVERY_PER_PIXEL * distance;
    recovered / (1.0 + thickness.max(0.0) * SHADOW_PER_PIXEL * distance)
}

/// All the light on the smoke at a point, where the smoke above leaves the share `daylight` of the daylight.
#[inline]
fn light_at(point: Vec3, daylight: f32, space: &Space) -> Vec3 {
    let mut total = AMBIENT + space.sunshine * DAYLIGHT_SCATTERING * daylight * space.daylight.at(point);
    for light in &space.lights {
        total += light.at(point) * SCATTERING;
    }
    total
}

/// Packs a sample into a pixel of the picture.
#[inline]
fn encode(color: Vec3, thickness: f32) -> [u8; 4] {
    let alpha = (thickness / THICKEST).sqrt() * 255.0;
    (color / BRIGHTEST).extend(alpha).to_array().map(|channel| channel as u8)
}
