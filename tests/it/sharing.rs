//! A save takes its mods and their settings with it, as a `.silt` file or inside a picture.

use std::{fs, path::Path};

use proptest::{prelude::*, sample::Index};
use tempfile::TempDir;

use crate::support::{Lab, Ran, cases, folder_with, run_in, write};

const SWAMP: &str = "local rate = silt.setting('rate', { default = 1, max = 9 })
    local drip = silt.setting('drip', { default = 'sand' })
    local places = require('lib:places')
    silt.material('moss', { kind = 'solid', texture = 'art/Moss.png' })
    silt.on_tick(function()
        local red = world.color(11, 50)
        for _ = 1, rate do world.set(places.across(red), 0, drip) end
    end)";

/// A patch, a library, and a mod with a texture and two settings.
fn sender() -> TempDir {
    let folder = folder_with(&[
        ("home/mods/thick.ron", r#"(patch: {"base:water": (viscosity: 0.9)})"#),
        ("home/mods/lib/mod.ron", r#"(version: "2.1.0")"#),
        ("home/mods/lib/places.lua", "return { across = function(most) return math.random(most) end }"),
        ("home/mods/swamp/mod.ron", r#"(version: "1.0.0", depends: ["lib >= 2.0"])"#),
        ("home/mods/swamp/init.lua", SWAMP),
        (
            "s.lua",
            "world.new { width = 96, height = 64 } world.fill(0, 50, 30, 4, 'swamp:moss') world.fill(40, 5, 20, 20, 'water')",
        ),
    ]);
    let art = folder.path().join("home/mods/swamp/art");
    fs::create_dir(&art).unwrap();
    image::RgbImage::from_pixel(2, 2, image::Rgb([77, 140, 60])).save(art.join("Moss.png")).unwrap();
    folder
}

const SETTINGS: &str = "--set swamp:rate=2 --set swamp:drip=oil";

/// Has the sender save `name` at tick 30, and gives it to a friend who has these `files`.
fn send(sender: &TempDir, name: &str, files: &[(&str, &str)]) -> TempDir {
    run_in(sender.path(), &format!("run s.lua {SETTINGS} --ticks 30 --json --save {name}")).json();
    let friend = folder_with(files);
    fs::copy(sender.path().join(name), friend.path().join(name)).unwrap();
    friend
}

fn hash(ran: &Ran) -> String {
    ran.json()["hash"].to_string()
}

fn senders_hash(sender: &TempDir) -> String {
    hash(&run_in(sender.path(), &format!("run s.lua {SETTINGS} --ticks 630 --json")))
}

#[test]
fn a_friend_with_an_empty_data_folder_has_the_senders_hash_600_ticks_on() {
    let sender = sender();
    let expected = senders_hash(&sender);
    for name in ["world.silt", "world.png"] {
        let friend = send(&sender, name, &[]);
        let ran = run_in(friend.path(), &format!("run {name} --ticks 600 --json"));
        assert_eq!(hash(&ran), expected, "{name}");
        assert!(ran.err.contains("from the save: lib 2.1.0, swamp 1.0.0, thick\n"), "{}", ran.err);
        assert!(ran.err.contains("swamp:rate = 2, swamp:drip = oil") && !ran.err.contains("warning"), "{}", ran.err);
        assert_eq!(friend.path().read_dir().unwrap().count(), 1, "nothing is installed");

        // The friend can pass it on.
        run_in(friend.path(), &format!("run {name} --ticks 300 --save onward.silt --json")).json();
        assert_eq!(hash(&run_in(friend.path(), "run onward.silt --ticks 300 --json")), expected);
        assert_ne!(
            hash(&run_in(friend.path(), &format!("run {name} --ticks 600 --json --set swamp:rate=3"))),
            expected
        );
    }
}

#[test]
fn an_installed_mod_wins_with_a_notice_unless_the_saves_is_asked_for() {
    let sender = sender();
    let own = r#"(patch: {"base:water": (viscosity: 0.1)})"#;
    let friend = send(&sender, "w.silt", &[("home/mods/thick.ron", own)]);
    let ran = run_in(friend.path(), "run w.silt --ticks 600 --json");
    assert!(ran.err.contains("differ from the save's: thick"), "{}", ran.err);
    assert_ne!(hash(&ran), senders_hash(&sender));
    assert_eq!(hash(&run_in(friend.path(), "run w.silt --ticks 600 --json --saved-mods")), senders_hash(&sender));
    assert_eq!(fs::read_to_string(friend.path().join("home/mods/thick.ron")).unwrap(), own);

    let at_home = run_in(sender.path(), "run w.silt --ticks 600 --json");
    assert!(!at_home.err.contains("warning") && !at_home.err.contains("from the save"), "{}", at_home.err);
    let without = run_in(friend.path(), "run w.silt --no-saved-mods --json");
    assert!(without.err.contains("no loaded mod defines swamp:moss") && without.json()["counts"]["swamp:moss"] == 120);
}

#[test]
fn a_changed_copy_of_a_built_in_mod_is_carried_and_an_exact_one_is_not() {
    let sender = folder_with(&[("s.lua", "")]);
    let built_in = Path::new(env!("CARGO_MANIFEST_DIR")).join("mods/pipes");
    for file in walkdir::WalkDir::new(&built_in).into_iter().flatten().filter(|entry| entry.path().is_file()) {
        write(
            &sender.path().join("mods/pipes").join(file.path().strip_prefix(&built_in).unwrap()),
            fs::read(file.path()).unwrap(),
        );
    }
    for (extra, expected) in [(None, "0"), (Some(r#"(materials: {"extra": (kind: Gas, tags: ["mine"])})"#), "1")] {
        if let Some(extra) = extra {
            write(&sender.path().join("mods/pipes/extra.ron"), extra);
        }
        run_in(sender.path(), "run s.lua --save w.silt --json").json();
        let has_pack = fs::read(sender.path().join("w.silt")).unwrap().windows(4).any(|tag| tag == b"PACK");
        assert_eq!(has_pack, extra.is_some());
        let mut friend = Lab::new();
        assert!(friend.game.open(sender.path().join("w.silt")).unwrap().is_empty());
        assert_eq!(friend.run("return table.find(silt.materials('*'), 'pipes:extra') and 1 or 0"), expected);
    }
}

#[test]
fn a_carried_mod_runs_for_that_world_only_and_through_reloads() {
    let mut maker = Lab::with(&[("t.ron", r#"(patch: {"base:sand": (density: 77)})"#)]);
    let (carrying, plain) = (maker.path("carrying.silt"), maker.path("plain.silt"));
    maker.game.save(&carrying).unwrap();
    let mut friend = Lab::new();
    let usual = friend.number("silt.get('sand').density");
    friend.game.save(&plain).unwrap();
    friend.game.open(&carrying).unwrap();
    friend.edit("own.ron", "()");
    assert_eq!(friend.number("silt.get('sand').density"), 77.0);
    friend.game.open(&plain).unwrap();
    assert_eq!(friend.number("silt.get('sand').density"), usual);
}

#[test]
fn a_carried_mod_has_the_same_sandbox_and_budgets() {
    let lua = "silt.on_tick(function() assert(io == nil and os == nil and loadstring == nil) while true do end end)";
    let mut maker = Lab::with(&[("t.lua", lua)]);
    maker.game.save(maker.path("w.silt")).unwrap();
    let mut friend = Lab::new();
    friend.game.open(maker.path("w.silt")).unwrap();
    friend.game.tick();
    let report = friend.report();
    assert!(report.contains("budget") && report.contains("w.silt/t/init.lua:1"), "{report}");
}

#[test]
fn a_shared_picture_shows_the_world_and_says_so_when_it_has_lost_it() {
    let friend = send(&sender(), "w.png", &[]);
    let picture = image::open(friend.path().join("w.png")).unwrap().to_rgb8();
    let moss = picture.pixels().filter(|pixel| pixel.0.iter().zip([77, 140, 60]).all(|(a, b)| a.abs_diff(b) < 12));
    assert!(picture.width() >= 800 && moss.count() > 10_000);

    let whole = fs::read(friend.path().join("w.png")).unwrap();
    write(&friend.path().join("half.png"), &whole[..whole.len() - 100]);
    picture.save(friend.path().join("stripped.png")).unwrap();
    for (name, expected) in [("stripped.png", "no world inside it"), ("half.png", "cut short")] {
        let ran = run_in(friend.path(), &format!("run {name}"));
        assert!(ran.status == 1 && ran.err.contains(expected), "{}", ran.err);
    }
}

#[test]
fn no_mangled_picture_panics_the_game() {
    let mut maker = Lab::with(&[("t.ron", "()")]);
    maker.run("world.new { width = 900, height = 1 }");
    let path = maker.path("w.png");
    maker.game.save(&path).unwrap();
    let (whole, lab) = (fs::read(&path).unwrap(), std::cell::RefCell::new(Lab::new()));
    proptest!(cases(20), |(length: Index, edits in prop::collection::vec((0..60usize, any::<u8>()), 0..3))| {
        let mut file = whole.clone();
        for (at, byte) in edits {
            file[at] = byte;
        }
        file.truncate(length.index(2 * whole.len()));
        write(&path, file);
        if let Err(error) = lab.borrow_mut().game.open(&path) {
            prop_assert!(error.to_string().contains("cannot open"), "{error}");
        }
    });
}

/// These were made by [`send`], and hold version 1 of `ROST` and `PACK`.
#[test]
fn the_fixtures_open_whole_with_their_mods() {
    for name in ["shared-v2.silt", "shared-v2.png"] {
        let mut lab = Lab::new();
        assert!(
            lab.game.open(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap().is_empty()
        );
        let [moss, viscosity, red, drips] = lab.numbers(
            "local before = world.count('oil') world.step(1)
             return world.count('swamp:moss'), silt.get('water').viscosity, (world.color(11, 50)), world.count('oil') - before",
        );
        assert!(moss == 120.0 && (viscosity - 0.9).abs() < 1e-6 && red == 77.0 && drips > 0.0, "{name}");
    }
}

#[test]
fn saving_again_loses_no_mod_that_could_not_run_and_no_setting_of_one_that_was_left_out() {
    let sender = sender();
    let friend = send(&sender, "w.silt", &[("home/mods/lib/mod.ron", r#"(version: "1.0.0")"#)]);
    assert!(run_in(friend.path(), "run w.silt --save w.silt").err.contains("2.0"));
    assert_eq!(hash(&run_in(friend.path(), "run w.silt --ticks 600 --json --saved-mods")), senders_hash(&sender));

    let bare = send(&sender, "w.silt", &[]);
    run_in(bare.path(), "run w.silt --no-saved-mods --save w.silt --json").json();
    fs::copy(bare.path().join("w.silt"), sender.path().join("back.silt")).unwrap();
    assert_eq!(hash(&run_in(sender.path(), "run back.silt --ticks 600 --json")), senders_hash(&sender));
}
