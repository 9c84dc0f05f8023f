//! A smoke zone as a lit volume, with its slices laid side by side in one picture.

use glam::{Vec3, Vec4, Vec4Swizzles, vec3};

use super::Light;
use crate::{
    picture::air::smoke_veils,
    world::{SmokeZone, World, Zone},
};

/// A larger grid is sampled at every second cell, or third.
const MOST_VOXELS: usize = 400_000;
/// The thickness that an alpha of 1 stands for. Alpha is its square root, so that thin smoke has steps enough.
const THICKEST: f32 = 2.0;
const DAYLIGHT: Vec3 = vec3(0.5, 0.53, 0.62);
const AMBIENT: Vec3 = vec3(0.3, 0.31, 0.38);

pub struct Volume {
    pub corners: [Vec3; 2],
    pub counts: [usize; 3],
    /// Slices across and down the picture.
    pub tiles: [usize; 2],
    /// Half the light that the smoke sends out, and its thickness.
    pub pixels: Vec<[u8; 4]>,
}

impl Volume {
    /// `None` if there is no smoke.
    pub fn of(world: &World, zone: &Zone, smoke_zone: &SmokeZone, depth: f32, lights: &[Light]) -> Option<Self> {
        let (lattice, veils) = (&smoke_zone.air.lattice, smoke_veils(world, smoke_zone).map(Vec4::from));
        let smokes: Vec<_> = smoke_zone.air.smokes.iter().zip(veils).filter(|(field, _)| !field.is_empty()).collect();
        let plain = smokes.first().map(|(_, veil)| veil.xyz() / veil.w.max(1e-6))?;
        let skip = (1..)
            .find(|&skip| lattice.counts.map(|count| count.div_ceil(skip)).iter().product::<usize>() <= MOST_VOXELS)?;
        let counts @ [wide, high, deep] = lattice.counts.map(|count| count.div_ceil(skip));
        let side = (smoke_zone.air.settings.cell_size as usize * skip) as f32;
        let (low, cell) =
            (vec3(zone.area.left as f32, zone.area.top as f32, 0.0), vec3(side, side, depth / deep as f32));
        let across = (deep * high).div_ceil(wide).isqrt().clamp(1, deep);
        let tiles = [across, deep.div_ceil(across)];

        let mut pixels = vec![[0; 4]; tiles[0] * wide * tiles[1] * high];
        for z in 0..deep {
            let mut daylight = vec![1.0f32; wide];
            for y in 0..high {
                let first = lattice.index([0, (y * skip) as i32, (z * skip) as i32]);
                let row = &mut pixels[(z / across * high + y) * across * wide + z % across * wide..][..wide];
                for (x, (pixel, daylight)) in row.iter_mut().zip(&mut daylight).enumerate() {
                    let sum: Vec4 = smokes.iter().map(|(field, veil)| *veil * field[first + x * skip]).sum();
                    *daylight = (*daylight + (1.0 - *daylight) * 0.03 * side) / (1.0 + sum.w.max(0.0) * 0.5 * side);
                    // Clear air has a colour too, as it is blended with the smoke beside it.
                    let color = if sum.w > 1e-4 {
                        let centre = low + (vec3(x as f32, y as f32, z as f32) + 0.5) * cell;
                        sum.xyz() / sum.w
                            * lights
                                .iter()
                                .fold(AMBIENT + DAYLIGHT * *daylight, |light, it| light + it.at(centre) * 0.6)
                    } else {
                        plain * (AMBIENT + DAYLIGHT)
                    };
                    *pixel =
                        (color / 2.0).extend((sum.w / THICKEST).sqrt() * 255.0).to_array().map(|channel| channel as u8);
                }
            }
        }
        Some(Self { corners: [low, low + cell * vec3(wide as f32, high as f32, deep as f32)], counts, tiles, pixels })
    }

    pub fn size(&self) -> [u32; 2] {
        [0, 1].map(|axis| (self.tiles[axis] * self.counts[axis]) as u32)
    }
}
