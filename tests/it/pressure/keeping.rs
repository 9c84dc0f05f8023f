//! Pressure through threads, sleep, saves and switches.

use siltworks::Options;

use super::{HELPERS, MATERIALS, lab, measure};
use crate::{allocations::bytes_kept_by, support::Lab};

/// A boiler that bursts, a tank that squirts, a bell, a piston, a cannon, oil on water, falling sand, and both kinds of zone.
const BUSY: &str = "
    world.new { width = 330, height = 200, pressure = true, collapse = true }
    world.fill(0, 150, 200, 50, 'water') world.fill(100, 140, 2, 60, 'wall') world.fill(200, 140, 2, 60, 'wall') world.fill(0, 147, 100, 3, 'oil')
    for _, x in { 30, 140 } do world.fill(x, 165, 22, 20, 'wall') world.fill(x + 1, 166, 20, 19, 'empty') end
    world.sph_zone { x = 102, y = 130, w = 98, h = 70 } world.smoke_zone { x = 210, y = 10, w = 90, h = 80 }
    room(230, 100, 30, 30, 'glass', 2) world.fill(230, 115, 30, 15, 'water', { temperature = 120 }) world.fill(228, 130, 34, 4, 'machines:heater')
    room(10, 20, 40, 40, 'wall', 2) world.fill(10, 35, 40, 25, 'water') world.add_pressure(12, 22, 1.5) world.fill(50, 58, 2, 2, 'empty')
    room(70, 20, 12, 90) world.fill(70, 19, 12, 1, 'empty') box(70, 40, 12, 10, 't:slug')
    room(210, 180, 60, 7, 'wall', 2) world.fill(270, 180, 2, 7, 'empty') world.fill(210, 180, 6, 7, 'gunpowder') box(222, 180, 7, 7, 'iron')
    world.set_temp(210, 186, 400) world.fill(110, 5, 60, 40, 'sand') room(120, 80, 40, 30) world.add_pressure(130, 90, -0.9)";

fn busy_lab(options: Options) -> Lab {
    let mut lab = Lab::unchecked(&[("t.ron", &format!("(materials: {{ {MATERIALS} }})"))], options);
    lab.run(&format!("{HELPERS} {BUSY}"));
    lab
}

#[test]
fn the_hash_is_the_same_on_any_number_of_threads_and_without_sleep() {
    let hashes = [(1, true), (5, true), (2, false)].map(|(threads, sleep)| {
        busy_lab(Options::default().threads(threads).sleep(sleep)).run(
            "local hashes = ''
             for round = 1, 14 do world.step(70) world.fill(22 * round, 60, 2, 22, 'empty') hashes ..= world.hash() .. ' ' end
             return hashes",
        )
    });
    assert!(hashes.iter().all(|hash| *hash == hashes[0]), "{hashes:#?}");
}

#[test]
fn sleep_changes_nothing_among_all_the_materials_in_sealed_rooms() {
    crate::determinism::assert_same_on_any_threads(&format!(
        "{HELPERS} new(200, 150)
         local materials = silt.materials({{ '*', '!#explosive', '!explosives:antimatter' }})
         for _ = 1, 12 do room(math.random(170), math.random(120), math.random(10, 60), math.random(10, 60), 'stone', 2) end
         for _ = 1, 90 do
             local material = if math.random() < 0.4 then 'water' else materials[math.random(#materials)]
             world.circle(math.random(200), math.random(150), math.random(2, 7), material)
         end
         world.step(300) world.explode(100, 100, 15) world.step(400)"
    ));
}

#[test]
fn a_save_made_during_a_burst_goes_on_as_the_unbroken_world() {
    let mut unbroken = busy_lab(Options::default().threads(1));
    let mut reopened = lab();
    let path = unbroken.path(".world.silt");
    let until_burst = "repeat world.step() until world.count('shards') > 0";
    for edit in
        ["", until_burst, "world.fill(119, 90, 1, 3, 'empty')", "world.step(700)", "world.add_pressure(40, 167, 1)", ""]
    {
        unbroken.run(edit);
        unbroken.game.save(&path).unwrap();
        reopened.game.open(&path).unwrap();
        assert_eq!(reopened.game.hash(), unbroken.game.hash());
        let go_on = "world.step(13) return world.hash(), #world.cavities()";
        assert_eq!(reopened.run(go_on), unbroken.run(go_on), "after `{edit}`");
    }
}

#[test]
fn reading_a_pressure_changes_nothing() {
    let [quiet, read] = ["", "world.pressure(235, 105) world.cavities()"].map(|reading| {
        let script = format!(
            "for tick = 1, 60 do world.set(20 + tick, 30, 'sand') {reading} world.step() end return world.hash()"
        );
        busy_lab(Options::default().threads(1)).run(&script)
    });
    assert_eq!(quiet, read);
}

#[test]
fn a_vessel_at_rest_holds_its_pressure_for_100000_ticks_asleep() {
    let [before, after, awake] = measure(
        &mut lab(),
        "new(200, 200) room(40, 40, 120, 100, 't:shell', 4) world.fill(40, 110, 120, 30, 'water') world.fill(60, 100, 10, 10, 'sand')
         world.add_pressure(50, 50, 6) world.step(1500)
         local before = world.pressure(50, 50) world.step(100000) return before, world.pressure(50, 50), world.awake()",
    );
    assert!(before > 6.9 && before == after && awake == 0.0);
}

#[test]
fn a_world_without_pressure_keeps_nothing_for_it_and_switching_it_off_forgets_all() {
    let scene = "room(10, 10, 30, 30) world.fill(60, 10, 20, 20, 'sand')";
    let mut lab = lab();
    let never = lab.run(&format!(
        "{HELPERS} world.new {{ width = 100, height = 60 }} {scene} world.step(201) return world.hash()"
    ));
    let switched_off = lab.run(&format!(
        "{HELPERS} new(100, 60) {scene} world.add_pressure(20, 20, 3) world.step(200) world.configure {{ pressure = false }}
         assert(world.pressure(20, 20) == 1 and #world.cavities() == 0) world.step() return world.hash()"
    ));
    assert_eq!(never, switched_off);
}

#[test]
fn pressure_takes_under_4_bytes_a_cell_even_in_a_sponge() {
    let mut lab = Lab::unchecked(&[], Options::default().threads(1));
    lab.run(
        "world.new { width = 1024, height = 1024 }
         for line = 0, 1023, 12 do world.fill(line, 0, 1, 1024, 'wall') world.fill(0, line, 1024, 1, 'wall') end
         world.step(3)",
    );
    let kept = bytes_kept_by(|| drop(lab.run("world.configure { pressure = true } world.step(20)")));
    assert!(lab.number("#world.cavities()") > 7000.0 && kept < 4 << 20, "{kept} bytes");
}

/// `fixtures/pressure-v2.lua` is the scene that it was made from.
#[test]
fn a_save_with_the_first_version_of_pressure_opens_whole() {
    let mut lab = lab();
    assert!(lab.game.open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/pressure-v2.silt")).unwrap().is_empty());
    lab.run(
        "assert(world.settings().pressure and world.pressure(15, 15) == 4 and world.pressure(55, 15) < 0.3)
         local leaking = world.pressure(95, 15)
         world.step(10)
         assert(world.pressure(15, 15) == 4 and leaking > 1.5 and world.pressure(95, 15) < leaking - 0.01)",
    );
}

#[test]
fn water_that_could_react_at_its_temperature_still_sleeps_under_pressure() {
    let ron = r#"(reactions: {"r": (a: "water", b: "sugar", max_temp: 60, b_into: "empty")})"#;
    let mut lab = crate::support::Lab::with(&[("t.ron", ron)]);
    let scene =
        "world.new { width = 60, height = 60, pressure = true } world.fill(0, 30, 60, 30, 'water') world.step(300)";
    assert_eq!(lab.run(&format!("{scene} return world.awake()")), "0");
}
