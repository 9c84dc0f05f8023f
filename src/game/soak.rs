//! A player who does everything at random, for a long time. `SILTWORKS_SOAK_TICKS` sets how long.

use std::{path::Path, sync::Arc};

use super::{BrushShape, Command, Effect, Game, Input, Options, Task};
use crate::{
    allocations::bytes_kept_by,
    bodies::Selection,
    fluid::{smoke, sph},
    picture::Picture,
    registry::Color,
    script::player::{Hands, ToolUse},
    sound::{Ear, Tape},
    world::stamp::{self, Turn},
    world::{
        Pos, Purpose, Rng, Sky, WorldSettings,
        bodies::{Hand, JointKind, JointOptions},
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
    /// What it holds down from one act to the next.
    input: Input,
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
        Some(match rng.below(36) {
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
                let turn = rng.pick([Turn::Clockwise, Turn::FlipAcross, Turn::FlipDown].into_iter())?;
                let copy = stamp::copy(world, area);
                let stamp = if rng.chance(0.5) { stamp::turned(&copy, turn, world.registry()).ok()? } else { copy };
                Command::Paste(Arc::new(stamp), at)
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
            32 => {
                let joint = rng.pick(world.layers.bodies.joints.iter())?;
                let options = JointOptions { breaks_at: Some(1.0 + rng.unit() * 500.0), ..joint.options };
                if rng.chance(0.5) { Command::ChangeJoint(joint.id, options) } else { Command::RemoveJoint(joint.id) }
            }
            33 => Command::Apply(Effect::Tint(rng.chance(0.8).then_some(Color([200, 40, 90, 255]))), shape),
            34 => Command::Sky(rng.pick(Sky::ALL.into_iter())?),
            _ if rng.chance(0.4) => Command::Sign { at, text: "a sign".into() },
            _ if rng.chance(0.2) => Command::Clear,
            _ if rng.chance(0.5) => Command::OpenTop(rng.chance(0.5)),
            _ => Command::OpenEdges(rng.chance(0.3)),
        })
    }

    /// Takes up one of the mods' tools and some of their controls, or lets them all go.
    fn change_hands(&mut self) {
        let (at, from) = (self.pos(), self.pos());
        let (host, rng) = (self.game.script.host.borrow(), &mut self.rng);
        let held = host.offers.controls.iter().filter(|_| rng.chance(0.3)).map(|control| control.id.clone()).collect();
        let tool_use = rng.pick(host.offers.tools.iter()).filter(|_| rng.chance(0.3)).map(|tool| ToolUse {
            id: tool.id.clone(),
            at,
            from,
            radius: 1.0 + 8.0 * rng.precise(),
            material: Some("base:sand".into()),
            options: Default::default(),
            has_shift: rng.chance(0.5),
            is_secondary: rng.chance(0.3),
            is_release: rng.chance(0.3),
        });
        self.input =
            Input { hands: Hands { held, pointer: Some(at), is_building: false }, tool_use, ..Input::default() };
    }

    /// Presses one of the mods' buttons, or now and then has one of their generators make a new world.
    fn use_menu(&mut self) {
        let host = self.game.script.host.borrow();
        let button = self.rng.pick(host.offers.buttons.iter()).map(|offer| offer.id.clone());
        let generator = self.rng.pick(host.offers.generators.iter()).map(|offer| offer.id.clone());
        drop(host);
        if let Some(id) = generator.filter(|_| self.rng.chance(0.2)) {
            let settings = WorldSettings { seed: self.rng.bits(), ..*self.game.world().settings() };
            let work = self.game.generating(settings, id, Default::default());
            self.game.start_task(Task::Open { work, is_undoable: true });
            while self.game.advance_task().is_none() {}
        } else if let Some(id) = button {
            _ = self.game.undoably(|game| game.press(&id, &Default::default()));
        }
    }

    /// Saves the world, as a picture now and then, and opens it again.
    fn save_and_open(&mut self) {
        let name = if self.rng.chance(0.05) { ".world.png" } else { ".world.silt" };
        let (path, hash) = (self.folder.join(name), self.game.hash());
        self.game.save(&path).unwrap();
        self.game.undoably(|game| game.open(&path)).unwrap();
        assert_eq!(self.game.hash(), hash);
    }

    /// Looks at the world through one of the mods' views, and at what they say of one cell.
    fn look(&mut self, picture: &mut Picture) {
        let view = self.rng.pick(self.game.script.host.borrow().offers.views.iter()).map(|view| view.id.clone());
        let (at, hash) = (self.pos(), self.game.hash());
        picture.drawing = self.game.draw(view.as_deref(), self.game.world().bounds());
        self.game.describe(at);
        self.game.paint(picture);
        assert_eq!(self.game.hash(), hash);
    }

    fn act(&mut self) {
        match self.rng.below(44) {
            0 | 1 => self.game.undo().unwrap(),
            2 => self.game.redo().unwrap(),
            3 => self.game.rewind(self.rng.below(200)).unwrap(),
            4 => self.save_and_open(),
            6 | 7 => self.change_hands(),
            8 => self.use_menu(),
            9 => {
                let at = self.pos();
                self.game.click(at);
            }
            5 => {
                let (name, text) = MODS[self.rng.below(MODS.len() as u64) as usize];
                std::fs::write(self.folder.join(name), text).unwrap();
                self.game.reload();
            }
            // A zone may be refused.
            _ => self.command().into_iter().for_each(|command| _ = self.game.undoably(|game| game.apply(command))),
        }
        // No tick has tidied up after the edit yet.
        if self.rng.chance(0.03) {
            self.save_and_open();
        }
    }
}

#[test]
fn random_play_never_panics_and_holds_no_more_memory_than_its_history() {
    let setting = |name: &str, default: u64| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (ticks, folder) = (setting("SILTWORKS_SOAK_TICKS", 2_000), tempfile::tempdir().unwrap());
    let mut game = Game::new(Options::default().threads(1).mods(folder.path())).unwrap();
    game.eval(&format!("world.new {{ width = {}, height = {} }}", SIZE[0], SIZE[1])).unwrap();
    let rng = Rng::new(setting("SILTWORKS_SOAK_SEED", 1), 0, Purpose::Brush);
    let mut player = Player { game, folder: folder.path(), rng, input: Input::default() };
    let (mut picture, mut ear, mut held) = (Picture::default(), Ear::default(), 0);
    for round in 1..=ticks / TICKS_A_ROUND {
        held += bytes_kept_by(|| {
            let mut tape = Tape::default();
            for tick in 0..TICKS_A_ROUND {
                if tick % 4 == 0 {
                    player.act();
                }
                player.game.play_tick(&player.input);
                tape.record(player.game.listen(&mut ear, player.game.world().bounds()));
                player.game.world().validate().unwrap();
                if tick % 20 == 0 {
                    player.look(&mut picture);
                }
            }
        });
        let history = player.game.history.bytes() as i64;
        println!("tick {}: {} KiB held, {} KiB of it history", round * TICKS_A_ROUND, held >> 10, history >> 10);
        // History's count of itself leaves out the slack in its vectors.
        assert!(held < history * 5 / 4 + (16 << 20));
    }
    // The picture's buffers take 6 MiB however long the game is. The check of each round above includes them.
    held += bytes_kept_by(|| {
        player.game.history = Default::default();
        picture = Picture::default();
    });
    println!("{} KiB held with no history and no picture", held >> 10);
    assert!(held < 16 << 20);
}
