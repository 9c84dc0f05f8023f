//! The picture itself, and the order in which a frame paints it.

mod changes;

use image::RgbImage;

use self::changes::chunks_reached;
use super::{
    air,
    backdrop::Backdrop,
    bodies,
    canvas::Canvas,
    color::Pixel,
    figures, finishing,
    fireball::Fireball,
    flash, haze, jet, joints,
    lenses::{CellLens, Lenses, LiquidLens},
    light::{Effort, Lattice, Light, LightQuality},
    liquid::Splats,
    pressure, shock_front,
    swatches::Swatches,
    tile::Tile,
    weather::Weather,
};
use crate::{
    simd::vectorised,
    workers::{ThreadPool, Workers},
    world::{
        CHUNK, ChunkLayout, Cue, Pos, RecentCues, World,
        bodies::{Body, JointId},
        figures::Drawing,
        shapes::Rect,
    },
};

/// The cells around an SPH zone that its liquid is taken to cover, since particles are drawn blurred.
const LIQUID_REACH: i32 = 8;
/// At least this many cells around the view are painted too, so that what is just out of sight gives light and shade.
const VIEW_MARGIN: i32 = 64;

/// A picture of a world, which is kept between frames so that only what has changed is painted again.
#[derive(Default)]
pub struct Picture {
    /// What the next [`Picture::paint`] is to show.
    pub lenses: Lenses,
    pub quality: LightQuality,
    /// Whether light may be traced on a spare thread. It then depends on timing which frame first shows it.
    pub may_delegate: bool,
    /// The cells that are in sight. With `None`, all are.
    pub view: Option<Rect>,
    /// What the mods have drawn for the next [`Picture::paint`].
    pub drawing: Drawing,
    pub width: u32,
    pub height: u32,
    /// The finished picture, with one pixel for each cell, in reading order.
    pub pixels: Vec<Pixel>,
    canvas: Canvas,
    /// The backdrop of each chunk that has been in sight.
    backdrops: Vec<Option<Backdrop>>,
    pub(super) light: Option<Light>,
    /// The lenses that the canvas was painted with.
    painted_lenses: Lenses,
    /// The version of each chunk that is on the canvas. It is `None` if more than the chunk's cells was painted there.
    painted_versions: Vec<Option<u64>>,
    /// The joints that are on the canvas, each with the area that it was painted in.
    painted_joints: Vec<(JointId, Rect)>,
    /// What the last frame was of.
    last_frame: Option<Frame>,
    splats: Splats,
    swatches: Option<Swatches>,
}

/// What one frame is of, besides the world's cells.
#[derive(Clone, Copy)]
struct Frame {
    /// The whole chunks that are in sight or near it.
    area: Rect,
    weather: Weather,
    lattice: Option<Lattice>,
    tick: u64,
    lineage: u64,
}

impl Picture {
    /// Brings the picture up to date, on the threads of `pool` if there is one. Returns the areas that may have changed.
    pub fn paint(&mut self, world: &World, cues: &RecentCues, pool: Option<&ThreadPool>) -> Vec<Rect> {
        let (width, height) = (world.settings().width as u32, world.settings().height as u32);
        if self.width != width || self.height != height || self.painted_lenses != self.lenses {
            self.start_afresh(world);
        }
        let frame = self.frame_of(world);
        let strains = pressure::find_strains(world);
        let changed = self.find_changed(world, cues, &strains, &frame);

        let is_as_before = self
            .last_frame
            .is_some_and(|last| (last.area, last.weather, last.lattice) == (frame.area, frame.weather, frame.lattice));
        let mut finished = Vec::new();
        if !changed.is_empty() || !is_as_before || self.light.as_ref().is_some_and(|light| !light.is_settled) {
            let helping = pool.filter(|pool| self.may_delegate && pool.has_thread_to_spare());
            let mut work = |workers: Workers| {
                let shaded = self.shade(world, &changed, frame.area, workers);
                self.paint_zones(world, workers);
                self.paint_over_cells(world, cues, &strains, &shaded);
                finished = self.update_light(world, &frame, &shaded, helping, workers);
                finished.extend(if is_as_before { shaded } else { world.chunks().chunks_in(frame.area).collect() });
                finished.sort_unstable();
                finished.dedup();
                self.finish(world, &finished, &frame.weather, workers);
            };
            match pool {
                Some(pool) => pool.run(true, work),
                None => work(Workers::ALONE),
            }
        }
        self.last_frame = Some(frame);
        finished.into_iter().map(|chunk| world.chunks().area_of(chunk)).collect()
    }

    /// A copy of the picture as it was last painted.
    pub fn to_image(&self) -> RgbImage {
        let bytes = self.pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
        RgbImage::from_raw(self.width, self.height, bytes).expect("there is a pixel for each cell")
    }

    /// Forgets all that has been painted, and takes the world's size.
    fn start_afresh(&mut self, world: &World) {
        let (layout, bounds) = (world.chunks(), world.bounds());
        *self = Self {
            lenses: self.lenses,
            quality: self.quality,
            may_delegate: self.may_delegate,
            view: self.view,
            drawing: std::mem::take(&mut self.drawing),
            width: bounds.width() as u32,
            height: bounds.height() as u32,
            pixels: vec![[0; 4]; bounds.area() as usize],
            canvas: Canvas::new(layout),
            backdrops: (0..layout.count()).map(|_| None).collect(),
            painted_lenses: self.lenses,
            painted_versions: vec![None; layout.count()],
            ..Self::default()
        };
    }

    fn frame_of(&self, world: &World) -> Frame {
        let layout = world.chunks();
        let near_view = layout.chunks_in(self.view.map_or(world.bounds(), |view| view.grown(VIEW_MARGIN)));
        let area = near_view.map(|chunk| layout.area_of(chunk)).reduce(Rect::around).unwrap_or(layout.area_of(0));
        // False colours must be read as they are.
        let is_natural = self.lenses.cells == CellLens::Natural;
        Frame {
            area,
            weather: if is_natural { Weather::of(world.settings().sky, world.tick()) } else { Weather::PLAIN },
            lattice: Lattice::over(area, self.quality).filter(|_| is_natural),
            tick: world.tick(),
            lineage: world.lineage(),
        }
    }

    /// Shades the `changed` chunks, and those within `area` that their gas reaches or reached. Returns them all.
    fn shade(&mut self, world: &World, changed: &[usize], area: Rect, workers: Workers) -> Vec<usize> {
        let has_gas =
            |canvas: &Canvas, chunk: usize| canvas.tiles[chunk].as_ref().is_some_and(|tile| !tile.gases.is_empty());
        let mut gassy = Vec::from_iter(changed.iter().copied().filter(|&chunk| has_gas(&self.canvas, chunk)));
        self.canvas.is_fresh.fill(false);
        self.shade_tiles(world, changed, workers);
        gassy.extend(changed.iter().filter(|&&chunk| has_gas(&self.canvas, chunk)));
        let mut shaded = chunks_reached(world, &gassy, area, |area| area.grown(1));
        shaded.retain(|&chunk| !self.canvas.is_fresh[chunk]);
        self.shade_tiles(world, &shaded, workers);
        shaded.extend(changed);

        // Each job has its own tile's coats to write, and every tile's gases to read.
        let layout = world.chunks();
        let (mut gases, mut jobs) = (Vec::with_capacity(layout.count()), Vec::new());
        for (chunk, tile) in self.canvas.tiles.iter_mut().enumerate() {
            let (own_gases, coats) = tile.as_mut().map(|tile| (&tile.gases, &mut tile.coats)).unzip();
            gases.push(own_gases.filter(|_| area.contains(layout.origin(chunk))));
            jobs.extend(coats.filter(|_| self.canvas.is_fresh[chunk]).map(|coats| (layout.area_of(chunk), coats)));
        }
        workers.for_each(&mut jobs, |(area, coats)| {
            haze::paint(*area, layout.chunks_in(area.grown(1)).filter_map(|chunk| gases[chunk]), coats, world);
        });
        shaded
    }

    fn shade_tiles(&mut self, world: &World, chunks: &[usize], workers: Workers) {
        let lens = self.lenses.cells;
        self.swatches.take_if(|swatches| !swatches.are_of(world.registry()));
        let swatches = &*self.swatches.get_or_insert_with(|| Swatches::of(world.registry()));
        let mut jobs = Vec::from_iter(chunks.iter().map(|&chunk| (chunk, self.canvas.tiles[chunk].take())));
        workers.for_each(&mut jobs, |(chunk, tile)| {
            let tile = tile.get_or_insert_with(Tile::new);
            vectorised(
                #[inline(always)]
                || tile.shade(world, *chunk, lens, swatches),
            );
        });
        for (chunk, tile) in jobs {
            self.canvas.tiles[chunk] = tile;
            self.canvas.is_fresh[chunk] = true;
        }
    }

    /// Paints all that is neither cells nor zones over the chunks that have just been `shaded`.
    fn paint_over_cells(&mut self, world: &World, cues: &RecentCues, strains: &[(Pos, f32)], shaded: &[usize]) {
        self.paint_bodies(world);
        if self.lenses.cells == CellLens::Pressure {
            for &chunk in shaded {
                pressure::paint_lens(&mut self.canvas, world, world.chunks().area_of(chunk));
            }
        }
        pressure::paint_strains(&mut self.canvas, strains);
        self.paint_blasts(world, cues);
        figures::paint(&mut self.canvas, world, &self.drawing);
    }

    /// Brings the light up to date with the `shaded` chunks, and returns the chunks whose light has changed.
    fn update_light(
        &mut self,
        world: &World,
        frame: &Frame,
        shaded: &[usize],
        helping: Option<&ThreadPool>,
        workers: Workers,
    ) -> Vec<usize> {
        let Some(lattice) = frame.lattice else {
            self.light = None;
            return Vec::new();
        };
        let all = Vec::from_iter(world.chunks().chunks_in(frame.area));
        let last = self.last_frame.filter(|last| last.lattice == frame.lattice && last.lineage == frame.lineage);
        let light = match &mut self.light {
            Some(light) if last.is_some() => light,
            light => light.insert(Light::new(lattice, frame.weather)),
        };
        light.note_repainted(if last.is_some() { shaded } else { &all });
        let ticks = last.map(|last| last.tick.abs_diff(frame.tick));
        light.trace(world, &self.canvas, &frame.weather, Effort::after(ticks, helping), workers);
        light.follow(world, &all, ticks.unwrap_or(0), workers)
    }

    /// Makes the pixels of some chunks, which must be in order.
    fn finish(&mut self, world: &World, chunks: &[usize], weather: &Weather, workers: Workers) {
        let layout = world.chunks();
        let rows = rows_of_chunks(&mut self.pixels, layout, chunks);
        let mut jobs =
            Vec::from_iter(chunks.iter().zip(rows).map(|(&chunk, rows)| (chunk, self.backdrops[chunk].take(), rows)));
        workers.for_each(&mut jobs, |(chunk, backdrop, rows)| {
            let area = layout.area_of(*chunk);
            let backdrop = backdrop.get_or_insert_with(|| Backdrop::new(world, area));
            backdrop.color(world, area, weather);
            vectorised(
                #[inline(always)]
                || finishing::finish(&self.canvas, *chunk, area, backdrop, self.light.as_ref(), weather, rows),
            );
        });
        for (chunk, backdrop, _) in jobs {
            self.backdrops[chunk] = backdrop;
        }
    }

    /// Paints tilted bodies and joints.
    fn paint_bodies(&mut self, world: &World) {
        let layer = &world.layers.bodies;
        let is_shown = |body: &&Body| bodies::needs_painting(body) && self.canvas.has_fresh_tile_in(bodies::area(body));
        let tilted = Vec::from_iter(layer.list.iter().filter(is_shown));
        for body in &tilted {
            bodies::paint_out_rim(&mut self.canvas, world, body);
        }
        for body in tilted {
            bodies::paint(&mut self.canvas, world, body, self.lenses.cells);
        }
        for (joint, &(_, area)) in layer.joints.iter().zip(&self.painted_joints) {
            if self.canvas.has_fresh_tile_in(area) {
                joints::paint(&mut self.canvas, world, joint);
            }
        }
    }

    /// Paints smoke, and then liquid, over the cells.
    fn paint_zones(&mut self, world: &World, workers: Workers) {
        for (zone, smoke_zone) in world.layers.zones.smoke_zones() {
            if self.canvas.has_fresh_tile_in(zone.area) {
                air::paint(&mut self.canvas, world, zone, smoke_zone, self.lenses.air, workers);
            }
        }
        if self.lenses.liquid == LiquidLens::Surface {
            for (zone, sph_zone) in world.layers.zones.sph_zones() {
                if self.canvas.has_fresh_tile_in(zone.area.grown(LIQUID_REACH)) {
                    self.splats.paint(&mut self.canvas, world, zone, sph_zone, self.lenses.cells);
                }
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
}

/// Cuts out of a picture's `pixels` the rows of each of `chunks`, which must be in order.
fn rows_of_chunks<'a>(pixels: &'a mut [Pixel], layout: ChunkLayout, chunks: &[usize]) -> Vec<Vec<&'a mut [Pixel]>> {
    let width = layout.bounds().width() as usize;
    let mut rows = Vec::from_iter(chunks.iter().map(|_| Vec::with_capacity(CHUNK)));
    for (number, band) in pixels.chunks_mut(width * CHUNK).enumerate() {
        let first = layout.chunk_of(Pos::new(0, (number * CHUNK) as i32));
        if !chunks.iter().any(|chunk| (first..first + width.div_ceil(CHUNK)).contains(chunk)) {
            continue;
        }
        for line in band.chunks_mut(width) {
            for (chunk, row) in (first..).zip(line.chunks_mut(CHUNK)) {
                if let Ok(index) = chunks.binary_search(&chunk) {
                    rows[index].push(row);
                }
            }
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Options};

    #[test]
    fn only_changed_chunks_are_redrawn_and_the_result_is_as_if_all_were() {
        let mut game = Game::new(Options::default().threads(1)).unwrap();
        let unlit = || Picture { quality: LightQuality::Off, ..Picture::default() };
        let mut kept = unlit();
        game.eval("world.fill(0, 300, 640, 60, 'water') world.step(200)").unwrap();
        assert_eq!(game.paint(&mut kept).len(), 60);
        game.tick();
        assert_eq!(game.paint(&mut kept).len(), 0);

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
                let redrawn = game.paint(&mut kept).len();
                let mut fresh = unlit();
                game.paint(&mut fresh);
                assert!(kept.pixels == fresh.pixels, "after {edit}");
                if edit == edits[0] && round > 0 {
                    assert!(redrawn < 30, "{redrawn}");
                }
            }
        }
    }
}
