//! Falling, sliding, stacking, bouncing and breaking.

use super::{lab, materials, measure, play};
use crate::support::{Lab, assert_near};

#[test]
fn a_body_falls_as_gravity_says_and_rests_where_the_floor_is() {
    let mut lab = lab();
    let [mass, y, vy] = measure(
        &mut lab,
        "world.new { width = 60, height = 300 } box(20, 10, 10, 10) world.step(60) return first().mass, first().y, first().vy",
    );
    assert_eq!(mass, 50.0);
    assert_near(y - 15.0, 0.5 * 0.06 * 60.0 * 60.0, 0.01);
    assert_near(vy, 0.06 * 60.0, 0.001);
    let rest = "world.step(200) return first().asleep, world.count('t:d500', 20, 290, 10, 10), world.awake()";
    assert_eq!(play(&mut lab, rest), "true\t100\t0");
}

#[test]
fn a_box_slides_the_textbook_distance_over_a_floor_with_seams() {
    let [distance] = measure(
        &mut lab(),
        "world.new { width = 300, height = 40 }
         for x = 0, 299, 3 do world.fill(x, 30, 3, 2 + x % 7, 't:d2500') end
         local body = box(10, 24, 20, 6) world.step(5) body.set { vx = 3 } world.step(200) return first().x - 20",
    );
    assert_near(distance, 3.0 * 3.0 / (2.0 * 0.5 * 0.06), 0.05);
}

#[test]
fn a_disc_rolls_on_without_slipping() {
    let [vx, spin, radius] = measure(
        &mut lab(),
        "world.new { width = 600, height = 40 } world.circle(20, 31, 8, 't:d500')
         world.loosen(0, 0, 40, 40)[1].set { vx = 1.5 } world.step(100) return first().vx, first().spin, 40 - first().y",
    );
    // A disc that is set sliding keeps two thirds of its speed once it rolls.
    assert_near(vx, 1.0, 0.08);
    assert_near(spin * radius, vx, 0.02);
}

#[test]
fn ten_boxes_stand_for_a_minute_though_they_are_kept_awake() {
    let [drift, sag] = measure(
        &mut lab(),
        "world.new { width = 80, height = 140 }
         for level = 1, 10 do box(34, 140 - 12 * level, 12, 12) end
         for _ = 1, 3600 do world.bodies()[10].push(0, 0) world.step() end
         local top = world.bodies()[10].stats()
         assert(not top.asleep)
         return top.x - 40, top.y - 26",
    );
    assert!(drift.abs() < 0.2 && sag.abs() < 0.2);
}

#[test]
fn a_ragged_pile_comes_to_rest_and_the_world_sleeps() {
    let [ticks, bodies, lost] = measure(
        &mut lab(),
        "world.new { width = 200, height = 220, collapse = true }
         world.fill(0, 200, 70, 20, 'water') world.fill(70, 190, 2, 30, 'wall') world.fill(150, 205, 50, 15, 'sand')
         for row = 0, 5 do for column = 0, 6 do for _ = 1, 4 do
             local x, y = 20 + 25 * column + math.random(-4, 4), 14 + 26 * row + math.random(-4, 4)
             world.circle(x, y, 6, if column % 2 == 0 then 't:d700' else 't:d2500')
         end end end
         local before = world.count('*')
         repeat world.step(50) until world.awake() == 0 or world.tick() > 4000
         return world.tick(), #world.bodies(), before - world.count('*')",
    );
    assert!(ticks <= 3000.0);
    assert_eq!([bodies, lost], [42.0, 0.0]);
}

#[test]
fn nothing_passes_a_wall_of_one_cell_at_top_speed() {
    let mut lab = lab();
    for (wall, is_beyond) in [
        ("world.fill(100, 0, 1, 160, 'wall')", "at.x > 100"),
        ("world.line(159, 0, 0, 159, 'wall')", "at.x + at.y > 159"),
        ("world.line(120, 0, 60, 159, 'wall')", "at.x > 121 - at.y * 60 / 159"),
    ] {
        let script = format!(
            "local crossed = 0
             for shot = 1, 150 do
                 world.new {{ width = 160, height = 160, seed = shot }} {wall}
                 local body = box(20 + math.random(16), 30 + math.random(30), 1 + math.random(12), 1 + math.random(5), 't:d7800')
                 -- It also drives a lighter body, and loose matter, against the wall.
                 if shot % 3 == 0 then box(62, 35, 3, 40, 't:d100') end
                 if shot % 5 == 0 then world.fill(66, 40, 8, 30, 'water') end
                 local aim = math.random() - 0.3
                 body.set {{ angle = math.random() * 6, vx = 16 * math.cos(aim), vy = 16 * math.sin(aim), spin = math.random() - 0.5 }}
                 for _ = 1, 8 do
                     world.step(2)
                     for _, at in world.find({{ '*', '!wall' }}) do if {is_beyond} then crossed += 1 end end
                 end
             end
             return crossed"
        );
        assert_eq!(measure(&mut lab, &script), [0.0], "{wall}");
    }
}

#[test]
fn a_bounce_keeps_its_share_of_the_speed_and_then_dies_away() {
    let mut lab = Lab::materials(r#""ball": (kind: Solid, bounce: 0.8, hardness: 1)"#);
    let [height] = measure(
        &mut lab,
        "world.new { width = 40, height = 120 } world.circle(20, 14, 5, 't:ball') world.loosen(0, 0, 40, 40)
         repeat world.step() until first().vy < 0
         repeat world.step() until first().vy > 0
         return 114.7 - first().y",
    );
    assert_near(height, 100.0 * 0.8 * 0.8, 0.08);
    assert_eq!(play(&mut lab, "world.step(1200) return first().asleep"), "true");
}

#[test]
fn a_cut_body_keeps_its_mass_and_momentum_and_each_piece_leaves_as_it_was_moving() {
    let mut lab = lab();
    let [id, pieces, error, momentum_error, turning_error] = measure(
        &mut lab,
        "world.new { width = 200, height = 200, gravity = 0 }
         local body = box(60, 95, 41, 6)
         body.set { vx = 0.5, vy = -0.25, spin = 0.02 }
         local whole = body.stats()
         -- The cut is where the centre of mass is, so what it takes away has next to no angular momentum.
         world.fill(80, 95, 1, 6, 'empty')
         world.step()
         local error, mass, px, py, turning = 0, 0, 0, 0, 0
         for _, piece in world.bodies() do
             local it = piece.stats()
             local dx, dy = it.x - it.vx - whole.x, it.y - it.vy - whole.y
             error += math.abs(it.vx - (whole.vx - whole.spin * dy)) + math.abs(it.vy - (whole.vy + whole.spin * dx))
             error += math.abs(it.spin - whole.spin)
             mass += it.mass px += it.mass * it.vx py += it.mass * it.vy
             turning += it.inertia * it.spin + it.mass * (dx * it.vy - dy * it.vx)
         end
         assert(mass == whole.mass - 3)
         return body.id, #world.bodies(), error, math.abs(px / mass - 0.5) + math.abs(py / mass + 0.25), turning / (whole.inertia * whole.spin) - 1",
    );
    assert_eq!([id, pieces], [1.0, 2.0]);
    assert!(error < 1e-3 && momentum_error < 1e-4 && turning_error.abs() < 1e-3);
}

#[test]
fn resting_sand_bears_a_body_and_a_hard_fall_digs_into_it() {
    let mut lab = lab();
    let drop_from = |y: i32| {
        format!(
            "world.new {{ width = 120, height = 300 }} world.fill(0, 240, 120, 60, 'sand') box(50, {y}, 20, 20, 't:d2500')
             world.step(900) assert(first().asleep and world.count('sand') == 7200) return first().y - 230"
        )
    };
    let [[gently], [hard]] = [220, 20].map(|y| measure(&mut lab, &drop_from(y)));
    assert!(gently.abs() < 0.2);
    assert!((4.0..40.0).contains(&hard));
}

#[test]
fn a_stream_of_sand_tips_a_balance_and_its_cargo_rides_in_a_cart() {
    let mut lab = lab();
    let [angle] = measure(
        &mut lab,
        "world.new { width = 120, height = 120 }
         world.joint { kind = 'hinge', a = box(30, 60, 60, 2), x = 60, y = 61 }
         world.fill(80, 20, 4, 10, 'sand') world.step(50) return first().angle",
    );
    assert!(angle > 0.1);
    let [distance, aboard] = measure(
        &mut lab,
        "world.new { width = 300, height = 60 }
         local tray = boat(10, 40, 40, 10, 't:d2500') world.fill(11, 44, 38, 5, 'sand')
         world.joint { kind = 'slider', a = tray, x = 30, y = 49, speed = 0.6 }
         world.step(300) return first().x - 30, world.count('sand', first().x - 20, 30, 40, 20)",
    );
    assert_near(distance, 180.0, 0.05);
    assert_eq!(aboard, 190.0);
}

#[test]
fn a_blast_throws_a_light_body_farther_than_a_heavy_one_and_a_wall_shelters() {
    let [light, heavy, sheltered] = measure(
        &mut lab(),
        "world.new { width = 400, height = 300, gravity = 0 }
         local light, heavy, sheltered = box(212, 145, 10, 10, 't:d700'), box(179, 145, 10, 10, 't:d7800'), box(195, 120, 10, 10)
         world.fill(185, 135, 30, 1, 'wall') world.explode(200, 150, 20) world.step(2)
         return light.stats().vx, heavy.stats().vx, sheltered.stats().vy",
    );
    assert!(light > 2.0 && heavy < -0.1 && light > -5.0 * heavy);
    assert_eq!(sheltered, 0.0);
}

#[test]
fn a_hard_impact_breaks_what_is_soft_enough_and_calls_its_hook() {
    let lua =
        "silt.on('glass', { on_impact = function(cell, speed) silt.storage.speed = silt.storage.speed or speed end })
               silt.tool('tell', { on_use = function() world.sign(0, 0, tostring(silt.storage.speed)) end })";
    let mut lab = Lab::with(&[("t.ron", &format!("(materials: {{ {} }})", materials())), ("hooks.lua", lua)]);
    let drop = |material: &str, y: i32| {
        format!(
            "world.new {{ width = 100, height = 200 }} box(40, {y}, 20, 20, '{material}') world.step(300)
             world.use_tool('hooks:tell', 0, 0)
             return #world.bodies(), world.count('shards'), world.count('*'), tonumber(world.signs()[1].text) or 0"
        )
    };
    let [bodies, shards, all, speed] = measure(&mut lab, &drop("glass", 20));
    assert!(bodies > 1.0 && shards > 10.0 && all == 400.0);
    assert_near(speed, (2.0 * 0.06 * 160.0_f64).sqrt(), 0.03);
    let [bodies, shards, _, speed] = measure(&mut lab, &drop("glass", 160));
    assert!(bodies == 1.0 && shards == 0.0 && speed > 1.0);
    assert_eq!(measure(&mut lab, &drop("iron", 20)), [1.0, 0.0, 400.0, 0.0]);

    let [x, shards] = measure(
        &mut lab,
        "world.new { width = 200, height = 100 } world.fill(100, 0, 2, 100, 'glass')
         box(20, 20, 8, 8, 'iron').set { vx = 9 } world.step(25) return first().x, world.count('shards')",
    );
    assert!(x > 110.0 && shards > 8.0);
}

#[test]
fn a_body_leaves_by_an_open_edge_and_an_upright_one_never_turns() {
    let mut lab = lab();
    let leaving = "world.new { width = 60, height = 60, open_edges = true } local body = box(20, 20, 9, 9)
                   world.step(100) return body.exists(), world.count('*'), world.awake()";
    assert_eq!(play(&mut lab, leaving), "false\t0\t0");
    let [angle, vx] = measure(
        &mut lab,
        "world.new { width = 200, height = 60 } local body = box(20, 20, 4, 40)
         body.set { upright = true } body.push(1, 0, 22, 20) local vx = first().vx world.step(100) return first().angle, vx",
    );
    assert_eq!([angle, vx], [0.0, 1.0]);
}
