//! Adds up the light from every source, and turns it into what the eye sees.

use glam::{Vec3A, Vec4};

use super::{Lattice, daylight, optics::Optic, sources::Sources};
use crate::{
    picture::{
        color::{Rgb, saturating, smoothstep},
        weather::Weather,
    },
    workers::Workers,
};

/// Dense matter is lit from its surface inward, as if the picture were a slab seen from the front. This is the share of
/// that light which is left after each cell.
const KEPT_PER_DENSE_CELL: f32 = 0.965;
/// No light makes matter brighter than this many times its own colour.
const BRIGHTEST: f32 = 1.25;
/// Rock shows behind a block that is less far out of doors than the first of these, and sky from the second on.
const OPEN_SHARES: [f32; 2] = [0.12, 0.4];
/// The brightness of the sky behind a place that no skylight reaches.
const SHUT_IN_SKY: f32 = 0.8;
/// The air scatters glow toward the viewer: up to this much, and half of it under this much light.
const THICKEST_HAZE: f32 = 0.42;
const HALF_HAZE_LIGHT: f32 = 0.45;
/// Indoors it scatters this share of sunlight too, so that a sunbeam shows.
const SUNBEAM_HAZE: f32 = 0.25;

/// What the light does at one place. It is an array, so that it is blended as one vector.
#[derive(Clone, Copy, Debug)]
pub struct Shine(pub [f32; 8]);

impl Shine {
    fn new(brightness: Vec3A, openness: f32, haze: Vec3A, sky_brightness: f32) -> Self {
        Self([brightness.x, brightness.y, brightness.z, openness, haze.x, haze.y, haze.z, sky_brightness])
    }

    /// The shine everywhere while light is off.
    pub fn even(weather: &Weather) -> Self {
        Self::new(Vec3A::ONE, f32::from(weather.has_daylight), Vec3A::ZERO, 1.0)
    }

    /// What the colour of matter is multiplied by.
    #[inline]
    pub fn brightness(&self) -> Rgb {
        [self.0[0], self.0[1], self.0[2]]
    }

    /// How far the backdrop is from rock toward sky, from 0 to 1.
    #[inline]
    pub fn openness(&self) -> f32 {
        self.0[3]
    }

    /// How far toward white the air takes each channel of what is behind it, from 0 to 1.
    #[inline]
    pub fn haze(&self) -> Rgb {
        [self.0[4], self.0[5], self.0[6]]
    }

    /// What the colour of the sky behind is multiplied by.
    #[inline]
    pub fn sky_brightness(&self) -> f32 {
        self.0[7]
    }

    #[inline]
    pub fn differs_from(&self, other: &Self, tolerance: f32) -> bool {
        self.0.iter().zip(other.0).fold(false, |differs, (own, other)| differs | ((own - other).abs() > tolerance))
    }
}

/// Works out the shine of each block.
pub fn expose(
    lattice: &Lattice,
    optics: &[Optic],
    sources: &Sources,
    weather: &Weather,
    shines: &mut Vec<Shine>,
    workers: Workers,
) {
    /// The blocks in one thread's job.
    const JOB_BLOCKS: usize = 4_096;
    let [ambient, skylight, sunlight] = [weather.ambient, weather.skylight, weather.sunlight].map(Vec3A::from);
    let glow = sources.glow(lattice, optics);
    let daylight_at =
        |index: usize| sources.daylight.as_ref().map_or((Vec4::ZERO, Vec3A::ZERO), |it| (it.sky[index], it.sun[index]));
    let mut falling = Vec::from_iter((0..lattice.count()).map(|index| {
        let (sky, sun) = daylight_at(index);
        (glow[index] + skylight * Vec3A::from_vec4(sky * sky) + sunlight * sun).extend(0.0)
    }));
    let kept = KEPT_PER_DENSE_CELL.powi(lattice.block);
    daylight::spread(&mut falling, lattice.columns, |index| Vec4::splat(kept * f32::from(optics[index].is_dense)));

    shines.resize(lattice.count(), Shine::even(weather));
    let mut jobs = Vec::from_iter(shines.chunks_mut(JOB_BLOCKS).enumerate());
    workers.for_each(&mut jobs, |(number, shines)| {
        for (index, shine) in (*number * JOB_BLOCKS..).zip(shines.iter_mut()) {
            let (sky, sun) = daylight_at(index);
            let openness = smoothstep(OPEN_SHARES[0], OPEN_SHARES[1], sky.w);
            let seen = smoothstep(0.0, OPEN_SHARES[1], Vec3A::from_vec4(sky).max_element());
            let brightness = as_seen(ambient + Vec3A::from_vec4(falling[index])).min(Vec3A::splat(BRIGHTEST));
            let haze = haze_of(glow[index] + SUNBEAM_HAZE * (1.0 - openness * seen) * sunlight * sun);
            *shine = Shine::new(brightness, openness, haze, SHUT_IN_SKY + (1.0 - SHUT_IN_SKY) * seen);
        }
    });
}

/// How bright linear light looks, which is about its square root.
#[inline]
fn as_seen(light: Vec3A) -> Vec3A {
    Vec3A::new(light.x.sqrt(), light.y.sqrt(), light.z.sqrt())
}

/// The haze of air under a light. It keeps the light's hue, however strong that is.
#[inline]
fn haze_of(light: Vec3A) -> Vec3A {
    let strongest = light.max_element().max(f32::EPSILON);
    as_seen(light / strongest) * THICKEST_HAZE * saturating(strongest, HALF_HAZE_LIGHT)
}
