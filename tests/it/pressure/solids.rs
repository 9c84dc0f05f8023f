//! Walls, plugs and bodies under pressure.

use super::{lab, measure};
use crate::support::assert_near;

#[test]
fn a_wall_gives_way_where_the_difference_is_more_than_its_strength_through_it() {
    let mut lab = lab();
    for thickness in [1, 3] {
        let [burst_at, after, lost] = measure(
            &mut lab,
            &format!(
                "new(160, 160) room(60, 60, 40, 40, 't:shell', {thickness}) local cells, pressure = world.count('t:shell'), 1
                 repeat pressure += 0.05 world.add_pressure(80, 80, 0.05) world.step() until world.pressure(80, 80) < pressure - 0.01
                 world.step(300) return pressure, world.pressure(80, 62), cells - world.count('t:shell')"
            ),
        );
        assert_near(burst_at - 1.0, 2.0 * f64::from(thickness), 0.1);
        assert_near(after, 1.0, 0.001);
        assert_eq!(lost, 0.0);
    }
}

#[test]
fn a_vessel_bursts_at_its_thinnest_or_under_its_water_and_a_weak_one_implodes() {
    let [thin, elsewhere, wet, imploded, wall] = measure(
        &mut lab(),
        "new(300, 160) room(20, 60, 40, 40, 't:shell', 4) world.fill(62, 75, 2, 6, 'empty') world.add_pressure(30, 70, 5)
         room(100, 60, 40, 40, 'wall', 2) world.fill(110, 100, 10, 2, 't:shell') world.fill(100, 80, 40, 20, 'water') world.add_pressure(110, 70, 5)
         room(180, 60, 30, 30, 'life:leaves') world.add_pressure(190, 70, -1)
         room(240, 60, 30, 30) world.add_pressure(250, 70, 999) world.step(200)
         return world.count('t:shell', 60, 75, 2, 6), world.count('t:shell', 16, 56, 40, 48), world.count('water', 100, 60, 40, 40),
             world.pressure(190, 62), world.pressure(250, 70)",
    );
    assert!(thin == 0.0 && elsewhere >= 480.0 && wet < 200.0);
    assert_near(imploded, 1.0, 0.001);
    assert_eq!(wall, 1000.0);
}

#[test]
fn a_sealed_glass_of_water_that_boils_bursts() {
    let [before, highest, shards] = measure(
        &mut lab(),
        "new(100, 100) room(30, 40, 40, 40, 'glass', 2) world.fill(30, 55, 40, 25, 'water', { temperature = 95 })
         world.fill(28, 80, 44, 4, 'machines:heater') local before, highest = world.pressure(50, 41), 1
         for _ = 1, 900 do world.step() highest = math.max(highest, world.pressure(50, 41)) end
         return before, highest, world.count('shards')",
    );
    assert!(before == 1.0 && shards > 5.0);
    assert_near(highest, 1.0 + 2.0 * 1.5, 0.1);
}

#[test]
fn under_a_piston_pv_is_constant_and_it_comes_to_rest_on_the_gas() {
    let mut lab = lab();
    let [least, most, pressure, awake] = measure(
        &mut lab,
        "new(60, 200) room(12, 10, 20, 178) world.fill(12, 9, 20, 1, 'empty') box(12, 60, 20, 20, 't:slug')
         local least, most = math.huge, 0
         for _ = 1, 150 do
             world.step(10)
             local product = world.pressure(20, 187) * world.count('empty', 12, world.bodies()[1].stats().y, 20, 188 - world.bodies()[1].stats().y // 1)
             least, most = math.min(least, product), math.max(most, product)
         end
         return least, most, world.pressure(20, 187), world.awake()",
    );
    assert_near(least, 108.0 * 20.0, 0.001);
    assert_near(most, 108.0 * 20.0, 0.001);
    assert_near(pressure, 1.0 + 20.0 * 7.8 / 227.0, 0.02);
    assert_eq!(awake, 0.0);
    let raised = "local y = world.bodies()[1].stats().y world.add_pressure(20, 187, 0.5) world.step(1500) return y - world.bodies()[1].stats().y";
    assert_near(measure::<1>(&mut lab, raised)[0], 64.0 * 0.5 / pressure, 0.1);
}

#[test]
fn a_slug_gains_the_work_of_the_gas_less_that_against_the_air() {
    let mut lab = lab();
    for added in [2, 9] {
        let [energy, work] = measure(
            &mut lab,
            &format!(
                "new(400, 60) room(2, 22, 300, 10) world.fill(302, 22, 1, 10, 'empty') local slug = box(22, 22, 10, 10, 't:slug')
                 world.add_pressure(5, 25, {added})
                 repeat world.step() until slug.stats().x > 7 + 16 * ({added} + 1)
                 local stats, volume = slug.stats(), (slug.stats().x - 7) * 10
                 return stats.mass * stats.vx ^ 2 / 2, 227 * 0.06 * (({added} + 1) * 200 * math.log(volume / 200) - (volume - 200))"
            ),
        );
        assert_near(energy, work, 0.25);
    }
}

#[test]
fn gunpowder_drives_a_round_shot_only_with_pressure() {
    let mut lab = lab();
    let [without, with] = [false, true].map(|pressure| {
        let script = format!(
            "world.new {{ width = 400, height = 60, pressure = {pressure} }} room(10, 22, 90, 9, 'wall', 3) world.fill(100, 22, 3, 9, 'empty')
             world.fill(10, 22, 8, 9, 'gunpowder') world.circle(36, 26, 4.5, 't:slug') local shot = world.loosen(30, 22, 12, 9)[1]
             world.set_temp(10, 30, 500) local fastest = 0
             for _ = 1, 40 do world.step() fastest = math.max(fastest, shot.stats().vx) end
             return fastest"
        );
        measure::<1>(&mut lab, &script)[0]
    });
    assert!(without < 1.0 && with > 5.0);
}

#[test]
fn a_plug_of_sand_or_water_is_blown_out_of_a_pipe() {
    let mut lab = lab();
    for (material, pipe) in [("sand", 3), ("water", 3), ("water", 8)] {
        let [left, pressure] = measure(
            &mut lab,
            &format!(
                "new(300, 100) room(5, 20, 60, 50) room(66, 60, 60, {pipe}) world.fill(65, 60, 62, {pipe}, 'empty')
                 world.fill(80, 60, 25, {pipe}, '{material}') world.add_pressure(10, 30, 3) world.step(300)
                 return world.count('{material}', 0, 0, 127, 70) / (25 * {pipe}), world.pressure(10, 30)"
            ),
        );
        assert!(left < 0.5 && pressure < 1.1, "{material} in {pipe}");
    }
}

#[test]
fn an_even_pressure_moves_no_body_and_a_tank_keeps_its_gas_as_it_tumbles() {
    let [moved, slid, kept] = measure(
        &mut lab(),
        "new(300, 400) room(10, 300, 120, 60) world.fill(10, 340, 50, 20, 'water') world.fill(60, 330, 2, 30, 'wall')
         local crate, raft = box(70, 350, 10, 10, 'wood'), box(25, 334, 20, 6, 'wood') world.step(600)
         local y = raft.stats().y world.add_pressure(100, 310, 4) world.step(300) local moved = math.abs(raft.stats().y - y)
         crate.set { vx = 1 } world.step(100)
         room(200, 10, 14, 14, 't:slug', 2) local tank = world.loosen(190, 0, 40, 40)[1] world.add_pressure(205, 15, 5)
         tank.set { spin = 0.04 } world.step(400)
         return moved, crate.stats().x - 75, world.cavity(tank.stats().x, tank.stats().y).amount / (6 * 196)",
    );
    assert!(moved < 0.5 && slid > 10.0);
    assert_near(kept, 1.0, 0.05);
}

#[test]
fn a_bell_that_rocks_on_its_rim_under_water_keeps_its_air() {
    let [before, after] = measure(
        &mut lab(),
        "new(90, 200) world.fill(0, 10, 90, 190, 'water') world.fill(30, 160, 30, 36, 'iron') world.fill(33, 163, 24, 33, 'empty')
         world.add_pressure(40, 170, 0.8) local bell = world.loosen(30, 160, 30, 36)[1]
         local function air() local sum = 0 for _, cavity in world.cavities() do sum += cavity.amount end return sum end
         world.fill(33, 180, 24, 16, 'water') local before = air() bell.set { spin = 0.015 } world.step(400) return before, air()",
    );
    assert!(before > 600.0);
    assert_near(after, before, 0.05);
}

#[test]
fn a_bell_that_is_dropped_into_a_tank_sinks_to_the_floor_with_its_air() {
    let [y, air] = measure(
        &mut lab(),
        "new(74, 220) world.fill(0, 65, 74, 155, 'water') world.fill(19, 10, 30, 36, 't:shell') world.fill(22, 13, 24, 33, 'empty')
         world.fill(13, 34, 9, 12, 't:slug') world.fill(46, 34, 9, 12, 't:slug')
         local bell = world.loosen(13, 10, 42, 36)[1] world.step(500)
         return bell.stats().y, world.cavity(bell.stats().x, 190).amount",
    );
    assert!(y > 200.0);
    assert_near(air, 24.0 * 33.0, 0.05);
}

#[test]
fn a_leaning_plank_is_not_held_up_by_the_air_behind_it() {
    let [height] = measure(
        &mut lab(),
        "new(120, 80) world.fill(0, 0, 5, 80, 'wall') local plank = box(30, 10, 50, 3, 't:slug')
         plank.set { angle = math.pi / 4, x = 24, y = 61 } world.step(200) return 80 - plank.stats().y",
    );
    assert!(height < 3.0);
}
