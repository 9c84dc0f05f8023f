//! Zips and folders of mods, and `siltworks pack`.

use std::{
    fs,
    io::{Cursor, Write},
    path::Path,
};

use proptest::{prelude::*, sample::Index};
use siltworks::Options;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    limits::{MIB, assert_refused, within},
    support::{Lab, cases, folder_with, run, run_in, write},
};

const ROCK: &str = r#"(materials: {"rock": (kind: Solid)})"#;

pub fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn lab_with_zip(name: &str, zip: &[u8]) -> Lab {
    let mut lab = Lab::new();
    write(&lab.path(name), zip);
    lab.game.reload();
    lab
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/zips").join(name)).unwrap()
}

#[test]
fn zips_as_windows_macos_and_a_source_host_make_them_load_in_place() {
    for name in ["explorer.zip", "powershell.zip", "macos.zip", "lasers-main.zip"] {
        let mut lab = lab_with_zip(name, &fixture(name));
        assert_eq!(lab.report(), "", "{name}");
        lab.run("world.set(0, 0, 'lasers:ruby') world.set(1, 0, 'lasers:beam')");
        assert_eq!(lab.folder.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_zip_of_loose_files_has_its_own_name_and_reloads_when_it_is_replaced() {
    let mut lab = lab_with_zip("Big Rocks.ZIP", &zip_of(&[("a.ron", ROCK.as_bytes())]));
    lab.run("world.set(0, 0, 'big_rocks:rock')");
    lab.game.reload_if_changed();
    write(&lab.path("Big Rocks.ZIP"), zip_of(&[("a.ron", ROCK.replace("Solid", "Gas").as_bytes())]));
    crate::reloading::await_reload(&mut lab, "world.is(0, 0, '#gas')");
}

#[test]
fn a_folder_or_a_zip_of_several_mods_loads_them_all() {
    let files = [
        ("pack/a/mod.ron", r#"(depends: ["b"])"#),
        ("pack/a/init.lua", "silt.material('rock', require('b:lib'))"),
        ("pack/b/mod.ron", "()"),
        ("pack/b/lib.lua", "return { kind = 'solid' }"),
        ("pack/c.ron", ROCK),
        ("pack/README.md", "Three mods"),
    ];
    let zipped = lab_with_zip("download.zip", &zip_of(&files.map(|(name, text)| (name, text.as_bytes()))));
    assert_eq!(zipped.report(), "");
    for mut lab in [Lab::with(&files), zipped] {
        lab.run("world.set(0, 0, 'a:rock') world.set(0, 1, 'c:rock')");
    }
    Lab::with(&[("t/t/mod.ron", "()"), ("t/t/a.ron", ROCK)]).run("world.set(0, 0, 't:rock')");
    // A mod's own modules do not make it a pack.
    Lab::with(&[("t/a.ron", ROCK), ("t/parts/init.lua", "")]).run("world.set(0, 0, 't:rock')");
}

#[test]
fn a_download_with_no_manifest_is_told_how_to_be_named_and_keeps_the_name_it_had() {
    for (folder, name) in
        [("lasers-main", "lasers_main"), ("lasers (1)", "lasers__1_"), ("lasers-1.2 copy", "lasers_1_2_copy")]
    {
        let mut lab = Lab::unchecked(&[(&format!("{folder}/a.ron"), ROCK)], Options::default());
        let report = lab.report();
        assert!(report.starts_with("warning") && report.contains(r#"(name: "lasers")"#), "{report}");
        lab.run(&format!("world.set(0, 0, '{name}:rock')"));
    }
    Lab::with(&[("rule-110/a.ron", ROCK), ("lasers-main/mod.ron", r#"(name: "lasers")"#)]);
}

#[test]
fn packing_gives_the_same_bytes_for_the_same_files_and_they_load() {
    let files =
        [("mods/t/b.ron", ROCK), ("mods/t/LICENSE", "Free"), ("mods/u.lua", "silt.material('x', { kind = 'gas' })")];
    let first = folder_with(&files);
    let second = folder_with(&[files[2], files[1], files[0], ("mods/t/.git/HEAD", "litter")]);
    let file = fs::File::options().write(true).open(second.path().join("mods/t/b.ron")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(run_in(first.path(), "pack t u").out, "packed 2 mods into t.zip\n");
    assert_eq!(run_in(second.path(), "pack mods/u.lua mods/t --out other.zip").status, 0);
    let zip = fs::read(first.path().join("t.zip")).unwrap();
    assert_eq!(zip, fs::read(second.path().join("other.zip")).unwrap());
    assert!(zip.windows(9).any(|name| name == b"t/license"));

    let mut lab = lab_with_zip("t (1).zip", &zip);
    assert_eq!(lab.report(), "");
    lab.run("world.set(0, 0, 't:rock') world.set(0, 1, 'u:x')");
}

#[test]
fn pack_checks_first_and_names_what_it_leaves_out() {
    let folder = folder_with(&[("mods/t.ron", "(materials: 3)")]);
    assert_eq!(run_in(folder.path(), "pack t").status, 1);
    assert!(!folder.path().join("t.zip").exists());
    let ran = run(&[("mods/t/mod.ron", r#"(depends: ["lib", "metals"])"#), ("mods/lib.ron", ROCK)], "pack t");
    assert!(ran.status == 0 && ran.err.contains("needs the mod `lib`") && !ran.err.contains("metals"), "{}", ran.err);
}

/// Changes the unpacked size that a zip of one file states, in both of the places that have it.
fn with_stated_size(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    let list = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    for at in [22, list + 24] {
        zip[at..at + 4].copy_from_slice(&size.to_le_bytes());
    }
    zip
}

#[test]
fn a_zip_that_is_unsafe_or_too_large_is_refused_by_name_in_little_memory() {
    let mut with_link = ZipWriter::new(Cursor::new(Vec::new()));
    with_link.add_symlink("t/a.ron", "../elsewhere.ron", SimpleFileOptions::default()).unwrap();
    let spaces = vec![b' '; 30 * MIB as usize];
    let one_large = zip_of(&[("big.ron", &spaces)]);
    let mut five_large = ZipWriter::new_append(Cursor::new(one_large.clone())).unwrap();
    for number in 1..5 {
        five_large.deep_copy_file("big.ron", &format!("big{number}.ron")).unwrap();
    }
    let names = Vec::from_iter((0..17_000).map(|number| format!("{number}.txt")));
    let rock = ROCK.as_bytes();

    for (zip, expected) in [
        (zip_of(&[("t/a.ron", rock), ("t/../../b.ron", rock)]), "`t/../../b.ron` leads outside it"),
        (zip_of(&[("..\\b.ron", rock)]), "`..\\b.ron` leads outside it"),
        (zip_of(&[("/b.ron", rock)]), "`/b.ron` leads outside it"),
        (zip_of(&[("C:\\b.ron", rock)]), "leads outside it"),
        (zip_of(&[(&format!("t/{}.ron", "a".repeat(1_024)), rock)]), "too long a path"),
        (zip_of(&[(&format!("{}a.ron", "d/".repeat(64)), rock)]), "too long a path"),
        (with_link.finish().unwrap().into_inner(), "`t/a.ron` is a link"),
        (zip_of(&[("t/a.ron", rock), ("t/A.ron", rock)]), "`t/A.ron` and `a.ron` differ only by case"),
        (zip_of(&[("t/Art/a.png", rock), ("t/art/b.png", rock)]), "differ only by case"),
        (with_stated_size(one_large.clone(), 100 << 20), "`big.ron` unpacks past the limit of 32 MiB"),
        (with_stated_size(one_large.clone(), 100), "`big.ron` cannot be read"),
        (five_large.finish().unwrap().into_inner(), "`big4.ron` takes it past the limit of 128 MiB"),
        (zip_of(&Vec::from_iter(names.iter().map(|name| (&**name, &b""[..])))), "more than 16384 files"),
        (one_large[..one_large.len() / 2].to_vec(), "cut short"),
    ] {
        assert_refused(64 * MIB, &[("t.zip", &zip)], &["t.zip is refused", expected]);
        let lab = lab_with_zip("shelf/t.zip", &zip);
        assert_eq!(walkdir::WalkDir::new(lab.folder.path()).min_depth(1).into_iter().count(), 2, "{expected}");
    }
}

#[test]
fn no_mangled_zip_panics_the_game() {
    let zips = ["powershell.zip", "macos.zip", "lasers-main.zip"].map(fixture);
    let lab = std::cell::RefCell::new(Lab::new());
    proptest!(cases(34), |(zip: Index, edits in prop::collection::vec((any::<Index>(), any::<u8>()), 1..5))| {
        let (lab, mut zip) = (&mut *lab.borrow_mut(), zip.get(&zips).clone());
        for (at, byte) in edits {
            *at.get_mut(&mut zip) = byte;
        }
        write(&lab.path("t.zip"), zip);
        lab.game.reload();
        lab.run("world.set(0, 0, 'sand') world.step(1)");
    });
}

#[test]
fn a_folder_wins_over_its_zip_and_examples_and_notes_are_not_mods() {
    let mut lab = lab_with_zip("Moss.zip", &zip_of(&[("moss/a.ron", ROCK.as_bytes()), ("README.md", b"Moss")]));
    assert_eq!(lab.run("world.set(0, 0, 'moss:rock') return world.is(0, 0, '#solid')"), "true");
    lab.edit("moss/a.ron", &ROCK.replace("Solid", "Gas"));
    assert!(
        lab.report().starts_with("warning") && lab.run("return world.is(0, 0, '#gas')") == "true",
        "{}",
        lab.report()
    );

    for top in ["repo/moss/mod.ron", "repo/mod.ron"] {
        let files =
            [(top, "()"), ("repo/examples/demo/mod.ron", r#"(name: "demo")"#), ("repo/examples/demo/a.ron", "(oops)")];
        Lab::with(&files);
        assert_eq!(lab_with_zip("t.zip", &zip_of(&files.map(|(name, text)| (name, text.as_bytes())))).report(), "");
    }
    assert_eq!(run(&[("mods/t/a.ron", ROCK)], "pack t --out mods/t/a.ron").status, 1);
}

#[test]
fn mods_with_the_names_of_a_packs_asides_travel_in_zips_and_saves() {
    let folder = folder_with(&[
        ("mods/doc.ron", ROCK),
        ("mods/docs.ron", ROCK),
        ("mods/example.ron", ROCK),
        ("mods/examples.ron", ROCK),
        ("s.lua", "world.new { width = 8, height = 8 }"),
    ]);
    assert_eq!(run_in(folder.path(), "pack doc docs example examples").status, 0);
    assert_eq!(run_in(folder.path(), "run s.lua --save w.silt").status, 0);
    let zipped = lab_with_zip("t.zip", &fs::read(folder.path().join("doc.zip")).unwrap());
    let mut opened = Lab::new();
    opened.game.open(folder.path().join("w.silt")).unwrap();
    for mut lab in [zipped, opened] {
        lab.run("for _, name in { 'doc', 'docs', 'example', 'examples' } do assert(silt.has_mod(name), name) end");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_path_that_a_game_would_refuse_is_not_packed() {
    let long_path = format!("mods/t/{}b.ron", format!("{}/", "d".repeat(210)).repeat(5));
    for (path, expected) in [(&*long_path, "too long a path"), ("mods/t/b\t.ron", "control character")] {
        let ran = run(&[("mods/t/a.ron", ROCK), (path, "()")], "pack t");
        assert!(ran.status == 1 && ran.err.contains(expected), "{}", ran.err);
    }
}

/// Makes a file of zeroes, which takes no room on most disks.
fn write_sparse(path: &Path, bytes: u64) {
    fs::File::create(path).unwrap().set_len(bytes).unwrap();
}

/// A folder with a scene, and a mod `t` that is past the limit of a zip.
fn folder_with_huge_mod() -> tempfile::TempDir {
    let folder = folder_with(&[("mods/t/init.lua", ""), ("s.lua", "world.new { width = 8, height = 8 }")]);
    for number in 0..5 {
        write_sparse(&folder.path().join(format!("mods/t/{number}.wav")), 26 * MIB);
    }
    folder
}

#[test]
fn mods_past_the_limit_of_a_zip_are_not_packed() {
    let ran = run_in(folder_with_huge_mod().path(), "pack t");
    assert!(ran.status == 1 && ran.err.contains("128 MiB in 16384 files"), "{}", ran.err);
}

#[test]
fn a_world_whose_mods_are_past_the_limit_of_a_zip_is_saved_all_the_same() {
    let folder = folder_with_huge_mod();
    let ran = run_in(folder.path(), "run s.lua --save w.silt");
    assert!(ran.status == 0 && ran.err.contains("warning") && ran.err.contains("128 MiB"), "{}", ran.err);
    assert!(folder.path().join("w.silt").is_file());
}

#[test]
fn a_huge_zip_is_refused_unread() {
    let mut lab = Lab::new();
    write_sparse(&lab.path("t.zip"), 128 * MIB + 1);
    within(24 * MIB, || lab.game.reload());
    assert!(lab.report().contains("t.zip is 134217729 bytes, past the limit of 128 MiB"), "{}", lab.report());
}
