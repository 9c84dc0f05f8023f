//! The fireball of a large blast: a ball of flame that swells, rises, and cools into a cloud on a stem.
//!
//! It is only a picture, and is painted over air and gas. Its *age* runs from 0 to 1. Its *body* at a pixel is 1 in the
//! middle and 0 at the outline. *Billows* are smooth noise, which makes the outline lumpy and the cooling uneven.

use super::{
    canvas::Canvas,
    coat::{Edge, Medium},
    color::{Rgb, mix, saturating, scaled},
    noise::fractal_noise,
    shading::Look,
};
use crate::{
    registry::Kind,
    world::{Pos, Purpose, Rng, SIDES, World, shapes::Rect},
};

/// The radius of a new ball, as a share of its blast's.
const FIRST_RADIUS: f32 = 0.6;
/// What that share grows toward.
const GROWTH: f32 = 0.28;
/// The age at which half of the growing is done.
const HALF_GROWN_AGE: f32 = 0.06;
/// How far the ball rises over its life, in radii of the blast.
const RISE: f32 = 1.5;
/// The share of its height that the ball loses over its life.
const FLATTENING: f32 = 0.4;
/// Half the width of the stem, in radii of the ball.
const STEM_WIDTH: f32 = 0.3;
/// The body in the middle of the stem.
const STEM_BODY: f32 = 0.4;
/// The heat at the outline of a new ball. Heat is 0 for smoke, and 1 for white flame.
const OUTLINE_HEAT: f32 = 0.5;
/// How much hotter the middle is.
const HEAT_PER_BODY: f32 = 0.8;
/// How much billows add to the heat or take from it, at most.
const HEAT_PER_BILLOW: f32 = 0.35;
/// The heat that is lost over the ball's life.
const COOLING: f32 = 3.3;
/// The share by which billows lighten or darken the cloud, at most.
const LIGHT_PER_BILLOW: f32 = 0.6;
/// The share by which the top of the cloud is lighter than its middle.
const LIGHT_FROM_ABOVE: f32 = 0.25;
/// How many of the largest billows fit in the ball's radius.
const BILLOWS_PER_RADIUS: f32 = 2.6;
/// How many billows' widths the pattern rolls upward over the ball's life.
const ROLLING: f32 = 2.0;
/// How much billows add to the body or take from it, at most.
const LUMPINESS: f32 = 0.45;
/// The share of that lumpiness that a new ball has.
const FIRST_ROUGHNESS: f32 = 0.4;
/// The body at which a new ball is opaque.
const OPAQUE_BODY: f32 = 0.14;
/// What that grows by over the ball's life, so that the cloud thins from its outline inward.
const THINNING: f32 = 0.6;
/// How much the hottest flame glows.
const GLOW: f32 = 1.0;
/// The colour of the cloud, where billows neither lighten nor darken it.
const SMOKE_COLOR: Rgb = [92.0, 88.0, 92.0];
/// The colours of flame at even steps of heat, after that of the cloud at no heat.
const FLAME_COLORS: [Rgb; 4] = [[170.0, 50.0, 22.0], [250.0, 125.0, 25.0], [255.0, 210.0, 90.0], [255.0, 252.0, 230.0]];

/// A fireball at one age.
pub struct Fireball {
    /// The centre of the blast.
    origin: Pos,
    age: f32,
    /// Half the width of the ball, in cells.
    radius: f32,
    /// How far the middle of the ball is above the origin, in cells.
    height: f32,
    /// The step in y that leads upward, or 0 without gravity.
    up: i32,
}

/// How one pixel of a fireball looks.
struct Puff {
    color: Rgb,
    opacity: f32,
    /// It is 0 for smoke, and 1 for white heat.
    heat: f32,
}

impl Fireball {
    pub fn new(world: &World, origin: Pos, blast_radius: f32, age: f32) -> Self {
        let radius = blast_radius * (FIRST_RADIUS + GROWTH * saturating(age, HALF_GROWN_AGE));
        let height = if world.down() == 0 { 0.0 } else { blast_radius * RISE * age };
        Self { origin, age, radius, height, up: -world.down() }
    }

    /// An area that holds all of it.
    pub fn area(&self) -> Rect {
        let middle = self.origin + [0, self.up * self.height as i32];
        Rect::between(self.origin, middle).grown((self.radius * (1.0 + LUMPINESS)) as i32 + 1)
    }

    /// Paints it over the canvas.
    pub fn paint(&self, canvas: &mut Canvas, world: &World) {
        let area = self.area().within(world.bounds());
        let is_reached = reached_cells(world, self.origin, area);
        for pos in area.cells() {
            if is_reached[area.index_of(pos)]
                && world.material(pos).kind == Kind::Gas
                && let Some(Puff { color, opacity, heat }) = self.puff_at(pos)
            {
                canvas.lay(pos, Look { color, opacity, glow: heat * GLOW }, Medium::Haze, Edge::Soft);
            }
        }
    }

    /// How it looks at a pixel, or `None` outside it.
    fn puff_at(&self, pos: Pos) -> Option<Puff> {
        // These are in radii, from the middle of the ball.
        let [dx, dy] = pos - self.origin;
        let across = dx as f32 / self.radius;
        let above = (if self.up < 0 { -dy } else { dy } as f32 - self.height) / self.radius;

        let smooth_body = self.smooth_body(across, above);
        if smooth_body <= -LUMPINESS {
            return None;
        }
        let billow = self.billows(across, above - ROLLING * self.age / BILLOWS_PER_RADIUS);
        let roughness = FIRST_ROUGHNESS + (1.0 - FIRST_ROUGHNESS) * saturating(self.age, HALF_GROWN_AGE);
        let body = smooth_body + LUMPINESS * roughness * billow;
        if body <= 0.0 {
            return None;
        }

        let first_heat = OUTLINE_HEAT + HEAT_PER_BODY * body + HEAT_PER_BILLOW * billow;
        let heat = (first_heat - COOLING * self.age).clamp(0.0, 1.0);
        let smoke = scaled(SMOKE_COLOR, 1.0 + LIGHT_PER_BILLOW * billow + LIGHT_FROM_ABOVE * above.max(-1.0));
        let fading = 1.0 - self.age * self.age;
        let opacity = (body / (OPAQUE_BODY + THINNING * self.age)).min(1.0) * fading;
        Some(Puff { color: flame_color(smoke, heat), opacity, heat })
    }

    /// The body of the ball or of its stem, before billows. It is negative outside both.
    fn smooth_body(&self, across: f32, above: f32) -> f32 {
        let flatness = if self.up == 0 { 1.0 } else { 1.0 - FLATTENING * self.age };
        let ball = 1.0 - across.hypot(above / flatness);
        if self.up == 0 || above > 0.0 {
            return ball;
        }
        let below_origin = (-above - self.height / self.radius).max(0.0);
        let stem = STEM_BODY * (1.0 - across.hypot(below_origin / 2.0) / STEM_WIDTH);
        ball.max(stem)
    }

    /// Noise from −1 to 1, in three sizes, each half as large and half as strong as the one before.
    fn billows(&self, across: f32, above: f32) -> f32 {
        let pattern = Rng::new(0, 0, Purpose::Shock).at(self.origin);
        fractal_noise(pattern, across * BILLOWS_PER_RADIUS, above * BILLOWS_PER_RADIUS, 3)
    }
}

/// For each cell of `area` in reading order, whether a way leads to it from `origin` that crosses no solid. It keeps the
/// fireball out of a closed room, or in one.
fn reached_cells(world: &World, origin: Pos, area: Rect) -> Vec<bool> {
    let mut is_reached = vec![false; area.area() as usize];
    let mut pending = vec![origin];
    while let Some(from) = pending.pop() {
        for side in SIDES {
            let pos = from + side;
            if area.contains(pos) && !is_reached[area.index_of(pos)] && world.material(pos).kind != Kind::Solid {
                is_reached[area.index_of(pos)] = true;
                pending.push(pos);
            }
        }
    }
    is_reached
}

/// The colour for a heat from 0 to 1.
fn flame_color(smoke: Rgb, heat: f32) -> Rgb {
    let steps = heat * FLAME_COLORS.len() as f32;
    let step = (steps as usize).min(FLAME_COLORS.len() - 1);
    let cooler = if step == 0 { smoke } else { FLAME_COLORS[step - 1] };
    mix(cooler, FLAME_COLORS[step], steps - step as f32)
}
