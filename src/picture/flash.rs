//! The flash of a blast: a ball of light that swells and fades, and sparks. Its *age* runs from 0 to 1.

use std::f32::consts::TAU;

use super::{
    canvas::Canvas,
    coat::{Edge, Medium},
    color::{Rgb, mix},
    shading::Look,
};
use crate::world::{
    Pos, Purpose, Rng, World,
    shapes::{self, Rect},
};
use crate::{geometry::Vec2, registry::Kind};

/// The radius of a new flash, as a share of its blast's.
const FIRST_RADIUS: f32 = 0.55;
/// What that share grows by over the flash's life.
const GROWTH: f32 = 0.6;
/// How far the fastest spark flies, in radii of the blast. The flash itself never grows so large.
const SPARK_REACH: f32 = 2.4;
/// The length of a spark, as a share of the way that it has come.
const SPARK_LENGTH: f32 = 0.18;
/// How many sparks there are for each cell of the blast's radius, and at most.
const SPARKS_PER_CELL: f32 = 1.2;
const MOST_SPARKS: f32 = 60.0;
/// The colour where the flash is weakest.
const RIM_COLOR: Rgb = [255.0, 120.0, 30.0];
/// The colour where the flash is strongest.
const CORE_COLOR: Rgb = [255.0, 250.0, 220.0];

/// An area that holds a blast's flash at every age.
pub fn reach(centre: Pos, blast_radius: f32) -> Rect {
    Rect::between(centre, centre).grown((blast_radius * SPARK_REACH) as i32 + 2)
}

/// Paints a blast's flash over whatever is on the canvas.
pub fn paint(canvas: &mut Canvas, world: &World, centre: Pos, blast_radius: f32, age: f32) {
    let radius = blast_radius * (FIRST_RADIUS + GROWTH * age.sqrt());
    let fading = (1.0 - age).max(0.0).powi(2);
    for pos in shapes::stroke(centre, centre, radius.into(), world.bounds()) {
        let [dx, dy] = (pos - centre).map(|offset| offset as f32 / radius.max(1.0));
        let strength = (1.0 - dx * dx - dy * dy).max(0.0) * fading;
        let color = mix(RIM_COLOR, CORE_COLOR, strength);
        canvas.lay(pos, Look { color, opacity: strength, glow: 1.0 }, Medium::Air, Edge::Soft);
    }
    paint_sparks(canvas, world, centre, blast_radius, age);
}

/// Paints the streaks that fly out of a blast. Each ends at the first solid in its way.
fn paint_sparks(canvas: &mut Canvas, world: &World, centre: Pos, blast_radius: f32, age: f32) {
    let mut rng = Rng::new(0, 0, Purpose::Shock).at(centre);
    let look = Look { color: mix(CORE_COLOR, RIM_COLOR, age), opacity: 1.0 - age * age, glow: 1.0 };
    for _ in 0..(SPARKS_PER_CELL * blast_radius).min(MOST_SPARKS) as usize {
        let way = Vec2::from_angle(TAU * rng.unit()) * blast_radius * SPARK_REACH * (0.5 + 0.5 * rng.unit());
        let head = Pos::containing(centre.middle() + way * age.sqrt());
        let path = shapes::line(centre, head);
        let tail = (path.len() as f32 * (1.0 - SPARK_LENGTH)) as usize;
        for pos in path.take_while(|&pos| world.material(pos).kind != Kind::Solid).skip(tail) {
            canvas.lay(pos, look, Medium::Air, Edge::Sharp);
        }
    }
}
