//! What a player can do to the world.

use std::sync::Arc;

use super::brush::{BrushShape, Effect};
use crate::world::Sky;
use crate::{
    bodies::{self, Selection},
    diagnostic::Diagnostic,
    limits, pressure,
    sim::{self, Hooks},
    world::{
        Pos, World, WorldSettings, ZoneId,
        bodies::{Hand, JointId, JointKind, JointOptions},
        stamp,
    },
    zones::{self, Stirring, ZoneSpec},
};

/// One thing that a player does to the world.
#[derive(Clone, Debug)]
pub enum Command {
    /// Draws, erases, heats or charges the cells of a shape.
    Apply(Effect, BrushShape),
    /// Sets off an explosion, with its radius in cells.
    Blast {
        at: Pos,
        radius: f32,
    },
    /// Moves the particles in every SPH zone.
    Stir(Stirring),
    /// Moves the air in every smoke zone.
    Blow(Stirring),
    /// Adds a zone, or changes the one with this id.
    PlaceZone(Option<ZoneId>, ZoneSpec),
    RemoveZone(ZoneId),
    /// Pastes a stamp, with its top left cell there.
    Paste(Arc<World>, Pos),
    /// Puts a sign at a cell or, with no text, removes the one that is there.
    Sign {
        at: Pos,
        text: String,
    },
    /// Makes bodies of fixed solids.
    Loosen(Selection),
    /// Fixes and pins solids.
    Freeze(Selection),
    /// Pulls at a body, for the tick that this is the input of.
    Pull(Hand),
    /// Makes the joint that a drag from one cell to another means, with a motor if it has a speed.
    Join {
        kind: JointKind,
        drag: [Pos; 2],
        speed: Option<f32>,
    },
    ChangeJoint(JointId, JointOptions),
    RemoveJoint(JointId),
    /// Lets solids that nothing holds up fall, or stops that.
    Collapse(bool),
    /// Gives enclosed gas a pressure, or stops that.
    Pressure(bool),
    /// Changes the pressure of the cavity at a cell, or over it, by so many atmospheres.
    Pump {
        at: Pos,
        atmospheres: f32,
    },
    /// Opens the edges of the world, or closes them.
    OpenEdges(bool),
    /// Lets gas leave by the top of the world, or stops it.
    OpenTop(bool),
    Sky(Sky),
    /// Empties the world.
    Clear,
    NewWorld(WorldSettings),
}

impl Command {
    /// Whether it throws the whole world away for an empty one.
    pub fn starts_afresh(&self) -> bool {
        matches!(self, Self::Clear | Self::NewWorld(_))
    }

    /// On an error the world is untouched.
    pub(crate) fn apply(&self, world: &mut World, hooks: &mut dyn Hooks) -> Result<(), Diagnostic> {
        match *self {
            Self::Apply(ref effect, shape) => {
                let mut cells = shape.cells(world);
                if matches!(effect, Effect::Erase) {
                    hooks.announce_erasing(world, &mut cells);
                }
                effect.apply(world, &cells);
            }
            Self::Blast { at, radius } => sim::explode(world, at, radius.min(limits::BLAST_RADIUS as f32)),
            Self::Stir(stirring) => zones::stir(world, None, stirring),
            Self::Blow(stirring) => zones::blow(world, None, stirring),
            Self::PlaceZone(id, spec) => {
                zones::place(world, id, spec)?;
            }
            Self::RemoveZone(id) => zones::remove(world, id)?,
            Self::Paste(ref stamp, corner) => stamp::paste(world, stamp, corner)?,
            Self::Sign { at, ref text } => world.set_sign(at, text)?,
            Self::Loosen(selection) => bodies::loosen_selection(world, selection),
            Self::Freeze(selection) => bodies::freeze_selection(world, selection),
            Self::Pull(hand) => world.layers.bodies.hand = Some(hand),
            Self::Join { kind, drag, speed } => bodies::join_by_hand(world, kind, drag, speed)?,
            Self::ChangeJoint(id, options) => bodies::change_joint(world, id, options)?,
            Self::RemoveJoint(id) => world.layers.bodies.remove_joint(id),
            Self::Collapse(has_collapse) => world.configure(WorldSettings { has_collapse, ..*world.settings() }),
            Self::Sky(sky) => world.configure(WorldSettings { sky, ..*world.settings() }),
            Self::Pressure(has_pressure) => world.configure(WorldSettings { has_pressure, ..*world.settings() }),
            Self::Pump { at, atmospheres } => pressure::pump(world, at, atmospheres)?,
            Self::OpenEdges(has_open_edges) => world.configure(WorldSettings { has_open_edges, ..*world.settings() }),
            Self::OpenTop(has_open_top) => world.configure(WorldSettings { has_open_top, ..*world.settings() }),
            Self::Clear => world.clear(),
            Self::NewWorld(settings) => {
                settings.check()?;
                *world = World::new(settings, world.registry().clone());
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Game, Options,
        registry::StateDef,
        world::{shapes::Rect, stamp::Turn},
    };
    use std::collections::BTreeMap;

    fn paint(material: &str, replaces: bool, shape: BrushShape) -> Command {
        Command::Apply(
            Effect::Paint {
                material: format!("base:{material}").into(),
                state: BTreeMap::new(),
                replaces,
                share: 1.0,
                pins: false,
            },
            shape,
        )
    }

    fn stroke([x, y]: [i32; 2], [to_x, to_y]: [i32; 2], size: u32, is_square: bool) -> BrushShape {
        BrushShape::Stroke { from: Pos::new(x, y), to: Pos::new(to_x, to_y), size, is_square }
    }

    /// What `query` returns after `setup` and the commands.
    fn outcome(setup: &str, commands: impl FnOnce(&World) -> Vec<Command>, query: &str) -> String {
        let mut game = Game::new(Options::default().threads(1)).unwrap();
        game.eval(setup).unwrap();
        let commands = commands(game.world());
        commands.into_iter().for_each(|command| game.apply(command).unwrap());
        game.eval(query).unwrap()
    }

    #[test]
    fn each_shape_covers_its_cells() {
        let ring = "world.fill(10, 10, 12, 12, 'stone') world.fill(11, 11, 10, 10, 'empty')";
        for (shape, cells) in [
            (stroke([50, 50], [50, 50], 9, false), "69"),
            (stroke([50, 50], [50, 50], 4, true), "16"),
            (stroke([50, 50], [149, 50], 3, true), "306"),
            (stroke([50, 50], [99, 99], 1, false), "50"),
            (BrushShape::Rectangle(Rect::new(630, 50, 30, 4)), "40"),
            (BrushShape::Ellipse(Rect::new(50, 50, 40, 20)), "632"),
            (BrushShape::Flood(Pos::new(15, 15)), "100"),
            (BrushShape::Flood(Pos::new(-1, 15)), "0"),
        ] {
            assert_eq!(
                outcome(ring, |_| vec![paint("wall", false, shape)], "return world.count('wall')"),
                cells,
                "{shape:?}"
            );
        }
    }

    #[test]
    fn each_effect_does_its_work() {
        let (setup, area) = (
            "world.fill(0, 0, 4, 2, 'iron') world.fill(0, 2, 4, 1, 'water')",
            BrushShape::Rectangle(Rect::new(0, 0, 4, 4)),
        );
        let state = [("channel".into(), StateDef::Number(7.0))].into();
        let portal =
            Effect::Paint { material: "machines:portal_in".into(), state, replaces: false, share: 1.0, pins: false };
        for (command, query, expected) in [
            (paint("sand", false, area), "return world.count('sand')", "4"),
            (paint("wall", false, area), "return world.count('wall')", "8"),
            (paint("sand", true, area), "return world.count('sand')", "16"),
            (Command::Apply(portal, area), "return world.field(0, 3, 'channel')", "7"),
            (Command::Apply(Effect::Erase, area), "return world.count('*')", "0"),
            (Command::Apply(Effect::Heat(-50.0), area), "return world.temp(0, 0), world.temp(0, 3)", "-30\t20"),
            (Command::Apply(Effect::Spark, area), "world.step(1) return world.charged(3, 1)", "true"),
            (Command::Blast { at: Pos::new(1, 1), radius: 20.0 }, "return world.count('iron')", "0"),
            (Command::OpenEdges(true), "world.step(200) return world.count('water'), world.count('iron')", "0\t8"),
            (
                Command::NewWorld(WorldSettings { width: 7, ..WorldSettings::default() }),
                "return world.size()",
                "7\t360",
            ),
        ] {
            assert_eq!(outcome(setup, |_| vec![command], query), expected, "{query}");
        }
    }

    #[test]
    fn a_stamp_keeps_heat_and_state_through_turning_and_the_disk() {
        let setup = "world.set(0, 0, 'metals:scrap', { temperature = 300, state = { metal = 'metals:gold' } }) world.fill(50, 50, 3, 3, 'wall')";
        for (turns, place) in [
            (&[][..], "50, 50"),
            (&[Turn::Clockwise], "51, 50"),
            (&[Turn::FlipAcross], "52, 50"),
            (&[Turn::FlipDown], "50, 51"),
        ] {
            let paste = |world: &World| {
                let copy = turns.iter().fold(stamp::copy(world, Rect::new(0, 0, 3, 2)), |it, &turn| {
                    stamp::turned(&it, turn, world.registry()).unwrap()
                });
                let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
                crate::save::write(&file, &crate::save::Snapshot::of_stamp(&copy)).unwrap();
                vec![Command::Paste(Arc::new(crate::save::read(&file).unwrap().to_world()), Pos::new(50, 50))]
            };
            let query = format!("return world.temp({place}), world.field({place}, 'metal'), world.count('wall')");
            assert_eq!(outcome(setup, paste, &query), "300\tmetals:gold\t8");
        }
    }

    #[test]
    fn signs_go_with_a_turned_stamp_and_are_erased_and_undone() {
        let mut game = Game::new(Options::default().threads(1)).unwrap();
        let places = "local all = '' for _, sign in world.signs() do all ..= `{sign.x},{sign.y} ` end return all";
        game.apply(Command::Sign { at: Pos::new(11, 10), text: "here".into() }).unwrap();
        let copy = stamp::copy(game.world(), Rect::new(10, 10, 5, 3));
        let turned = stamp::turned(&copy, Turn::Clockwise, game.world().registry()).unwrap();
        game.apply(Command::Paste(Arc::new(turned), Pos::new(50, 50))).unwrap();
        assert_eq!(game.eval(places).unwrap(), "11,10 52,51 ");

        let erase = Command::Apply(Effect::Erase, BrushShape::Rectangle(Rect::new(0, 0, 20, 20)));
        game.undoably(|game| game.apply(erase)).unwrap();
        assert_eq!(game.eval(places).unwrap(), "52,51 ");
        game.undo().unwrap();
        assert_eq!(game.eval(places).unwrap(), "11,10 52,51 ");
    }

    /// `tests/fixtures/stamp-v1.lua` is the scene that it was made from.
    #[test]
    fn a_version_1_stamp_pastes_whole() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/stamp-v1.silt");
        let paste = |_: &World| {
            vec![Command::Paste(Arc::new(crate::save::read(path.as_ref()).unwrap().to_world()), Pos::new(10, 20))]
        };
        let query =
            "return world.count('wood'), world.burning(10, 23), world.field(15, 20, 'metal'), world.temp(15, 20)";
        assert_eq!(outcome("", paste, query), "6\ttrue\tmetals:gold\t300");
    }

    #[test]
    fn a_picture_becomes_the_materials_nearest_in_colour() {
        let import = |world: &World| {
            let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
            let pixels = [[48, 130, 216, 255], [226, 195, 126, 255], [255, 0, 0, 0]].concat();
            image::save_buffer_with_format(&file, &pixels, 3, 1, image::ColorType::Rgba8, image::ImageFormat::Png)
                .unwrap();
            vec![Command::Paste(
                Arc::new(crate::picture::import::stamp_of_picture(&file, world).unwrap()),
                Pos::new(0, 0),
            )]
        };
        assert_eq!(
            outcome("", import, "return world.get(0, 0), world.get(1, 0), world.get(2, 0)"),
            "base:water\tbase:sand\tempty"
        );
    }
}
