//! Drawing: a *shape* picks cells, and an *effect* does something to each.

use std::collections::BTreeMap;

use crate::{
    diagnostic::Name,
    registry::Sound,
    registry::{Color, Kind, State, StateDef},
    world::Noise,
    world::{
        Erasure, Pos, Purpose, SIDES, World,
        shapes::{self, Rect},
    },
    zones,
};

/// Which cells a tool acts on.
#[derive(Clone, Copy, Debug)]
pub enum BrushShape {
    /// A brush `size` cells wide, dragged in a straight line.
    Stroke {
        from: Pos,
        to: Pos,
        size: u32,
        is_square: bool,
    },
    Rectangle(Rect),
    /// The ellipse that fills this rectangle.
    Ellipse(Rect),
    /// The cells of one material that are joined to this one by their sides.
    Flood(Pos),
}

/// What a tool does to each cell.
#[derive(Clone, Debug)]
pub enum Effect {
    /// Draws a material. A solid covers whatever is loose, and anything else fills only air and gas.
    Paint {
        material: Name,
        /// Values for state fields of the same name and type, in place of their defaults.
        state: BTreeMap<Name, StateDef>,
        /// Whether it covers whatever is there.
        replaces: bool,
        /// The share of the shape that a loose material fills, so that it trickles from a brush that is held still.
        share: f32,
        /// Whether a solid is pinned where it is drawn.
        pins: bool,
    },
    Erase,
    /// Adds this many °C.
    Heat(f32),
    /// Charges the cell for the next tick.
    Spark,
    /// Stains the cell with a colour or, with none, washes its tint off.
    Tint(Option<Color>),
}

impl BrushShape {
    /// The cells of the shape that are in the world.
    pub(super) fn cells(self, world: &World) -> Vec<Pos> {
        let bounds = world.bounds();
        match self {
            Self::Stroke { from, to, size, is_square: true } => {
                shapes::square_stroke(from, to, size as i32, bounds).collect()
            }
            Self::Stroke { from, to, size, .. } => shapes::stroke(from, to, f64::from(size) / 2.0, bounds).collect(),
            Self::Rectangle(area) => area.within(bounds).cells().collect(),
            Self::Ellipse(frame) => shapes::ellipse(frame, bounds).collect(),
            Self::Flood(start) => flood(world, start),
        }
    }
}

fn flood(world: &World, start: Pos) -> Vec<Pos> {
    if !world.bounds().contains(start) {
        return Vec::new();
    }
    let material = world.id(start);
    let mut seen = world.mask();
    seen.add(start);
    // The list is its own queue: the cells from `next` on have yet to have their neighbours looked at.
    let mut cells = vec![start];
    let mut next = 0;
    while let Some(&pos) = cells.get(next) {
        for neighbour in SIDES.map(|side| pos + side) {
            if world.id(neighbour) == material && !seen.contains(neighbour) {
                seen.add(neighbour);
                cells.push(neighbour);
            }
        }
        next += 1;
    }
    cells
}

impl Effect {
    pub(super) fn apply(&self, world: &mut World, cells: &[Pos]) {
        match self {
            Self::Paint { material, state, replaces, share, pins } => {
                // A reload may have taken the material away.
                let registry = world.registry();
                let Some(id) = registry.find(material).filter(|&id| !registry[id].missing) else { return };
                let is_solid = registry[id].kind == Kind::Solid;
                let state = chosen_state(world, &registry[id].state, state);
                let rng = world.rng(Purpose::Brush);
                for &pos in cells {
                    let under = world.material(pos).kind;
                    let has_room = if is_solid { under != Kind::Solid } else { under == Kind::Gas };
                    let is_chosen = is_solid || rng.at(pos).chance(*share);
                    if (*replaces || has_room) && is_chosen && world.id(pos) != id {
                        world.draw(pos, id);
                        for &(field, value) in &state.0 {
                            world.set_field(pos, field, value);
                        }
                        if *pins {
                            world.pin(pos);
                        }
                    }
                }
            }
            Self::Erase => {
                world.cut_ropes(cells);
                world.erase_with(cells, Erasure::Everything);
                zones::refresh(world);
            }
            Self::Heat(change) => {
                for &pos in cells {
                    world.set_temperature(pos, world.temperature(pos) + change);
                }
            }
            Self::Tint(color) => {
                for &pos in cells {
                    world.set_tint(pos, color.map(|color| world.stained_color(pos, color)));
                }
            }
            Self::Spark => {
                for &pos in cells {
                    world.spark(pos);
                }
                if let Some(&pos) = cells.iter().find(|&&pos| world.material(pos).conducts) {
                    world.make_noise(Noise::new(pos, Sound::Spark, 1.0));
                }
            }
        }
    }
}

/// Those of the `chosen` values that fit a material's `declared` fields.
fn chosen_state(world: &World, declared: &State, chosen: &BTreeMap<Name, StateDef>) -> State {
    let registry = world.registry();
    let mut state = State::default();
    for &(field, default) in &declared.0 {
        if let Some(written) = chosen.get(registry.field_name(field))
            && let Some(value) = registry.state_value(written)
            && value.same_type(default)
        {
            state.set(field, value);
        }
    }
    state
}
