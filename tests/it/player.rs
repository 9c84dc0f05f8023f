//! Mods that listen to the player, offer them things, and speak and draw to them.

use crate::support::{Lab, folder_with, run, run_in};

fn lab(lua: &str) -> Lab {
    let mut lab = Lab::with(&[("t.lua", lua)]);
    lab.run("world.new { width = 64, height = 48 }");
    lab
}

fn load_report(lua: &str) -> String {
    Lab::unchecked(&[("t.lua", lua)], Default::default()).report()
}

#[test]
fn a_control_and_the_pointer_are_read_in_ticks_and_outlast_a_reload() {
    let lua = "silt.control('go', { key = 'G' })
        silt.on_tick(function() if world.held('go') then local x, y = world.pointer() world.set(x or 0, y or 0, 'wall') end end)";
    let mut lab = lab(lua);
    assert_eq!(lab.run("world.point(5, 6) world.step(1) return world.count('wall')"), "0");
    assert_eq!(lab.run("world.hold('t:go', true) world.step(1) return world.get(5, 6)"), "base:wall");
    lab.edit("t.lua", &format!("silt.control('earlier', {{ key = 'E' }}) {}", lua.replace("wall", "glass")));
    assert_eq!(
        lab.run("world.point() world.step(1) return world.get(0, 0), world.held('t:earlier')"),
        "base:glass\tfalse"
    );
    assert!(lab.error("world.hold('t:og', true)").contains("t:go"));
}

#[test]
fn a_faulty_offer_is_an_error_at_its_line() {
    for (lua, expected) in [
        ("silt.control('a', { key = 'Spcae' })", "Space"),
        ("silt.tool('a', {})", "on_use"),
        ("silt.button('a', {})", "on_press"),
        ("silt.view('a', { on_darw = print })", "on_draw"),
        ("silt.setting('a', { default = 'x', choices = { 'y', 'z' } })", "y, z"),
        ("silt.generator('a', { on_generate = print, options = { n = { default = 5, max = 2 } } })", "`max`"),
    ] {
        let report = load_report(&format!("\n{lua}"));
        assert!(report.contains("t.lua:2") && report.contains(expected), "{report}");
    }
}

#[test]
fn a_tool_is_given_its_details_and_refuses_options_that_the_player_could_not_set() {
    let mut lab = lab(
        "silt.tool('stamp', { options = { size = { default = 2, min = 1, max = 9 }, hollow = false },
            on_use = function(x, y, radius, use) world.say(`{x} {y} {radius} {use.material} {use.shift} {use.from_x} {use.options.size} {use.options.hollow}`) end,
            on_release = function() world.say('released') end })",
    );
    lab.run("world.use_tool('t:stamp', 5, 6, 3, { material = 'sand', shift = true, from_x = 1, options = { size = 4 }, held = true })");
    assert_eq!(lab.run("return table.unpack(world.said())"), "5 6 3 base:sand true 1 4 false");
    let said = lab.run("world.use_tool('t:stamp', 7, 8, 1) return table.unpack(world.said())");
    assert_eq!(said, "7 8 1 nil false 7 2 false\treleased");
    assert!(lab.error("world.use_tool('t:stamp', 1, 1, 1, { options = { size = 10 } })").contains("1 to 9"));
    assert!(lab.error("world.use_tool('t:stamp', 1, 1, 1, { options = { szie = 1 } })").contains("`size`"));
}

#[test]
fn buttons_and_generators_run_with_their_options() {
    let mut lab = lab(
        "silt.button('rain', { options = { of = 'water' }, on_press = function(options) world.fill(0, 0, 10, 1, options.of) end })
         silt.generator('dunes', { options = { rows = 2 }, on_generate = function(options)
             for x = 0, 63 do world.fill(x, math.random(10, 40), 1, options.rows, 'sand') end end })",
    );
    assert_eq!(lab.run("world.press('t:rain', { of = 'oil' }) return world.count('oil')"), "10");
    let mut generated = |seed: u32| {
        lab.run(&format!(
            "world.new {{ width = 64, height = 48, seed = {seed} }} world.generate('t:dunes', {{ rows = 3 }})"
        ));
        assert_eq!(lab.count("sand"), 192.0);
        lab.run("local rows = {} for _, at in world.find('sand') do table.insert(rows, at.x) end return table.concat(rows, ' ')")
    };
    assert_eq!(generated(1), generated(1));
    assert_ne!(generated(1), generated(2));
}

#[test]
fn cells_hear_of_clicks_erasing_and_charge_and_describe_themselves() {
    let mut lab = lab("silt.material('bell', { kind = 'solid', conducts = true, charged = true, state = { rung = 0 },
            on_tick = function(cell) cell.state.rung += 1 end,
            on_click = function(cell) cell.state.rung += 100 end,
            on_erase = function(cell) world.say(`gone at {cell.x}`) end,
            describe = function(cell) return `rung {cell.state.rung}` end })");
    assert_eq!(
        lab.run("world.set(5, 5, 't:bell') world.step(9) return world.describe(5, 5), world.describe(0, 0)"),
        "rung 0\tnil"
    );
    assert_eq!(lab.run("world.click(5, 5) return world.describe(5, 5)"), "rung 100");
    assert!(lab.number("(function() world.charge(5, 5) world.step(9) return world.field(5, 5, 'rung') end)()") > 100.0);
    assert_eq!(lab.run("world.erase(0, 0, 9, 9) return world.said()[1], world.count('t:bell')"), "gone at 5\t0");
}

#[test]
fn a_setting_is_set_from_the_command_line_and_a_wrong_one_is_refused() {
    let lua = "print(silt.setting('size', { default = 2, max = 9 }), silt.setting('mood', { default = 'calm', choices = { 'calm', 'wild' } }))";
    let files = [("mods/t.lua", lua), ("s.lua", "")];
    assert!(run(&files, "run s.lua --set t:size=7 --set t:mood=wild").out.contains("7\twild"));
    for (wrong, expected) in [("t:size=70", "0 to 9"), ("t:mood=wlid", "wild"), ("t:szie=1", "t:size"), ("size", "=")] {
        let ran = run(&files, &format!("run s.lua --set {wrong}"));
        assert!(ran.status != 0 && ran.err.contains(expected), "{wrong}: {}", ran.err);
    }
}

#[test]
fn a_message_is_printed_as_plain_text_and_a_flood_is_capped_with_one_warning() {
    let ran = run(&[("s.lua", r"world.say('red \27[31m text')")], "run s.lua");
    assert!(ran.out.contains("[31m text") && !ran.out.contains('\x1b'), "{}", ran.out);

    let flood = "silt.on_tick(function() for n = 1, 1000 do world.say(`hello {n}`) end end)";
    let ran = run(&[("mods/t.lua", flood), ("s.lua", "")], "run s.lua --ticks 120");
    assert!((30..=90).contains(&ran.out.matches("hello").count()), "{}", ran.out);
    assert_eq!((ran.status, ran.err.matches("warning").count()), (0, 1), "{}", ran.err);
}

#[test]
fn a_flood_of_drawing_is_capped_with_one_warning() {
    for flood in
        ["for n = 1, 200000 do draw.dot(n % 64, 1, 0) end", "for n = 1, 9000 do draw.rect(-1e6, -1e6, 1e7, 1e7, 0) end"]
    {
        let mut lab = lab(&format!("silt.on_draw(function(draw) {flood} end)"));
        for _ in 0..3 {
            assert!((1.0..=65_536.0).contains(&lab.number("#world.drawn()")));
        }
        let report = lab.report();
        assert!(report.starts_with("warning") && report.matches("warning").count() == 1, "{report}");
    }
}

#[test]
fn writing_while_drawing_is_an_error_with_its_place_and_changes_nothing() {
    for write in [
        "world.set(1, 1, 'sand')",
        "world.explode(5, 5, 5)",
        "silt.storage.n = 2",
        "silt.storage.list[1] = 2",
        "table.insert(silt.storage.list, 2)",
        "world.body(20, 20).set { vx = 1 }",
        "buffer.writeu8(silt.storage.bytes, 0, 1)",
    ] {
        let mut lab = lab(&format!(
            "silt.button('fill', {{ on_press = function() silt.storage.list, silt.storage.bytes = {{ 1 }}, buffer.create(1) end }})
             silt.on_draw(function(draw) {write} end)"
        ));
        lab.run("world.fill(20, 20, 6, 6, 'iron') world.loosen(20, 20, 6, 6) world.press('t:fill')");
        let before = lab.game.hash();
        let report = lab.game.eval("world.drawn()").err().map_or_else(|| lab.report(), |error| error.to_string());
        assert!(report.contains("t.lua:2") && report.contains("only read"), "{write}: {report}");
        assert_eq!(lab.game.hash(), before, "{write}");
        lab.run("world.press('t:fill')");
    }
}

#[test]
fn figures_are_in_pictures_and_never_in_the_hash() {
    let lua = "silt.on_tick(function() world.set(math.random(0, 39), 0, 'sand') world.follow(1, 1) end)
        silt.on_draw(function(draw) math.random() draw.rect(10, 10, 4, 4, '#ff00ff') end)
        silt.view('grid', { on_draw = function(draw) draw.dot(30, 10, '#00ffff') end })";
    let folder = folder_with(&[("mods/t.lua", lua), ("s.lua", "world.new { width = 40, height = 30 }")]);
    let hash =
        |flags: &str| run_in(folder.path(), &format!("run s.lua --ticks 20 --json {flags}")).json()["hash"].clone();
    assert_eq!(hash("--png plain.png --gif plain.gif"), hash(""));
    assert_eq!(hash("--png grid.png --view t:grid"), hash(""));

    let has = |file: &str, color: [u8; 3]| {
        let picture = image::open(folder.path().join(file)).unwrap().to_rgb8();
        picture.pixels().any(|pixel| pixel.0.iter().zip(color).all(|(a, b)| a.abs_diff(b) < 16))
    };
    assert!(has("plain.png", [255, 0, 255]) && has("plain.gif", [255, 0, 255]));
    assert!(has("grid.png", [0, 255, 255]) && !has("plain.png", [0, 255, 255]));
}

#[test]
fn a_saved_change_to_what_is_drawn_shows_at_once() {
    let mut lab = lab("silt.on_draw(function(draw) draw.text(1, 2, 'old') end)");
    assert_eq!(lab.run("return world.drawn()[1].text"), "old");
    lab.edit("t.lua", "silt.on_draw(function(draw) draw.text(1, 2, 'new') end)");
    assert_eq!(lab.run("return #world.drawn(), world.drawn()[1].text"), "1\tnew");
}

#[test]
fn the_third_challenge_is_solved_by_saving_the_mod_that_its_hint_gives() {
    let mut lab = Lab::scene("challenge_3");
    let is_solved = "world.step(900) return string.find(table.concat(world.said()), 'Solved') ~= nil";
    assert_eq!(lab.run(is_solved), "false");
    let hint = lab.run("world.press('challenges:hint') return table.concat(world.said())");
    let (_, rest) = hint.split_once("Or save ").unwrap();
    lab.edit("thin.ron", rest.split_once(" as thin.ron").unwrap().0);
    assert_eq!(lab.report(), "");
    assert_eq!(lab.run(is_solved), "true");
}

#[test]
fn check_does_not_bury_the_error_of_a_mod_that_did_not_load() {
    let lua = "silt.material('a', { kind = 'sold', on_tick = function(cell) cell.set(0, 0, 'b') end }) silt.material('b', { kind = 'gas' })";
    assert!(run(&[("mods/t.lua", lua)], "check t").out.ends_with("1 error, 0 warnings\n"));
}

#[test]
fn a_cell_whose_state_on_erase_changes_is_kept() {
    let mut lab = lab("silt.material('tough', { kind = 'solid', state = { hits = 0 },
        on_erase = function(cell) cell.state.hits = math.min(cell.state.hits + 1, 2) end })");
    assert_eq!(
        lab.run("world.set(1, 1, 't:tough') world.erase(1, 1) world.erase(1, 1) return world.count('t:tough')"),
        "1"
    );
    assert_eq!(lab.run("world.erase(1, 1) return world.count('t:tough')"), "0");
}

#[test]
fn each_line_of_a_text_is_aligned_and_a_body_is_found_by_its_id() {
    let mut lab =
        lab(r"silt.on_draw(function(draw) draw.text(30, 0, 'ab\nabcd', { align = 'center', scale = 2 }) end)");
    assert_eq!(
        lab.run("local lines = world.drawn() return lines[1].x, lines[2].x, lines[2].y, lines[2].scale"),
        "20\t10\t16\t2"
    );
    let found = "world.fill(9, 9, 4, 4, 'iron') local body = world.loosen(9, 9, 4, 4)[1]
        return world.body_by_id(body.id) == body, world.body_by_id(body.id + 1), world.playing()";
    assert_eq!(lab.run(found), "true\tnil\ttrue");
}

#[test]
fn a_newcomers_mistakes_are_named_before_they_run_or_when_they_do() {
    for (mistake, expected) in [
        ("world.folow(1, 1)", "`follow`"),
        ("world.held('upp')", "t:up"),
        ("world.ray(1, 1, 0, 1, 9, 'stnoe')", "stone"),
        ("draw.dot(1, 1, 0)", "function(draw)"),
    ] {
        let lua = format!("silt.control('up', {{ key = 'W' }}) silt.on_tick(function() {mistake} end)");
        let ran = run(&[("mods/t.lua", &lua)], "check t");
        assert!(ran.err.contains(expected), "{mistake}: {}", ran.err);
    }
    for (mistake, expected) in [("world.open('nope')", "unknown scene"), ("world.new {}", "only scenes")] {
        let mut lab = lab(&format!("silt.button('b', {{ on_press = function() {mistake} end }})"));
        let report = lab.game.eval("world.press('t:b')").err().map_or_else(|| lab.report(), |error| error.to_string());
        assert!(report.contains(expected), "{mistake}: {report}");
    }
}

#[test]
fn a_library_needs_no_init_file() {
    let user = [("t/mod.ron", r#"(depends: ["lib"])"#), ("t/init.lua", "assert(require('lib:hud') == 1)")];
    Lab::with(&[user[0], user[1], ("lib/hud.lua", "return 1")]);
}
