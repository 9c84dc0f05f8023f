//! The front of a shock: a pale ring in the air, with gaps where something has stopped it.

use super::{
    canvas::Canvas,
    coat::{Edge, Medium},
    color::{Rgb, saturating},
    shading::Look,
};
use crate::{
    registry::Kind,
    world::{Shock, World, shapes::Rect},
};

const COLOR: Rgb = [215.0, 225.0, 255.0];
/// The opacity of the ring in each cell from the front inward, when it is at its plainest.
const OPACITIES: [f32; 5] = [0.45, 0.36, 0.24, 0.14, 0.06];

/// An area that holds the ring.
pub fn area(shock: &Shock) -> Rect {
    let mut area = Rect::between(shock.centre, shock.centre);
    for ray in &shock.rays {
        area = area.around(Rect::between(shock.centre, shock.centre + ray.offset));
    }
    area
}

/// Paints the ring over air and gas. It fades as it grows.
pub fn paint(canvas: &mut Canvas, world: &World, shock: &Shock) {
    let mut marks = Vec::new();
    for ray in &shock.rays {
        let [x, y] = ray.offset.map(|offset| offset as f32);
        let distance = x.hypot(y).max(OPACITIES.len() as f32);
        let plainness = ray.share * saturating(shock.radius.powi(2), distance.powi(2));
        for (behind, opacity) in OPACITIES.into_iter().enumerate() {
            let share = 1.0 - behind as f32 / distance;
            let pos = shock.centre + [x, y].map(|offset| (offset * share).round() as i32);
            if world.material(pos).kind == Kind::Gas {
                marks.push((pos, opacity * plainness));
            }
        }
    }
    // Many rays cross one pixel, and only the plainest of them counts.
    marks.sort_unstable_by(|a, b| a.0.reading_order().cmp(&b.0.reading_order()).then(b.1.total_cmp(&a.1)));
    marks.dedup_by_key(|mark| mark.0);
    for (pos, opacity) in marks {
        canvas.lay(pos, Look::plain(COLOR, opacity), Medium::Air, Edge::Soft);
    }
}
