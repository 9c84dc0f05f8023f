//! Every example in the docs runs.
//!
//! A block whose first line is a comment with a path under `mods/` is that file. Any other RON block
//! is a mod of its own, and any other Lua block is a scene.

use std::{collections::BTreeMap, fs, path::Path};

use crate::support::{folder_with, run_in};

fn pages() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths =
        root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()).chain([root.join("README.md")]);
    let pages = paths.filter(|path| path.extension().is_some_and(|it| it == "md"));
    pages.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap().replace("\r\n", "\n"))).collect()
}

#[test]
fn every_example_loads_with_no_warning_and_passes_its_tests() {
    let mut examples = 0;
    for (page, text) in pages() {
        // Each mod is tried by itself, as several patch the built-in ones.
        let mut groups = BTreeMap::<String, Vec<(String, &str)>>::new();
        for (number, (language, code)) in
            text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')).enumerate()
        {
            let named =
                code.lines().next().and_then(|line| line.split_once(" mods/")).map(|(_, path)| format!("mods/{path}"));
            let path = match language {
                "ron" => named.unwrap_or(format!("mods/example_{number}.ron")),
                "lua" => named.unwrap_or(format!("scenes/{number}.lua")),
                _ => continue,
            };
            groups.entry(path.split(['/', '.']).nth(1).unwrap().into()).or_default().push((path, code));
            examples += 1;
        }
        for (name, files) in groups {
            let folder = folder_with(&files.iter().map(|(path, code)| (&**path, *code)).collect::<Vec<_>>());
            let commands = match files[0].0.starts_with("scenes/") {
                true => vec![format!("run {} --ticks 5", files[0].0)],
                false => vec![format!("check {name}"), format!("test {name}")],
            };
            for command in commands {
                let ran = run_in(folder.path(), &command);
                assert!(ran.status == 0 && !ran.err.contains("warning"), "{page}: {command}\n{}{}", ran.out, ran.err);
            }
        }
    }
    assert!(examples > 30);
}

#[test]
fn every_link_between_pages_leads_somewhere() {
    for (page, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains(':')) {
            assert!(Path::new(&page).with_file_name(target).exists(), "{page} links to {target}");
        }
    }
}
