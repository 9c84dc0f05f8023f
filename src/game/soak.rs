//! A player who does everything at random, for a long time. `SILTWORKS_SOAK_TICKS` sets how long.

use std::{path::Path, sync::Arc};

use super::{BrushShape, Command, Effect, Game, Options};
use crate::{
    bodies::Selection,
    fluid::{smoke, sph},
    picture::Picture,
    world::stamp,
    world::{
        Pos, Purpose, Rng,
        bodies::{Hand, JointKind},
        shapes::Rect,
    },
    zones::{FluidSettings, Stirring, ZoneSpec},
};

const SIZE: [i32; 2] = [150, 100];
const TICKS_A_ROUND: u64 = 500;

const MODS: [(&str, &str); 8] = [
    (
        "a.ron",
        r#"(materials: {"goo": (kind: Liquid, viscosity: 0.7, state: {"n": 1}), "fog": (kind: Gas, tags: ["smoke"])})"#,
    ),
    ("a.ron", r#"(materials: {"goo": (kind: Powder, state: {"n": true}), "fog": (kind: Liquid, density: -5)})"#),
    ("a.ron", r#"(materials: {"goo": (kind: Liqid"#),
    ("a.ron", ""),
    (
        "b.lua",
        "silt.material('bug', { kind = 'powder', on_tick = function(cell) cell.move(1, -1) silt.storage.x = cell.x end })",
    ),
    ("b.lua", "silt.material('bug', { kind = 'solid', on_tick = function(cell) cell.set(0, 1, 'nothing') end })"),
    ("b.lua", "silt.material('bug', {"),
    ("b.lua", "silt.patch('base:water', { kind = 'gas' })"),
];

struct Player<'a> {
    game: Game,
    folder: &'a Path,
    rng: Rng,
}

impl Player<'_> {
    /// Some are outside the world.
    fn pos(&mut self) -> Pos {
        let [x, y] = SIZE.map(|side| self.rng.below(side as u64 + 20) as i32 - 10);
        Pos::new(x, y)
    }

    fn area(&mut self) -> Rect {
        let (corner, [width, height]) = (self.pos(), [(); 2].map(|()| 1 + self.rng.below(50) as i32));
        Rect::new(corner.x, corner.y, width, height)
    }

    fn shape(&mut self) -> BrushShape {
        match self.rng.below(12) {
            0 => BrushShape::Rectangle(self.area()),
            1 => BrushShape::Ellipse(self.area()),
            2 if self.rng.chance(0.1) => BrushShape::Flood(self.pos()),
            size => {
                BrushShape::Stroke { from: self.pos(), to: self.pos(), size: size as u32, is_square: size % 2 == 0 }
            }
        }
    }

    fn command(&mut self) -> Option<Command> {
        let (at, area, shape) = (self.pos(), self.area(), self.shape());
        let (world, rng) = (self.game.world(), &mut self.rng);
        let zone = rng.pick(world.layers.zones.list.iter()).map(|zone| zone.id);
        let stirring =
            Stirring { centre: [at.x as f32, at.y as f32], z: None, radius: 12.0, velocity: [3.0, -2.0, 1.0] };
        Some(match rng.below(33) {
            0..12 => {
                // Those of the mods that change come last.
                let materials = &world.registry().materials[2..];
                let from = if rng.chance(0.2) { materials.len() - 3 } else { 0 };
                let material = rng.pick(materials[from..].iter())?.id.clone();
                let (replaces, share) = (rng.chance(0.3), rng.unit());
                Command::Apply(
                    Effect::Paint { material, state: Default::default(), replaces, share, pins: rng.chance(0.2) },
                    shape,
                )
            }
            12..15 => Command::Apply(Effect::Erase, shape),
            15 => Command::Apply(Effect::Heat(rng.unit() * 3000.0 - 1000.0), shape),
            16 => Command::Apply(Effect::Spark, shape),
            17 => Command::Blast { at, radius: rng.unit() * 20.0 },
            18 => [Command::Stir, Command::Blow][rng.below(2) as usize](stirring),
            19 | 20 => {
                let liquid = FluidSettings::Sph(sph::Settings::under_gravity(0.06));
                let air =
                    FluidSettings::Smoke(smoke::Settings { cell_size: 1 + rng.below(4) as u32, ..Default::default() });
                let (depth, fluid) = ([1, 1, 2, 5][rng.below(4) as usize], [liquid, air][rng.below(2) as usize]);
                Command::PlaceZone(zone.filter(|_| rng.chance(0.5)), ZoneSpec { area, depth, fluid })
            }
            21 => Command::RemoveZone(zone?),
            22 => {
                let area = Some(area.within(world.bounds())).filter(|area| area.area() > 0)?;
                Command::Paste(Arc::new(stamp::copy(world, area)), at)
            }
            23 | 24 => Command::Loosen(if rng.chance(0.5) { Selection::Area(area) } else { Selection::PieceAt(at) }),
            25 => Command::Freeze(Selection::Area(area)),
            26 => {
                let cells: Vec<Pos> = rng.pick(world.layers.bodies.list.iter())?.positions().collect();
                let on_body = rng.pick(cells.into_iter())?;
                let kind = rng.pick(
                    [JointKind::Hinge, JointKind::Slider, JointKind::Spring, JointKind::Rope, JointKind::Weld]
                        .into_iter(),
                )?;
                Command::Join { kind, drag: [on_body, at], speed: kind.can_have_motor().then(|| rng.unit() - 0.5) }
            }
            27 => {
                let body = rng.pick(world.layers.bodies.list.iter())?;
                Command::Pull(Hand { body: body.id, anchor: body.state.weight.centre, target: at.middle() })
            }
            28 => Command::Collapse(rng.chance(0.7)),
            29 => Command::Pressure(rng.chance(0.85)),
            30 | 31 => {
                let (id, _) = rng.pick(world.layers.pressure.enclosed().collect::<Vec<_>>().into_iter())?;
                Command::Pump { at: world.layers.pressure.anchor_of(id), atmospheres: rng.unit().powi(4) * 60.0 - 1.0 }
            }
            _ if rng.chance(0.4) => Command::Sign { at, text: "a sign".into() },
            _ if rng.chance(0.2) => Command::Clear,
            _ if rng.chance(0.5) => Command::OpenTop(rng.chance(0.5)),
            _ => Command::OpenEdges(rng.chance(0.3)),
        })
    }

    fn act(&mut self) {
        match self.rng.below(40) {
            0 | 1 => self.game.undo().unwrap(),
            2 => self.game.redo().unwrap(),
            3 => self.game.rewind(self.rng.below(200)).unwrap(),
            4 => {
                let (path, hash) = (self.folder.join(".world.silt"), self.game.hash());
                self.game.save(&path).unwrap();
                self.game.undoably(|game| game.open(&path)).unwrap();
                assert_eq!(self.game.hash(), hash);
            }
            5 => {
                let (name, text) = MODS[self.rng.below(MODS.len() as u64) as usize];
                std::fs::write(self.folder.join(name), text).unwrap();
                self.game.reload();
            }
            // A zone may be refused.
            _ => self.command().into_iter().for_each(|command| _ = self.game.undoably(|game| game.apply(command))),
        }
    }
}

#[test]
fn random_play_never_panics_and_holds_no_more_memory_than_its_history() {
    let setting = |name: &str, default: u64| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (ticks, folder) = (setting("SILTWORKS_SOAK_TICKS", 4_000), tempfile::tempdir().unwrap());
    let mut game = Game::new(Options::default().threads(1).mods(folder.path())).unwrap();
    game.eval(&format!("world.new {{ width = {}, height = {} }}", SIZE[0], SIZE[1])).unwrap();
    let rng = Rng::new(setting("SILTWORKS_SOAK_SEED", 1), 0, Purpose::Brush);
    let (mut player, mut picture, mut held) = (Player { game, folder: folder.path(), rng }, Picture::default(), 0);
    for round in 1..=ticks / TICKS_A_ROUND {
        let counts = allocation_counter::measure(|| {
            for tick in 0..TICKS_A_ROUND {
                if tick % 4 == 0 {
                    player.act();
                }
                player.game.play_tick(&Default::default());
                player.game.world().validate().unwrap();
                if tick % 20 == 0 {
                    player.game.paint(&mut picture);
                }
            }
        });
        held += counts.bytes_current;
        let history = player.game.history.bytes() as i64;
        println!("tick {}: {} KiB held, {} KiB of it history", round * TICKS_A_ROUND, held >> 10, history >> 10);
        // History's count of itself leaves out the slack in its vectors.
        assert!(held < history * 5 / 4 + (16 << 20));
    }
    held += allocation_counter::measure(|| player.game.history = Default::default()).bytes_current;
    println!("{} KiB held with no history", held >> 10);
    assert!(held < 16 << 20);
}
