//! A reload changes the rules and keeps the world.

use std::{
    fs,
    time::{Duration, Instant},
};

use crate::support::{Lab, write};

fn goo(density: u32) -> String {
    format!(r#"(materials: {{"goo": (kind: Solid, density: {density}, state: {{"age": 0, "of": "sand"}})}})"#)
}

fn lab_with_goo() -> Lab {
    let mut lab = Lab::with(&[("t/goo.ron", &goo(1))]);
    lab.run("world.fill(0, 0, 10, 10, 't:goo', { state = { age = 7, of = 't:goo' } }) world.fill(50, 0, 9, 9, 'water') world.step(9)");
    lab
}

/// Waits for the watcher alone to make `condition` true.
#[track_caller]
pub fn await_reload(lab: &mut Lab, condition: &str) {
    let start = Instant::now();
    while lab.game.eval(&format!("return {condition}")).ok().as_deref() != Some("true") {
        assert!(start.elapsed() < Duration::from_secs(20), "never saw {condition}\n{}", lab.report());
        lab.game.reload_if_changed();
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn every_way_of_saving_is_seen() {
    let mut lab = lab_with_goo();
    let (hash, file) = (lab.game.hash(), lab.path("t/goo.ron"));
    lab.game.reload_if_changed();
    let saves: [&dyn Fn(String); 5] = [
        &|text| write(&file, text),
        &|text| {
            write(&file.with_extension("tmp"), text);
            fs::rename(file.with_extension("tmp"), &file).unwrap();
        },
        &|text| {
            fs::rename(&file, file.with_extension("ron~")).unwrap();
            write(&file.with_file_name("4913"), "");
            write(&file, text);
        },
        &|text| {
            fs::remove_dir_all(file.parent().unwrap().parent().unwrap()).unwrap();
            write(&file, text);
        },
        &|text| {
            fs::remove_file(&file).unwrap();
            write(&file.with_file_name("renamed.ron"), text);
        },
    ];
    for (density, save) in (2..).zip(saves) {
        save(goo(density));
        await_reload(&mut lab, &format!("silt.get('t:goo').density == {density}"));
        assert_eq!(lab.game.hash(), hash);
    }
    write(&lab.path("fresh/init.lua"), "silt.material('thing', { kind = 'gas', tags = { 'fresh' } })");
    await_reload(&mut lab, "#silt.materials('#fresh') == 1");
    fs::remove_dir_all(lab.path("fresh")).unwrap();
    await_reload(&mut lab, "#silt.materials('#fresh') == 0");
}

#[test]
fn resting_cells_take_their_new_behaviour() {
    let mut lab = lab_with_goo();
    lab.edit("t/goo.ron", &goo(2000).replace("Solid", "Powder"));
    assert_eq!(lab.run("world.step(200) return world.count('t:goo', 0, 340, 640, 20)"), "100");
}

#[test]
fn a_broken_file_leaves_the_last_good_version_playing_until_it_is_mended() {
    let mut lab = lab_with_goo();
    lab.edit("t/goo.ron", &goo(2).replace("density", "densty"));
    assert!(lab.report().contains("goo.ron:1:") && lab.report().contains("`density`"), "{}", lab.report());
    assert_eq!(lab.number("silt.get('t:goo').density"), 1.0);
    lab.edit("t/goo.ron", &goo(3));
    assert_eq!((lab.report().as_str(), lab.number("silt.get('t:goo').density")), ("", 3.0));
}

#[test]
fn nothing_is_lost_while_a_file_is_empty_half_written_or_without_the_material() {
    let mut lab = lab_with_goo();
    let hash = lab.game.hash();
    for text in ["", &goo(1)[..30], "()", r#"(materials: {"aaa": (kind: Gas), "goo": (kind: Solid)})"#] {
        lab.edit("t/goo.ron", text);
        lab.edit("t/goo.ron", &goo(1));
        assert_eq!(lab.game.hash(), hash, "after {text:?}");
    }
}

#[test]
fn renamed_carries_cells_and_state_over() {
    let mut lab = lab_with_goo();
    lab.edit("t/goo.ron", &goo(1).replace("goo", "slime").replacen('(', r#"(renamed: {"goo": "slime"}, "#, 1));
    let found = lab.run("return world.get(0, 0), world.field(0, 0, 'age'), world.field(0, 0, 'of')");
    assert_eq!(found, "t:slime\t7\tt:slime");
}

#[test]
fn a_field_that_changes_type_is_reset_with_a_warning() {
    let mut lab = lab_with_goo();
    lab.edit("t/goo.ron", &goo(1).replace(r#""age": 0"#, r#""age": true"#));
    assert!(lab.report().contains("warning") && lab.report().contains("`age`"));
    assert_eq!(lab.run("return world.field(0, 0, 'age')"), "true");
}

#[test]
fn storage_outlives_a_reload() {
    let counter = |step: u32| {
        format!(
            "silt.on_tick(function() silt.storage.n = (silt.storage.n or 0) + {step} world.set(silt.storage.n, 0, 'wall') end)"
        )
    };
    let mut lab = Lab::with(&[("t.lua", &counter(1))]);
    lab.run("world.step(5)");
    lab.edit("t.lua", &counter(100));
    assert_eq!(lab.run("world.step(1) return world.get(105, 0)"), "base:wall");
}
