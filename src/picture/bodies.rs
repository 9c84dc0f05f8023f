//! Paints tilted bodies from their true poses.
//!
//! In the grid a tilted body is sheared, so its rim is ragged and its cells shuffle whenever it turns. That would
//! shimmer. So its rim is first painted out, with what lies beside it. Then each pixel is sampled from the body's own
//! picture, between the four cells that are nearest.

use super::{
    canvas::Canvas,
    coat::{Coat, Edge, Medium},
    color::{WHITE, mix},
    lenses::CellLens,
    shading::{Look, SOLID_HIGHLIGHT, shade_contents, shade_unlit},
};
use crate::{
    geometry::Vec2,
    registry::EMPTY,
    world::{
        Pos, World,
        bodies::{Body, Face, Matter, Place},
        shapes::Rect,
    },
};

/// A pixel starts to show a body where this share of it is covered, and shows nothing else from the second share on.
/// The two are close together, so that edges stay crisp.
const EDGE_COVERAGE: [f32; 2] = [0.25, 0.6];
/// The neighbours of a pixel, in the order that they are tried for a background. Those in its own row are first, so that
/// a waterline runs straight up to a hull.
const NEIGHBOURS_LEVEL_FIRST: [[i32; 2]; 8] = [[-1, 0], [1, 0], [0, 1], [0, -1], [-1, 1], [1, 1], [-1, -1], [1, -1]];

/// Whether a body needs more than its cells painted where they are.
pub fn needs_painting(body: &Body) -> bool {
    body.layout.raster.is_tilted() || !body.layout.gaps.is_empty()
}

/// An area that holds all that is painted for a body.
pub fn area(body: &Body) -> Rect {
    body.layout.area.grown(2)
}

/// The places on and around the rim of a body at which the grid does not show what is truly there.
fn rim(body: &Body) -> impl Iterator<Item = Pos> {
    let layout = &body.layout;
    let inward = |face: Face| face.cell + face.side().map(|step| -step);
    let cells = body.shape.faces().flat_map(move |face| [face.cell, inward(face)]);
    let homes = cells.map(|cell| layout.raster.to_world(cell)).filter(|&pos| body.index_at(pos).is_some());
    let strays = layout.strays.iter().filter_map(|&index| layout.places[index as usize].pos());
    homes.chain(strays)
}

/// Paints over the rim of a body with what is beside it.
pub fn paint_out_rim(canvas: &mut Canvas, world: &World, body: &Body) {
    let raster = body.layout.raster;
    let frame = body.frame();
    let empty_gaps = body.layout.gaps.iter().copied().filter(|&pos| world.id(pos) == EMPTY);
    for pos in rim(body).chain(empty_gaps) {
        // Only what is on the same side of a hull will do, and a pixel that is painted out itself will not.
        let true_cell = Pos::containing(frame.point_to_local(pos.middle()));
        let is_background = |beside: &Pos| {
            let cell = raster.to_local(*beside);
            world.matter_at(*beside).is_loose()
                && !body.layout.gaps.contains(beside)
                && (body.shape.contains(true_cell) || body.shape.first_face_between(true_cell, cell).is_none())
        };
        let background = NEIGHBOURS_LEVEL_FIRST.map(|offset| pos + offset).into_iter().find(is_background);
        canvas.replace(pos, background.map_or(Coat::default(), |beside| canvas.coat(beside)));
    }
}

/// Paints a body.
pub fn paint(canvas: &mut Canvas, world: &World, body: &Body, lens: CellLens) {
    let sprite = Sprite::of(world, body, lens);
    let raster = body.layout.raster;
    let mut frame = body.frame();
    if !raster.is_tilted() {
        // An upright body keeps to whole pixels, and so stays sharp.
        let cell = body.shape.cells[0];
        frame.rotation = frame.rotation.round();
        frame.position += raster.to_world(cell).middle() - frame.point_to_world(cell.middle());
    }
    let bounds = world.bounds();
    let [least, most] = EDGE_COVERAGE;
    for pos in area(body).within(bounds).cells() {
        let local = frame.point_to_local(pos.middle());
        if !body.shape.is_near(Pos::containing(local)) {
            continue;
        }
        let (mut look, coverage) = sprite.sample(local);
        if coverage <= least || world.matter_at(pos) == Matter::Fixed {
            continue;
        }
        let has_air_above = world.id(pos + [0, -1]) == EMPTY || world.id(pos + [0, -2]) == EMPTY;
        if has_air_above && lens == CellLens::Natural {
            let (_, coverage_above) = sprite.sample(frame.point_to_local(pos.middle() - Vec2::Y));
            look.color = mix(look.color, WHITE, SOLID_HIGHLIGHT * (1.0 - coverage_above));
        }
        look.opacity *= ((coverage - least) / (most - least)).min(1.0);
        canvas.lay(pos, look, Medium::of_solid(look.opacity), Edge::Sharp);
    }
}

/// A body's own picture.
struct Sprite {
    /// The cells that it has colours for, with a border of one.
    area: Rect,
    /// The red, green, blue, opacity and glow of each, in reading order, if it is the body's.
    colors: Vec<Option<[f32; 5]>>,
}

impl Sprite {
    fn of(world: &World, body: &Body, lens: CellLens) -> Self {
        let area = body.shape.area.grown(1);
        let mut colors = vec![None; area.area() as usize];
        for (&cell, place) in body.shape.cells.iter().zip(&body.layout.places) {
            let look = match place {
                Place::At(pos) if !world.matter_at(*pos).is_loose() => {
                    lens.look(shade_unlit(world, *pos, world.cell(*pos)), world, *pos)
                }
                Place::Hidden(contents) => shade_contents(world, contents),
                Place::At(_) | Place::Gone => continue,
            };
            let [red, green, blue] = look.color;
            colors[area.index_of(cell)] = Some([red, green, blue, look.opacity, look.glow]);
        }
        Self { area, colors }
    }

    /// The look at a local point, and the share of a pixel there that the body covers.
    #[inline]
    fn sample(&self, point: Vec2) -> (Look, f32) {
        let corner = Pos::containing(point - 0.5);
        if !self.area.contains(corner) || !self.area.contains(corner + [1, 1]) {
            return (Look::plain(WHITE, 0.0), 0.0);
        }
        let past = point - corner.middle();
        let mut sum = [0.0; 5];
        let mut coverage = 0.0;
        for (offset, weight) in [
            ([0, 0], (1.0 - past.x) * (1.0 - past.y)),
            ([1, 0], past.x * (1.0 - past.y)),
            ([0, 1], (1.0 - past.x) * past.y),
            ([1, 1], past.x * past.y),
        ] {
            if let Some(color) = self.colors[self.area.index_of(corner + offset)] {
                sum = std::array::from_fn(|channel| sum[channel] + color[channel] * weight);
                coverage += weight;
            }
        }
        let [red, green, blue, opacity, glow] = sum.map(|channel| channel / coverage.max(f32::EPSILON));
        (Look { color: [red, green, blue], opacity, glow }, coverage)
    }
}
