//! Adds up the light from every source, and turns it into what the eye sees.

use glam::{Vec3A, Vec4};

use super::{
    daylight,
    shine::{Shine, ShineParts},
    sources::Sources,
    tracer::Scene,
};
use crate::{
    picture::color::{saturating, smoothstep},
    simd::{self, SimdBase, SimdFloat, f32x4, vectorised},
    workers::Workers,
};

/// Dense matter is lit from its surface inward, as if the picture were a slab seen from the front. This is the share of
/// that light which is left after each cell.
const KEPT_PER_DENSE_CELL: f32 = 0.965;
/// Rock shows behind a block that is less far out of doors than the first of these, and sky from the second on.
const OPEN_SHARES: [f32; 2] = [0.12, 0.4];
/// The brightness of the sky behind a place that no skylight reaches. Any darker, and what moves fast would leave a ghost.
const SHUT_IN_SKY: f32 = 0.93;
/// The air scatters glow toward the viewer: up to this much, and half of it under this much light.
const THICKEST_HAZE: f32 = 0.42;
const HALF_HAZE_LIGHT: f32 = 0.45;
/// Indoors it scatters this share of sunlight too, so that a sunbeam shows.
const SUNBEAM_HAZE: f32 = 0.25;
/// The rows of blocks in one thread's job.
const JOB_ROWS: usize = 16;

/// The buffers for exposing, with an entry for each block. They are kept only to save allocating them in every frame.
#[derive(Default)]
pub struct Exposure {
    /// The light from what glows, and that from every source.
    glow: Vec<Vec3A>,
    falling: Vec<Vec4>,
}

impl Exposure {
    /// Works out the shine of each block.
    pub fn expose(&mut self, scene: &Scene, sources: &Sources, shines: &mut Vec<Shine>, workers: Workers) {
        let Scene { lattice, optics, weather, .. } = scene;
        let job_blocks = JOB_ROWS * lattice.columns;
        let [ambient, skylight, sunlight] = [weather.ambient, weather.skylight, weather.sunlight].map(Vec3A::from);
        let daylight::Daylight { sky, sun, .. } = &sources.daylight;
        self.glow.resize(lattice.count(), Vec3A::ZERO);
        self.falling.resize(lattice.count(), Vec4::ZERO);
        shines.resize(lattice.count(), Shine::even(weather));

        let mut jobs =
            Vec::from_iter(self.glow.chunks_mut(job_blocks).zip(self.falling.chunks_mut(job_blocks)).enumerate());
        workers.for_each(&mut jobs, |(number, (glow, falling))| {
            sources.add_up_glow(lattice, optics, *number * JOB_ROWS, glow);
            let daylight = sky[*number * job_blocks..].iter().zip(&sun[*number * job_blocks..]);
            for ((falling, glow), (&sky, &sun)) in falling.iter_mut().zip(glow.iter()).zip(daylight) {
                *falling = (*glow + skylight * Vec3A::from_vec4(sky * sky) + sunlight * sun).extend(0.0);
            }
        });
        let kept = [Vec4::ZERO, Vec4::splat(KEPT_PER_DENSE_CELL.powi(lattice.block))];
        daylight::spread(&mut self.falling, optics, lattice.columns, |optic| kept[usize::from(optic.is_dense)]);

        let mut jobs = Vec::from_iter(shines.chunks_mut(job_blocks).enumerate());
        workers.for_each(&mut jobs, |(number, shines)| {
            vectorised(
                #[inline(always)]
                || {
                    for (index, shine) in (*number * job_blocks..).zip(shines.iter_mut()) {
                        let light = ambient + Vec3A::from_vec4(self.falling[index]);
                        *shine = shine_of(light, self.glow[index], sky[index], sunlight * sun[index]);
                    }
                },
            );
        });
    }
}

/// The shine of a block that has so much `light` in all. Some of that is `glow` and `sunlight`, and it sees so much `sky`.
#[inline(always)]
fn shine_of(light: Vec3A, glow: Vec3A, sky: Vec4, sunlight: Vec3A) -> Shine {
    let openness = smoothstep(OPEN_SHARES[0], OPEN_SHARES[1], sky.w);
    let seen = smoothstep(0.0, OPEN_SHARES[1], Vec3A::from_vec4(sky).max_element());
    Shine::packed(ShineParts {
        brightness: as_seen(light).into(),
        openness,
        haze: haze_of(glow + SUNBEAM_HAZE * (1.0 - openness * seen) * sunlight).into(),
        sky_brightness: SHUT_IN_SKY + (1.0 - SHUT_IN_SKY) * seen,
    })
}

/// How bright linear light looks, which is about its square root.
#[inline(always)]
fn as_seen(light: Vec3A) -> Vec3A {
    let roots = f32x4::load_array(simd::baseline(), light.extend(0.0).to_array()).sqrt();
    Vec3A::from_vec4(roots.to_array().into())
}

/// The haze of air under a light. It keeps the light's hue, however strong that is.
#[inline(always)]
fn haze_of(light: Vec3A) -> Vec3A {
    let strongest = light.max_element() + f32::EPSILON;
    as_seen(light / strongest) * THICKEST_HAZE * saturating(strongest, HALF_HAZE_LIGHT)
}
