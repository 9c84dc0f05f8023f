//! An SPH zone's particles as one smooth body of liquid. A deep zone is seen through its whole depth.

use super::{
    CellLens, Picture, Rgb, SOFT, mix,
    shading::{Look, shade_contents},
    to_pixel, to_rgb,
};
use crate::{
    fluid::length,
    registry::Kind,
    world::{ContentsAt, Pos, SphZone, World, Zone, shapes::Rect},
};

/// Sums over particles: of red, green, blue, opacity, glow and foam, each times its weight, and of the weights.
type Sums = [f32; 8];
const WEIGHT: usize = 6;
/// The weight before blurring, by which single drops still show.
const SHARP: usize = 7;
pub const FOAM: Rgb = [236.0, 246.0, 255.0];

#[derive(Default)]
pub struct Splats {
    sums: Vec<Sums>,
    /// For each column, how much liquid lies over the row being painted.
    overhead: Vec<f32>,
}

/// How each particle looks, in their order.
pub fn particle_looks<'a>(world: &'a World, sph_zone: &'a SphZone, lens: CellLens) -> impl Iterator<Item = Look> + 'a {
    let seated: Vec<Look> = sph_zone
        .proxies
        .places()
        .map(|at| lens.look(super::shading::shade(world, at, world.cell(at)), world, at))
        .collect();
    sph_zone.particles.iter().map(move |particle| match ContentsAt::of(particle) {
        ContentsAt::Proxy(index) => seated[index],
        ContentsAt::Carried(index) => {
            lens.look(shade_contents(world, &sph_zone.carried[index]), world, Pos::under(particle.position))
        }
    })
}

/// From 0 to 1: spray, and liquid that is fast and torn.
pub fn foaminess(speed: f32, density: f32) -> f32 {
    ((speed - 0.5) * 0.55).clamp(0.0, 1.0) * ((1.0 - density) * 4.0).clamp(0.06, 1.0)
}

fn smoothstep(low: f32, high: f32, value: f32) -> f32 {
    let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

impl Splats {
    fn gather(&mut self, world: &World, zone: &Zone, sph_zone: &SphZone, lens: CellLens) -> Option<Rect> {
        let pixels = sph_zone.particles.iter().map(|particle| Pos::under(particle.position));
        let area = pixels.map(|pos| Rect::new(pos.x, pos.y, 1, 1)).reduce(Rect::around)?.grown(3);
        let (width, share) = (area.width() as usize, (zone.depth as f32).recip());
        self.sums.clear();
        self.sums.resize(area.area() as usize, [0.0; 8]);
        for ((particle, reading), look) in
            sph_zone.particles.iter().zip(&sph_zone.readings).zip(particle_looks(world, sph_zone, lens))
        {
            let ([red, green, blue], foam) =
                (look.color, foaminess(length(particle.velocity), reading.density) * (1.0 - look.glow));
            let own = [red, green, blue, look.opacity, look.glow, foam, 1.0, 1.0];
            let (x, y) = (particle.position[0] - area.left as f32 - 0.5, particle.position[1] - area.top as f32 - 0.5);
            let (first, across, down) =
                (y as usize * width + x as usize, x - (x as usize) as f32, y - (y as usize) as f32);
            for (offset, weight) in [
                (0, (1.0 - across) * (1.0 - down)),
                (1, across * (1.0 - down)),
                (width, (1.0 - across) * down),
                (width + 1, across * down),
            ] {
                self.sums[first + offset].iter_mut().zip(own).for_each(|(sum, own)| *sum += own * weight * share);
            }
        }
        // Averaging with the next and then with the last is a blur of 1, 2, 1, and needs no second buffer.
        let average = |own: Sums, other: Sums| {
            std::array::from_fn(|it| if it == SHARP { own[it] } else { (own[it] + other[it]) * 0.5 })
        };
        for step in [1, width] {
            (step..self.sums.len())
                .for_each(|index| self.sums[index - step] = average(self.sums[index - step], self.sums[index]));
            (step..self.sums.len())
                .rev()
                .for_each(|index| self.sums[index] = average(self.sums[index], self.sums[index - step]));
        }
        Some(area)
    }
}

impl Picture {
    pub(super) fn paint_liquid(&mut self, world: &World, zone: &Zone, sph_zone: &SphZone) {
        let Some(area) = self.splats.gather(world, zone, sph_zone, self.lenses.cells) else { return };
        let (Splats { sums, overhead }, width) = (&mut self.splats, area.width() as usize);
        overhead.clear();
        overhead.resize(width, 0.0);
        let thinnest = if zone.depth > 1 { 0.02 } else { 0.2 };
        for pos in area.grown(-1).within(world.bounds()).cells() {
            let (index, overhead) = (area.index_of(pos), &mut overhead[(pos.x - area.left) as usize]);
            let weight = sums[index][WEIGHT];
            *overhead = if weight > 0.02 { *overhead + weight } else { *overhead * 0.7 };
            let cell = world.cell(pos);
            if weight < 1e-3 || !cell.is_proxy() && world.registry()[cell.material].kind != Kind::Gas {
                continue;
            }
            let [red, green, blue, opacity, glow, foam, ..] = sums[index].map(|sum| sum / weight);
            let cover = smoothstep(thinnest, 0.45, weight).max((sums[index][SHARP] * 1.3).min(0.9));
            // Light comes from above: it catches a surface that faces up, and fades with depth.
            let facing_up =
                (sums[index + width][WEIGHT] - sums[index - width][WEIGHT]).max(0.0) * f32::from(*overhead < 3.0);
            let dimmed = 1.0 - 0.3 * (1.0 - glow) * *overhead / (*overhead + 45.0);
            let color = mix(
                [red, green, blue].map(|channel| channel * dimmed),
                FOAM,
                (foam * 0.9 + facing_up * 0.5 * (1.0 - glow)).min(0.85),
            );
            let pixel = &mut self.base[world.bounds().index_of(pos)];
            *pixel = to_pixel(mix(to_rgb(*pixel), color, cover * opacity));
            pixel[3] = SOFT;
            if glow > 0.0 {
                self.bloom.add(pos, color, glow * cover);
            }
        }
    }
}
