//! What the flat view can paint over the world to show how it is simulated: SPH particles, and awake chunks.

use std::collections::BTreeSet;

use egui::{Color32, Mesh, Pos2, Rect, StrokeKind, Vec2};

use super::{theme, view::View};
use crate::{
    picture::{CellLens, LiquidLens, particle_looks},
    world::{SphZone, World},
};

/// egui's meshes are drawn with 16-bit indices, and a dot takes four vertices.
const DOTS_PER_MESH: usize = 8_000;
/// The side of a particle's dot, in cells.
const DOT_SIDE: f32 = 0.72;
/// The least side of a dot, in points, so that it can be seen when the view is zoomed out.
const SMALLEST_DOT: f32 = 1.2;

/// A particle as it is painted.
struct Dot {
    centre: Pos2,
    color: Color32,
}

/// Paints the particles of liquid zones as dots, unless the lens shows their surface instead.
pub fn show_particles(context: &egui::Context, world: &World, view: &View) {
    let lens = view.picture.lenses.liquid;
    if lens == LiquidLens::Surface {
        return;
    }
    let painter = view.painter(context);
    let size = Vec2::splat((view.points_per_cell * DOT_SIDE).max(SMALLEST_DOT));
    for (_, sph_zone) in world.layers.zones.sph_zones() {
        for batch in visible_dots(world, sph_zone, view, lens).chunks(DOTS_PER_MESH) {
            let mut mesh = Mesh::default();
            for dot in batch {
                mesh.add_colored_rect(Rect::from_center_size(dot.centre, size), dot.color);
            }
            painter.add(mesh);
        }
    }
}

/// A dot for each of a zone's particles that is on the canvas.
fn visible_dots(world: &World, sph_zone: &SphZone, view: &View, lens: LiquidLens) -> Vec<Dot> {
    let looks = particle_looks(world, sph_zone, CellLens::Natural);
    let mut dots = Vec::new();
    for ((particle, reading), look) in sph_zone.particles.iter().zip(&sph_zone.readings).zip(looks) {
        let centre = view.point_of([particle.position[0], particle.position[1]]);
        if view.canvas.contains(centre) {
            let [red, green, blue] = lens.color(look.color, particle, reading).map(|channel| channel as u8);
            dots.push(Dot { centre, color: Color32::from_rgb(red, green, blue) });
        }
    }
    dots
}

/// Outlines the chunks that some stage will visit, if the player has asked for that.
pub fn show_awake_chunks(context: &egui::Context, world: &World, view: &View) {
    if !view.shows_awake {
        return;
    }
    let painter = view.painter(context);
    let fill = theme::GOOD.gamma_multiply(0.08);
    let outline = theme::GOOD.gamma_multiply(0.6);
    // A chunk may be given more than once, and would then be painted brighter.
    let awake: BTreeSet<usize> = world.activity.awake_chunks().collect();
    for chunk in awake {
        let rect = view.rect_of(world.chunks().area_of(chunk));
        painter.rect(rect, 0.0, fill, (1.0, outline), StrokeKind::Inside);
    }
}
