//! Buoyancy, among cells and in SPH zones.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use super::{lab, measure};
use crate::support::assert_near;

/// A pool 50 deep, whose water is cells or else particles.
const POOLS: [&str; 2] = [
    "world.new { width = 140, height = 100 } world.fill(0, 50, 140, 50, 'water')",
    "world.new { width = 140, height = 100 } world.fill(0, 50, 140, 50, 'water') world.sph_zone {}",
];

/// The y of the surface, from the water in the columns at both ends of a pool.
const SURFACE: &str = "
    local function surface()
        local zone, water = world.zones()[1], 0
        local x = first().x
        local left = if x < 70 then 120 else 0
        if not zone then return 100 - world.count('water', left, 0, 20, 100) / 20 end
        -- Particles are packed more tightly with depth, so only the top of the pool is counted.
        for _, particle in zone.particles() do
            if particle.x >= left and particle.x < left + 20 and particle.y < 55 then water += 1 end
        end
        return 55 - water / 20
    end";

#[test]
fn the_share_under_the_surface_is_the_ratio_of_the_densities() {
    let mut lab = lab();
    for pool in POOLS {
        for density in [300, 500, 700, 900] {
            let script = format!(
                "{SURFACE} {pool} box(45, 28, 50, 20, 't:d{density}') world.step(700)
                 return mean(100, function() return first().y + 10 - surface() end) / 20"
            );
            let [share] = measure(&mut lab, &script);
            assert_near(share, f64::from(density) / 1000.0, 0.05);
        }
    }
}

#[test]
fn a_square_floats_flat_or_corner_up_by_its_density() {
    let mut lab = lab();
    for pool in POOLS {
        for (density, expected) in [(150, 0.0), (400, FRAC_PI_4), (600, FRAC_PI_4), (900, 0.0)] {
            let script = format!(
                "{pool} box(55, 18, 30, 30, 't:d{density}').set {{ angle = 0.3, y = 30 }} world.step(1200)
                 return mean(200, function() return math.abs((first().angle + math.pi / 4) % (math.pi / 2) - math.pi / 4) end)"
            );
            let [tilt] = measure(&mut lab, &script);
            assert!((tilt - expected).abs() < 0.1, "{density} in {pool}");
        }
    }
}

#[test]
fn an_iron_boat_one_cell_thick_floats_dry_and_sinks_once_holed() {
    let mut lab = lab();
    for pool in POOLS {
        let script = format!(
            "{SURFACE} {pool} boat(30, 15, 80, 34, 'iron') world.step(700)
             local hull = first()
             local keel = hull.y + (33.5 - (78 * 33.5 + 2 * 34 * 17) / 146) + 0.5
             local draft = mean(50, function() return first().y - hull.y + keel - surface() end)
             local bilge = world.count('water', hull.x - 37, keel - 30, 74, 28)
             world.fill(hull.x - 42, keel - 9, 5, 5, 'empty')
             world.step(1500)
             return draft, bilge, first().y"
        );
        let [draft, bilge, y] = measure(&mut lab, &script);
        assert_near(draft, 146.0 * 7.87 / 80.0, 0.05);
        assert_eq!(bilge, 0.0);
        assert!(y > 80.0);
    }
}

/// The hull is closed, so that it can be rolled right over. One is square, and one is a diamond whose cells meet only at
/// their corners.
#[test]
fn a_hull_one_cell_thick_lets_no_water_in_at_any_heel() {
    let mut lab = lab();
    let hulls = [
        "world.fill(50, 5, 41, 41, 'iron') world.fill(51, 6, 39, 39, 'empty')",
        "world.line(70, 3, 92, 25, 'iron') world.line(92, 25, 70, 47, 'iron')
         world.line(70, 47, 48, 25, 'iron') world.line(48, 25, 70, 3, 'iron')",
    ];
    for (pool, hull) in POOLS.into_iter().flat_map(|pool| hulls.map(|hull| (pool, hull))) {
        let script = format!(
            "{pool} {hull}
             local body = world.loosen(40, 0, 60, 49)[1]
             world.step(300)
             local leaked, depth = 0, 0
             for degrees = 1, 200 do
                 body.set {{ upright = false, spin = (math.rad(degrees) - first().angle + math.pi) % (2 * math.pi) - math.pi }} world.step()
                 body.set {{ upright = true }} world.step(5)
                 leaked = math.max(leaked, world.count('water', first().x - 9, first().y - 9, 18, 18))
                 depth = math.max(depth, first().y)
             end
             world.step(200)
             local hull = first()
             -- A proxy cell is only near its particle.
             local zone = world.zones()[1]
             local offset = if zone then 0 else 0.5
             for _, at in if zone then zone.particles() else world.find('water') do
                 local dx, dy = at.x + offset - hull.x, at.y + offset - hull.y
                 local u = math.abs(dx * math.cos(hull.angle) + dy * math.sin(hull.angle))
                 local v = math.abs(dy * math.cos(hull.angle) - dx * math.sin(hull.angle))
                 if (if hull.cells == 160 then math.max(u, v) else u + v) < 19.5 then leaked += 1 end
             end
             return leaked, depth, world.count('water'), world.count('iron') - hull.cells"
        );
        let [leaked, depth, water, lost_iron] = measure(&mut lab, &script);
        assert_eq!([leaked, water, lost_iron], [0.0, 7000.0, 0.0], "{pool} {hull}");
        assert!(depth < 65.0);
    }
}

#[test]
fn an_open_boat_that_is_heeled_rights_itself_and_stays_dry() {
    let mut lab = lab();
    for pool in POOLS {
        for heel in [-0.5, 0.2, 0.4] {
            let script = format!(
                "{pool} boat(35, 5, 70, 40, 'iron').set {{ angle = {heel}, y = 32 }} world.step(900)
                 return first().angle, world.count('water', first().x - 30, first().y - 20, 60, 28)"
            );
            let [angle, bilge] = measure(&mut lab, &script);
            assert!(angle.abs() < 0.08 && bilge == 0.0, "{heel} in {pool}");
        }
    }
}

#[test]
fn a_raft_sinks_deeper_by_the_weight_of_its_load() {
    let mut lab = lab();
    for pool in POOLS {
        for (load, mass) in [
            ("box(65, first().y - 16, 10, 8, 't:d2500')", 200.0),
            ("world.fill(first().x - 15, first().y - 12, 30, 4, 'sand')", 192.0),
        ] {
            let script = format!(
                "{SURFACE} {pool} box(35, 38, 70, 12, 't:d300') world.step(300) {load} world.step(700)
                 return mean(100, function() return first().y + 6 - surface() end)"
            );
            let [draft] = measure(&mut lab, &script);
            assert_near(draft, (70.0 * 12.0 * 0.3 + mass) / 70.0, 0.08);
        }
    }
}

#[test]
fn wood_rises_from_the_bottom_stone_sinks_and_iron_floats_on_mercury() {
    let mut lab = lab();
    for zone in ["", "world.sph_zone {}"] {
        for (liquid, solid, floats) in
            [("water", "wood", true), ("water", "stone", false), ("metals:mercury", "iron", true)]
        {
            let y = if floats { 88 } else { 30 };
            let script = format!(
                "world.new {{ width = 100, height = 100 }} world.fill(0, 50, 100, 50, '{liquid}')
                 box(35, {y} - 1, 30, 12, '{solid}') local before = world.count('*') {zone}
                 world.step(900) return first().y, world.count('*') - before"
            );
            let [y, lost] = measure(&mut lab, &script);
            assert!(if floats { y < 56.0 } else { y > 92.0 }, "{solid} in {liquid} {zone}");
            assert_eq!(lost, 0.0);
        }
    }
}

#[test]
fn a_floating_body_sleeps_with_its_pool_and_follows_the_level_when_that_changes() {
    let mut lab = lab();
    for pool in POOLS {
        let script = format!(
            "{pool} box(50, 36, 40, 12)
             repeat world.step(50) until first().asleep and world.awake() == 0 or world.tick() > 6000
             local ticks, before = world.tick(), first().y
             world.fill(0, 90, 140, 10, 'empty') world.step(600)
             return ticks, first().y - before"
        );
        let [ticks, fall] = measure(&mut lab, &script);
        assert!(ticks <= 6000.0);
        assert_near(fall, 10.0, 0.1);
    }
}

#[test]
fn a_paddle_makes_waves_in_a_zone_and_a_wave_carries_a_raft() {
    let mut lab = lab();
    let [speed] = measure(
        &mut lab,
        "world.new { width = 160, height = 70 } world.fill(0, 40, 160, 30, 'water') local zone = world.sph_zone {}
         local paddle = box(20, 20, 4, 45, 't:d2500')
         world.joint { kind = 'slider', a = paddle, x = 22, y = 30, speed = 0.7, force = 500 } world.step(40)
         local sum, count = 0, 0
         for _, particle in zone.particles() do
             if particle.x > first().x and particle.x < first().x + 15 then sum += particle.vx count += 1 end
         end
         return sum / count",
    );
    assert!(speed > 0.3);
    let [carried] = measure(
        &mut lab,
        "world.new { width = 200, height = 90 } world.fill(0, 30, 40, 60, 'water') world.sph_zone {}
         box(50, 84, 20, 6) world.step(120) return first().x - 60",
    );
    assert!(carried > 40.0);
}

#[test]
fn a_body_floats_in_a_deep_zone_and_stirs_the_air_of_a_smoke_zone() {
    let mut lab = lab();
    let [y, angle] = measure(
        &mut lab,
        "world.new { width = 60, height = 50 } world.fill(0, 30, 60, 20, 'water') world.sph_zone { depth = 6 }
         box(15, 19, 30, 10) world.step(400) return mean(60, function() return first().y end), first().angle",
    );
    // It floats half under, and its 150 cells of water raise the level by 2.5.
    assert!((y - 27.5).abs() < 1.0 && angle.abs() < FRAC_PI_2 / 10.0);
    let [ahead] = measure(
        &mut lab,
        "world.new { width = 120, height = 80, gravity = 0 } world.smoke_zone {}
         box(20, 25, 6, 30).set { vx = 1 } world.step(30) return (world.air(first().x + 6, 40))",
    );
    assert!(ahead > 0.4);
}
