//! What a player can do to the world.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    diagnostic::{Diagnostic, Name},
    limits,
    registry::{Kind, StateDef},
    save::stamp,
    sim,
    world::{
        Pos, Purpose, SIDES, World, WorldSettings, ZoneId,
        shapes::{self, Rect},
    },
    zones::{self, Stirring, ZoneSpec},
};

#[derive(Clone, Debug)]
pub enum Command {
    Apply(Effect, BrushShape),
    Blast {
        at: Pos,
        radius: f32,
    },
    /// Of the particles in every SPH zone.
    Stir(Stirring),
    /// Of the air in every smoke zone.
    Blow(Stirring),
    /// Adds a zone, or changes the one with this id.
    PlaceZone(Option<ZoneId>, ZoneSpec),
    RemoveZone(ZoneId),
    /// With its top left cell there.
    Paste(Arc<World>, Pos),
    OpenEdges(bool),
    Clear,
    NewWorld(WorldSettings),
}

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
        /// For fields of that name and type, in place of their defaults.
        state: BTreeMap<Name, StateDef>,
        replaces: bool,
        share: f32,
    },
    Erase,
    /// Adds °C.
    Heat(f32),
    Spark,
}

impl BrushShape {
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
            Self::Paint { material, state, replaces, share } => {
                let Some(id) = world.registry.find(&material).filter(|&id| !world.registry[id].missing) else { return };
                let (is_solid, rng) = (world.registry[id].kind == Kind::Solid, world.rng(Purpose::Brush));
                let registry = world.registry.clone();
                let chosen = |&(field, default): &(_, _)| {
                    Some((
                        field,
                        registry
                            .state_value(state.get(registry.field_name(field))?)
                            .filter(|it| it.same_type(default))?,
                    ))
                };
                let state: Vec<_> = registry[id].state.0.iter().filter_map(chosen).collect();
                for pos in cells {
                    let under = world.material(pos).kind;
                    let has_room = replaces || if is_solid { under != Kind::Solid } else { under == Kind::Gas };
                    if has_room && (is_solid || rng.at(pos).chance(share)) && world.id(pos) != id {
                        world.draw(pos, id);
                        state.iter().for_each(|&(field, value)| world.set_field(pos, field, value));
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
            Self::Stir(stirring) => zones::stir(world, None, stirring),
            Self::Blow(stirring) => zones::blow(world, None, stirring),
            Self::PlaceZone(id, spec) => _ = zones::place(world, id, spec)?,
            Self::RemoveZone(id) => zones::remove(world, id)?,
            Self::Paste(stamp, corner) => stamp::paste(world, &stamp, corner)?,
            Self::OpenEdges(are_open) => {
                world.settings.has_open_edges = are_open;
                world.activity.touched.fill();
            }
            Self::NewWorld(settings) => {
                *world = settings.check().map(|()| World::new(settings, world.registry.clone()))?
            }
            Self::Clear => *world = world.emptied(),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Options, save::stamp::Turn};

    fn paint(material: &str, replaces: bool, shape: BrushShape) -> Command {
        Command::Apply(
            Effect::Paint { material: format!("base:{material}").into(), state: BTreeMap::new(), replaces, share: 1.0 },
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
        let commands = commands(&game.world());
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
        let portal = Effect::Paint { material: "machines:portal_in".into(), state, replaces: false, share: 1.0 };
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
                let mut copy =
                    turns.iter().fold(stamp::copy(world, Rect::new(0, 0, 3, 2)), |it, &turn| stamp::turned(&it, turn));
                let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
                crate::save::write(&file, &crate::save::Snapshot::take(&mut copy, Default::default(), None)).unwrap();
                vec![Command::Paste(Arc::new(crate::save::read(&file).unwrap().world()), Pos::new(50, 50))]
            };
            let query = format!("return world.temp({place}), world.field({place}, 'metal'), world.count('wall')");
            assert_eq!(outcome(setup, paste, &query), "300\tmetals:gold\t8");
        }
    }

    /// `tests/fixtures/stamp-v1.lua` is the scene that it was made from.
    #[test]
    fn a_version_1_stamp_pastes_whole() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/stamp-v1.silt");
        let paste = |_: &World| {
            vec![Command::Paste(Arc::new(crate::save::read(path.as_ref()).unwrap().world()), Pos::new(10, 20))]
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
            vec![Command::Paste(Arc::new(stamp::from_picture(&file, world).unwrap()), Pos::new(0, 0))]
        };
        assert_eq!(
            outcome("", import, "return world.get(0, 0), world.get(1, 0), world.get(2, 0)"),
            "base:water\tbase:sand\tempty"
        );
    }
}
