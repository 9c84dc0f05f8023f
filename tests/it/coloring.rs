//! Colours that scripts read, and that follow a quantity or spread.

use crate::support::Lab;

#[test]
fn a_color_is_read_as_it_is_tinted() {
    let mut lab = Lab::materials(r##""block": (kind: Solid, color: "#204060")"##);
    lab.run("world.set(1, 1, 't:block') world.set(2, 1, 't:block', { tint = 0xFF0000 })");
    assert_eq!(lab.numbers("return world.color(1, 1)"), [32.0, 64.0, 96.0, 255.0]);
    let [red, green, blue, _] = lab.numbers("return world.color(2, 1)");
    assert!(red > 150.0 && green < 60.0 && blue < 60.0, "{red} {green} {blue}");
}

#[test]
fn color_by_follows_temperature_and_state_and_stops_at_its_ends() {
    let mut lab = Lab::materials(
        r##""strip": (kind: Solid, color_by: (field: "temperature", from: 0, to: 400, colors: ["#00f", "#f00"])),
            "dial": (kind: Solid, state: {"level": 0}, color_by: (field: "level", from: 0, to: 2, colors: ["#000", "#0f0", "#fff"]))"##,
    );
    let mut color =
        |cell: &str| lab.numbers::<4>(&format!("world.set(1, 1, {cell}) return world.color(1, 1)"))[..3].to_vec();
    assert_eq!(color("'t:strip', { temperature = -50 }"), [0.0, 0.0, 255.0]);
    assert_eq!(color("'t:strip', { temperature = 450 }"), [255.0, 0.0, 0.0]);
    let halfway = color("'t:strip', { temperature = 200 }");
    assert!((halfway[0] - 127.5).abs() < 4.0 && (halfway[2] - 127.5).abs() < 4.0, "{halfway:?}");
    assert_eq!(color("'t:dial', { state = { level = 1 } }"), [0.0, 255.0, 0.0]);
}

#[test]
fn color_by_an_unknown_field_is_an_error_with_a_suggestion() {
    let ron = r##"(materials: {"a": (kind: Solid, color_by: (field: "temprature", from: 0, to: 1, colors: ["#000", "#fff"]))})"##;
    let report = Lab::unchecked(&[("t.ron", ron)], Default::default()).report();
    assert!(report.contains("t.ron:1:") && report.contains("`temperature`"), "{report}");
}

#[test]
fn a_stain_spreads_to_what_it_touches_and_a_tint_can_outlast_a_change() {
    let mut lab = Lab::materials(
        r##""ink": (kind: Solid, color: "#f00", stains: 0.2), "paper": (kind: Solid, color: "#fff"),
            "clay": (kind: Solid, color: "#fff", keeps_tint: true, hotter: (than: 100, into: "paper")),
            "dough": (kind: Solid, color: "#fff", hotter: (than: 100, into: "paper"))"##,
    );
    lab.run(
        "world.set(5, 5, 't:ink') world.fill(6, 5, 3, 1, 't:paper')
         world.set(20, 5, 't:clay', { tint = 0x0000FF, temperature = 300 })
         world.set(30, 5, 't:dough', { tint = 0x0000FF, temperature = 300 }) world.step(200)",
    );
    let green = |lab: &mut Lab, x: i32| lab.numbers::<4>(&format!("return world.color({x}, 5)"))[1];
    assert!(green(&mut lab, 6) < 60.0 && green(&mut lab, 8) > 250.0);
    assert_eq!(lab.count("t:paper"), 5.0);
    assert!(green(&mut lab, 20) < 60.0 && green(&mut lab, 30) > 250.0);
}
