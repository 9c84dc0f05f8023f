//! Mods that use one another: `require`, versions, and what a manifest declares.

use crate::support::{Lab, run};

fn report(files: &[(&str, &str)]) -> String {
    Lab::unchecked(files, Default::default()).report()
}

#[test]
fn a_dependencys_file_runs_once_and_is_shared() {
    let user = "local util = require('lib:util') util.users += 1";
    let mut lab = Lab::with(&[
        ("lib/mod.ron", r#"(version: "2.10", authors: ["The lib team"], license: "MIT", url: "https://example.org")"#),
        ("lib/util.luau", "return { users = 0, goo = silt.material('goo', { kind = 'liquid' }) }"),
        ("lib/init.lua", ""),
        ("a/mod.ron", r#"(depends: ["lib >= 2.9.0"])"#),
        ("a/init.lua", user),
        ("b/mod.ron", r#"(optional: ["lib"])"#),
        ("b/init.luau", user),
    ]);
    assert_eq!(lab.run("return require('lib:util')"), r#"{ goo = "lib:goo", users = 2 }"#);
    assert_eq!(lab.run("return silt.has_mod('lib'), silt.has_mod('a'), silt.has_mod('nothing')"), "2.10\t\tnil");
}

#[test]
fn relative_paths_are_resolved_as_in_luau() {
    let files = [
        ("t/init.lua", "assert(require('@self/parts') == 'top deep shape' and require('./top') == 'top')"),
        ("t/top.lua", "return 'top'"),
        ("t/parts/init.luau", "return require('@self/wheel')"),
        (
            "t/parts/wheel.lua",
            "return require('../top') .. ' ' .. require('./deep/a') .. ' ' .. require('./shape.luau')",
        ),
        ("t/parts/shape.luau", "return 'shape'"),
        ("t/parts/deep/a.lua", "return 'deep'"),
        ("t/silt.d.luau", "declare silt: {}"),
    ];
    assert_eq!(report(&files), "");
    let outside = report(&[("t/init.lua", "require('../u/x')"), ("u/init.lua", ""), ("u/x.lua", "")]);
    assert!(outside.contains("is not a Lua file of this mod"), "{outside}");
}

#[test]
fn only_a_declared_mod_can_be_required() {
    let lib = [("lib/init.lua", ""), ("lib/util.lua", ""), ("t/init.lua", "require('lib:util')")];
    assert!(report(&lib).contains("`t` does not depend on the mod `lib`"));
    assert!(report(&[lib[2], ("t/mod.ron", r#"(optional: ["lib"])"#)]).contains("silt.has_mod"));
}

#[test]
fn a_dependency_that_is_missing_or_too_old_is_the_one_error() {
    let materials = ("t/a.ron", r#"(materials: {"x": (extends: "lib:a"), "y": (kind: Solid, breaks_into: "lib:b")})"#);
    for (asked, installed, message) in [
        ("libb", "1.0", "`t` depends on the mod `libb`, which is not installed"),
        ("lib >= 2.0", "1.12", "needs version 2.0 of the mod `lib`, and the one installed is version 1.12"),
        ("lib >= two", "1.0", "`two` is not a version"),
        ("lib == 1.0", "1.0", "a version is asked for as"),
    ] {
        let manifests = [format!("(depends: [\"{asked}\"])"), format!("(version: \"{installed}\")")];
        let report = report(&[materials, ("t/mod.ron", &manifests[0]), ("lib/mod.ron", &manifests[1])]);
        assert!(report.contains(message) && report.matches("error:").count() == 1, "{report}");
    }
}

#[test]
fn check_warns_once_of_each_mod_that_is_used_and_not_declared() {
    let lua = "silt.material('x', { extends = 'metals:gold', breaks_into = 'metals:scrap', on_tick = function(cell) cell.set(0, 0, 'life:ant') end })";
    let checked = run(&[("mods/t/init.lua", lua)], "check t");
    assert_eq!((checked.status, checked.err.matches("does not declare it").count()), (0, 2), "{}", checked.err);
    let checked =
        run(&[("mods/t/init.lua", lua), ("mods/t/mod.ron", r#"(depends: ["metals"], optional: ["life"])"#)], "check t");
    assert_eq!(checked.err, "");
}
