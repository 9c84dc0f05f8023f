//! Carrying things along with the air, one axis and at most one cell at a time.
//!
//! Velocity and heat are traced back and interpolated. Smoke moves by what crosses each face
//! instead, which conserves it and cannot take it through a wall.

use super::{
    Air, TOP_SPEED,
    lattice::{At, Pass, Run, run_of},
};
use crate::fluid::lanes::{fast_max, fast_min};

/// How many substeps keep every move within a cell, and the length of each.
fn substeps(velocity: &[Vec<f32>], pass: Pass) -> (u32, f32) {
    let fastest = velocity.iter().map(|field| pass.peak(field)).fold(0.0, f32::max);
    let count = fastest.ceil().clamp(1.0, TOP_SPEED);
    (count as u32, count.recip())
}

/// The values of `field` that lay `distances` back along an axis, or 0 where `open` is.
#[inline(always)]
fn trace_back(at: At, field: &[f32], stride: isize, distances: &Run, open: &Run) -> Run {
    let (before, here, after) = (at.read(field, -stride), at.read(field, 0), at.read(field, stride));
    let (far_before, far_after) = (at.read(field, -2 * stride), at.read(field, 2 * stride));
    run_of(
        #[inline(always)]
        |i| {
            let (far_before, before, here, after, far_after) =
                (far_before[i], before[i], here[i], after[i], far_after[i]);
            let (far, near, ahead) =
                if distances[i] > 0.0 { (far_before, before, after) } else { (far_after, after, before) };
            let t = fast_min(distances[i].abs(), 1.0);
            // The cubic through four points, kept between the middle two so that it cannot overshoot.
            let bend = (2.0 - t) * (ahead - 2.0 * here + near) + (1.0 + t) * (here - 2.0 * near + far);
            let value = here + t * (near - here - (1.0 - t) * bend * (1.0 / 6.0));
            if open[i] > 0.0 { fast_min(fast_max(value, fast_min(here, near)), fast_max(here, near)) } else { 0.0 }
        },
    )
}

pub fn carry_velocity(air: &mut Air, carrier: &mut [Vec<f32>], spare: &mut Vec<f32>, pass: Pass) {
    let (strides, (count, duration)) = (air.lattice.strides, substeps(&air.velocity, pass));
    air.velocity.swap_with_slice(carrier);
    for (component, (field, open)) in air.velocity.iter_mut().zip(&air.obstacles.faces).enumerate() {
        let sweeps = (0..count).flat_map(|_| carrier.iter().zip(strides).enumerate());
        for (sweep, (axis, (speeds, stride))) in sweeps.enumerate() {
            let (source, across) = (if sweep == 0 { &carrier[component] } else { &*field }, -strides[component]);
            pass.write(
                spare,
                #[inline(always)]
                |at, out| {
                    let (a, b) = (at.read(speeds, 0), at.read(speeds, stride));
                    let (c, d) = (at.read(speeds, across), at.read(speeds, across + stride));
                    let distances = if axis == component {
                        run_of(|i| a[i] * duration)
                    } else {
                        run_of(|i| ((a[i] + b[i]) + (c[i] + d[i])) * (0.25 * duration))
                    };
                    *out = trace_back(at, source, stride, &distances, at.read(open, 0));
                },
            );
            std::mem::swap(field, spare);
        }
    }
}

pub fn carry_contents(air: &mut Air, tick: u64, spare: &mut Vec<f32>, pass: Pass) {
    let ((count, duration), axes) = (substeps(&air.velocity, pass), air.lattice.axes);
    // Taking the axes in turn skews the flow a little, so the order is reversed every tick.
    for axis in (0..count).flat_map(|_| 0..axes).map(|axis| if tick % 2 == 1 { axes - 1 - axis } else { axis }) {
        let (speeds, open, stride) = (&air.velocity[axis], &air.obstacles.faces[axis], air.lattice.strides[axis]);
        pass.write(
            spare,
            #[inline(always)]
            |at, out| {
                // Only what flows in counts, so that no heat is drawn through a wall.
                let (before, after) = (at.read(speeds, 0), at.read(speeds, stride));
                let distances = run_of(|i| (fast_max(before[i], 0.0) + fast_min(after[i], 0.0)) * duration);
                *out = trace_back(at, &air.heat, stride, &distances, at.read(&air.obstacles.cells, 0));
            },
        );
        std::mem::swap(&mut air.heat, spare);
        for smoke in air.smokes.iter_mut().filter(|smoke| !smoke.is_empty()) {
            pass.write(
                spare,
                #[inline(always)]
                |at, out| *out = fluxes(at, smoke, (speeds, open), stride, duration),
            );
            exchange(smoke, spare, stride, pass);
        }
    }
}

/// Moves `fluxes` from the cell before each face to the cell after it.
pub fn exchange(field: &mut [f32], fluxes: &[f32], stride: isize, pass: Pass) {
    pass.write(
        field,
        #[inline(always)]
        |at, field| {
            let (inflow, outflow) = (at.read(fluxes, 0), at.read(fluxes, stride));
            *field = run_of(|i| field[i] + (inflow[i] - outflow[i]));
        },
    );
}

/// What crosses each face: second-order upwind, with the monotonised central limiter (van Leer 1977).
#[inline(always)]
fn fluxes(at: At, smoke: &[f32], (speeds, open): (&[f32], &[f32]), stride: isize, duration: f32) -> Run {
    /// Less than this stays put, so that no field fills with subnormal numbers, which are slow.
    const TRACE: f32 = 1e-9;
    let (far_before, before) = (at.read(smoke, -2 * stride), at.read(smoke, -stride));
    let (after, far_after) = (at.read(smoke, 0), at.read(smoke, stride));
    let (speed_before, speed, speed_after) = (at.read(speeds, -stride), at.read(speeds, 0), at.read(speeds, stride));
    let open = at.read(open, 0);
    run_of(
        #[inline(always)]
        |i| {
            let (forward, backward) = (
                (far_before[i], before[i], after[i], -speed_before[i]),
                (far_after[i], after[i], before[i], speed_after[i]),
            );
            let (behind, donor, receiver, other_outflow) = if speed[i] > 0.0 { forward } else { backward };
            let (into, out_of) = (donor - behind, receiver - donor);
            let steepness = fast_min(fast_min(into.abs(), out_of.abs()), (into + out_of).abs() * 0.25);
            let half_slope = if into * out_of > 0.0 { steepness.copysign(into) } else { 0.0 };
            let share = fast_min(speed[i].abs() * open[i] * duration, 1.0);
            let flux = share * (donor + (1.0 - share) * half_slope);
            // A cell that empties through both faces must not give more than it has.
            let most = donor * speed[i].abs() / (speed[i].abs() + fast_max(other_outflow, 1e-12));
            if donor > TRACE { fast_min(flux, most).copysign(speed[i]) } else { 0.0 }
        },
    )
}
