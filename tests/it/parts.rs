//! Parts that face one way, and parts that answer to a click.

use siltworks::Options;

use crate::support::Lab;

#[test]
fn forms_that_do_not_fit_together_are_reported() {
    for (fields_of_a, fields_of_b, expected) in [
        (r#"mirrors_into: "nothing_at_all""#, "", "unknown material `nothing_at_all`"),
        (r#"turns_into: "empty""#, "", "a stamp cannot turn a material into `empty`"),
        (r#"turns_into: ["b"]"#, "", "error"),
        (r#"mirrors_into: "b""#, "", "two flips leave a stamp as it was, but make `t:b` of `t:a`"),
        (r#"turns_into: "b""#, "", "four turns leave a stamp as it was, but make `t:b` of `t:a`"),
        (r#"turns_into: "b""#, r#"turns_into: "c""#, "a flip, a turn, a flip and a turn"),
    ] {
        let ron = format!(
            r#"(materials: {{
                "a": (kind: Solid, {fields_of_a}), "b": (kind: Solid, {fields_of_b}),
                "c": (kind: Solid, turns_into: "d"), "d": (kind: Solid, turns_into: "a"),
            }})"#
        );
        let report = Lab::unchecked(&[("t.ron", &ron)], Options::default().threads(1)).report();
        assert!(report.contains(expected), "{fields_of_a}: {report}");
    }
}

#[test]
fn a_click_runs_the_hooks_of_the_one_cell() {
    let lua = "
        silt.material('counter', {
            kind = 'solid', state = { clicks = 0 }, on_click = function(cell) cell.state.clicks += 1 end,
        })
        silt.on('counter', { on_click = function(cell) cell.state.clicks *= 10 end })";
    let mut lab = Lab::with(&[("t.lua", lua)]);
    lab.run("world.fill(5, 5, 2, 1, 't:counter') world.click(5.5, 5.5) world.click(9, 9) world.click(-1e12, 3)");
    assert_eq!(lab.numbers("return world.field(5, 5, 'clicks'), world.field(6, 5, 'clicks')"), [10.0, 0.0]);
    assert!(lab.error("world.click('here')").contains("must be a finite number"));
}
