//! What a player can do to the world.

use crate::{
    diagnostic::{Diagnostic, Name},
    limits,
    registry::Kind,
    sim,
    world::{
        Pos, Purpose, SIDES, World, ZoneId,
        shapes::{self, Rect},
    },
    zones::{self, Gust, Spec},
};

#[derive(Clone, Debug)]
pub enum Command {
    Apply(Effect, Shape),
    Blast {
        at: Pos,
        radius: f32,
    },
    /// Of the particles in every SPH zone.
    Stir(Gust),
    /// Of the air in every smoke zone.
    Blow(Gust),
    /// Adds a zone, or changes the one with this id.
    PlaceZone(Option<ZoneId>, Spec),
    RemoveZone(ZoneId),
    Clear,
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// A brush `size` cells wide, dragged in a straight line.
    Stroke {
        from: Pos,
        to: Pos,
        size: u32,
        is_square: bool,
    },
    Rectangle(Rect),
    Ellipse(Rect),
    /// The cells of one material that are joined to this one by their sides.
    Flood(Pos),
}

#[derive(Clone, Debug)]
pub enum Effect {
    /// A solid covers whatever is loose, and anything else fills only air, unless it `replaces` all.
    /// Loose materials fill only `share` of the shape, so that they trickle from a brush that is held still.
    Paint {
        material: Name,
        replaces: bool,
        share: f32,
    },
    Erase,
    /// Adds °C.
    Heat(f32),
    Spark,
}

impl Shape {
    fn cells(self, world: &World) -> Vec<Pos> {
        let bounds = world.bounds();
        match self {
            Self::Stroke { from, to, size, is_square: true } => {
                shapes::square_stroke(from, to, size as i32, bounds).collect()
            }
            Self::Stroke { from, to, size, .. } => shapes::stroke(from, to, f64::from(size) / 2.0, bounds).collect(),
            Self::Rectangle(area) => area.within(bounds).cells().collect(),
            Self::Ellipse(frame) => shapes::ellipse(frame, bounds).collect(),
            Self::Flood(start) => {
                let (mut cells, mut seen, mut next) =
                    (Vec::from_iter(bounds.contains(start).then_some(start)), world.mask(), 0);
                seen.add(start);
                while let Some(&pos) = cells.get(next) {
                    for other in SIDES.map(|side| pos + side) {
                        if world.id(other) == world.id(start) && !seen.contains(other) {
                            seen.add(other);
                            cells.push(other);
                        }
                    }
                    next += 1;
                }
                cells
            }
        }
    }
}

impl Effect {
    fn apply(self, world: &mut World, cells: Vec<Pos>) {
        match self {
            Self::Paint { material, replaces, share } => {
                let Some(id) = world.registry.find(&material).filter(|&id| !world.registry[id].missing) else { return };
                let (is_solid, dice) = (world.registry[id].kind == Kind::Solid, world.dice(Purpose::Brush));
                for pos in cells {
                    let under = world.material(pos).kind;
                    let has_room = replaces || if is_solid { under != Kind::Solid } else { under == Kind::Gas };
                    if has_room && (is_solid || dice.at(pos).chance(share)) && world.id(pos) != id {
                        world.draw(pos, id);
                    }
                }
            }
            Self::Erase => zones::erase(world, &cells),
            Self::Heat(change) => {
                cells.into_iter().for_each(|pos| world.set_temperature(pos, world.temperature(pos) + change))
            }
            Self::Spark => cells.into_iter().for_each(|pos| world.spark(pos)),
        }
    }
}

impl Command {
    /// On an error the world is untouched.
    pub(super) fn apply(self, world: &mut World) -> Result<(), Diagnostic> {
        match self {
            Self::Apply(effect, shape) => effect.apply(world, shape.cells(world)),
            Self::Blast { at, radius } => sim::explode(world, at, radius.min(limits::BLAST_RADIUS as f32)),
            Self::Stir(gust) => zones::stir(world, None, gust),
            Self::Blow(gust) => zones::blow(world, None, gust),
            Self::PlaceZone(id, spec) => _ = zones::place(world, id, spec)?,
            Self::RemoveZone(id) => zones::remove(world, id)?,
            Self::Clear => *world = world.emptied(),
        }
        Ok(())
    }
}
