//! The command line, and through it the built-in mods' own tests and scenes.

use serde_json::Value;

use crate::support::{assert_lua_tests_pass, folder_with, run, run_in};

fn listed(section: &str) -> Vec<Value> {
    run(&[], "list --json").json()[section].as_array().unwrap().clone()
}

#[test]
fn every_built_in_mod_has_tests_that_pass_and_a_scene() {
    let scenes = listed("scenes");
    for id in listed("mods").iter().map(|it| it["id"].as_str().unwrap()) {
        assert_lua_tests_pass(&[], id);
        let has_scene = scenes.iter().any(|scene| scene["id"].as_str().unwrap().starts_with(&format!("{id}:")));
        assert!(has_scene || id == "siltkit", "{id}");
    }
}

#[test]
fn every_built_in_scene_runs() {
    for scene in listed("scenes") {
        let summary = run(&[], &format!("run {} --ticks 30 --json --threads 1", scene["id"].as_str().unwrap())).json();
        assert!(!summary["counts"].as_object().unwrap().is_empty());
    }
}

#[test]
fn the_tank_settles_into_a_puddle_and_the_birthday_room_clears_by_its_window() {
    let scene = |name: &str, rest: &str| {
        let path = format!("{}/mods/fluids/scenes/{name}.lua", env!("CARGO_MANIFEST_DIR"));
        format!("test('{name}', function()\n{}\n{rest} end)\n", std::fs::read_to_string(path).unwrap())
    };
    let tank = "local zone = world.zones()[1]
        world.step(900)
        assert(zone.stats().particles >= 10000 and world.count('water', 0, 33, 80, 10) > 0.99 * world.count('water'))";
    let birthday = "local function smoke() return world.count('#smoke', 15, 13, 90, 53) end
        world.step(900)
        for _, at in world.find('wick') do world.extinguish(at.x, at.y) end
        local full = smoke()
        -- Calm air takes half a minute over it. In a shut room, 72% of the smoke would outlive that.
        world.fill(106, 13, 1, 33, 'empty') world.step(1800)
        assert(full > 150 and smoke() < full / 2, `{full} fell to {smoke()}`)";
    let props = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/mods/fluids/props.lua")).unwrap();
    let tests = scene("tank", tank) + &scene("birthday", birthday);
    assert_lua_tests_pass(
        &[
            ("mods/t/mod.ron", r#"(depends: ["fluids", "machines", "siltkit"])"#),
            ("mods/t/props.lua", &props),
            ("mods/t/tests/t.lua", &tests),
        ],
        "t",
    );
}

#[test]
fn the_built_in_mods_are_many_described_and_free_of_warnings() {
    let shown: Vec<Value> = listed("materials").into_iter().filter(|it| it["hidden"] == false).collect();
    assert!(shown.len() >= 270 && listed("reactions").len() + listed("rules").len() >= 300);
    assert!(shown.iter().all(|it| it["description"].as_str().unwrap().ends_with('.')));
    assert!(run(&[], "check").out.ends_with("0 errors, 0 warnings\n"));
}

#[test]
fn run_prints_counts_and_draws_a_picture() {
    let folder = folder_with(&[(
        "s.lua",
        "world.new { width = 30, height = 20 } world.fill(0, 0, 30, 2, 'water') print('hello', 1)",
    )]);
    let ran = run_in(folder.path(), "run s.lua --ticks 60 --json --png out.png");
    assert!(ran.out.starts_with("hello\t1\n"));
    let summary = ran.json();
    assert_eq!((&summary["tick"], &summary["counts"]), (&60.into(), &serde_json::json!({ "base:water": 60 })));
    assert!(summary["ms_per_tick"].as_f64().unwrap() > 0.0 && summary["stages"]["motion"].is_number());
    assert_ne!(run_in(folder.path(), "run s.lua --ticks 60 --json --seed 2").json()["hash"], summary["hash"]);
    let picture = image::open(folder.path().join("out.png")).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (30, 20));
    assert!(picture[(5, 19)][2] > 180 && picture[(5, 0)][2] < 60);
}

#[test]
fn run_refuses_a_path_that_it_cannot_write_before_it_runs_anything() {
    for flag in ["--png", "--gif", "--wav", "--save"] {
        let ran = run(&[("s.lua", "print('begun')")], &format!("run s.lua --ticks 5 {flag} no/such/file"));
        assert!(ran.status == 1 && ran.err.contains("cannot write") && ran.out.is_empty(), "{flag}: {}", ran.err);
    }
}

#[test]
fn later_folders_replace_mods_of_the_same_name() {
    let material = |name: &str| format!(r#"(materials: {{"{name}": (kind: Solid)}})"#);
    let files = [
        ("home/mods/t.ron", &*material("home")),
        ("home/mods/u.ron", &material("kept")),
        ("mods/t.ron", &material("here")),
        ("x/t.ron", &material("flag")),
    ];
    let out = run(&files, "list --json --mods x").out;
    assert!(out.contains("t:flag") && out.contains("u:kept") && !out.contains("t:here") && !out.contains("t:home"));
}

#[test]
fn faults_exit_with_1_and_wrong_usage_with_2() {
    let broken = [("mods/t.ron", "(materials: {\"a\": (kind: Sold)})")];
    let failing = [("f.lua", "test('a', function() end) test('b', function() assert(false, 'nope') end)")];
    for (files, arguments, status, message) in [
        (&broken[..], "check", 1, "Solid"),
        (&broken, "run hourglass", 1, "t.ron:1"),
        (&failing, "test f.lua", 1, "1 passed, 1 failed"),
        (&[], "run hourglas", 1, "hourglass"),
        (&[], "run hourglass --png no/such/folder.png", 1, "cannot write"),
        (&[], "run hourglass --ticks many", 2, "--ticks"),
        (&[], "bench nothing", 2, "sandfall"),
    ] {
        let ran = run(files, arguments);
        assert!(
            ran.status == status && (ran.out.clone() + &ran.err).contains(message),
            "{arguments}: {}{}",
            ran.out,
            ran.err
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_game_points_to_run() {
    let ran = run(&[], "");
    assert!(ran.status == 1 && ran.err.contains("siltworks run"), "{}", ran.err);
}

#[test]
fn bench_reports_each_scene_asked_for() {
    let report = run(&[], "bench settled --json").json();
    assert!(report["yard_ms"].as_f64().unwrap() > 0.0 && report["scenes"][0]["id"] == "settled");
}

#[test]
fn what_a_script_prints_reaches_a_pipe_byte_for_byte() {
    let ran = crate::support::run(&[("s.lua", r#"print("\27[31mred\27[0m")"#)], "run s.lua");
    assert!(ran.out.starts_with("\x1b[31mred\x1b[0m"), "{:?}", ran.out);
}
