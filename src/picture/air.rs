//! A smoke zone's air: its smoke, lit from above, or one of its fields in false colour.

use super::{AirLens, Picture, Rgb, SOFT, mix, ramp, to_pixel, to_rgb};
use crate::{
    fluid::{length, smoke::SMOKE_KINDS},
    registry::Kind,
    workers::Workers,
    world::{Pos, SIDES, SmokeZone, World, Zone},
};

/// How opaque a density of 1 is, as an optical depth.
const THICKNESS: f32 = 5.0;
/// Of light, the optical depth of one pixel of that.
const SHADOW: f32 = 0.11;

/// A colour that has been multiplied by its opacity, and that opacity.
type Veil = [f32; 4];

fn veil([red, green, blue]: Rgb, opacity: f32) -> Veil {
    [red * opacity, green * opacity, blue * opacity, opacity]
}

/// For each of a room's smokes, its colour and how thick it is.
pub fn smoke_veils(world: &World, smoke_zone: &SmokeZone) -> [Veil; SMOKE_KINDS] {
    smoke_zone.smokes.map(|smoke| {
        let Some(colors) = smoke.map(|smoke| &world.registry()[smoke].appearance.colors) else { return [0.0; 4] };
        let mean: [f32; 4] = std::array::from_fn(|it| {
            colors.iter().map(|color| f32::from(color.0[it])).sum::<f32>() / colors.len() as f32
        });
        veil([mean[0], mean[1], mean[2]], mean[3] / 255.0)
    })
}

/// One for each column of the grid, in reading order.
fn smoke(world: &World, smoke_zone: &SmokeZone) -> Vec<Veil> {
    let (lattice, side) = (&smoke_zone.air.lattice, smoke_zone.air.settings.cell_size as f32);
    let [wide, high, layers] = lattice.counts;
    let mut sums = vec![[0.0; 4]; wide * high];
    for (field, own) in
        smoke_zone.air.smokes.iter().zip(smoke_veils(world, smoke_zone)).filter(|(field, _)| !field.is_empty())
    {
        for row in lattice.rows() {
            for (sum, density) in sums[row[1] as usize * wide..][..wide].iter_mut().zip(&field[lattice.index(row)..]) {
                *sum = std::array::from_fn(|channel| sum[channel] + own[channel] * density / layers as f32);
            }
        }
    }
    let mut light = vec![1.0f32; wide];
    for (y, row) in sums.chunks_mut(wide).enumerate() {
        // It slants in from the left, and some comes back in at every step, so that thick smoke is not black inside.
        if y % 2 == 0 {
            light.rotate_right(1);
            light[0] = 1.0;
        }
        for (sum, light) in row.iter_mut().zip(&mut light) {
            let [red, green, blue, thickness] = *sum;
            *light = (*light + (1.0 - *light) * 0.025 * side) / (1.0 + thickness * SHADOW * side);
            let depth = thickness.max(0.0) * THICKNESS;
            *sum = veil(
                [red, green, blue].map(|it| it / thickness.max(1e-9) * (0.5 + 0.95 * *light)),
                depth / (1.0 + depth),
            );
        }
    }
    sums
}

/// Halfway into the depth.
fn field(smoke_zone: &SmokeZone, lens: AirLens) -> Vec<Veil> {
    let (air, lattice) = (&smoke_zone.air, &smoke_zone.air.lattice);
    let middle = lattice.counts[2] as i32 / 2;
    let cells: Vec<usize> = lattice.cells().filter(|cell| cell[2] == middle).map(|cell| lattice.index(cell)).collect();
    let mean = |values: &mut dyn Iterator<Item = f32>| values.sum::<f32>() / cells.len() as f32;
    let level = mean(&mut cells.iter().map(|&cell| air.pressure_in(cell)));
    let spread = 2.0 * mean(&mut cells.iter().map(|&cell| (air.pressure_in(cell) - level).abs())) + 1e-6;
    let top_speed = air.peak_speed(Workers::ALONE).max(0.2);
    let signed = |value: f32| {
        veil(if value > 0.0 { [255.0, 120.0, 60.0] } else { [70.0, 150.0, 255.0] }, value.abs() / (0.6 + value.abs()))
    };
    let color = |&cell: &usize| match lens {
        AirLens::Velocity => {
            let (velocity, speed) = (air.velocity_in(cell), length(air.velocity_in(cell)).max(1e-6));
            // The hue tells the direction: red is right, and the other two are a third of a turn from it.
            let hue = [[1.0, 0.0], [-0.5, 0.87], [-0.5, -0.87]]
                .map(|[x, y]| 150.0 + 105.0 * (velocity[0] * x + velocity[1] * y) / speed);
            veil(hue, (speed / top_speed).sqrt().min(1.0))
        }
        AirLens::Temperature if air.heat[cell] < 0.0 => signed(air.heat[cell] / 30.0),
        AirLens::Temperature => {
            veil(ramp(air.heat[cell] / (air.heat[cell] + 90.0)), air.heat[cell] / (air.heat[cell] + 6.0))
        }
        _ => signed((air.pressure_in(cell) - level) / spread),
    };
    cells.iter().map(color).collect()
}

impl Picture {
    pub(super) fn paint_air(&mut self, world: &World, zone: &Zone, smoke_zone: &SmokeZone) {
        let veils = match self.lenses.air {
            AirLens::Smoke if smoke_zone.idle.is_none() || smoke_zone.smokes.iter().all(Option::is_none) => return,
            AirLens::Smoke => smoke(world, smoke_zone),
            lens => field(smoke_zone, lens),
        };
        let (lattice, obstacles, side) =
            (&smoke_zone.air.lattice, &smoke_zone.air.obstacles, smoke_zone.air.settings.cell_size as i32);
        let [wide, high, _] = lattice.counts.map(|count| count as i32);
        // The two cells that a pixel lies between, and how far toward the second.
        let between = |pixel: i32, count: i32| {
            let at = ((pixel as f32 + 0.5) / side as f32 - 0.5).clamp(0.0, (count - 1) as f32);
            (at as i32, (at as i32 + 1).min(count - 1), at - (at as i32) as f32)
        };
        let columns: Vec<_> = (0..zone.area.width()).map(|x| between(x, wide)).collect();
        let blend = |a: Veil, b: Veil, share: f32| {
            std::array::from_fn(|channel| a[channel] + (b[channel] - a[channel]) * share)
        };
        let at = |x: i32, y: i32| veils[(y * wide + x) as usize];
        for y in 0..zone.area.height() {
            let (above, below, down) = between(y, high);
            for (x, &(left, right, across)) in (0..).zip(&columns) {
                let mut veil: Veil = blend(
                    blend(at(left, above), at(right, above), across),
                    blend(at(left, below), at(right, below), across),
                    down,
                );
                let pos: Pos = zone.corner() + [x, y];
                if veil[3] < 0.004 || world.registry().tables.movers[world.id(pos).index()].kind != Kind::Gas {
                    continue;
                }
                // Beside a wall it takes the cell that it is joined to, so that no smoke seems to seep through.
                let faces = [(0, right, above), (0, right, below), (1, left, below), (1, right, below)];
                if faces.iter().any(|&(axis, x, y)| obstacles.faces[axis][lattice.index([x, y, 0])] < 1.0) {
                    let mut near = [[0, 0]].iter().chain(&SIDES).map(|&[dx, dy]| [x + dx, y + dy]);
                    veil = near
                        .find(|&pixel| obstacles.cell_of(lattice, pixel, 0).is_some())
                        .map_or([0.0; 4], |[x, y]| at(x / side, y / side));
                }
                let pixel = &mut self.base[world.bounds().index_of(pos)];
                let behind = mix(to_rgb(*pixel), [0.0; 3], veil[3]);
                *pixel = to_pixel(std::array::from_fn(|channel| behind[channel] + veil[channel]));
                pixel[3] = SOFT;
            }
        }
    }
}
