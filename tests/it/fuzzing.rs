//! Mods that have been mangled at random. `SILTWORKS_FUZZ_ROUNDS` sets how many.

use proptest::{prelude::*, sample::Index};

use crate::support::{Lab, cases, write};

/// Between them, the built-in mods use every field.
const FILES: [(&str, &str); 8] = [
    ("base/materials.ron", include_str!("../../mods/base/materials.ron")),
    ("base/reactions.ron", include_str!("../../mods/base/reactions.ron")),
    ("life/plants.ron", include_str!("../../mods/life/plants.ron")),
    ("life/mod.ron", include_str!("../../mods/life/mod.ron")),
    ("life/creatures.lua", include_str!("../../mods/life/creatures.lua")),
    ("machines/machines.ron", include_str!("../../mods/machines/machines.ron")),
    ("machines/init.lua", include_str!("../../mods/machines/init.lua")),
    ("explosives/explosives.ron", include_str!("../../mods/explosives/explosives.ron")),
];

#[rustfmt::skip]
const WORDS: [&str; 36] = [
    "0", "-1", "1", "0.0001", "16", "255", "65535", "65536", "1e9", "-1e30", "1e-40", "1e999", "NaN", "inf", "0/0", "nil", "true", "None",
    "", "empty", "edge", "*", "!", "#", "$", ":", "é", "𝄞", "@", "[]", "{}", "()", "Gas", "Liquid", "/*", "\n",
];

/// Each edit changes a number or a word, drops a line, repeats one elsewhere, or overwrites a byte.
fn mangle(text: &str, edits: &[(u8, Index, Index)]) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for (how, at, with) in edits {
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte);
        let mut parts: Vec<&[u8]> = match how {
            0..6 => bytes.chunk_by(|a, b| is_word(a) && is_word(b)).collect(),
            6..8 => bytes.split_inclusive(|&byte| byte == b'\n').collect(),
            _ => bytes.chunks(1).collect(),
        };
        let is_target = |part: &[u8]| *how >= 6 || if *how < 3 { part[0].is_ascii_digit() } else { is_word(&part[0]) };
        let targets: Vec<usize> = (0..parts.len()).filter(|&index| is_target(parts[index])).collect();
        let (Some(&target), byte) = (targets.get(at.index(targets.len().max(1))), [with.index(256) as u8]) else {
            continue;
        };
        parts[target] = match how {
            0..3 => with.get(&WORDS[..12]).as_bytes(),
            3 | 4 => with.get(&WORDS).as_bytes(),
            5 | 6 => parts[*with.get(&targets)],
            7 => b"",
            _ => &byte,
        };
        bytes = parts.concat();
    }
    bytes
}

#[test]
fn no_mangled_mod_panics_the_game_as_it_loads_or_runs() {
    let mut lab = Lab::new();
    let mods = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("mods");
    for entry in walkdir::WalkDir::new(&mods).into_iter().flatten().filter(|entry| entry.path().is_file()) {
        write(&lab.folder.path().join(entry.path().strip_prefix(&mods).unwrap()), std::fs::read(entry.path()).unwrap());
    }
    lab.game.reload();
    let lab = std::cell::RefCell::new(lab);
    let scene = "world.new { width = 70, height = 40 }
        for _, name in silt.materials('*') do world.circle(math.random(70), math.random(40), 2, name) end
        world.sph_zone { w = 20 } world.smoke_zone { x = 50, depth = 2 } world.step(12)";
    proptest!(cases(14), |(file: Index, edits in prop::collection::vec((0..9u8, any::<Index>(), any::<Index>()), 1..4))| {
        let (lab, (name, text)) = (&mut *lab.borrow_mut(), file.get(&FILES));
        write(&lab.path(name), mangle(text, &edits));
        lab.game.reload();
        for error in lab.game.diagnostics().iter().map(ToString::to_string) {
            prop_assert!(error.contains("-->") || error.contains('`'), "names neither a place nor a thing: {error}");
        }
        write(&lab.path(name), text);
        lab.run(scene);
    });
}
