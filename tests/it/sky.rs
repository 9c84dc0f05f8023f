//! The sky and the light, which are in pictures and saves, and never in the hash.

use crate::support::{Lab, folder_with, run_in};

#[test]
fn the_sky_is_saved_and_changes_no_hash() {
    let scene = |sky: &str| {
        format!(
            "world.new {{ width = 60, height = 40, pressure = true }} world.fill(5, 5, 20, 20, 'water') world.step(5)
                 world.configure {{ sky = '{sky}' }} world.step(50) return world.hash()"
        )
    };
    let mut lab = Lab::new();
    let at_night = lab.run(&scene("night"));
    for sky in ["day", "dusk", "cycle", "none", "room", "workshop", "blueprint"] {
        assert_eq!(lab.run(&scene(sky)), at_night);
        lab.game.save(lab.path("w.silt")).unwrap();
        assert_eq!(lab.run("world.new {} return world.settings().sky"), "night");
        lab.game.open(lab.path("w.silt")).unwrap();
        assert_eq!(lab.run("return world.settings().sky, world.hash()"), format!("{sky}\t{at_night}"));
    }
    assert!(lab.error("world.new { sky = 'dsuk' }").contains("usk"));
    lab.game.open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/sky-v2.silt")).unwrap();
    assert_eq!(lab.run("return world.settings().sky, world.count('sand')"), "dusk\t4");
}

#[test]
fn a_cycling_sky_darkens_and_the_light_can_be_switched_off() {
    let scene = "world.new { width = 64, height = 64, sky = 'cycle' } world.fill(0, 20, 64, 44, 'wall')";
    let folder = folder_with(&[("s.lua", scene)]);
    let blue_at = |flags: &str, y: u32| {
        run_in(folder.path(), &format!("run s.lua --png p.png --json {flags}")).json();
        image::open(folder.path().join("p.png")).unwrap().to_rgb8()[(3, y)][2]
    };
    assert!(blue_at("", 3) > 180 && blue_at("--ticks 5400", 3) < 60 && blue_at("--ticks 10800", 3) > 180);
    let (buried, unlit) = (blue_at("", 62), blue_at("--light off", 62));
    assert!(buried > unlit / 2 && buried < unlit - 20, "{buried} and {unlit}");
}
