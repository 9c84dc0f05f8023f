//! What falls, and what stays.

use super::{lab, measure, play};

#[test]
fn a_piece_stays_while_it_is_joined_to_something_that_holds() {
    let mut lab = lab();
    for (setup, bodies) in [
        ("", 1),
        ("world.set(19, 19, 'wall')", 0),
        ("world.set(18, 18, 'wall')", 1),
        ("world.set(19, 25, 'machines:heater')", 0),
        ("world.set(19, 25, 'firefly')", 1),
        ("world.line(30, 30, 59, 59, 't:d500')", 0),
        ("world.line(25, 0, 25, 20, 't:d500')", 0),
        ("world.line(25, 0, 25, 20, 't:d500') world.configure { open_edges = true }", 1),
        ("world.fill(0, 30, 60, 30, 'sand')", 0),
        ("world.fill(0, 30, 60, 30, 'water')", 1),
        ("world.fill(21, 21, 8, 8, 'sand')", 1),
        ("world.loosen(20, 20, 10, 10)[1].freeze()", 0),
        ("world.configure { collapse = false }", 0),
    ] {
        let script = format!(
            "world.new {{ width = 60, height = 60, collapse = true }} world.fill(20, 20, 10, 10, 't:d500') {setup}
             world.step(10) return #world.bodies()"
        );
        assert_eq!(lab.run(&script), bodies.to_string(), "{setup}");
    }
}

#[test]
fn a_piece_falls_when_its_support_is_cut_burnt_or_drained() {
    let mut lab = lab();
    for (support, removal) in [
        ("world.fill(24, 30, 2, 30, 'stone')", "world.fill(20, 35, 10, 20, 'empty')"),
        ("world.fill(24, 30, 1, 30, 'wood')", "for y = 35, 55 do world.ignite(24, y) end"),
        ("world.fill(0, 30, 60, 30, 'sand')", "world.fill(0, 59, 60, 1, 'machines:drain')"),
        (
            "world.set(19, 19, 't:d500') world.fill(17, 17, 2, 2, 't:d500') world.loosen(17, 17, 2, 2)[1].freeze()",
            "world.loosen(17, 17, 2, 2)",
        ),
    ] {
        let script = format!(
            "world.new {{ width = 60, height = 60, collapse = true }} world.fill(20, 20, 10, 10, 't:d2500') {support}
             world.step(100) local was_asleep = world.awake() == 0 and #world.bodies() == 0
             {removal} world.step(600)
             return was_asleep, world.count('t:d2500', 0, 0, 60, 28), world.count('t:d2500')"
        );
        assert_eq!(lab.run(&script), "true\t0\t100", "{support}");
    }
}

#[test]
fn a_tree_grows_in_its_soil_and_falls_when_it_is_cut_through() {
    let [standing, wood, bodies, lean] = measure(
        &mut lab(),
        "world.new { width = 160, height = 110, collapse = true } world.fill(0, 95, 160, 15, 'earth:dirt') world.set(80, 94, 'life:seed')
         world.step(900)
         local standing, wood = #world.bodies(), world.count('wood')
         local top_before = world.find('life:leaves')[1].y
         world.fill(70, 88, 20, 3, 'empty') world.step(2)
         world.bodies()[1].push(0.2, 0, 80, top_before) world.step(500)
         return standing, wood, #world.bodies(), first().angle",
    );
    assert!(standing == 0.0 && wood > 50.0 && bodies >= 1.0 && lean > 1.0);
}

#[test]
fn specks_fall_as_crumbs_and_heap_or_float_and_are_no_bodies() {
    let mut lab = lab();
    let [bodies, in_air, lost, afloat, sunk] = measure(
        &mut lab,
        "world.new { width = 200, height = 150, collapse = true } world.fill(0, 110, 200, 40, 'water') world.fill(99, 0, 1, 150, 'wall')
         for x = 2, 196, 3 do for y = 2, 60, 3 do
             if math.abs(x - 99) > 1 then world.set(x, y, if x < 100 then 't:d500' else 't:d2500') end
         end end
         local before = world.count('*') world.step(1500) assert(world.awake() == 0)
         return #world.bodies(), world.count({ '*', '!wall' }, 0, 0, 200, 90), before - world.count('*'),
             world.count('t:d500', 0, 90, 200, 30) / world.count('t:d500'), world.count('t:d2500', 0, 130, 200, 20) / world.count('t:d2500')",
    );
    assert_eq!([bodies, in_air, lost, afloat, sunk], [0.0, 0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn what_is_drawn_onto_a_body_becomes_part_of_it() {
    let script = "world.new { width = 80, height = 60, collapse = true } world.fill(20, 30, 30, 5, 't:d500') world.step(200)
                  world.fill(30, 45, 5, 10, 't:d2500') world.step(1) return #world.bodies(), first().cells, first().mass";
    assert_eq!(play(&mut lab(), script), "1\t200\t200");
}

#[test]
fn past_the_limits_pieces_stay_fixed_with_one_warning_and_nothing_is_lost() {
    let mut lab = lab();
    let many = "world.new { width = 400, height = 400, collapse = true, gravity = 0 }
                for x = 2, 396, 5 do for y = 2, 396, 5 do world.fill(x, y, 3, 2, 't:d500') end end
                world.step(3) return #world.bodies(), world.count('t:d500')";
    assert_eq!(lab.run(many), format!("4096\t{}", 79 * 79 * 6));
    assert_eq!(lab.report().matches("warning").count(), 1, "{}", lab.report());
    assert!(lab.report().contains("4096 bodies"));
    let joints =
        "local body = world.bodies()[1] for _ = 1, 4097 do world.joint { kind = 'hinge', a = body, x = 3, y = 3 } end";
    assert!(lab.error(joints).contains("past the limit of 4096"));

    let large = "world.new { width = 600, height = 500, collapse = true } world.fill(10, 10, 580, 300, 'stone')
                 world.fill(290, 310, 20, 190, 'stone') world.step(2)";
    lab.run(large);
    assert_eq!(lab.report(), "");
    let cut =
        "world.fill(280, 400, 40, 2, 'empty') world.step(30) return #world.bodies(), world.get(10, 10), world.awake()";
    assert_eq!(lab.run(cut), "0\tbase:stone\t0");
    assert_eq!(lab.report().matches("warning").count(), 1);
    assert_eq!(lab.run("world.fill(200, 10, 2, 300, 'empty') world.step(2) return #world.bodies()"), "2");
}
