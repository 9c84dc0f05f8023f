//! From the world to RGBA, with no GPU: one pixel for each cell.
//!
//! A picture is kept from one frame to the next. Only chunks that have changed are shaded again, and
//! only they and their neighbours get their haze and bloom again.

mod air;
mod bloom;
mod haze;
pub mod import;
mod lenses;
mod liquid;
pub mod recording;
mod shading;
pub mod space;

use self::{
    bloom::Bloom,
    lenses::ramp,
    liquid::Splats,
    shading::{Look, shade},
};
pub use self::{
    lenses::{AirLens, CellLens, Lenses, LiquidLens},
    liquid::particle_looks,
};
use crate::{
    registry::{EMPTY, Kind},
    world::{
        CHUNK, Cue, Pos, RecentCues, World,
        shapes::{self, Rect},
    },
};

/// Red, green and blue from 0 to 255, unclamped.
pub type Rgb = [f32; 3];

/// Behind the world, at its top and at its bottom.
const BACKDROP: [Rgb; 2] = [[11.0, 14.0, 27.0], [33.0, 33.0, 52.0]];
/// Cells of liquid under which it is as dark as it gets, and by what share.
const DEEPEST: i32 = 60;
const MURK: f32 = 0.3;

/// The alpha of a pixel that is part of something smooth, and should be blended into its neighbours when enlarged.
const SOFT: u8 = 0;

#[derive(Default)]
pub struct Picture {
    pub lenses: Lenses,
    pub width: u32,
    pub height: u32,
    /// All are opaque: alpha tells sharp from [`SOFT`].
    pub pixels: Vec<[u8; 4]>,
    /// Before haze and bloom.
    base: Vec<[u8; 4]>,
    /// What `base` was painted from: the lenses, and for each chunk its version, or `None` if more than its cells is in it.
    painted: (Lenses, Vec<Option<u64>>),
    /// The cells of gas in each chunk.
    gases: Vec<Vec<(Pos, Look)>>,
    bloom: Bloom,
    splats: Splats,
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

fn to_pixel([r, g, b]: Rgb) -> [u8; 4] {
    [(r + 0.5) as u8, (g + 0.5) as u8, (b + 0.5) as u8, 255]
}

fn to_rgb([r, g, b, _]: [u8; 4]) -> Rgb {
    [r, g, b].map(f32::from)
}

impl Picture {
    /// Brings the picture up to date, and returns the areas that may have changed.
    pub fn paint(&mut self, world: &World, cues: &RecentCues) -> Vec<Rect> {
        let mut versions = world.activity.versions();
        let (width, height) = (world.settings().width as usize, world.settings().height as usize);
        let layout = world.chunks();
        if (self.width, self.height, self.painted.0) != (width as u32, height as u32, self.lenses) {
            *self = Self {
                lenses: self.lenses,
                width: width as u32,
                height: height as u32,
                pixels: vec![[0; 4]; width * height],
                base: vec![[0; 4]; width * height],
                painted: (self.lenses, vec![None; versions.len()]),
                gases: vec![Vec::new(); versions.len()],
                bloom: Bloom::new(width, height),
                splats: Splats::default(),
            };
        }
        let tanks = world
            .layers
            .zones
            .sph_zones()
            .filter(|(_, sph_zone)| !sph_zone.particles.is_empty())
            .map(|(zone, _)| zone.area.grown(8));
        let rooms = world
            .layers
            .zones
            .smoke_zones()
            .filter(|(_, smoke_zone)| smoke_zone.idle.is_some() || self.lenses.air != AirLens::Smoke);
        let flashes = cues
            .showing(world)
            .map(|(Cue::Blast { at, radius }, _)| Rect::between(at, at).grown((radius * 1.2) as i32 + 1));
        let lively = tanks.chain(rooms.map(|(zone, _)| zone.area)).chain(flashes);
        lively.flat_map(|area| layout.chunks_in(area)).for_each(|chunk| versions[chunk] = None);

        // A liquid's shade depends on what is above it.
        let changed =
            (0..versions.len()).filter(|&chunk| versions[chunk].is_none() || versions[chunk] != self.painted.1[chunk]);
        let reached = |chunks: &[usize], reach: fn(Rect) -> Rect| {
            let mut reached: Vec<usize> =
                chunks.iter().flat_map(|&chunk| layout.chunks_in(reach(layout.area_of(chunk)))).collect();
            reached.sort_unstable();
            reached.dedup();
            reached
        };
        let shaded = reached(&changed.collect::<Vec<_>>(), |area| Rect { bottom: area.bottom + 1, ..area });
        self.painted.1 = versions;
        shaded.iter().for_each(|&chunk| self.shade_chunk(world, chunk));
        world.layers.zones.smoke_zones().for_each(|(zone, smoke_zone)| self.paint_air(world, zone, smoke_zone));
        if self.lenses.liquid == LiquidLens::Surface {
            world.layers.zones.sph_zones().for_each(|(zone, sph_zone)| self.paint_liquid(world, zone, sph_zone));
        }
        for (Cue::Blast { at, radius }, age) in cues.showing(world) {
            self.paint_flash(world, at, radius, age);
        }

        let finished: Vec<Rect> =
            reached(&shaded, |area| area.grown(1)).into_iter().map(|chunk| layout.area_of(chunk)).collect();
        for &area in &finished {
            for start in (area.top..area.bottom).map(|y| y as usize * width + area.left as usize) {
                self.pixels[start..][..area.width() as usize]
                    .copy_from_slice(&self.base[start..][..area.width() as usize]);
            }
            haze::spread_over(
                area,
                layout.chunks_in(area.grown(1)).flat_map(|chunk| &self.gases[chunk]),
                &mut self.pixels,
                world,
            );
            self.bloom.spread_over(area, &mut self.pixels, width);
        }
        finished
    }

    fn shade_chunk(&mut self, world: &World, chunk: usize) {
        let (area, movers) = (world.chunks().area_of(chunk), &world.registry().tables.movers);
        let is_liquid = |pos: Pos| movers[world.id(pos).index()].kind == Kind::Liquid;
        let liquid_over =
            |x: usize| (1..=DEEPEST).take_while(|&up| is_liquid(area.corner() + [x as i32, -up])).count() as i32;
        let mut depths: [i32; CHUNK] = std::array::from_fn(liquid_over);
        self.gases[chunk].clear();
        self.bloom.clear(area);
        for y in area.top..area.bottom {
            let (start, height) = (Pos::new(area.left, y), y as f32 / self.height as f32);
            let backdrop = mix(BACKDROP[0], BACKDROP[1], height * height);
            let row = &mut self.base[world.bounds().index_of(start)..][..area.width() as usize];
            // Two roundings in a chequer, so that the backdrop has no bands.
            let dithered = [-0.25, 0.25].map(|nudge| to_pixel(backdrop.map(|channel| channel + nudge)));
            for (x, ((pixel, &cell), depth)) in
                row.iter_mut().zip(world.grid().word(start)).zip(&mut depths).enumerate()
            {
                let (pos, kind) = (start + [x as i32, 0], movers[cell.material.index()].kind);
                *pixel = dithered[(x + y as usize) % 2];
                *depth = if kind == Kind::Liquid { DEEPEST.min(*depth + 1) } else { 0 };
                if cell.material == EMPTY || cell.is_proxy() {
                    continue;
                }
                let look = self.lenses.cells.look(shade(world, pos, cell), world, pos);
                if kind == Kind::Gas {
                    self.gases[chunk].push((pos, look));
                } else {
                    let lit = 1.0 - MURK * (1.0 - look.glow) * (*depth - 1).max(0) as f32 / DEEPEST as f32;
                    *pixel = to_pixel(mix(backdrop, look.color.map(|channel| channel * lit), look.opacity));
                }
                if look.glow > 0.0 {
                    self.bloom.add(pos, look.color, look.glow * look.opacity);
                }
            }
        }
    }

    /// A ball of light that swells and fades.
    fn paint_flash(&mut self, world: &World, centre: Pos, blast_radius: f32, age: f32) {
        let radius = blast_radius * (0.55 + 0.6 * age.sqrt());
        for pos in shapes::stroke(centre, centre, radius.into(), world.bounds()) {
            let [dx, dy] = (pos - centre).map(|offset| offset as f32 / radius.max(1.0));
            let strength = (1.0 - dx * dx - dy * dy).max(0.0) * (1.0 - age).max(0.0).powi(2);
            let color = mix([255.0, 120.0, 30.0], [255.0, 250.0, 220.0], strength);
            let pixel = &mut self.base[pos.y as usize * self.width as usize + pos.x as usize];
            *pixel = to_pixel(mix(to_rgb(*pixel), color, strength));
            self.bloom.add(pos, color, strength * 0.4);
        }
    }

    pub fn to_image(&self) -> image::RgbImage {
        let bytes = self.pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
        image::RgbImage::from_raw(self.width, self.height, bytes).expect("there is a pixel for each cell")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Options};

    #[test]
    fn only_changed_chunks_are_redrawn_and_the_result_is_as_if_all_were() {
        let (mut game, mut kept) = (Game::new(Options::default().threads(1)).unwrap(), Picture::default());
        game.eval("world.fill(0, 300, 640, 60, 'water') world.step(200)").unwrap();
        assert_eq!(kept.paint(game.world(), &game.cues()).len(), 60);
        game.tick();
        assert_eq!(kept.paint(game.world(), &game.cues()).len(), 0);
        let edits = [
            "world.fill(60, 60, 9, 9, 'fire') world.fill(500, 100, 70, 1, 'iron')",
            "world.charge(500, 100) world.fill(300, 250, 9, 9, 'lava')",
            "world.explode(130, 290, 30) world.fill(120, 100, 9, 9, 'smoke') world.smoke_zone { x = 90, y = 70, w = 70, h = 70 }",
            "world.sph_zone { x = 400, y = 280, w = 60, h = 80 }",
            "for _, zone in world.zones() do zone.remove() end",
        ];
        for (edit, round) in edits.into_iter().flat_map(|edit| (0..6).map(move |round| (edit, round))) {
            game.eval(if round == 0 { edit } else { "world.step(3)" }).unwrap();
            game.tick();
            let (mut fresh, redrawn) = (Picture::default(), kept.paint(game.world(), &game.cues()).len());
            fresh.paint(game.world(), &game.cues());
            assert!(kept.pixels == fresh.pixels, "after {edit}");
            assert!(edit != edits[0] || round == 0 || redrawn < 30, "{redrawn}");
        }
    }
}
