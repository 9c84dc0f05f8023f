//! Hinges, motors, sliders, springs, ropes and welds.

use std::f64::consts::TAU;

use super::{lab, measure, play};
use crate::support::assert_near;

/// The mean time between the moments at which `read` rises through 0, over some ticks.
const PERIOD: &str = "
    local function period(ticks, read)
        local crossings, before = {}, read()
        for _ = 1, ticks do
            world.step()
            local now = read()
            if before < 0 and now >= 0 then table.insert(crossings, world.tick() - now / (now - before)) end
            before = now
        end
        return (crossings[#crossings] - crossings[1]) / (#crossings - 1)
    end";

#[test]
fn a_rod_hung_by_its_end_swings_with_the_textbook_period() {
    let mut lab = lab();
    for (length, zone) in [(30, ""), (80, ""), (50, "world.fill(0, 115, 120, 5, 'water') world.sph_zone {}")] {
        let script = format!(
            "{PERIOD} world.new {{ width = 120, height = 120 }} {zone}
             local rod = box(59, 10, 2, {length})
             world.joint {{ kind = 'hinge', a = rod, x = 60, y = 10 }} rod.push(0.15, 0)
             return period(1000, function() return first().angle end)"
        );
        let [period] = measure(&mut lab, &script);
        assert_near(period, TAU * (2.0 * f64::from(length) / (3.0 * 0.06)).sqrt(), 0.02);
    }
}

#[test]
fn a_spring_stretches_and_swings_by_hookes_law() {
    let [period, stretch] = measure(
        &mut lab(),
        &format!(
            "{PERIOD} world.new {{ width = 60, height = 120 }}
             local spring = world.joint {{ kind = 'spring', a = box(25, 40, 10, 10), x = 30, y = 45, y2 = 5, stiffness = 0.3, damping = 0 }}
             local period = period(500, function() return first().vy - 1e-6 end)
             spring.set {{ damping = 1 }} world.step(400)
             return period, spring.stats().length - 40"
        ),
    );
    assert_near(period, TAU * (50.0_f64 / 0.3).sqrt(), 0.03);
    assert_near(stretch, 50.0 * 0.06 / 0.3, 0.03);
}

#[test]
fn a_rope_hangs_slack_or_taut_bears_its_load_and_breaks_past_its_strength() {
    let mut lab = lab();
    let [y, force] = measure(
        &mut lab,
        "world.new { width = 60, height = 120 }
         local rope = world.joint { kind = 'rope', a = box(25, 20, 10, 10), x = 30, y = 25, y2 = 5, length = 50 }
         world.step(300) return first().y, rope.stats().force",
    );
    assert_near(y, 55.0, 0.005);
    assert_near(force, 50.0 * 0.06, 0.03);
    let strengths = "local rope = world.joints()[1]
                     rope.set { breaks_at = 3.5 } world.step(100) local held = rope.exists()
                     rope.set { breaks_at = 2.5 } world.step(100) return held, rope.exists(), first().y > 110";
    assert_eq!(play(&mut lab, strengths), "true\tfalse\ttrue");
}

const CART: &str = "
    local chassis = box(20, 40, 44, 5, 'wood')
    for _, x in { 27, 56 } do
        world.circle(x, 53, 6, 'stone')
        world.joint { kind = 'hinge', a = world.loosen(x - 6, 47, 13, 13)[1], b = chassis, x = x + 0.5, y = 53.5, speed = 0.1 }
    end";

#[test]
fn a_motor_of_the_default_force_drives_a_cart_and_up_a_slope() {
    let mut lab = lab();
    let [speed, spin] = measure(
        &mut lab,
        &format!(
            "world.new {{ width = 400, height = 60 }} {CART} world.step(200) return first().vx, world.joints()[1].stats().speed"
        ),
    );
    assert_near(spin, 0.1, 0.01);
    assert_near(speed, 0.1 * 6.25, 0.05);
    let slope = "for x = 80, 399 do world.fill(x, 60 - math.min(30, (x - 80) // 5), 1, 60, 'wall') end";
    let [x] = measure(
        &mut lab,
        &format!("world.new {{ width = 400, height = 60 }} {slope} {CART} world.step(500) return first().x"),
    );
    assert!(x > 260.0);
}

#[test]
fn a_motor_that_needs_charge_runs_only_while_it_has_some() {
    let [idle, running, asleep] = measure(
        &mut lab(),
        "world.new { width = 60, height = 60 } world.circle(30, 30, 8, 'iron')
         local wheel = world.loosen(0, 0, 60, 60)[1]
         local motor = world.joint { kind = 'hinge', a = wheel, x = 30.5, y = 30.5, speed = -0.05, charged = true }
         world.step(100)
         local idle, asleep = first().spin, first().asleep
         for _ = 1, 60 do world.charge(30, 30) world.step() end
         return idle, first().spin, if asleep then 1 else 0",
    );
    assert_eq!([idle, asleep], [0.0, 1.0]);
    assert_near(running, -0.05, 0.01);
}

#[test]
fn a_slider_keeps_to_its_line_and_its_length_and_a_weld_holds_its_angle() {
    let mut lab = lab();
    let [x, y, angle] = measure(
        &mut lab,
        "world.new { width = 120, height = 120 }
         world.joint { kind = 'slider', a = box(15, 15, 10, 10), x = 20, y = 20, x2 = 24, y2 = 23, length = 50 }
         world.step(200) return first().x, first().y, first().angle",
    );
    assert!((x - 60.0).abs() < 0.2 && (y - 50.0).abs() < 0.2 && angle.abs() < 0.01);
    let [sag] = measure(
        &mut lab,
        "world.new { width = 120, height = 120 }
         local arm, hand = box(10, 20, 30, 4), box(41, 20, 30, 4)
         world.joint { kind = 'weld', a = arm, x = 10, y = 22 } world.joint { kind = 'weld', a = hand, b = arm, x = 40.5, y = 22 }
         world.step(200) return hand.stats().y - 22",
    );
    assert!(sag.abs() < 0.5);
}

#[test]
fn joined_bodies_pass_through_each_other_and_lose_no_cell() {
    let [fewest_seen, count, angle] = measure(
        &mut lab(),
        "world.new { width = 100, height = 100, gravity = 0 }
         local plate, arm = box(10, 52, 80, 40, 't:d2500'), box(50, 40, 30, 10, 't:d300')
         world.joint { kind = 'weld', a = plate, x = 50, y = 70 }
         world.joint { kind = 'hinge', a = arm, b = plate, x = 50, y = 48, speed = math.pi / 100 }
         local fewest = math.huge
         for _ = 1, 200 do
             world.step()
             assert(world.count('t:d300') == 300 and world.count('t:d2500') == 3200)
             fewest = math.min(fewest, #world.find('t:d300'))
         end
         world.joints()[2].set { speed = 0 } world.step(30)
         return fewest, #world.find('t:d300'), arm.stats().angle",
    );
    assert!(fewest_seen < 300.0 && count == 300.0 && angle.abs() < 0.2);
}

#[test]
fn a_joint_goes_with_its_cell_through_cutting_freezing_and_loosening_and_ends_with_it() {
    let mut lab = lab();
    let script = "
        world.new { width = 100, height = 100 }
        local rod = box(49, 10, 3, 50)
        local hinge = world.joint { kind = 'hinge', a = rod, x = 50.5, y = 12 }
        world.fill(40, 25, 20, 1, 'empty') world.step(100)
        local stub = world.body(50, 15)
        local after_cut = `{hinge.a == stub.id} {stub ~= rod} {rod.stats().y > 80}`
        stub.freeze() world.step(5)
        local while_frozen = hinge.exists() and hinge.a == nil
        stub = world.loosen(40, 5, 20, 25)[1] world.step(100)
        local after_loosening = hinge.a == stub.id and stub.stats().y < 20
        world.fill(45, 5, 10, 12, 'empty') world.step(2)
        return after_cut, while_frozen, after_loosening, hinge.exists()";
    assert_eq!(play(&mut lab, script), "true true true\ttrue\ttrue\tfalse");
}

#[test]
fn a_joint_that_is_made_where_cells_have_just_been_erased_holds() {
    let script =
        "world.new { width = 80, height = 80 } local plank = box(10, 10, 40, 6) world.fill(10, 10, 15, 6, 'empty')
        local hinge = world.joint { kind = 'hinge', a = plank, x = 12, y = 13 } world.step(5) return hinge.exists()";
    assert_eq!(play(&mut lab(), script), "true");
}

#[test]
fn mistakes_get_clear_errors_and_make_nothing() {
    let mut lab = lab();
    play(&mut lab, "world.new { width = 60, height = 60 } box(5, 5, 9, 9) box(30, 5, 9, 9).freeze()");
    for (call, message) in [
        ("world.joint { kind = 'hinj', a = 1, x = 1, y = 1 }", "did you mean"),
        ("world.joint { kind = 'hinge', x = 1, y = 1 }", "needs `a`"),
        ("world.joint { kind = 'hinge', a = 1, x = 1, y = 1, sped = 1 }", "did you mean `speed`"),
        ("world.joint { kind = 'rope', a = 1, x = 1, y = 1 }", "needs a second end"),
        ("world.joint { kind = 'weld', a = 1, x = 1, y = 1, speed = 1 }", "cannot have a motor"),
        ("world.joint { kind = 'hinge', a = 1, b = 1, x = 1, y = 1 }", "to itself"),
        ("world.joint { kind = 'hinge', a = 2, x = 1, y = 1 }", "the body has gone"),
        ("world.joint { kind = 'hinge', a = {}, x = 1, y = 1 }", "expected a body"),
        ("world.joint { kind = 'hinge', a = 1, x = 0 / 0, y = 1 }", "`x` must be from"),
        ("world.bodies()[1].set { vx = 1 / 0 }", "a finite number"),
        ("world.bodies()[1].set { x = -50 }", "outside the world"),
        ("world.bodies()[1].vx = 3", "write `body.set"),
        ("return world.bodies()[1].x", "is not part of a body"),
    ] {
        let error = lab.error(call);
        assert!(error.contains(message), "{call}: {error}");
    }
    let absurd = "local body = world.bodies()[1] body.push(1e30, -1e30, 1e30, 0) body.set { vx = 1e30, spin = 1e30, angle = 1e30 }
                  world.step(50) return #world.joints(), world.count('t:d500')";
    assert_eq!(lab.run(absurd), "0\t162");
}
