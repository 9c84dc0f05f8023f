//! Buoyancy and vorticity confinement.

use super::{
    Air, CALMING, Conditions, TOP_SPEED,
    lattice::{At, Pass, RUN, Run, run_of},
};
use crate::fluid::lanes::{fast_max, fast_min};

/// The share of the world's gravity that air feels. At the whole of it a plume would cross the world in a second.
const BUOYANCY: f32 = 0.5;
/// Kelvin, of the air outside.
const AMBIENT: f32 = 293.0;
/// Confinement gives back what advection smears out, and so goes with the speed as that does.
const CONFINEMENT: f32 = 0.09;

/// `swirl` and `spare` are scratch.
pub fn apply(air: &mut Air, conditions: &Conditions, swirl: &mut [Vec<f32>], spare: &mut [f32], pass: Pass) {
    let is_swirling = air.settings.vorticity > 0.0 && !conditions.is_calming;
    match swirl {
        [x, y] if is_swirling => confine(air, [x, y], spare, pass),
        [x, y, z] if is_swirling => confine(air, [x, y, z], spare, pass),
        _ => swirl.iter_mut().for_each(|force| pass.write(force, |_, run| run.fill(0.0))),
    }

    let lift = -conditions.gravity * BUOYANCY * air.settings.buoyancy / air.cell_size();
    pass.write(
        &mut swirl[1],
        #[inline(always)]
        |at, force| {
            let heat = at.read(&air.heat, 0);
            let mut lightness = run_of(|i| heat[i] / fast_max(heat[i] + AMBIENT, AMBIENT / 2.0));
            for (smoke, own) in air.smokes.iter().zip(conditions.lightness).filter(|(smoke, _)| !smoke.is_empty()) {
                let smoke = at.read(smoke, 0);
                lightness = run_of(|i| lightness[i] + own * fast_min(smoke[i], 1.0));
            }
            *force = run_of(|i| force[i] + lift * lightness[i]);
        },
    );

    let kept = if conditions.is_calming { 1.0 - CALMING } else { 1.0 };
    for (((field, force), open), stride) in
        air.velocity.iter_mut().zip(&*swirl).zip(&air.obstacles.faces).zip(air.lattice.strides)
    {
        pass.write(
            field,
            #[inline(always)]
            |at, field| {
                let (before, after, open) = (at.read(force, -stride), at.read(force, 0), at.read(open, 0));
                *field = run_of(|i| {
                    let speed =
                        fast_min(fast_max(field[i] * kept + 0.5 * (before[i] + after[i]), -TOP_SPEED), TOP_SPEED);
                    if (open[i] > 0.0) & (speed.abs() > 1e-12) { speed } else { 0.0 }
                });
            },
        );
    }
}

/// How the velocity along `of` changes along `along`, at the cells' centres.
#[inline(always)]
fn shear(air: &Air, at: At, of: usize, along: usize) -> Run {
    let (field, own, step) = (&air.velocity[of], air.lattice.strides[of], air.lattice.strides[along]);
    let (a, b, c, d) =
        (at.read(field, step), at.read(field, step + own), at.read(field, -step), at.read(field, own - step));
    run_of(|i| ((a[i] + b[i]) - (c[i] + d[i])) * 0.25)
}

/// The planes that air can turn in, each as two axes. 2D has only the first.
const PLANES: [[usize; 2]; 3] = [[0, 1], [1, 2], [2, 0]];

/// Leaves in `vectors` a force that pushes each eddy round its own core.
fn confine<const D: usize>(air: &Air, mut vectors: [&mut Vec<f32>; D], strength: &mut [f32], pass: Pass) {
    let planes = &PLANES[..if D == 2 { 1 } else { 3 }];
    for (curl, &[a, b]) in vectors.iter_mut().zip(planes) {
        pass.write(
            curl,
            #[inline(always)]
            |at, curl| {
                let (one, other) = (shear(air, at, b, a), shear(air, at, a, b));
                *curl = run_of(|i| one[i] - other[i]);
            },
        );
    }
    pass.write(
        strength,
        #[inline(always)]
        |at, strength| {
            let mut squares = [0.0; RUN];
            for curl in &vectors[..planes.len()] {
                let curl = at.read(curl, 0);
                squares = run_of(|i| squares[i] + curl[i] * curl[i]);
            }
            *strength = run_of(|i| squares[i].sqrt());
        },
    );

    let gain = CONFINEMENT * air.settings.vorticity;
    pass.sum(
        vectors.map(|field| &mut field[..]),
        #[inline(always)]
        |at, vectors| {
            let (mut slopes, mut steepness, mut speed) = ([[0.0; RUN]; D], [1e-12; RUN], [0.0; RUN]);
            for (axis, slope) in slopes.iter_mut().enumerate() {
                let (field, open, stride) =
                    (&air.velocity[axis], &air.obstacles.faces[axis], air.lattice.strides[axis]);
                let (here, open_before, open_after) = (at.read(strength, 0), at.read(open, 0), at.read(open, stride));
                let (before, after) = (at.read(strength, -stride), at.read(strength, stride));
                let (near, far) = (at.read(field, 0), at.read(field, stride));
                *slope = run_of(|i| (after[i] - here[i]) * open_after[i] + (here[i] - before[i]) * open_before[i]);
                steepness = run_of(|i| steepness[i] + slope[i] * slope[i]);
                speed = run_of(|i| speed[i] + (near[i] + far[i]) * (near[i] + far[i]));
            }
            let is_air = at.read(&air.obstacles.cells, 0);
            let scale = run_of(|i| gain * 0.5 * is_air[i] * (fast_min(speed[i], 4.0) / steepness[i]).sqrt());
            let mut forces = [[0.0; RUN]; D];
            for (curl, &[a, b]) in vectors.iter().zip(planes) {
                forces[a] = run_of(|i| forces[a][i] + slopes[b][i] * curl[i] * scale[i]);
                forces[b] = run_of(|i| forces[b][i] - slopes[a][i] * curl[i] * scale[i]);
            }
            vectors.into_iter().zip(&forces).for_each(|(vector, force)| *vector = *force);
            0.0
        },
    );
}
