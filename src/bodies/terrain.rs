//! What lies around one body in the grid, as far as it can get in a tick.
//!
//! Resting grains are *ground* to a body, and bear it, unless they lie on that body or on another that moves. Then they
//! are *cargo*, which has weight and is carried along.

use crate::{
    geometry::Bitmap,
    registry::EDGE,
    world::{
        CellFlags, Pos, World,
        bodies::{Body, Matter},
        shapes::Rect,
    },
};

/// Grains that go on for this many cells below the surveyed area are ground, whatever is under them.
const DEEP_GROUND: i32 = 32;
/// What lies on another body is ground for as long as that one is slower than this, in cells a tick.
const STILL_SPEED: f32 = 0.05;

/// The surroundings of a body.
pub struct Terrain {
    /// The fixed cells, and the closed edges of the world.
    pub fixed: Bitmap,
    /// The grains that bear the body.
    pub ground: Bitmap,
    /// Whether there is any grain or liquid at all.
    pub has_loose_matter: bool,
}

impl Terrain {
    /// Surveys `area` for `body`, near which the bodies `neighbours` are.
    pub fn survey(world: &World, body: &Body, neighbours: &[usize], area: Rect) -> Self {
        let mut terrain = Self { fixed: area.bitmap(), ground: area.bitmap(), has_loose_matter: false };
        let inside = area.within(world.bounds());
        if inside != area && !world.settings().has_open_edges {
            for pos in area.cells().filter(|&pos| !inside.contains(pos)) {
                terrain.fixed.add(pos.x, pos.y);
            }
        }
        if inside.area() == 0 {
            return terrain;
        }
        let mut has_grains = false;
        world.visit_cells_among_bodies(inside, |pos| match world.matter_at(pos) {
            Matter::Fixed if is_terrain(world, pos) => terrain.fixed.add(pos.x, pos.y),
            Matter::Grain => has_grains = true,
            Matter::Liquid => terrain.has_loose_matter = true,
            Matter::Gas | Matter::Body | Matter::Fixed => {}
        });
        terrain.has_loose_matter |= has_grains;
        if has_grains && world.down() != 0 {
            terrain.find_ground(world, body, neighbours, inside);
        }
        terrain
    }

    /// Goes up each column, and marks the grains that stand on something firm.
    fn find_ground(&mut self, world: &World, body: &Body, neighbours: &[usize], area: Rect) {
        let list = &world.layers.bodies.list;
        let is_moving = |other: &&Body| other.state.velocity.greatest_within(other.radius) > STILL_SPEED;
        let carriers: Vec<&Body> =
            neighbours.iter().map(|&index| &list[index]).filter(is_moving).chain([body]).collect();
        let is_firm = |pos: Pos| match world.matter_at(pos) {
            Matter::Gas | Matter::Liquid | Matter::Grain => false,
            Matter::Fixed if is_terrain(world, pos) => true,
            Matter::Fixed if !world.bounds().contains(pos) => false,
            Matter::Fixed | Matter::Body => {
                !carriers.iter().any(|carrier| carrier.shape.is_near(carrier.layout.raster.to_local(pos)))
            }
        };
        let down = world.down();
        let lowest = if down > 0 { area.bottom - 1 } else { area.top };
        for x in area.left..area.right {
            // The foot of a column is looked at only if there is a grain on it.
            let mut is_column_firm = None;
            for pos in (0..area.height()).map(|height| Pos::new(x, lowest - height * down)) {
                if !is_resting_grain(world, pos) {
                    is_column_firm = None;
                    continue;
                }
                let is_firm = *is_column_firm.get_or_insert_with(|| {
                    let mut below = (1..=DEEP_GROUND).map(|depth| pos + [0, depth * down]);
                    below.find(|&under| world.matter_at(under) != Matter::Grain).is_none_or(is_firm)
                });
                if is_firm {
                    self.ground.add(pos.x, pos.y);
                }
            }
        }
    }
}

/// Whether the cell at `pos` is fixed, or a closed edge of the world. The seal of a gap is neither.
#[inline]
pub fn is_terrain(world: &World, pos: Pos) -> bool {
    if world.id(pos) == EDGE {
        return !world.bounds().contains(pos) && !world.settings().has_open_edges;
    }
    world.matter_at(pos) == Matter::Fixed
}

/// Whether the cell at `pos` is a grain that is neither falling nor flying. A creature bears nothing.
#[inline]
pub fn is_resting_grain(world: &World, pos: Pos) -> bool {
    world.matter_at(pos) == Matter::Grain && !is_falling(world, pos) && !world.material(pos).roams
}

/// Whether a loose cell is falling freely, or has been thrown.
#[inline]
pub fn is_falling(world: &World, pos: Pos) -> bool {
    let cell = world.cell(pos);
    cell.has(CellFlags::FLYING) || cell.velocity()[1].abs() >= 1.0
}
