//! The picture itself, and which of its chunks each frame paints again.

use image::RgbImage;

use super::{
    air, bodies,
    canvas::Canvas,
    color::Pixel,
    figures,
    fireball::Fireball,
    flash, haze, jet, joints,
    lenses::{AirLens, CellLens, Lenses, LiquidLens},
    liquid::Splats,
    pressure, shock_front,
};
use crate::world::{Cue, Pos, RecentCues, World, bodies::JointId, figures::Drawing, shapes::Rect};

/// The cells around an SPH zone that its liquid is taken to cover, since particles are drawn blurred.
const LIQUID_REACH: i32 = 8;

/// A picture of a world, which is kept between frames so that only what has changed is painted again.
#[derive(Default)]
pub struct Picture {
    /// What the next [`Picture::paint`] is to show.
    pub lenses: Lenses,
    /// What the mods have drawn for the next [`Picture::paint`].
    pub drawing: Drawing,
    pub width: u32,
    pub height: u32,
    /// The finished picture, with one pixel for each cell, in reading order.
    pub pixels: Vec<Pixel>,
    canvas: Canvas,
    /// The lenses that the canvas was painted with.
    painted_lenses: Lenses,
    /// The version of each chunk that is on the canvas. It is `None` if more than the chunk's cells was painted there.
    painted_versions: Vec<Option<u64>>,
    /// The joints that are on the canvas, each with the area that it was painted in.
    painted_joints: Vec<(JointId, Rect)>,
    splats: Splats,
}

impl Picture {
    /// Brings the picture up to date, and returns the areas that may have changed.
    pub fn paint(&mut self, world: &World, cues: &RecentCues) -> Vec<Rect> {
        let layout = world.chunks();
        let strains = pressure::find_strains(world);
        let mut versions = self.versions_to_paint(world, cues);
        for &(pos, _) in &strains {
            versions[layout.chunk_of(pos)] = None;
        }
        let width = world.settings().width as u32;
        let height = world.settings().height as u32;
        if self.width != width || self.height != height || self.painted_lenses != self.lenses {
            self.start_afresh(width, height, versions.len());
        }

        let has_changed = |&chunk: &usize| versions[chunk].is_none() || versions[chunk] != self.painted_versions[chunk];
        let mut changed: Vec<usize> = (0..versions.len()).filter(has_changed).collect();
        self.add_chunks_of_bodies(world, &mut changed);
        self.painted_versions = versions;

        // A liquid's shade depends on what is above it, so the chunk below a changed one is shaded too.
        let shaded = chunks_reached(world, &changed, |area| Rect { bottom: area.bottom + 1, ..area });
        for &chunk in &shaded {
            self.canvas.shade_chunk(world, chunk, self.lenses.cells);
        }
        self.paint_zones(world);
        self.paint_bodies(world, &shaded);
        if self.lenses.cells == CellLens::Pressure {
            for &chunk in &shaded {
                pressure::paint_lens(&mut self.canvas, world, layout.area_of(chunk));
            }
        }
        pressure::paint_strains(&mut self.canvas, world, &strains);
        figures::paint(&mut self.canvas, world, &self.drawing);
        self.paint_blasts(world, cues);

        // Haze and bloom reach into the chunks all round.
        let finished = chunks_reached(world, &shaded, |area| area.grown(1));
        let areas: Vec<Rect> = finished.into_iter().map(|chunk| layout.area_of(chunk)).collect();
        for &area in &areas {
            self.finish_chunk(world, area);
        }
        areas
    }

    /// A copy of the picture as it was last painted.
    pub fn to_image(&self) -> RgbImage {
        let bytes = self.pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
        RgbImage::from_raw(self.width, self.height, bytes).expect("there is a pixel for each cell")
    }

    /// Forgets all that has been painted, and takes a new size.
    fn start_afresh(&mut self, width: u32, height: u32, chunks: usize) {
        *self = Self {
            lenses: self.lenses,
            drawing: std::mem::take(&mut self.drawing),
            width,
            height,
            pixels: vec![[0; 4]; width as usize * height as usize],
            canvas: Canvas::new(width as usize, height as usize, chunks),
            painted_lenses: self.lenses,
            painted_versions: vec![None; chunks],
            painted_joints: Vec::new(),
            splats: Splats::default(),
        };
    }

    /// The version of each chunk, or `None` where liquid, air, a body, a figure or a blast may be painted over the cells. Those can
    /// change while the cells do not, so such a chunk is shaded in this frame, and in the next to wipe them off.
    fn versions_to_paint(&self, world: &World, cues: &RecentCues) -> Vec<Option<u64>> {
        let mut versions = world.activity.versions();
        // A pressure can change with no cell near it changing.
        if self.lenses.cells == CellLens::Pressure {
            versions.fill(None);
        }
        for (version, &shows_pressure) in versions.iter_mut().zip(&self.canvas.shows_pressure) {
            if shows_pressure {
                *version = None;
            }
        }
        let mut mark_painted_over = |area: Rect| {
            for chunk in world.chunks().chunks_in(area) {
                versions[chunk] = None;
            }
        };
        for (zone, sph_zone) in world.layers.zones.sph_zones() {
            if !sph_zone.particles.is_empty() {
                mark_painted_over(zone.area.grown(LIQUID_REACH));
            }
        }
        for (zone, smoke_zone) in world.layers.zones.smoke_zones() {
            let is_awake = smoke_zone.idle.is_some();
            if is_awake || self.lenses.air != AirLens::Smoke {
                mark_painted_over(zone.area);
            }
        }
        for body in world.layers.bodies.list.iter().filter(|body| !body.is_asleep()) {
            mark_painted_over(bodies::area(body));
        }
        for (cue, age) in cues.showing(world) {
            mark_painted_over(match cue {
                Cue::Blast { at, radius } => flash::reach(at, radius),
                Cue::Detonation { at, radius } => Fireball::new(world, at, radius, 0.0).area(),
                Cue::Fireball { at, radius } => Fireball::new(world, at, radius, age).area(),
                Cue::Jet { at, step, reach } => jet::area(at, step, reach),
            });
        }
        for shock in &world.layers.blasts.shocks {
            mark_painted_over(shock_front::area(shock));
        }
        figures::find_areas(&self.drawing, mark_painted_over);
        versions
    }

    /// Adds to the `changed` chunks, which are in order, those of the bodies and the joints that may look different. A
    /// tilted body's cell is not painted quite where it is, so a change to it can show in the next chunk.
    fn add_chunks_of_bodies(&mut self, world: &World, changed: &mut Vec<usize>) {
        let layout = world.chunks();
        let layer = &world.layers.bodies;
        let has_changed = |area: &Rect| layout.chunks_in(*area).any(|chunk| changed.binary_search(&chunk).is_ok());
        let tilted = layer.list.iter().filter(|body| bodies::needs_painting(body));
        let mut areas: Vec<Rect> = tilted.map(bodies::area).filter(has_changed).collect();
        let joint_areas: Vec<(JointId, Rect)> =
            layer.joints.iter().map(|it| (it.id, joints::area(world, it))).collect();
        if joint_areas != self.painted_joints || layer.list.iter().any(|body| !body.is_asleep()) {
            areas.extend(self.painted_joints.iter().chain(&joint_areas).map(|&(_, area)| area));
        }
        self.painted_joints = joint_areas;
        changed.extend(areas.into_iter().flat_map(|area| layout.chunks_in(area)));
        changed.sort_unstable();
        changed.dedup();
    }

    /// Paints tilted bodies and joints over the chunks that have just been `shaded`, which are in order.
    fn paint_bodies(&mut self, world: &World, shaded: &[usize]) {
        let layout = world.chunks();
        let mut is_shaded = vec![false; layout.count()];
        for &chunk in shaded {
            is_shaded[chunk] = true;
        }
        let is_fresh = |pos: Pos| world.bounds().contains(pos) && is_shaded[layout.chunk_of(pos)];
        let shows = |area: Rect| layout.chunks_in(area).any(|chunk| is_shaded[chunk]);
        let layer = &world.layers.bodies;
        let tilted = layer.list.iter().filter(|body| bodies::needs_painting(body) && shows(bodies::area(body)));
        for body in tilted.clone() {
            bodies::paint_out_rim(&mut self.canvas, world, body, is_fresh);
        }
        for body in tilted {
            bodies::paint(&mut self.canvas, world, body, self.lenses.cells, is_fresh);
        }
        for (joint, _) in layer.joints.iter().zip(&self.painted_joints).filter(|(_, (_, area))| shows(*area)) {
            joints::paint(&mut self.canvas, world, joint, is_fresh);
        }
    }

    /// Paints smoke, and then liquid, over the cells.
    fn paint_zones(&mut self, world: &World) {
        for (zone, smoke_zone) in world.layers.zones.smoke_zones() {
            air::paint(&mut self.canvas, world, zone, smoke_zone, self.lenses.air);
        }
        if self.lenses.liquid == LiquidLens::Surface {
            for (zone, sph_zone) in world.layers.zones.sph_zones() {
                self.splats.paint(&mut self.canvas, world, zone, sph_zone, self.lenses.cells);
            }
        }
    }

    fn paint_blasts(&mut self, world: &World, cues: &RecentCues) {
        for shock in &world.layers.blasts.shocks {
            shock_front::paint(&mut self.canvas, world, shock);
        }
        for (cue, age) in cues.showing(world) {
            match cue {
                Cue::Blast { at, radius } => flash::paint(&mut self.canvas, world, at, radius, age),
                Cue::Detonation { at, radius } => Fireball::new(world, at, radius, 0.0).paint(&mut self.canvas, world),
                Cue::Fireball { at, radius } => Fireball::new(world, at, radius, age).paint(&mut self.canvas, world),
                Cue::Jet { at, step, reach } => jet::paint(&mut self.canvas, world, at, step, reach, age),
            }
        }
    }

    /// Copies a chunk's `area` from the canvas to the finished picture, and lays haze and bloom over it.
    fn finish_chunk(&mut self, world: &World, area: Rect) {
        let width = self.width as usize;
        for y in area.top..area.bottom {
            let start = y as usize * width + area.left as usize;
            let row = start..start + area.width() as usize;
            self.pixels[row.clone()].copy_from_slice(&self.canvas.pixels[row]);
        }
        let gases_nearby = world.chunks().chunks_in(area.grown(1)).flat_map(|chunk| &self.canvas.gases[chunk]);
        haze::spread_over(area, gases_nearby, &mut self.pixels, world);
        self.canvas.bloom.spread_over(area, &mut self.pixels, width);
    }
}

/// The chunks that any of `chunks` overlaps once `extend` has enlarged its area. Each is listed once, in order.
fn chunks_reached(world: &World, chunks: &[usize], extend: fn(Rect) -> Rect) -> Vec<usize> {
    let layout = world.chunks();
    let mut reached = Vec::new();
    for &chunk in chunks {
        reached.extend(layout.chunks_in(extend(layout.area_of(chunk))));
    }
    reached.sort_unstable();
    reached.dedup();
    reached
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Options};

    #[test]
    fn only_changed_chunks_are_redrawn_and_the_result_is_as_if_all_were() {
        let mut game = Game::new(Options::default().threads(1)).unwrap();
        let mut kept = Picture::default();
        game.eval("world.fill(0, 300, 640, 60, 'water') world.step(200)").unwrap();
        assert_eq!(kept.paint(game.world(), &game.cues()).len(), 60);
        game.tick();
        assert_eq!(kept.paint(game.world(), &game.cues()).len(), 0);

        let edits = [
            "world.fill(60, 60, 9, 9, 'fire') world.fill(500, 100, 70, 1, 'iron')",
            "world.charge(500, 100) world.fill(300, 250, 9, 9, 'lava')",
            "world.explode(130, 290, 30) world.fill(120, 100, 9, 9, 'smoke') \
             world.smoke_zone { x = 90, y = 70, w = 70, h = 70 }",
            "world.sph_zone { x = 400, y = 280, w = 60, h = 80 }",
            "for _, zone in world.zones() do zone.remove() end",
            "world.fill(250, 60, 60, 9, 'wood') local plank = world.loosen(250, 60, 60, 9)[1] plank.set { spin = 0.01 } \
             world.joint { kind = 'spring', a = plank, x = 252, y = 62, x2 = 180, y2 = 10 }",
            "world.joints()[1].remove() world.bodies()[1].freeze()",
        ];
        for edit in edits {
            for round in 0..6 {
                game.eval(if round == 0 { edit } else { "world.step(3)" }).unwrap();
                game.tick();
                let redrawn = kept.paint(game.world(), &game.cues()).len();
                let mut fresh = Picture::default();
                fresh.paint(game.world(), &game.cues());
                assert!(kept.pixels == fresh.pixels, "after {edit}");
                if edit == edits[0] && round > 0 {
                    assert!(redrawn < 30, "{redrawn}");
                }
            }
        }
    }
}
