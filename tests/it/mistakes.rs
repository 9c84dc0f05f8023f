//! What a modder is told about a mistake, and files that only look like one.

use crate::support::{Lab, run, write};

fn report(files: &[(&str, &str)]) -> String {
    Lab::unchecked(files, Default::default()).report()
}

#[test]
fn every_way_to_write_ron_loads() {
    for text in [
        "(materials: {\"x\": (kind: Liquid)})\n// The file stops here.",
        "(materials: {r\"x\": (kind: Liquid)})",
        "(materials: {r#\"x\"#: (r#kind: r#Liquid)})",
        "(materials: {x /* why */ : (kind /* what */ : Liquid /* wet */)})",
        "(materials: {x // why\n: (kind // what\n: Liquid// wet\n)})",
    ] {
        assert_eq!(Lab::with(&[("t.ron", text)]).run("return silt.get('t:x').kind"), "liquid", "{text}");
    }
}

#[test]
fn only_a_file_that_stops_short_is_said_to() {
    for text in [
        "(",
        "(materials: {",
        "(materials: {\"x\": (kind: Liquid)",
        "(materials: {\"x\": (kind: // more",
        "(remove: [\"a\",",
    ] {
        assert!(report(&[("t.ron", text)]).contains("before all its brackets are closed"), "{text}");
    }
    for text in ["(materials: {}) /* open", "(remove: [\"open])", "(materials: {}))"] {
        let report = report(&[("t.ron", text)]);
        assert!(report.contains("error") && !report.contains("brackets"), "{report}");
    }
}

#[test]
fn of_thousands_of_errors_the_first_few_are_shown_and_the_rest_counted() {
    let lua = "for i = 1, 4000 do silt.material('grit_' .. i, { kind = 'powder', breaks_into = 'girt_' .. i }) end";
    let report = report(&[("t.lua", lua)]);
    assert_eq!(report.matches("did you mean").count(), 30);
    assert!(report.ends_with("`t` has 3970 more errors, which are not shown"), "{report}");
}

#[test]
fn an_error_in_a_helper_shows_the_calls_and_the_hook() {
    let lua = "local function inner(x)\n return x.y.z\nend\nlocal function outer()\n inner({})\nend\n\
               silt.material('bug', { kind = 'solid', on_create = function()\n outer()\nend })";
    let mut lab = Lab::with(&[("t.lua", lua)]);
    _ = lab.game.eval("world.set(1, 1, 't:bug') world.step(2)");
    let report = lab.report();
    for part in ["t.lua:2", "called from t.lua:5", "called from t.lua:8", "in the hook `on_create`"] {
        assert!(report.contains(part), "{report}");
    }
}

#[test]
fn a_table_is_shown_by_what_it_holds() {
    let mut lab = Lab::new();
    assert_eq!(
        lab.run("return { 1, 'a', z = {}, ['b c'] = print, [9] = false }"),
        r#"{ 1, "a", [9] = false, ["b c"] = function, z = {} }"#
    );
    assert_eq!(lab.run("local t = {} t.t = t return t"), "{ t = { t = { t = {…} } } }");
    assert_eq!(lab.run("return setmetatable({}, { __tostring = function() return 'own' end })"), "own");
    assert!(lab.run("return table.create(5000, 7)").ends_with("7, … }"));
    assert!(run(&[("s.lua", "print({ x = 1 })")], "run s.lua").out.contains("{ x = 1 }"));
}

#[test]
fn what_the_sandbox_withholds_gets_a_hint() {
    let mut lab = Lab::new();
    for (line, hint) in [
        ("debug.traceback()", "no `debug`"),
        ("loadstring('return 1')", "no compiler"),
        ("collectgarbage()", "garbage collector"),
        ("return os.time()", "no files or clock"),
        ("_G.x = 1", "`_G` is read-only"),
    ] {
        assert!(lab.error(line).contains(hint), "{line}");
    }
    assert!(!lab.error("local truck = {} truck.load()").contains("compiler"));
}

#[test]
fn an_image_of_another_format_is_named() {
    let mut lab = Lab::new();
    write(&lab.path("t/skin.png"), b"\xFF\xD8\xFF\xE0\0\x10JFIF\0");
    lab.edit("t/a.ron", r#"(materials: {"x": (kind: Solid, texture: "skin.png")})"#);
    assert!(lab.report().contains("is a JPEG image"), "{}", lab.report());
}

#[test]
fn of_a_lua_and_a_luau_file_with_one_name_the_first_loads() {
    let report = report(&[("t/init.lua", ""), ("t/init.luau", "error('ran')")]);
    assert!(report.starts_with("warning: t/init.luau is not loaded") && !report.contains("error"), "{report}");
}

#[test]
#[cfg(target_os = "linux")]
fn of_two_files_that_differ_only_by_case_the_one_that_is_left_out_is_named() {
    let report = report(&[("t/A.ron", "(oops"), ("t/a.ron", "()")]);
    assert!(report.starts_with("warning: t/A.ron is not loaded") && !report.contains("error"), "{report}");
}
