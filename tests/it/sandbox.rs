//! No mod can crash, hang or escape the game.

use crate::support::Lab;

fn survives(hook: &str, expected: &str) {
    let init = format!("silt.material('bad', {{ kind = 'solid', on_tick = function(cell)\n{hook}\nend }})");
    let mut lab = Lab::with(&[("t.lua", &init)]);
    lab.run("world.fill(0, 0, 5, 5, 't:bad') world.set(50, 0, 'sand') world.set(99, 99, 'firefly') world.step(200)");
    let report = lab.report();
    assert_eq!(lab.game.diagnostics().len(), 1, "{report}");
    assert!(report.contains(expected) && report.contains("t.lua:"), "{report}");
    lab.run("assert(world.count('sand', 0, 359, 640, 1) == 1 and not world.is(99, 99, 'firefly'))");
    lab.game.reload();
    assert_eq!(lab.report(), "");
}

#[test]
fn an_endless_loop_gives_one_message() {
    survives("while true do end", "budget");
    survives("while true do pcall(function() while true do end end) end", "budget");
    survives("while true do world.fill(0, 300, 640, 10, 'empty') end", "budget");
    survives("local zone = world.sph_zone { x = 300, w = 300 } while true do zone.particles() end", "budget");
    survives("string.find(string.rep('a', 60), string.rep('a*', 30) .. 'b')", "budget");
}

/// An error takes thousands of times as long as a step, so a budget must allow far fewer of them.
#[test]
fn errors_that_are_caught_are_paid_for() {
    for (failing, most) in [
        ("pcall(world.set, 5, 5, 'watr')", 20_000.0),
        ("pcall(error)", 200_000.0),
        ("xpcall(error, tostring)", 200_000.0),
        ("coroutine.resume(coroutine.create(error))", 200_000.0),
    ] {
        let init = format!(
            "silt.on_tick(function() for n = 1, math.huge do world.set(0, 0, 't:a', {{ state = {{ n = n }} }}) {failing} end end)"
        );
        let mut lab =
            Lab::with(&[("t/init.lua", &init), ("t/a.ron", r#"(materials: {"a": (kind: Solid, state: {"n": 0})})"#)]);
        lab.run("world.step(1)");
        assert!(lab.report().contains("budget") && lab.number("world.field(0, 0, 'n')") < most, "{failing}");
    }
}

#[test]
fn too_many_cells_for_a_hook_are_counted_and_no_loop_is_blamed() {
    let init = "silt.material('ant', { kind = 'solid', on_tick = function() for _ = 1, 1000 do end end })";
    let mut lab = Lab::with(&[("t.lua", init)]);
    lab.run("world.fill(0, 0, 640, 360, 't:ant') world.step(1)");
    let report = lab.report();
    assert!(report.contains("60 million steps a tick, after 59") && !report.contains("never ends"), "{report}");
    assert!(report.contains("230400 cells of `t:ant`"), "{report}");
}

#[test]
fn a_hook_cannot_drive_the_game_and_a_scene_cannot_yield() {
    for name in ["step", "use_tool", "new"] {
        let init = "silt.tool('x', { on_use = print }) silt.on_tick(function() silt.storage.f(table.unpack(silt.storage.with)) end)";
        let with = if name == "use_tool" { "'x', 0, 0" } else { "" };
        let test = format!(
            "test('', function() silt.storage.f, silt.storage.with = world.{name}, {{ {with} }} world.step(1) end)"
        );
        let folder = crate::support::folder_with(&[("mods/t/init.lua", init), ("mods/t/tests/a.lua", &test)]);
        let ran = crate::support::run_in(folder.path(), "test t");
        assert!(ran.status == 1 && (ran.out + &ran.err).contains("cannot be called from a hook"), "{name}");
    }
    let mut lab = Lab::new();
    assert!(lab.error("coroutine.yield()").contains("attempt to yield"));
    assert_eq!(lab.run("coroutine.wrap(function() world.step(3) coroutine.yield() end)() return world.tick()"), "3");
}

#[test]
fn a_memory_hog_gives_one_message() {
    survives("hoard = hoard or {} table.insert(hoard, buffer.create(1e7))", "memory");
}

#[test]
fn an_error_in_a_hook_gives_one_message() {
    survives("error('boom')", "boom");
    survives("local function f() return 1 + f() end f()", "stack overflow");
    survives("cell.set(0, 1, 'watr')", "water");
    survives("cell.state.age = 1", "not a state field");
    survives("cell.set_temp(0, 0, 0 / 0)", "finite");
}

#[test]
fn an_endless_load_suspends_only_its_own_mod() {
    let mut lab = Lab::unchecked(&[("t.lua", "while true do end")], Default::default());
    assert!(lab.report().contains("budget"));
    lab.run("world.set(0, 0, 'sand')");
}

#[test]
fn scripts_reach_no_files_clock_or_compiler() {
    let mut lab = Lab::new();
    for name in ["io", "os", "debug", "loadstring", "load", "dofile", "getfenv", "setfenv", "package"] {
        assert_eq!(lab.run(&format!("return {name}")), "nil");
    }
    assert!(lab.error("require('../Cargo')").contains("not a Lua file of this mod"));
    assert!(lab.error("math.floor = nil").contains("readonly"));
}

#[test]
fn a_loop_that_ends_early_and_a_long_number_are_paid_for() {
    for work in ["for _ in list do break end", "local _ = tonumber(digits)"] {
        // `table.move` is charged for its range before it fails, which leaves a million of the hook's steps.
        let init = format!(
            "local list, digits = table.create(1e5, 1), string.rep('1', 1e5)
             silt.on_tick(function() pcall(table.move, nil, 0, 59e6)
                 for _ = 1, 100 do {work} end
             end)"
        );
        let mut lab = Lab::with(&[("t.lua", &init)]);
        lab.run("world.step(1)");
        assert!(lab.report().contains("budget") && lab.report().contains("t.lua:3"), "{work}: {}", lab.report());
    }
    assert_eq!(Lab::new().run("return tonumber('ff', 16), tonumber('x'), tonumber(' 1e3 ')"), "255\tnil\t1000");
}
