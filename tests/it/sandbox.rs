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
