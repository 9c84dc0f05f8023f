//! The gas law, flow between cavities, and what keeps the amount exact.

use proptest::prelude::*;

use super::{HELPERS, lab, measure};
use crate::support::{Lab, assert_near, cases};

#[test]
fn a_sealed_gas_heated_from_20_to_313_degrees_doubles_its_pressure() {
    let [cold, hot, later, dense] = measure(
        &mut lab(),
        "new(200, 100) room(50, 50, 30, 30) world.fill(50, 50, 30, 30, 't:gas') world.step(5)
         local cold = world.pressure(60, 60)
         for _, at in world.find('t:gas') do world.set_temp(at.x, at.y, 313) end
         local hot = world.pressure(60, 60) world.step(50)
         room(100, 50, 30, 30) world.fill(100, 50, 30, 15, 't:dense')
         return cold, hot, world.pressure(60, 60), world.pressure(110, 70)",
    );
    assert_eq!([cold, dense], [1.0, 3.0]);
    assert_near(hot, 2.0, 0.001);
    assert_eq!(later, hot);
}

#[test]
fn two_rooms_that_are_joined_share_their_gas_at_a_rate_that_follows_the_opening() {
    let mut lab = lab();
    let half_times = [1, 4, 40].map(|width| {
        let [ticks, first, second, awake] = measure(
            &mut lab,
            &format!(
                "new(200, 100) room(10, 30, 60, 40) room(71, 30, 100, 40) world.add_pressure(20, 40, 3) world.step(5)
                 world.fill(70, 30, 1, {width}, 'empty')
                 local ticks = 0
                 repeat world.step() ticks += 1 until world.pressure(20, 60) < 3
                 world.step(600) return ticks, world.pressure(20, 60), world.pressure(160, 60), world.awake()"
            ),
        );
        for pressure in [first, second] {
            assert_near(pressure, (4.0 * 2400.0 + 4000.0) / 6400.0, 0.01);
        }
        assert_eq!(awake, 0.0);
        ticks
    });
    assert_near(half_times[0] / half_times[1], 4.0, 0.15);
}

#[test]
fn drawing_and_erasing_leave_a_pressure_as_it_was() {
    let pressures: [f64; 4] = measure(
        &mut lab(),
        "new(200, 140) world.fill(5, 5, 190, 130, 'wall') world.fill(20, 20, 100, 60, 'empty') world.add_pressure(30, 30, 2)
         world.step(3) world.fill(40, 40, 50, 30, 'stone') world.step(3) local drawn = world.pressure(25, 25)
         world.fill(120, 30, 60, 90, 'empty') world.step(3) local erased = world.pressure(25, 25)
         world.fill(100, 5, 2, 100, 'wall') world.step(3)
         return drawn, erased, world.pressure(25, 25), world.pressure(150, 100)",
    );
    for pressure in pressures {
        assert_near(pressure, 3.0, 1e-4);
    }
}

#[test]
fn steam_that_is_shut_in_keeps_its_pressure_and_leaves_a_vacuum_as_it_condenses() {
    let [shut, condensed] = measure(
        &mut lab(),
        "new(60, 60) room(10, 10, 30, 30) world.fill(10, 40, 30, 1, 'empty') world.fill(10, 10, 30, 30, 'steam') world.step(1)
         world.fill(10, 40, 30, 1, 'wall') local shut = world.pressure(20, 12)
         new(60, 60) room(10, 10, 30, 30) world.add_pressure(20, 20, -1) world.fill(10, 10, 30, 3, 'steam') assert(world.pressure(20, 20) > 2)
         for _ = 1, 40 do
             for _, at in world.find('steam') do world.set_temp(at.x, at.y, -100) end
             world.step(5)
         end
         return shut, world.cavities()[1].pressure",
    );
    assert_near(shut, 1.0, 0.05);
    assert!(condensed < 0.1);
}

#[test]
fn water_boils_later_under_pressure_and_sooner_under_less() {
    let mut lab = lab();
    for (pressure, boiling_point) in [(1.0, 100.0), (2.0, 120.8), (0.5, 81.3)] {
        let [held_at] = measure(
            &mut lab,
            &format!(
                "new(40, 40) room(5, 5, 30, 30) world.fill(5, 33, 30, 2, 'wall') world.set(20, 34, 'water') world.set(20, 33, 'water')
                 world.add_pressure(10, 10, {pressure} - 1) world.set_temp(20, 33, 70)
                 for _ = 1, 130 do
                     for y = 33, 34 do world.set_temp(20, y, math.max(world.temp(20, y), 70) + 0.6) end
                     world.step()
                 end
                 return world.temp(20, 34)"
            ),
        );
        assert_near(held_at, boiling_point, 0.01);
    }
}

#[test]
fn deep_water_has_the_weight_above_it_and_air_has_1_with_the_setting_off() {
    let [air, deep, under_ledge, sealed] = measure(
        &mut lab(),
        "world.new { width = 60, height = 300 } world.fill(0, 20, 60, 280, 'water') world.fill(0, 100, 40, 5, 'wall')
         room(5, 5, 10, 10) world.add_pressure(8, 8, 5) world.step(10)
         return world.pressure(50, 5), world.pressure(50, 247), world.pressure(5, 247), world.pressure(8, 8)",
    );
    assert_eq!([air, sealed], [1.0, 1.0]);
    assert_near(deep, 2.0, 0.005);
    assert_near(under_ledge, 2.0, 0.005);
}

#[test]
fn reactions_and_rules_wait_for_their_pressures_even_in_a_world_at_rest() {
    let ron = r#"(
        materials: {"ore": (kind: Solid), "gem": (kind: Solid), "puff": (kind: Solid)},
        reactions: {"pressed": (a: "ore", min_pressure: 3, a_into: "gem")},
        rules: {"puffed": (of: "gem", before: ["@"], after: ["p"], key: {"p": "puff"}, max_pressure: 0.5)},
    )"#;
    let counts = measure(
        &mut Lab::with(&[("t.ron", ron)]),
        "new(200, 60) room(5, 5, 190, 30) world.fill(180, 32, 3, 3, 't:ore') world.add_pressure(10, 10, 1.9) world.step(50)
         local early = world.count('t:gem') world.add_pressure(10, 10, 0.2) world.step(10) local gems = world.count('t:gem')
         world.add_pressure(10, 10, -2.8) world.step(10) return early, gems, world.count('t:puff')",
    );
    assert_eq!(counts, [0.0, 9.0, 9.0]);
    let backward = r#"(reactions: {"r": (a: "sand", min_pressure: 3, max_pressure: 2)})"#;
    let report = Lab::unchecked(&[("t.ron", backward)], Default::default()).report();
    assert!(report.contains("`min_pressure` (3) is above `max_pressure` (2)"), "{report}");
}

#[test]
fn a_jet_carries_sand_and_fumes_and_drives_the_air_of_a_smoke_zone() {
    let [sand, fumes, wind] = measure(
        &mut lab(),
        "new(240, 100) room(5, 40, 60, 50) world.fill(5, 40, 60, 10, 't:gas') world.fill(66, 90, 174, 10, 'wall')
         world.fill(70, 86, 6, 4, 'sand') world.smoke_zone { x = 66, y = 40, w = 100, h = 50 } world.add_pressure(20, 70, 4) world.step(20)
         world.fill(65, 87, 1, 3, 'empty') world.step(25) local wind = world.air(74, 88) world.step(200)
         return world.count('sand', 86, 0, 154, 100), world.count('t:gas', 66, 0, 174, 100), wind",
    );
    assert!(sand >= 12.0 && fumes > 300.0 && wind > 0.5);
}

#[test]
fn absurd_values_are_clamped_or_refused_and_never_give_a_nan() {
    let mut lab = lab();
    let [highest, lowest, moved, crushed] = measure(
        &mut lab,
        "new(100, 100) room(10, 10, 20, 20) room(50, 10, 2, 2) world.add_pressure(50, 10, 5) world.add_pressure(-9, 1e8, 5)
         world.add_pressure(15, 15, 1e300) local highest = world.pressure(15, 15) world.step(5)
         world.add_pressure(15, 15, -1e300) local lowest = world.pressure(15, 15) world.step(5)
         local moved = world.move_gas(80, 80, 15, 15, 1e300) world.fill(10, 10, 20, 20, 'wall') world.step(5)
         room(10, 50, 80, 6) local ram = box(60, 50, 20, 6, 't:slug')
         for _ = 1, 200 do ram.set { vx = -16 } world.step() assert(world.pressure(10, 52) <= 1000) end
         return highest, lowest, moved, ram.stats().x",
    );
    assert_eq!([highest, lowest, moved], [1000.0, 0.0, 400_000.0]);
    assert!(crushed > 19.0 && crushed < 90.0);
    for value in ["0 / 0", "math.huge"] {
        assert!(lab.error(&format!("world.add_pressure(1, 1, {value})")).contains("a finite number"));
    }
}

proptest! {
    #![proptest_config(cases(4))]

    /// The whole world is sealed. A step may not change the amount at all, and an edit only by the cells that it covers or opens.
    #[test]
    fn the_amount_of_gas_is_exact_as_cavities_split_and_merge(seed in 0..1_000_000u32) {
        lab().run(&format!(
            "{HELPERS} world.new {{ width = 150, height = 140, pressure = true, seed = {seed} }} world.fill(0, 0, 150, 1, 'wall')
             local most = 0
             for round = 1, 60 do
                 local x, y = math.random(0, 149), math.random(3, 139)
                 local choice = math.random(8)
                 if choice <= 2 then room(x, y, math.random(5, 70), math.random(5, 70)) world.add_pressure(x, y, math.random() * 4 - 1)
                 elseif choice <= 4 then world.line(x, y, math.random(0, 149), math.random(3, 139), if choice == 3 then 'wall' else 'empty')
                 elseif choice <= 7 then world.fill(x, y, math.random(25), math.random(25), if choice == 7 then 'water' else 'sand')
                 else
                     local cavity = world.is(x, y, 'empty') and world.cavity(x, y)
                     local before = enclosed_amount()
                     if cavity and cavity.volume > 1000 and world.count('empty', x - 1, y - 1, 3, 3) == 9 then
                         world.set(x, y, 'wall')
                         assert(math.abs(before - enclosed_amount() - cavity.amount / cavity.volume) < 1e-5)
                     end
                 end
                 local before = enclosed_amount()
                 for _ = 1, 12 do
                     world.step()
                     assert(enclosed_amount() == before, `round {{round}}: {{before}} became {{enclosed_amount()}}`)
                 end
                 most = math.max(most, #world.cavities())
             end
             assert(most >= 4)"
        ));
    }
}
