use glam::Vec3A;

use super::{super::painting::Picture, *};
use crate::{Game, Options, world::Pos};

const MATERIALS: &str = r##"(materials: {
    "lamp": (kind: Solid, color: "#fff", glow: 1),
    "red_pane": (kind: Solid, color: "#ff202080"),
    "fog": (kind: Gas, color: "#80808040"),
})"##;

fn game_of(scene: &str) -> Game {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("t.ron"), MATERIALS).unwrap();
    let mut game = Game::new(Options::default().threads(1).mods(folder.path())).unwrap();
    game.eval(scene).unwrap();
    game
}

fn picture_of(game: &Game) -> Picture {
    let mut picture = Picture::default();
    game.paint(&mut picture);
    picture
}

/// The linear light from what glows, at any cell of a scene.
fn glow_in(scene: &str) -> impl Fn(i32, i32) -> Vec3A {
    let game = game_of(scene);
    let Tracer { scene: light, sources, .. } = picture_of(&game).light.unwrap().tracer.unwrap();
    let mut glow = vec![Vec3A::ZERO; light.lattice.count()];
    sources.add_up_glow(&light.lattice, &light.optics, 0, &mut glow);
    move |x, y| glow[(y / light.lattice.block) as usize * light.lattice.columns + (x / light.lattice.block) as usize]
}

#[test]
fn a_sealed_box_with_walls_of_one_cell_stays_dark() {
    let square =
        "world.fill(40 + SHIFT, 40 + SHIFT, 41, 41, 'wall') world.fill(41 + SHIFT, 41 + SHIFT, 39, 39, 'empty')";
    let diamond = "for _, side in { { 60, 25, 95, 60 }, { 95, 60, 60, 95 }, { 60, 95, 25, 60 }, { 25, 60, 60, 25 } } do
        world.line(side[1] + SHIFT, side[2], side[3] + SHIFT, side[4], 'wall') end";
    for (walls, is_square) in [(square, true), (diamond, false)] {
        for shift in 0..2 {
            let scene = format!(
                "world.new {{ width = 128, height = 128, sky = 'SKY' }} {}",
                walls.replace("SHIFT", &shift.to_string())
            );
            let lamps = "for _, at in { { 10, 10 }, { 115, 60 }, { 60, 115 }, { 10, 60 } } do world.circle(at[1], at[2], 9, 't:lamp') end";
            let dark = picture_of(&game_of(&scene.replace("SKY", "none")));
            let lit = picture_of(&game_of(&format!("{} {lamps}", scene.replace("SKY", "none"))));
            let is_inside = |pos: Pos| match is_square {
                true => Rect::new(41 + shift, 41 + shift, 39, 39).contains(pos),
                false => (pos.x - 60 - shift).abs() + (pos.y - 60).abs() < 33,
            };
            let all = Rect::new(0, 0, 128, 128);
            for pos in all.cells().filter(|&pos| is_inside(pos)) {
                assert_eq!(
                    lit.pixels[all.index_of(pos)],
                    dark.pixels[all.index_of(pos)],
                    "{pos:?} with {walls}, {shift}"
                );
            }
            assert!(
                lit.pixels[all.index_of(Pos::new(100, 100))][0] > dark.pixels[all.index_of(Pos::new(100, 100))][0] + 30
            );
            let by_day =
                picture_of(&game_of(&scene.replace("SKY", "day"))).light.unwrap().tracer.unwrap().sources.daylight;
            let middle = 30 * 64 + 30;
            assert!(by_day.sun[middle] == Vec3A::ZERO && by_day.sky[middle].x == 0.0 && by_day.sun[0] == Vec3A::ONE);
        }
    }
}

#[test]
fn the_light_of_a_disc_falls_off_as_one_over_distance_in_every_direction() {
    let glow = glow_in("world.new { width = 512, height = 512 } world.circle(255, 255, 10, 't:lamp')");
    let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;
    let worst = |values: &[f32]| values.iter().map(|value| (value / mean(values) - 1.0).abs()).fold(0.0, f32::max);
    let mut by_direction = Vec::new();
    for angle in (0..48).map(|step| step as f32 * std::f32::consts::TAU / 48.0) {
        let products = [40.0, 60.0, 100.0, 150.0, 230.0].map(|distance| {
            let [x, y] = [angle.cos(), angle.sin()].map(|share| (256.0 + distance * share) as i32);
            // This is from the middle of the disc to that of the block.
            let [dx, dy] = [x, y].map(|cell| (cell / 2 * 2 + 1) as f32 - 255.5);
            dx.hypot(dy) * glow(x, y).x
        });
        assert!(mean(&products) > 0.0 && worst(&products) < 0.15, "{products:?} at {angle}");
        by_direction.push(mean(&products));
    }
    assert!(worst(&by_direction) < 0.15, "{by_direction:?}");
}

#[test]
fn smoke_absorbs_exponentially_and_a_pane_tints() {
    let behind = |what: &str, width: i32| {
        let lamp = "world.new { width = 400, height = 200 } world.circle(30, 100, 10, 't:lamp')";
        glow_in(&format!("{lamp} world.fill(100, 0, {width}, 200, '{what}')"))(350, 100)
    };
    let clear = behind("empty", 1).x;
    let absorbances = [40, 80, 120, 160].map(|width| (clear / behind("t:fog", width).x).ln());
    let steps = [1, 2, 3].map(|index| absorbances[index] - absorbances[index - 1]);
    assert!(steps[0] > 0.3 && steps.iter().all(|step| (step / steps[0] - 1.0).abs() < 0.1), "{absorbances:?}");
    let tinted = behind("t:red_pane", 8);
    assert!(tinted.x > 0.8 * clear && tinted.z < 0.25 * clear, "{tinted} of {clear}");
}

#[test]
fn a_wall_casts_a_shadow() {
    let glow = glow_in(
        "world.new { width = 300, height = 200 } world.circle(30, 100, 4, 't:lamp') world.fill(100, 80, 2, 40, 'wall')",
    );
    assert!(glow(200, 100).x < 0.02 * glow(200, 10).x);
}

#[test]
fn a_steady_fire_does_not_make_the_light_flicker() {
    let mut game = game_of(
        "world.new { width = 200, height = 120, sky = 'none' } world.fill(40, 110, 30, 10, 'earth:coal') world.fill(150, 60, 20, 60, 'stone')
         for x = 40, 69 do world.ignite(x, 110) end world.step(120)",
    );
    let mut picture = picture_of(&game);
    let (mut before, mut greatest_step) = (None, 0);
    for _ in 0..120 {
        game.tick();
        game.paint(&mut picture);
        let red = picture.pixels[90 * 200 + 151][0];
        greatest_step = greatest_step.max(before.replace(red).map_or(0, |before: u8| before.abs_diff(red)));
    }
    assert!(before.unwrap() > 50 && greatest_step <= 2, "{before:?}, by {greatest_step}");
}

#[test]
fn a_still_world_is_not_painted_again_and_only_what_is_in_sight_ever_is() {
    let mut game = game_of(
        "world.new { width = 2048, height = 2048 } world.circle(1000, 1000, 9, 't:lamp') world.circle(100, 100, 30, 'fire') world.step(5)",
    );
    let mut picture = Picture::default();
    picture.view = Some(Rect::new(900, 900, 200, 200));
    assert!(game.paint(&mut picture).len() <= 49);
    game.tick();
    assert!(game.paint(&mut picture).is_empty());

    game.eval("world.circle(1050, 1000, 9, 'wall')").unwrap();
    let frames = (0..60).take_while(|_| !game.paint(&mut picture).is_empty()).count();
    let mut fresh = Picture::default();
    fresh.view = picture.view;
    game.paint(&mut fresh);
    let worst =
        picture.pixels.as_flattened().iter().zip(fresh.pixels.as_flattened()).map(|(a, b)| a.abs_diff(*b)).max();
    assert!(frames < 30 && worst <= Some(3), "{frames} frames, {worst:?}");
}

#[test]
fn light_that_is_traced_on_a_spare_thread_comes_to_the_same() {
    let mut game = Game::new(Options::default().threads(4)).unwrap();
    game.eval("world.new { width = 256, height = 128, sky = 'dusk' }").unwrap();
    let mut picture = picture_of(&game);
    picture.may_delegate = true;
    game.eval("world.fill(0, 40, 200, 9, 'wall') world.circle(100, 90, 9, 'wall', { temperature = 2000 })").unwrap();
    game.paint(&mut picture);
    assert!(picture.light.as_ref().unwrap().tracer.is_none());
    while !picture.light.as_ref().unwrap().is_settled {
        game.paint(&mut picture);
    }
    let fresh = picture_of(&game);
    let differences =
        picture.pixels.as_flattened().iter().zip(fresh.pixels.as_flattened()).map(|(a, b)| a.abs_diff(*b));
    assert!(differences.max() <= Some(3));
}

#[test]
fn worlds_of_any_shape_are_lit_at_any_quality() {
    for (width, height) in [(1, 1), (1, 300), (300, 1), (3, 5), (65, 129), (8192, 3)] {
        let game = game_of(&format!(
            "world.new {{ width = {width}, height = {height}, sky = 'cycle' }} world.set(0, 0, 't:lamp') world.set(0, 1, 'smoke')"
        ));
        for quality in [LightQuality::Off, LightQuality::Low, LightQuality::Full] {
            let mut picture = Picture::default();
            picture.quality = quality;
            game.paint(&mut picture);
            assert_eq!(picture.pixels[0][..3], [255; 3]);
        }
    }
}
