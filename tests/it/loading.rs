//! From files to definitions: names, order, inheritance, patches and error messages.

use crate::support::{Lab, write};

fn report(files: &[(&str, &str)]) -> String {
    Lab::unchecked(files, Default::default()).report()
}

#[test]
fn ron_and_lua_give_the_same_material() {
    let ron = r##"(materials: {"slime": (kind: Liquid, color: "#7fd13b", viscosity: 0.8, hotter: (than: 90, into: {"steam": 2, "ash": 1}))})"##;
    let lua = r##"silt.material("slime", { kind = "liquid", color = "#7fd13b", viscosity = 0.8, hotter = { than = 90, into = { steam = 2, ash = 1 } } })"##;
    let [from_ron, from_lua] = [("t.ron", ron), ("t.lua", lua)].map(|file| {
        Lab::with(&[file]).run(
            "world.fill(0, 0, 20, 20, 't:slime') world.fill(30, 0, 9, 9, 't:slime', { temperature = 99 }) world.step(200)
            return world.hash()",
        )
    });
    assert_eq!(from_ron, from_lua);
}

#[test]
fn patches_merge_and_heirs_see_the_patched_parent() {
    let mut lab = Lab::with(&[
        ("a.ron", r#"(materials: {"heir": (extends: "wood", density: 5)})"#),
        (
            "z.ron",
            r#"(patch: {"base:wood": (burn: (at: 99), add_tags: ["x"], remove_tags: ["organic"]), "base:ice": (unset: ["hotter"])})"#,
        ),
    ]);
    assert_eq!(lab.run("local it = silt.get('a:heir') return it.burn.at, it.burn.ticks, it.density"), "99\t150\t5");
    assert_eq!(
        lab.run("return table.concat(silt.materials('#x'), ' '), silt.get('ice').hotter"),
        "a:heir base:wood fluids:table showcase:light_timber showcase:sailcloth showcase:timber\tnil"
    );
}

#[test]
fn remove_drops_a_reaction_and_twice_is_harmless() {
    let remove = r#"(remove: ["base:water_quenches_lava"])"#;
    let scene = "world.new { width = 1, height = 2 } world.set(0, 0, 'water') world.set(0, 1, 'lava') world.step(1)
        return world.get(0, 0), world.get(0, 1)";
    assert_eq!(Lab::new().run(scene), "base:smoke\tbase:stone");
    assert_eq!(Lab::with(&[("a.ron", remove), ("b.ron", remove)]).run(scene), "base:water\tbase:lava");
}

#[test]
fn bare_names_mean_the_mods_own_then_its_dependencies_then_base() {
    let mut lab = Lab::with(&[
        ("zed/all.ron", r#"(materials: {"sand": (kind: Solid), "ash": (kind: Solid)})"#),
        ("Acid Rain/mod.ron", r#"(depends: ["zed"], optional: ["absent"])"#),
        (
            "Acid Rain/deep/er.ron",
            r#"(materials: {"ash": (kind: Solid)}, reactions: {"r": (a: "ash", a_into: "absent:thing")})"#,
        ),
        (
            "Acid Rain/init.lua",
            "silt.on_tick(function() for x, name in require('names') do world.set(x, 359, name) end end)",
        ),
        ("Acid Rain/names.lua", "return { 'ash', 'sand', 'wall' }"),
    ]);
    let found = lab.run("world.step(3) return world.get(1, 359), world.get(2, 359), world.get(3, 359)");
    assert_eq!(found, "acid_rain:ash\tzed:sand\tbase:wall");
}

#[test]
fn base_keeps_its_promised_names() {
    let names =
        "wall stone wood glass ice iron sand salt sugar ash gunpowder water oil honey lava acid smoke steam fire";
    Lab::new().run(&format!("for name in string.gmatch('{names}', '%S+') do assert(silt.get('base:' .. name)) end"));
}

#[test]
fn files_load_however_they_were_saved() {
    let text = "// crème\n(materials: {\n\t\"mayo\": (kind: \"liquid\", color: \"#FFF\", lifetime: (ticks: 9.0, into: \"Water\")),\n})";
    let utf16 = |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect::<Vec<_>>();
    let saved = [
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in saved {
        let mut lab =
            Lab::with(&[("é/.hidden.ron", "("), ("é/x.ron~", "("), ("__MACOSX/x.ron", "("), (".git/x.lua", "(")]);
        write(&lab.path("é/Mayo.RON"), bytes);
        lab.game.reload();
        assert_eq!(lab.report(), "");
        lab.run("world.set(0, 0, 'é:mayo') world.step(10) assert(world.count('water') == 1)");
    }
}

#[test]
fn all_errors_of_a_ron_file_come_at_once() {
    insta::assert_snapshot!(report(&[(
        "t.ron",
        r##"(
    materials: {
        "a": (kind: Liqid, densty: 5),
        "b": (kind: Solid, viscosity: 7, color: "#12", glow: NaN),
        "c": (kind: Solid, hotter: (than: 10, into: "watr"), colder: (than: 50, into: {"ice": 0})),
        "d": (extends: "e"),
        "e": (extends: "d"),
    },
    reactions: {"r": (a: "#no_such_tag", b_into: "sand", when: {"on": true})},
    rules: {"s": (of: "c", before: ["@_", "_"], after: ["@q", "_"])},
)"##
    )]));
}

#[test]
fn a_threshold_that_would_flicker_is_a_warning() {
    insta::assert_snapshot!(report(&[(
        "t.ron",
        r#"(materials: {
    "wax": (kind: Solid, hotter: (than: 50, into: "melt")),
    "melt": (kind: Liquid, colder: (than: 60, into: "wax")),
})"#
    )]));
}

#[test]
fn slips_of_the_hand_are_named() {
    for (files, cause) in [
        (&[("t.ron", "(materials: {“a”: (kind: Solid)})")][..], "curly"),
        (&[("t.ron", r#"(materials: {"a": (kind: Solid, glow: 0,5)})"#)], "decimal"),
        (&[("t.ron", r#"(materials: {"a": (kind: Solid), "a": (kind: Gas)})"#)], "twice"),
        (&[("t.ron.txt", "()")], ".txt"),
        (&[("t.zip", "PK")], "archive"),
        (&[("t.ron", "()"), ("t/mod.ron", "()")], "two mods"),
        (&[("t/mod.ron", r#"(depends: ["erth"])"#)], "earth"),
        (&[("t/mod.ron", r#"(depends: ["u"])"#), ("u/mod.ron", r#"(depends: ["t"])"#)], "t -> u"),
        (&[("t/mod.ron", "(api: 2)")], "update"),
        (&[("t.lua", "silt.material('a', {\n kind = 'solid',\n colour = '#fff' })")], "t.lua:3:2"),
        (&[("t.lua", "local x = = 1")], "t.lua:1"),
    ] {
        let report = report(files);
        assert!(report.contains(cause), "no `{cause}` in: {report}");
    }
}

#[test]
fn a_number_too_small_to_square_is_zero() {
    let mut lab = Lab::materials(r#""fan": (kind: Solid, blows: (1e-40, 0))"#);
    lab.run("world.set(9, 9, 't:fan') world.step(9) assert(world.awake() == 0)");
}

#[test]
fn a_mod_may_have_the_name_of_any_built_in_mod_that_came_after_the_first_release() {
    let first_release =
        "base chemistry earth electronics explosives fluids kitchen life machines metals showcase weather";
    let listed = crate::support::run(&[], "list --json").json();
    let names = listed["mods"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap());
    for name in names.filter(|name| !first_release.contains(name)) {
        let file = format!("{name}.ron");
        let mut lab = Lab::unchecked(&[(&file, r#"(materials: {"mine": (kind: Solid)})"#)], Default::default());
        assert!(!lab.report().contains("error"), "{name}: {}", lab.report());
        lab.run(&format!("world.set(0, 0, '{name}:mine')"));
    }
}

#[test]
fn a_patch_that_comes_before_its_target_shows_whatever_was_asked_in_between() {
    // The patch of `sand` means that of `base` at first, and then the mod's own.
    for name in ["a", "sand"] {
        let init = format!(
            "silt.patch('{name}', {{ density = 5, add_tags = {{ 'marked' }} }}) silt.get('water')
             silt.material('{name}', {{ kind = 'solid' }})
             assert(silt.get('{name}').density == 5 and silt.materials('#marked')[1] == 't:{name}')"
        );
        assert_eq!(Lab::with(&[("t.lua", &init)]).number(&format!("silt.get('t:{name}').density")), 5.0);
    }
}

#[test]
fn a_patch_that_breaks_another_mod_suspends_only_its_own() {
    let library = r#"(materials: {"mine": (kind: Solid)}, reactions: {"r": (a: "mine", b: "sand", b_into: "ash")})"#;
    let harmless = r#"(materials: {"mine": (kind: Solid)}, patch: {"base:water_quenches_lava": (chance: 0.5)})"#;
    for target in ["base:water_quenches_lava", "lib:r"] {
        let harmful = format!(r#"(materials: {{"mine": (kind: Solid)}}, patch: {{"{target}": (unset: ["b"])}})"#);
        let files = [("lib.ron", library), ("t.ron", &harmful), ("u.ron", harmless)];
        let mut lab = Lab::unchecked(&files, Default::default());
        let report = lab.report();
        assert!(report.contains("`b_into` needs `b`") && report.contains("--> t.ron:1"), "{report}");
        assert!(!report.contains("suspended"), "{report}");
        lab.run("world.set(0, 0, 'sand') world.set(0, 0, 'lib:mine') world.set(0, 0, 'u:mine')");
        assert!(lab.error("world.set(0, 0, 't:mine')").contains("unknown material"));
    }
}

#[test]
fn a_match_follows_each_definition_and_patch_that_is_made_while_loading() {
    let lua = "local function marked() return table.concat(silt.materials('#marked'), ' ') end
        assert(marked() == '')
        silt.material('child', { extends = 'parent' })
        assert(marked() == '')
        silt.material('parent', { kind = 'solid', tags = { 'marked' } })
        assert(marked() == 't:child t:parent')
        silt.patch('child', { remove_tags = { 'marked' } })
        assert(marked() == 't:parent')";
    Lab::with(&[("t.lua", lua)]);
}
