//! What the player does to bodies: drawing, the tools, undo, rewinding and stamps.

use std::sync::Arc;

use super::{BrushShape, Command, Effect, Game, Input, Options};
use crate::{
    bodies::{Selection, grip_near},
    geometry::Vec2,
    world::{
        Layer, Pos, Stage,
        bodies::{Hand, JointKind},
        shapes::Rect,
        stamp::{self, Turn},
    },
};

fn game_with(script: &str) -> Game {
    let mut game = Game::new(Options::default().threads(1)).unwrap();
    game.eval(&format!("world.new {{ width = 200, height = 120, collapse = true }} {script}")).unwrap();
    game
}

fn play(game: &mut Game, ticks: u32, input: &Input) -> u64 {
    for _ in 0..ticks {
        game.play_tick(input);
    }
    game.hash()
}

fn holds(game: &mut Game, condition: &str) -> bool {
    game.eval(&format!("local body, joint = world.bodies()[1], world.joints()[1] return {condition}")).unwrap()
        == "true"
}

fn draw_wood(game: &mut Game, area: Rect, pins: bool) {
    let wood =
        Effect::Paint { material: "base:wood".into(), state: Default::default(), replaces: false, share: 1.0, pins };
    game.apply(Command::Apply(wood, BrushShape::Rectangle(area))).unwrap();
}

#[test]
fn a_stroke_falls_as_one_piece_when_it_ends_and_a_pinned_one_when_it_is_loosened() {
    let mut game = game_with("");
    for x in [20, 30, 40] {
        draw_wood(&mut game, Rect::new(x, 20, 10, 4), false);
        play(&mut game, 20, &Input { is_drawing_solid: true, ..Input::default() });
    }
    assert!(holds(&mut game, "not body and world.count('wood', 20, 20, 30, 4) == 120"));
    draw_wood(&mut game, Rect::new(100, 20, 10, 4), true);
    play(&mut game, 100, &Input::default());
    assert!(holds(&mut game, "#world.bodies() == 1 and body.stats().cells == 120 and world.is(100, 20, 'wood')"));

    game.apply(Command::Loosen(Selection::PieceAt(Pos::new(101, 21)))).unwrap();
    play(&mut game, 20, &Input::default());
    game.apply(Command::Freeze(Selection::Area(Rect::new(90, 0, 30, 60)))).unwrap();
    play(&mut game, 100, &Input::default());
    assert!(holds(&mut game, "#world.bodies() == 1 and world.count('wood', 100, 28, 10, 12) == 40"));
}

#[test]
fn the_hand_lifts_a_body_and_throws_it() {
    let mut game = game_with("world.fill(20, 110, 10, 10, 'iron') world.loosen(20, 110, 10, 10)");
    let (body, anchor) = grip_near(game.world(), Pos::new(25, 115)).unwrap();
    let pulling = |x: f32| {
        let hand = Hand { body, anchor, target: Vec2::new(x, 40.0) };
        Input { commands: vec![Command::Pull(hand)], ..Input::default() }
    };
    play(&mut game, 90, &pulling(25.0));
    assert!(holds(&mut game, "math.abs(body.stats().y - 40) < 2"));
    for step in 0..20 {
        play(&mut game, 1, &pulling(25.0 + 2.0 * step as f32));
    }
    play(&mut game, 10, &Input::default());
    assert!(holds(&mut game, "math.abs(body.stats().vx - 2) < 0.2"));
}

#[test]
fn a_joint_that_is_dragged_out_loosens_its_piece_and_goes_through_undo_and_rewinding() {
    let mut game = game_with("world.fill(60, 40, 40, 4, 'wood') world.fill(0, 100, 200, 20, 'water')");
    let in_the_air = Command::Join { kind: JointKind::Hinge, drag: [Pos::new(10, 10); 2], speed: None };
    assert!(game.apply(in_the_air).unwrap_err().to_string().contains("needs something that can move"));
    let mut hashes = vec![game.hash()];
    for edit in [
        Command::Join { kind: JointKind::Rope, drag: [Pos::new(61, 41), Pos::new(30, 10)], speed: None },
        Command::Freeze(Selection::Area(Rect::new(0, 0, 200, 120))),
        Command::Loosen(Selection::Area(Rect::new(0, 0, 200, 120))),
        Command::Apply(Effect::Erase, BrushShape::Rectangle(Rect::new(0, 16, 200, 1))),
    ] {
        assert!(hashes.len() == 1 || holds(&mut game, "joint.kind == 'rope'"));
        game.checkpoint();
        game.apply(edit).unwrap();
        hashes.push(play(&mut game, 30, &Input::default()));
    }
    assert!(holds(&mut game, "body and not joint"));
    for hash in hashes.iter().rev().skip(1) {
        game.undo().unwrap();
        assert_eq!(game.hash(), *hash);
    }
    game.redo().unwrap();
    assert_eq!(game.hash(), hashes[1]);

    let [then, later] = [60, 60].map(|ticks| play(&mut game, ticks, &Input::default()));
    game.rewind(60).unwrap();
    assert_eq!(game.hash(), then);
    assert_eq!(play(&mut game, 60, &Input::default()), later);
}

#[test]
fn a_hinge_that_is_dragged_from_a_wheel_to_a_cart_that_it_touches_is_refused() {
    let mut game = game_with("world.fill(60, 40, 40, 4, 'wood') world.circle(70, 48, 5, 'iron')");
    let hinge = Command::Join { kind: JointKind::Hinge, drag: [Pos::new(70, 48), Pos::new(85, 41)], speed: None };
    assert!(game.apply(hinge).unwrap_err().to_string().contains("on one piece"));
    assert!(holds(&mut game, "not joint"));
}

#[test]
fn a_stamp_of_a_cart_drives_the_same_way_and_a_flipped_one_the_other() {
    for (turn, direction) in [(None, 1), (Some(Turn::FlipAcross), -1)] {
        let mut game = game_with(
            "world.fill(10, 100, 30, 5, 'wood') local cart = world.loosen(10, 100, 30, 5)[1]
             for _, x in { 15, 34 } do
                 world.circle(x, 114, 5, 'mechanics:rubber')
                 world.joint { kind = 'hinge', a = world.loosen(x - 5, 109, 11, 11)[1], b = cart, x = x + 0.5, y = 114.5, speed = 0.1 }
             end
             world.step(20)",
        );
        let mut copy = stamp::copy(game.world(), Rect::new(0, 90, 70, 30));
        if let Some(turn) = turn {
            copy = stamp::turned(&copy, turn, game.world().registry()).unwrap();
        }
        game.apply(Command::Clear).unwrap();
        game.apply(Command::Paste(Arc::new(copy), Pos::new(65, 90))).unwrap();
        play(&mut game, 40, &Input::default());
        assert!(holds(&mut game, "#world.bodies() == 3 and #world.joints() == 2 and world.count('wood') == 150"));
        assert!(holds(&mut game, &format!("math.abs(body.stats().vx - 0.55 * {direction}) < 0.05")), "{turn:?}");
    }
}

#[test]
fn a_turned_stamp_has_a_tilted_body_whole_and_tilted_a_quarter_more() {
    let mut game = game_with("world.fill(20, 30, 30, 8, 'wood') world.loosen(20, 30, 30, 8)[1].set { angle = 0.4 }");
    let copy = stamp::copy(game.world(), Rect::new(10, 10, 50, 50));
    let turned = stamp::turned(&copy, Turn::Clockwise, game.world().registry()).unwrap();
    game.apply(Command::Clear).unwrap();
    game.apply(Command::Paste(Arc::new(turned), Pos::new(100, 10))).unwrap();
    play(&mut game, 5, &Input::default());
    assert!(holds(&mut game, "body.stats().cells == 240 and math.abs(body.stats().angle - 0.4 - math.pi / 2) < 1e-4"));
}

/// A stage that has nothing in its layer is skipped, and nothing of it is saved.
#[test]
fn a_world_with_no_collapse_keeps_nothing_for_bodies() {
    let mut game =
        game_with("world.configure { collapse = false } world.fill(20, 20, 30, 30, 'wood') world.ignite(20, 20)");
    play(&mut game, 100, &Input::default());
    assert!(game.world().layers.bodies.is_unused());
    assert!(game.world.activity.peek(Stage::Bodies).is_empty());
}
