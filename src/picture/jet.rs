//! A jet of gas, as pale streaks. Each tick of it gives one *puff*, whose *age* runs from 0 to 1.

use super::{
    canvas::Canvas,
    coat::{Edge, Medium},
    color::Rgb,
    shading::Look,
};
use crate::{
    geometry::Vec2,
    world::{Pos, Purpose, Rng, World, bodies::Matter, shapes::Rect},
};

const COLOR: Rgb = [225.0, 235.0, 255.0];
/// The opacity of a new streak.
const OPACITY: f32 = 0.4;
/// How many streaks a puff has.
const STREAKS: u64 = 3;
/// The greatest slope by which a streak leans from straight on, and the most cells by which it starts to one side.
const SPREAD: f32 = 0.25;
const WIDTH: f32 = 1.5;
/// The length of a streak, as a share of the jet's reach.
const LENGTH: f32 = 0.15;

/// An area that holds a puff at every age.
pub fn area(at: Pos, step: [i32; 2], reach: f32) -> Rect {
    let end = at + step.map(|component| component * reach as i32);
    Rect::between(at, end).grown((reach * SPREAD + WIDTH) as i32 + 2)
}

/// Paints a puff over air and gas, as far as those go.
pub fn paint(canvas: &mut Canvas, world: &World, at: Pos, step: [i32; 2], reach: f32, age: f32) {
    let along = Vec2::from(step.map(|component| component as f32));
    // It slows as it goes.
    let head = reach * (1.0 - (1.0 - age.min(1.0)).powi(2));
    let mut rng = Rng::new(reach.to_bits().into(), world.tick(), Purpose::Pressure).at(at);
    for _ in 0..STREAKS {
        let aside = 2.0 * rng.unit() - 1.0;
        for distance in 1..head as i32 {
            let distance = distance as f32;
            let pos = Pos::containing(
                at.middle()
                    + along * distance
                    + along.perp() * aside * (SPREAD * distance).max(WIDTH.min(distance / 3.0)),
            );
            if world.matter_at(pos) != Matter::Gas && !world.material(pos).porous {
                break;
            }
            if distance >= head - reach * LENGTH {
                canvas.lay(pos, Look::plain(COLOR, OPACITY * (1.0 - age).max(0.0)), Medium::Air, Edge::Soft);
            }
        }
    }
}
