//! Reactions, pattern rules, lifetimes, emitters and hooks.

use crate::support::{Lab, assert_near};

/// Solids `a`, `b`, `c`, `x` and `y`, with more sections.
fn solids(sections: &str) -> Lab {
    let state = r#"kind: Solid, heat_conductivity: 0, conducts: true, state: {"on": false, "metal": "iron"}"#;
    let materials = ["a", "b", "c", "x", "y"].map(|name| format!(r#""{name}": ({state}),"#)).concat();
    let mut lab = Lab::with(&[("t.ron", &format!("(materials: {{ {materials} }}, {sections})"))]);
    lab.run("world.new { width = 200, height = 200 }");
    lab
}

const STRIPES: &str = "for y = 0, 199 do world.fill(0, y, 200, 1, if y % 2 == 0 then 't:a' else 't:b') end";

#[test]
fn a_chance_of_one_in_a_hundred_holds_in_a_world_at_rest() {
    let mut lab = solids(r#"reactions: {"r": (a: "a", b: "b", a_into: "x", chance: 0.01)}"#);
    lab.run(STRIPES);
    for ticks in [50, 100, 150, 200] {
        lab.run("world.step(50)");
        assert_near(lab.count("t:a"), 20_000.0 * 0.99_f64.powi(ticks), 0.04);
    }
}

#[test]
fn products_follow_their_weights() {
    let mut lab =
        solids(r#"reactions: {"r": (a: "a", b: "b", direction: Below, a_into: {"x": 9, "y": 1}, b_into: "c")}"#);
    lab.run(&format!("{STRIPES} world.step(1)"));
    assert_eq!(lab.count("t:c"), 20_000.0);
    assert_near(lab.count("t:y"), 2_000.0, 0.06);
}

#[test]
fn the_last_loaded_reaction_goes_first_and_a_failed_roll_falls_through() {
    let mut lab = solids(r#"reactions: {"first": (a: "a", a_into: "x"), "last": (a: "a", a_into: "y", chance: 0.75)}"#);
    lab.run(&format!("{STRIPES} world.step(1)"));
    assert_eq!(lab.count("t:a"), 0.0);
    assert_near(lab.count("t:y"), 15_000.0, 0.02);
}

#[test]
fn each_condition_holds_a_reaction_back_until_it_is_met() {
    for (condition, meet) in [
        ("min_temp: 100", "world.set_temp(5, 5, 101)"),
        ("max_temp: 0", "world.set_temp(5, 5, -1)"),
        ("charged: true", "world.charge(5, 5)"),
        (r#"when: {"on": true}"#, "world.set_field(5, 5, 'on', true)"),
        (r#"b: "b", c: "c""#, "world.set(6, 6, 't:c')"),
        (r#"b: "b", direction: Above"#, "world.set(5, 4, 't:b')"),
    ] {
        let mut lab = solids(&format!(r#"reactions: {{"r": (a: "a", a_into: "x", {condition})}}"#));
        lab.run("world.set(5, 5, 't:a') world.set(4, 5, 't:b') world.step(20)");
        assert_eq!((lab.count("t:x"), lab.number("world.awake()")), (0.0, 0.0), "{condition}");
        lab.run(&format!("{meet} world.step(2)"));
        assert_eq!(lab.count("t:x"), 1.0, "{condition}");
    }
}

#[test]
fn a_product_keeps_heat_and_state_and_may_come_from_a_field() {
    solids(r#"reactions: {"r": (a: "a", a_into: "x", heat: 5), "s": (a: "b", a_into: "$metal")}"#).run(
        "world.set(0, 0, 't:a', { temperature = 70, state = { on = true } })
        world.set(5, 0, 't:b', { state = { metal = 'glass' } })
        world.step(1)
        assert(world.is(0, 0, 't:x') and world.temp(0, 0) == 75 and world.field(0, 0, 'on') and world.is(5, 0, 'glass'))",
    );
}

#[test]
fn a_rule_moves_the_very_cell_and_makes_new_ones() {
    solids(r#"rules: {"r": (of: "a", before: ["@_"], after: ["n@"], key: {"n": "x"})}"#).run(
        "world.set(0, 0, 't:a', { temperature = 70, state = { on = true } })
        world.step(100)
        assert(world.is(100, 0, 't:a') and world.temp(100, 0) == 70 and world.field(100, 0, 'on'))
        assert(world.count('t:x') == 100 and not world.field(50, 0, 'on'))
        world.step(150)
        assert(world.is(199, 0, 't:a') and world.awake() == 0)",
    );
}

#[test]
fn symmetry_turns_and_mirrors_a_rule() {
    for (symmetry, made) in [("None", 1.0), ("MirrorX", 2.0), ("Rotate", 4.0)] {
        let rule = format!(r#"(of: "a", before: ["@_"], after: ["@n"], key: {{"n": "x"}}, symmetry: {symmetry})"#);
        let mut lab = solids(&format!(r#"rules: {{"r": {rule}}}"#));
        lab.run("world.set(63, 64, 't:a') world.step(10)");
        assert_eq!(lab.count("t:x"), made, "{symmetry}");
    }
}

#[test]
fn lifetimes_end_within_their_spread_and_emitters_fill_only_air() {
    Lab::materials(
        r#""brief": (kind: Solid, lifetime: (ticks: 60, spread: 20, into: "wall")), "source": (kind: Solid, emit: (material: "glass", chance: 0.2))"#,
    )
    .run(
        "world.fill(0, 0, 100, 20, 't:brief') world.set(200, 50, 't:source') world.set(201, 50, 'stone')
        world.step(39) assert(world.count('wall') == 0)
        world.step(21) assert(math.abs(world.count('wall') - 1000) < 100)
        world.step(21) assert(world.count('wall') == 2000 and world.count('glass') == 3 and world.count('stone') == 1)",
    );
}

#[test]
fn each_hook_runs_once_for_its_event() {
    let init = r#"
        local function note(what) silt.storage[what] = (silt.storage[what] or 0) + 1 end
        silt.material("probe", {
            kind = "powder", conducts = true, hotter = { than = 500, into = "sand" },
            on_create = function() note("create") end,
            on_tick = function(cell) note("tick") cell.move(1, 0) end,
            on_change = function(_, old) note(old) end,
        })
        silt.material("bell", { kind = "solid", conducts = true, on_charge = function() note("charge") end })
        silt.reaction("rings", { a = "bell", b = "iron", b_into = "empty", on_react = function(_, dx) note(`react {dx}`) end })
        silt.on("bell", { near = "wall", every = 5, on_tick = function() note("near") end })"#;
    let test = r#"test("hooks", function()
        world.set(0, 0, "probe") world.set(99, 99, "bell") world.set(98, 99, "iron")
        world.step(10)
        world.set(100, 100, "wall") world.charge(99, 99)
        world.step(10)
        local probe = world.find("probe")[1]
        world.set_temp(probe.x, probe.y, 900)
        world.step(5)
        for what, times in { create = 1, tick = 20, ["t:probe"] = 1, charge = 1, ["react -1"] = 1, near = 3 } do
            assert(silt.storage[what] == times, `{what}: {silt.storage[what]}`)
        end
    end)"#;
    crate::support::assert_lua_tests_pass(&[("mods/t/init.lua", init), ("mods/t/tests/hooks.lua", test)], "t");
}
