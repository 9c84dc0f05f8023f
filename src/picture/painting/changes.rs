//! Which chunks of a picture a frame must paint again.

use super::{Frame, LIQUID_REACH, Picture};
use crate::{
    picture::{
        bodies, figures,
        fireball::Fireball,
        flash, jet, joints,
        lenses::{AirLens, CellLens},
        shock_front,
    },
    world::{Cue, Pos, RecentCues, World, bodies::JointId, shapes::Rect},
};

impl Picture {
    /// The chunks of a frame that may look different from how they were last painted, in order.
    pub(super) fn find_changed(
        &mut self,
        world: &World,
        cues: &RecentCues,
        strains: &[(Pos, f32)],
        frame: &Frame,
    ) -> Vec<usize> {
        let layout = world.chunks();
        let mut versions = self.versions_to_paint(world, cues);
        for &(pos, _) in strains {
            versions[layout.chunk_of(pos)] = None;
        }
        let mut changed = Vec::new();
        for chunk in layout.chunks_in(frame.area) {
            let is_new_in_sight = self.last_frame.is_none_or(|last| !last.area.contains(layout.origin(chunk)));
            if is_new_in_sight || versions[chunk].is_none() || versions[chunk] != self.painted_versions[chunk] {
                changed.push(chunk);
            }
        }
        self.painted_versions = versions;
        self.add_chunks_of_bodies(world, &mut changed);
        // The trail of a drop reaches into the chunk above.
        chunks_reached(world, &changed, frame.area, |area| Rect { top: area.top - 1, ..area })
    }

    /// The version of each chunk, or `None` where liquid, air, a body, a figure or a blast may be painted over the cells. Those can
    /// change while the cells do not, so such a chunk is shaded in this frame, and in the next to wipe them off.
    fn versions_to_paint(&self, world: &World, cues: &RecentCues) -> Vec<Option<u64>> {
        let mut versions = world.activity.versions();
        // A pressure can change with no cell near it changing.
        if self.lenses.cells == CellLens::Pressure {
            versions.fill(None);
        }
        for (version, tile) in versions.iter_mut().zip(&self.canvas.tiles) {
            if tile.as_ref().is_some_and(|tile| tile.shows_pressure) {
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
}

/// The chunks of `within` that any of `chunks` overlaps once `extend` has enlarged its area. Each is listed once, in order.
pub fn chunks_reached(world: &World, chunks: &[usize], within: Rect, extend: fn(Rect) -> Rect) -> Vec<usize> {
    let layout = world.chunks();
    let mut reached = Vec::new();
    for &chunk in chunks {
        reached.extend(layout.chunks_in(extend(layout.area_of(chunk)).within(within)));
    }
    reached.sort_unstable();
    reached.dedup();
    reached
}
