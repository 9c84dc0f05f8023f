//! Each limit holds, and is refused by name before anything large is allocated.

use std::fs::File;

use crate::support::{Lab, run, write};

pub const MIB: u64 = 1 << 20;

/// What `work` gives, which must take less than `most` bytes to find.
#[track_caller]
pub fn within<T>(most: u64, work: impl FnOnce() -> T) -> T {
    let mut result = None;
    let peak = mockalloc::record_allocs(|| result = Some(work())).peak_mem();
    assert!(peak < most, "it took {} MiB", peak / MIB);
    result.unwrap()
}

#[track_caller]
pub fn assert_refused(most: u64, files: &[(&str, &[u8])], words: &[&str]) {
    let mut lab = Lab::new();
    files.iter().for_each(|(name, bytes)| write(&lab.path(name), bytes));
    within(most, || lab.game.reload());
    let report = lab.report();
    assert!(words.iter().all(|word| report.contains(word)), "{words:?} in {report:.2000}");
    assert_eq!(report.matches("error:").count(), 1, "{report:.2000}");
    lab.run("world.set(0, 0, 'weather:cloud') world.step(1)");
}

#[test]
fn worlds_blasts_and_zones_past_the_limits_are_refused() {
    let mut lab = Lab::new();
    for (lua, words) in [
        ("world.new { width = 9000 }", ["9000", "8192"]),
        ("world.new { width = 8000, height = 8000 }", ["64000000", "16777216"]),
        ("world.explode(0, 0, 300)", ["300", "256"]),
        ("world.sph_zone { depth = 129 }", ["129", "128"]),
        ("world.smoke_zone { depth = 128, cell_size = 1 }", ["cells", "8388608"]),
    ] {
        let error = within(MIB, || lab.error(lua));
        assert!(words.iter().all(|word| error.contains(word)), "{error}");
    }
    lab.run("world.new { width = 8192, height = 2 } world.explode(0, 0, 256) world.sph_zone { depth = 128 }");
}

#[test]
fn materials_fill_every_id_and_no_more() {
    let define = |count: &str| format!("for n = 1, {count} do silt.material(`m{{n}}`, {{ kind = 'powder' }}) end");
    assert_refused(512 * MIB, &[("t.lua", define("math.huge").as_bytes())], &["65535 materials", "t.lua:1"]);

    let room = 65_535 - 2 - Lab::new().number("#silt.materials('*')") as u32;
    let mut lab = Lab::with(&[("t.lua", &define(&room.to_string()))]);
    lab.run(&format!("world.set(0, 0, 't:m{room}') world.step(200) assert(world.is(0, 359, 't:m{room}'))"));
}

#[test]
fn too_many_reactions_are_blamed_on_the_mod_with_most_and_not_the_one_that_meets_the_limit() {
    let lua = b"for n = 1, 262100 do silt.reaction(`r{n}`, { a = 'sand' }) end";
    assert_refused(512 * MIB, &[("a.lua", lua)], &["262144 reactions and rules", "a.lua:1"]);
}

#[test]
fn too_many_mods_are_refused() {
    let names: Vec<String> = (0..2_049).map(|number| format!("m{number}.ron")).collect();
    let files: Vec<_> = names.iter().map(|name| (name.as_str(), &b"()"[..])).collect();
    assert_refused(24 * MIB, &files, &["mods are past the limit of 2048"]);
}

#[test]
fn a_huge_file_is_refused_unread() {
    assert_refused(24 * MIB, &[("t.ron", &vec![b' '; 32 * MIB as usize + 1])], &["33554433 bytes", "32 MiB"]);
}

#[test]
fn deep_nesting_is_refused() {
    let ron = format!("(materials: {}{})", "[".repeat(100_000), "]".repeat(100_000));
    assert_refused(24 * MIB, &[("t.ron", ron.as_bytes())], &["limit of 64", "t.ron:1"]);
    let lua = b"local loop = {} loop[1] = loop silt.material('a', { kind = 'solid', tags = loop })";
    assert_refused(24 * MIB, &[("t.lua", lua)], &["64", "t.lua:1"]);
    let lua = format!("local x = {}1{}", "(".repeat(100_000), ")".repeat(100_000));
    assert_refused(24 * MIB, &[("t.lua", lua.as_bytes())], &["recursion", "t.lua:1"]);
}

#[test]
fn a_huge_image_is_refused_undecoded() {
    let mut png = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(4_097, 4_096).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let ron = br#"(materials: {"a": (kind: Solid, texture: "big.png")})"#;
    assert_refused(24 * MIB, &[("t/big.png", png.get_ref()), ("t/t.ron", ron)], &["4097×4096", "limit of 4096"]);
}

#[test]
fn too_many_state_fields_and_too_large_a_rule_are_refused() {
    let lua = b"local state = {} for n = 1, 65 do state[`f{n}`] = 0 end silt.material('a', { kind = 'solid', state = state })";
    assert_refused(24 * MIB, &[("t.lua", lua)], &["65 state fields", "64"]);
    let ron = br#"(rules: {"r": (of: "sand", before: ["@_____"], after: ["_____@"])})"#;
    assert_refused(24 * MIB, &[("t.ron", ron)], &["6×1", "5×5"]);
}

#[test]
fn storage_past_its_limit_is_named_and_the_world_is_saved_all_the_same() {
    let hoard = "silt.on_tick(function() for n = 1, 17 do silt.storage[n] = n .. string.rep('x', 2 ^ 20) end end)";
    let mut lab = Lab::with(&[("t.lua", hoard)]);
    lab.run("world.set(0, 0, 'wall') world.step(1)");
    let path = lab.path("world.silt");
    let warnings = lab.game.save(&path).unwrap();
    assert!(warnings[0].to_string().contains("16 MiB"), "{}", warnings[0]);
    lab.run("world.new {}");
    lab.game.open(&path).unwrap();
    assert_eq!(lab.count("wall"), 1.0);
}

#[test]
fn the_budget_lets_life_run_in_lua_on_a_full_default_world() {
    let life = "local function count(cell)
            local alive = 0
            for dy = -1, 1 do for dx = -1, 1 do alive += if cell.is(dx, dy, 'life') then 1 else 0 end end
            cell.state.alive = alive
        end
        silt.material('life', { kind = 'solid', state = { alive = 0 }, on_tick = count })";
    let mut lab = Lab::with(&[("t.lua", life)]);
    lab.run("world.fill(0, 0, 640, 360, 't:life') world.step(1) assert(world.field(638, 358, 'alive') == 9)");
    assert_eq!(lab.report(), "");
}

#[test]
fn a_cell_kept_past_its_hook_is_an_error_with_its_place() {
    for user in [
        "silt.on_tick(function() kept.temp(0, 0) end)",
        "silt.patch('a', { on_tick = function() kept.temp(0, 0) end })",
    ] {
        let keeper = "local kept silt.material('a', { kind = 'solid', on_create = function(cell) kept = cell end })";
        let mut lab = Lab::with(&[("t.lua", &format!("{keeper}\n{user}"))]);
        lab.run("world.set(0, 0, 't:a') world.step(3)");
        let report = lab.report();
        assert!(report.contains("after its hook had ended") && report.contains("t.lua:2"), "{report}");
    }
}

#[test]
fn a_particle_takes_under_250_bytes() {
    for (width, height) in [(160, 125), (500, 400), (4000, 50)] {
        let mut lab = Lab::new();
        lab.run(&format!("world.new {{ width = {width}, height = {height} + 20 }}"));
        lab.run(&format!("world.fill(0, 20, {width}, {height}, 'water') world.step(1)"));
        let peak = mockalloc::record_allocs(|| drop(lab.run("world.sph_zone {} world.step(5)"))).peak_mem();
        let each = peak / (width * height);
        assert!((100..250).contains(&each), "{each} bytes in a pool of {width} by {height}");
    }
}

#[test]
fn settings_past_the_limit_keep_their_defaults_and_a_world_with_megabytes_of_them_opens_again() {
    let lua = "local name, text = string.rep('s', 40), string.rep('x', 1000)
        for n = 1, 4100 do assert(silt.setting(n .. name, { default = text }) == text) end";
    let mut lab = Lab::unchecked(&[("t.lua", lua)], Default::default());
    let report = lab.report();
    assert!(report.starts_with("warning: settings past the limit of 4096") && !report.contains("error"), "{report}");
    let path = lab.path("world.silt");
    lab.game.save(&path).unwrap();
    let mut other = Lab::new();
    other.game.open(&path).unwrap();
    other.run("assert(silt.has_mod('t'))");
}

/// The file is sparse, so it takes no room on the disk.
#[test]
#[cfg(unix)]
fn a_huge_save_is_refused_unread() {
    let mut lab = Lab::new();
    let path = lab.path("world.silt");
    File::create(&path).unwrap().set_len(2_048 * MIB + 1).unwrap();
    let error = within(MIB, || lab.game.open(&path)).unwrap_err().to_string();
    assert!(error.contains("past the limit of 2048 MiB"), "{error}");
}

#[test]
fn materials_that_have_one_texture_share_it() {
    let mut png = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(512, 512).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let mut lab = Lab::new();
    write(&lab.path("t/skin.png"), png.get_ref());
    // A copy for each material would take 64 MiB.
    let lua = "for n = 1, 256 do silt.material(`m{n}`, { kind = 'solid', texture = 'skin.png' }) end";
    within(32 * MIB, || lab.edit("t/init.lua", lua));
    assert_eq!(lab.report(), "");
}

/// Merging these fields one at a time would take many seconds.
#[test]
fn a_huge_patch_is_merged_in_one_pass() {
    let lua = b"local state = {} for n = 1, 20000 do state[`f{n}`] = 0 end
        silt.material('a', { kind = 'solid', state = { age = 0 } }) silt.patch('a', { state = state })";
    assert_refused(128 * MIB, &[("t.lua", lua)], &["20001 state fields"]);
}

#[test]
fn reading_a_huge_definition_is_paid_for() {
    for reading in ["silt.get('a')", "silt.materials('#x')"] {
        // `table.move` is charged for its range before it fails, which uses up all but a few million steps.
        let lua = format!(
            "silt.material('a', {{ kind = 'solid', tags = table.create(20000, 'x') }})
             pcall(table.move, nil, 0, 115e6)
             for _ = 1, 10 do {reading} end"
        );
        let report = Lab::unchecked(&[("t.lua", &lua)], Default::default()).report();
        assert!(report.contains("budget") && report.contains("t.lua:3"), "{report}");
    }
}

#[test]
fn a_vector_with_named_parts_is_brought_within_its_range() {
    let ron = r#"(materials: {"fan": (kind: Solid, blows: (x: 1e30, y: -2))})"#;
    let mut lab = Lab::unchecked(&[("t.ron", ron)], Default::default());
    assert!(
        lab.report().starts_with("warning: `blows` must be from -16 to 16, and is taken as 16, -2"),
        "{}",
        lab.report()
    );
    lab.run("world.new { width = 8, height = 8 } world.set(1, 1, 't:fan') world.step(1)");
    assert!(lab.number("world.sph_zone { gravity = { x = 1e30, y = 0 } }.gravity.x") <= 16.0);
}

#[test]
fn too_many_offers_ancestors_and_colours_are_refused() {
    for (lua, words) in [
        ("for n = 1, 4097 do silt.button(`b{n}`, { on_press = print }) end", "limit of 4096 buttons"),
        (
            "silt.material('m0', { kind = 'solid' })
             for n = 1, 65 do silt.material(`m{n}`, { extends = `m{n - 1}` }) end",
            "deeper than the limit of 64",
        ),
        ("silt.material('a', { kind = 'solid', color = table.create(257, '#fff') })", "1 to 256 colours"),
    ] {
        assert_refused(64 * MIB, &[("t.lua", lua.as_bytes())], &[words]);
    }
}

#[test]
fn numbers_past_their_limits_are_brought_within_them_or_refused() {
    let mut lab = Lab::new();
    lab.run(
        "world.new { width = 8, height = 8 } world.set(0, 0, 'wall')
         world.set_temp(0, 0, 1e30) assert(world.temp(0, 0) == 100000)
         world.set_temp(0, 0, -1e30) assert(math.abs(world.temp(0, 0) + 273.15) < 0.01)
         world.set(3, 3, 'sand') world.push(3, 3, 1e9, 0) assert(math.abs(world.velocity(3, 3) - 16) < 0.5)
         assert(world.ray(-40000, 0, 1, 0, 1e9, 'wall') == nil and world.ray(-30000, 0, 1, 0, 1e9, 'wall') == 0)
         world.fill(-1e8 + 2, 7, 1e9, 1, 'stone')
         assert(world.count('stone') == 2 and world.get(1e300, -1e300) == 'edge')",
    );
    assert!(lab.error("world.pull(1, 1, 1, 17)").contains("from -16 to 16"));
    assert!(lab.error("world.sph_zone {}.stir(0, 0, 2e6, 0, 0)").contains("from 0 to 1000000"));
}

#[test]
fn text_past_its_limit_is_cut_or_refused() {
    assert!((1_900..=2_000).contains(&Lab::new().error("error(string.rep('\\122', 9000))").matches('z').count()));
    let said = run(&[("s.lua", "world.say(string.rep('z', 2000))")], "run s.lua").out;
    assert!(said.lines().any(|line| line == "z".repeat(1_000)), "{said}");
    let mut lab = Lab::with(&[("t.lua", "silt.on_draw(function(draw) draw.text(0, 0, string.rep('z', 2000)) end)")]);
    assert_eq!(lab.number("#world.drawn()[1].text"), 1_000.0);
    let lua = b"silt.setting('s', { default = string.rep('z', 1001) })";
    assert_refused(24 * MIB, &[("t.lua", lua)], &["up to 1000 characters"]);
}

#[test]
fn a_scale_and_the_count_of_warnings_have_limits() {
    let mut lab = Lab::with(&[("t.lua", "silt.on_draw(function(draw) draw.text(0, 0, 'a', { scale = 65 }) end)")]);
    _ = lab.game.eval("world.drawn()");
    assert!(lab.report().contains("from 1 to 64"), "{}", lab.report());
    let mut lab = Lab::new();
    lab.run(&"for _ in { [{}] = 1, [{}] = 2 } do end\n".repeat(100));
    assert_eq!(lab.report().matches("no fixed order").count(), 64);
}

/// `table.move` is charged for its range before it fails, so the budget is spent at once.
#[test]
fn a_scene_has_a_budget() {
    let mut lab = Lab::new();
    lab.run("pcall(table.move, nil, 0, 999e6)");
    assert!(lab.error("pcall(table.move, nil, 0, 1001e6)").contains("budget"));
}

#[test]
fn all_bodies_together_have_a_size() {
    let mut lab = Lab::new();
    lab.run(
        "world.new { width = 3300, height = 364, gravity = 0 }
         for n = 0, 8 do world.fill(n * 365 + 2, 2, 360, 360, 'stone') world.loosen(n * 365 + 2, 2, 360, 360) end",
    );
    assert_eq!(lab.number("#world.bodies()"), 8.0);
    assert!(lab.report().contains("1048576 in all"), "{}", lab.report());
}
