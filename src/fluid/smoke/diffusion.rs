//! Viscosity, diffusion, cooling and decay.

use super::{
    Air, COOLING, Conditions,
    advection::exchange,
    lattice::{Pass, run_of},
};

/// The most that one explicit pass along one axis may spread, in grid cells².
const STABLE: f32 = 0.25;

/// The axis of each pass that a coefficient in pixels²/tick needs, and how much each spreads.
fn passes(air: &Air, coefficient: f32) -> impl Iterator<Item = (usize, f32)> + use<> {
    let (total, axes) = (coefficient / (air.cell_size() * air.cell_size()), air.lattice.axes);
    let count = (total / STABLE).ceil();
    (0..count as u32).flat_map(move |_| (0..axes).map(move |axis| (axis, total / count)))
}

pub fn spread_velocity(air: &mut Air, spare: &mut Vec<f32>, pass: Pass) {
    for (axis, rate) in passes(air, air.settings.viscosity) {
        let (stride, inside) = (air.lattice.strides[axis], &air.obstacles.inside);
        for (component, (field, open)) in air.velocity.iter_mut().zip(&air.obstacles.faces).enumerate() {
            // Air does not slip along a wall, which lies half as far off as the next face would.
            let (wall_pull, across) = (if axis == component { 1.0 } else { 2.0 }, -air.lattice.strides[component]);
            let (along, ahead) = (&air.obstacles.faces[axis], if axis == component { 0 } else { stride });
            pass.write(
                spare,
                #[inline(always)]
                |at, out| {
                    let (here, is_open) = (at.read(field, 0), at.read(open, 0));
                    let [before, after] = [(-stride, 0), (stride, ahead)].map(
                        #[inline(always)]
                        |(offset, face)| {
                            let (other, other_open, other_inside) =
                                (at.read(field, offset), at.read(open, offset), at.read(inside, offset));
                            let (way, other_way) = (at.read(along, face), at.read(along, face + across));
                            run_of(|i| {
                                let is_open_border = (other_inside[i] == 0.0) & (way[i] + other_way[i] > 0.0);
                                let closed = if is_open_border { 0.0 } else { -here[i] * wall_pull };
                                if other_open[i] > 0.0 { other[i] - here[i] } else { closed }
                            })
                        },
                    );
                    *out = run_of(|i| if is_open[i] > 0.0 { here[i] + rate * (before[i] + after[i]) } else { 0.0 });
                },
            );
            std::mem::swap(field, spare);
        }
    }
}

pub fn spread_contents(air: &mut Air, spare: &mut [f32], pass: Pass) {
    for (axis, rate) in passes(air, air.settings.diffusion) {
        let (stride, open) = (air.lattice.strides[axis], &air.obstacles.faces[axis]);
        for field in air.smokes.iter_mut().filter(|smoke| !smoke.is_empty()).chain([&mut air.heat]) {
            pass.write(
                spare,
                #[inline(always)]
                |at, out| {
                    let (before, after, open) = (at.read(field, -stride), at.read(field, 0), at.read(open, 0));
                    *out = run_of(|i| flushed((before[i] - after[i]) * open[i] * rate, 1e-9));
                },
            );
            exchange(field, spare, stride, pass);
        }
    }
}

#[inline(always)]
fn flushed(value: f32, least: f32) -> f32 {
    if value.abs() > least { value } else { 0.0 }
}

pub fn fade(air: &mut Air, conditions: &Conditions, pass: Pass) {
    let smokes = air.smokes.iter_mut().zip(conditions.decay).filter(|(smoke, decay)| !smoke.is_empty() && *decay > 0.0);
    for (field, loss) in smokes.chain([(&mut air.heat, COOLING)]) {
        pass.write(
            field,
            #[inline(always)]
            |_, field| *field = run_of(|i| flushed(field[i] - field[i] * loss, 1e-9)),
        );
    }
}
