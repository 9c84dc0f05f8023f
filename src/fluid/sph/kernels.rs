//! The three smoothing kernels, as the constant that each of their shapes is multiplied by.

use std::f32::consts::PI;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Kernels {
    /// h, in cells: particles further apart do not interact.
    pub reach: f32,
    pub is_deep: bool,
    /// Density: of (h² − r²)³.
    pub poly6: f32,
    /// Pressure: of (h − r)², the slope of the spiky kernel.
    pub spiky: f32,
    /// Viscosity: of (h − r).
    pub laplacian: f32,
}

impl Kernels {
    /// All are divided by what poly6 sums to over a full lattice, so that the density at rest is 1.
    /// Particles that have lost their lattice pack a hundredth closer than that, which is allowed for.
    pub fn new(reach: f32, is_deep: bool) -> Self {
        let power = |exponent: usize| std::iter::repeat_n(reach, exponent).product::<f32>();
        let [poly6, spiky, laplacian] = if is_deep {
            [315.0 / (64.0 * PI * power(9)), 45.0 / (PI * power(6)), 45.0 / (PI * power(6))]
        } else {
            [4.0 / (PI * power(8)), 30.0 / (PI * power(5)), 40.0 / (PI * power(5))]
        };
        let raw = Self { reach, is_deep, poly6, spiky, laplacian };
        let rest = 0.99 * raw.lattice().map(|offset| raw.density(offset)).sum::<f32>();
        Self { poly6: poly6 / rest, spiky: spiky / rest, laplacian: laplacian / rest, ..raw }
    }

    /// Whole offsets, including all that are within reach.
    pub fn lattice(&self) -> impl Iterator<Item = [i32; 3]> + use<> {
        let side = self.reach.ceil() as i32 - 1;
        let depth = if self.is_deep { side } else { 0 };
        (-depth..=depth).flat_map(move |z| (-side..=side).flat_map(move |y| (-side..=side).map(move |x| [x, y, z])))
    }

    pub fn density(&self, offset: [i32; 3]) -> f32 {
        let gap = (self.reach * self.reach - squared(offset)).max(0.0);
        self.poly6 * gap * gap * gap
    }

    /// On a particle at `offset` from another, for each unit of their pressures.
    pub fn push(&self, offset: [i32; 3]) -> [f32; 3] {
        let distance = squared(offset).sqrt().max(1.0);
        let gap = (self.reach - distance).max(0.0);
        offset.map(|component| self.spiky * gap * gap * component as f32 / distance)
    }

    /// The force across a face of one cell, for each unit of the particles' pressures. With so few
    /// neighbours it is about 0.88, where endlessly many would give 1.
    pub fn stress_at_rest(&self) -> f32 {
        self.lattice().map(|offset| self.push(offset)[0] * offset[0] as f32).sum()
    }

    /// What the Laplacian sums to over a particle's neighbours at rest.
    pub fn laplacian_at_rest(&self) -> f32 {
        let others = self.lattice().filter(|&offset| offset != [0; 3]);
        others.map(|offset| self.laplacian * (self.reach - squared(offset).sqrt()).max(0.0)).sum()
    }
}

fn squared(offset: [i32; 3]) -> f32 {
    offset.iter().map(|component| component * component).sum::<i32>() as f32
}
