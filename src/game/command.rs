//! What a player can do to the world.

use crate::{
    diagnostic::Name,
    registry::{EMPTY, Kind},
    world::{Pos, Purpose, World, shapes},
};

#[derive(Clone, Debug)]
pub enum Command {
    Paint {
        stroke: Stroke,
        material: Name,
    },
    /// What a brush that is held still does in each tick: loose materials trickle from it.
    Pour {
        stroke: Stroke,
        material: Name,
    },
    Erase(Stroke),
    Clear,
}

/// A round brush, dragged in a straight line.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub from: Pos,
    pub to: Pos,
    /// The brush's width in cells.
    pub size: u32,
}

/// The share of the brush that one tick of pouring fills.
const POUR_RATE: f32 = 0.3;

impl Stroke {
    fn cells(self, world: &World) -> impl Iterator<Item = Pos> + use<> {
        shapes::stroke(self.from, self.to, f64::from(self.size) / 2.0, world.bounds())
    }

    /// A solid covers whatever is loose; anything else fills only air.
    fn paint(self, world: &mut World, material: &str, share: f32) {
        let Some(id) = world.registry.find(material).filter(|&id| !world.registry[id].missing) else { return };
        let (is_solid, dice) = (world.registry[id].kind == Kind::Solid, world.dice(Purpose::Brush));
        for pos in self.cells(world) {
            let under = world.material(pos).kind;
            let takes = if is_solid { under != Kind::Solid } else { under == Kind::Gas && dice.at(pos).chance(share) };
            if takes && world.id(pos) != id {
                world.set(pos, id);
            }
        }
    }
}

impl Command {
    pub(super) fn apply(self, world: &mut World) {
        match self {
            Self::Paint { stroke, material } => stroke.paint(world, &material, 1.0),
            Self::Pour { stroke, material } => stroke.paint(world, &material, POUR_RATE),
            Self::Erase(stroke) => stroke.cells(world).for_each(|pos| world.set(pos, EMPTY)),
            Self::Clear => world.bounds().cells().for_each(|pos| world.set(pos, EMPTY)),
        }
    }
}
