//! Corners of the Lua API: handles, modules that fail, and calls that do less than they seem to.

use crate::support::{Lab, run};

#[test]
fn handles_are_equal_only_if_they_are_of_one_thing() {
    let mut lab = Lab::new();
    lab.run(
        "world.new { width = 32, height = 32 } world.fill(0, 0, 9, 9, 'wood')
         local sph, smoke = world.sph_zone { x = 10, w = 10 }, world.smoke_zone { x = 20, w = 10 }
         local body = world.loosen(0, 0, 9, 9)[1]
         local joint = world.joint { kind = 'weld', a = body, x = 0, y = 0 }
         assert(table.find(world.zones(), sph) and table.find(world.zones(), smoke) and sph ~= smoke)
         assert(world.bodies()[1] == body and world.joints()[1] == joint)
         assert(sph.id == body.id and body.id == joint.id and sph ~= body and body ~= joint)",
    );
    assert!(lab.error("world.new {} return world.smoke_zone { w = 10 }.stir").contains("not part of a smoke zone"));
}

#[test]
fn a_module_that_has_failed_fails_again_for_the_same_reason_and_a_cycle_is_named() {
    let mut lab = Lab::with(&[
        ("t/init.lua", ""),
        ("t/bad.lua", "\nworld.set(0, 0, 'watr')"),
        ("t/a.lua", "require('b')"),
        ("t/b.lua", "require('a')"),
    ]);
    assert_eq!(lab.run("return (pcall(require, 't:bad'))"), "false");
    let error = lab.error("require('t:bad')");
    assert!(error.contains("unknown material `watr`") && error.contains("bad.lua:2"), "{error}");
    assert!(lab.error("require('t:a')").contains("`a` is required again while it is still loading"));
}

#[test]
fn a_misspelt_function_of_pressure_is_suggested_for_a_cell() {
    let init = "silt.material('a', { kind = 'solid', on_tick = function(cell) cell.presure(0, 0) end })";
    let mut lab = Lab::with(&[("t.lua", init)]);
    lab.run("world.set(0, 0, 't:a') world.step(2)");
    assert!(lab.report().contains("did you mean `pressure`?"), "{}", lab.report());
}

#[test]
fn configuring_a_world_with_its_own_settings_keeps_a_seed_that_lua_rounds() {
    let scene = "local before = world.hash() world.configure(world.settings()) assert(world.hash() == before)
        world.configure { seed = 5 } assert(world.settings().seed == 5)";
    let ran = run(&[("s.lua", scene)], "run s.lua --seed 9007199254740993");
    assert_eq!(ran.status, 0, "{}", ran.err);
}

#[test]
fn a_picture_with_edge_in_its_key_gets_a_warning_and_the_rest_is_drawn() {
    let mut lab = Lab::new();
    lab.run("world.draw(0, 0, { 'ew' }, { e = 'edge', w = 'wall' })");
    lab.run("assert(world.is(0, 0, 'empty') and world.is(1, 0, 'wall'))");
    assert!(lab.report().starts_with("warning: `edge` cannot be drawn"), "{}", lab.report());
}
