//! Smoke zones against measurements and theory, flat and deep.

use proptest::prelude::*;

use crate::{
    sph::slider,
    support::{Lab, assert_near, cases},
};

/// A smoke that does not fade, and a block that stays hot.
fn lab() -> Lab {
    Lab::materials(
        r##""haze": (kind: Gas, tags: ["smoke"]), "stove": (kind: Solid, temperature: 600, heat_conductivity: 0),
        "post": (kind: Solid, thickness: 0.3), "mote": (kind: Gas, density: 1.2, dispersion: 0),
        "wick": (kind: Solid, burn: (ticks: 100000, blown_out_at: 1.5)), "blower": (kind: Solid, blows: (1, 0))"##,
    )
}

#[test]
fn the_lid_driven_cavity_follows_ghia() {
    // Re 100, from Ghia, Ghia and Shin, J. Comput. Phys. 48 (1982): u along x = 0.5, and v along y = 0.5, with y up.
    #[rustfmt::skip]
    const U: [(f64, f64); 15] = [
        (0.0547, -0.03717), (0.0625, -0.04192), (0.0703, -0.04775), (0.1016, -0.06434), (0.1719, -0.1015),
        (0.2813, -0.15662), (0.4531, -0.2109), (0.5, -0.20581), (0.6172, -0.13641), (0.7344, 0.00332),
        (0.8516, 0.23151), (0.9531, 0.68717), (0.9609, 0.73722), (0.9688, 0.78871), (0.9766, 0.84123),
    ];
    #[rustfmt::skip]
    const V: [(f64, f64); 15] = [
        (0.0625, 0.09233), (0.0703, 0.10091), (0.0781, 0.1089), (0.0938, 0.12317), (0.1563, 0.16077),
        (0.2266, 0.17507), (0.2344, 0.17527), (0.5, 0.05454), (0.8047, -0.24533), (0.8594, -0.22445),
        (0.9063, -0.16914), (0.9453, -0.10313), (0.9531, -0.08864), (0.9609, -0.07391), (0.9688, -0.05906),
    ];
    // The lid is the middle of a row of air that is blown along, in at one side and out at the other.
    const LID: f64 = 0.25;
    let mut lab = lab();
    lab.run(&format!(
        "world.new {{ width = 66, height = 65 }}
        world.fill(0, 1, 1, 64, 'wall') world.fill(65, 1, 1, 64, 'wall')
        local zone = world.smoke_zone {{ x = 1, y = 0, w = 64, h = 65, cell_size = 1, vorticity = 0, viscosity = {LID} * 64 / 100 }}
        for _ = 1, 4000 do
            for x = 1, 64 do zone.blow(x + 0.5, 0.5, 0, {LID}, 0) end
            world.step(1)
        end"
    ));
    let mut error = |x: f64, y: f64, field: &str, expected: f64| {
        (lab.number(&format!("world.zones()[1].sample({}, {}).{field}", 1.0 + 64.0 * x, 65.0 - 64.5 * y)) / LID
            - expected)
            .abs()
    };
    let errors = [U.map(|(y, u)| error(0.5, y, "vx", u)), V.map(|(x, v)| error(x, 0.5, "vy", -v))];
    println!("{errors:.3?}");
    assert!(errors.as_flattened().iter().all(|&error| error < 0.03), "{errors:.3?}");
}

#[test]
fn projection_leaves_under_a_hundredth_of_the_divergence_among_obstacles_and_sealed_rooms() {
    for (side, depth, cell_size) in [(160, 1, 1), (161, 1, 3), (48, 20, 1), (70, 31, 2)] {
        let [worst, speed] = lab().numbers(&format!(
            "world.new {{ width = {side} + 8, height = {side} + 8 }}
            local side = {side}
            world.line(0, side / 2, side + 8, side / 2 + 9, 'wall') world.line(side / 3, side / 2, side / 3, side + 8, 'wall')
            world.fill(0, side, side + 8, 8, 'wall') world.fill(0, side / 2, 5, side, 'wall') world.fill(side, side / 2, 8, side, 'wall')
            for n = 1, 30 do world.circle(math.random(side), math.random(side), side / 40, ({{ 'wall', 't:post', 't:stove' }})[n % 3 + 1]) end
            local zone, worst = world.smoke_zone {{ x = 4, y = 4, w = side, h = side, depth = {depth}, cell_size = {cell_size} }}, 0
            for _ = 1, 100 do
                zone.blow(math.random(side), math.random(side), 9, math.random(-3, 3), math.random(-3, 3))
                world.step(1)
                worst = math.max(worst, zone.stats().divergence)
            end
            return worst, zone.stats().max_speed"
        ));
        assert!(worst > 0.0 && worst < 0.01 && speed > 0.2, "{side}, depth {depth}: {worst}");
    }
}

#[test]
fn a_sealed_room_keeps_its_smoke_behind_one_pixel_at_any_cell_size() {
    for distance in ["math.max(math.abs(x - 40), math.abs(y - 40))", "math.abs(x - 40) + math.abs(y - 40)"] {
        for (cell_size, depth) in [(1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (8, 1), (3, 12)] {
            let [before, after, outside] = lab().numbers(&format!(
                "world.new {{ width = 81, height = 81 }}
                local function distance(x, y) return {distance} end
                for y = 0, 80 do for x = 0, 80 do if distance(x, y) == 33 then world.set(x, y, 'wall') end end end
                world.fill(38, 60, 4, 2, 't:stove') world.fill(32, 32, 16, 16, 't:haze')
                local zone = world.smoke_zone {{ cell_size = {cell_size}, depth = {depth}, diffusion = 0.02 }}
                world.step(1)
                local before = zone.stats().mass
                for _ = 1, 50 do
                    zone.blow(math.random(20, 60), math.random(20, 60), 20, math.random(-9, 9), math.random(-9, 9))
                    world.set(math.random(25, 55), 25, 'sand')
                    world.step(20)
                end
                local outside = 0
                for y = 0, 80 do for x = 0, 80 do if distance(x, y) > 33 then outside += zone.sample(x + 0.5, y + 0.5).density end end end
                return before / {depth}, world.count('t:haze'), outside"
            ));
            assert_eq!((before.round(), outside), (256.0, 0.0), "cell size {cell_size}");
            assert_near(after, before, 0.001);
        }
    }
}

#[test]
fn a_room_with_two_openings_clears_and_a_sealed_one_does_not() {
    // In 2D the stove's plume hangs like a curtain across the way out, and the layer behind it drains slowly.
    for (depth, ticks) in [(1, 10_000), (12, 4000)] {
        let [sealed, open] = ["", "world.fill(10, 49, 1, 14, 'empty') world.fill(69, 17, 1, 14, 'empty')"].map(|openings| {
            lab().numbers::<1>(&format!(
                "world.new {{ width = 80, height = 70 }}
                world.fill(10, 16, 60, 48, 'wall') world.fill(11, 17, 58, 46, 'empty') world.fill(20, 30, 30, 20, 't:haze')
                world.fill(30, 61, 20, 2, 't:stove') world.fill(0, 0, 80, 2, 'machines:drain') {openings}
                world.smoke_zone {{ x = 4, y = 6, w = 72, h = 64, depth = {depth} }}
                world.step({ticks})
                return world.count('t:haze', 11, 17, 58, 46)"
            ))[0]
        });
        println!("depth {depth}: {sealed} {open}");
        assert_near(sealed, 600.0, 0.001);
        assert!(open < 60.0, "depth {depth}: {open}");
    }
}

#[test]
fn a_symmetric_plume_rises_and_starts_symmetric() {
    for depth in [1, 16] {
        let [risen, lopsided] = lab().numbers(&format!(
            "world.new {{ width = 64, height = 96 }}
            local zone = world.smoke_zone {{ depth = {depth} }}
            world.fill(24, 76, 16, 12, 't:haze', {{ temperature = 400 }})
            world.step(60)
            local difference, total, height = 0, 0, 0
            for y = 0.5, 96 do for x = 0.5, 32 do
                local left, right = zone.sample(x, y).density, zone.sample(64 - x, y).density
                difference, total, height = difference + math.abs(left - right), total + left + right, height + (left + right) * y
            end end
            return 82 - height / total, difference / total"
        ));
        assert!(risen > 5.0 && lopsided < 0.02, "depth {depth}: rose {risen}, lopsided by {lopsided}");
    }
}

#[test]
fn confinement_keeps_more_swirl() {
    for depth in [1, 16] {
        let [without, with] = [0, 1].map(|vorticity| {
            lab().numbers::<1>(&format!(
                "world.new {{ width = 96, height = 96 }}
                local zone = world.smoke_zone {{ vorticity = {vorticity}, depth = {depth} }}
                zone.blow(20, 48, 9, 3, 0)
                world.step(150)
                local enstrophy = 0
                for y = 3, 93, 2 do for x = 3, 93, 2 do
                    enstrophy += (zone.sample(x + 2, y).vy - zone.sample(x - 2, y).vy - zone.sample(x, y + 2).vx + zone.sample(x, y - 2).vx) ^ 2
                end end
                return enstrophy"
            ))[0]
        });
        println!("depth {depth}: {without} {with}");
        assert!(with > 1.2 * without, "depth {depth}: {with} against {without}");
    }
}

#[test]
fn fans_and_blasts_push_the_air_which_carries_gas_and_ash_and_blows_out_a_flame() {
    lab().run(
        "world.new { width = 200, height = 60 }
        local zone = world.smoke_zone {}
        world.fill(10, 20, 1, 20, 't:blower') world.step(60)
        -- Beyond the 16 cells that the fan reaches by itself.
        assert(world.air(30, 30) > 0.2, 'fan')
        for y = 26, 34, 2 do world.set(28, y, 't:mote') end
        world.fill(28, 24, 4, 1, 'ash')
        world.step(12)
        local function mean_x(material)
            local sum = 0
            for _, cell in world.find(material) do sum += cell.x end
            return sum / world.count(material)
        end
        assert(mean_x('t:mote') > 28 + 4 and mean_x('ash') > 29.5 + 2, 'riders')

        world.new { width = 100, height = 100 }
        zone = world.smoke_zone {}
        world.set(50, 70, 't:wick') world.ignite(50, 70)
        world.step(200)
        assert(world.burning(50, 70) and select(2, world.air(50, 60)) < -0.05 and zone.sample(50, 66).temperature > 30, 'plume')
        zone.blow(46, 70, 14, 6, 0)
        world.step(3)
        assert(not world.burning(50, 70), 'blown out')

        world.new { width = 100, height = 100 }
        zone = world.smoke_zone {}
        world.explode(50, 50, 15)
        world.step(2)
        assert(zone.stats().max_speed > 0.5, 'blast')",
    );
}

#[test]
fn smoke_under_a_new_wall_is_moved_aside() {
    for depth in [1, 6] {
        let [total, under] = lab().numbers(&format!(
            "world.new {{ width = 60, height = 60 }}
            local zone = world.smoke_zone {{ depth = {depth} }}
            world.fill(20, 20, 20, 20, 't:haze') world.step(5)
            world.fill(15, 25, 20, 21, 'wall') world.step(1)
            return zone.stats().mass / {depth}, zone.sample(25, 30).density"
        ));
        assert_near(total, 400.0, 1e-4);
        assert_eq!(under, 0.0);
    }
}

#[test]
fn four_smokes_dissolve_a_fifth_stays_cells_and_a_lifetime_is_decay() {
    let lua = "for n = 1, 5 do silt.material(`s{n}`, { kind = 'gas', tags = { 'smoke' }, lifetime = if n == 1 then { ticks = 100 } else nil }) end";
    let mut lab = Lab::with(&[("t.lua", lua)]);
    lab.run("world.smoke_zone {} for n = 1, 5 do world.fill(n * 50, 200, 10, 10, `t:s{n}`) world.step(1) end world.step(95)");
    assert_eq!(lab.run("return #world.find('#smoke'), #world.find('t:s5')"), "100\t100");
    assert_near(lab.count("t:s1"), 100.0 / std::f64::consts::E, 0.02);
    lab.edit("t.lua", &lua.replace("{ 'smoke' }", "if n == 2 then {} else { 'smoke' }"));
    assert_eq!(lab.run("world.step(40) return #world.find('t:s2') >= 95, #world.find('t:s5')"), "true\t0");
    assert_near(lab.count("t:s2"), 100.0, 1e-4);
}

#[test]
fn air_flows_round_a_thin_obstacle_in_depth() {
    let [behind, beside, sideways] = lab().numbers(
        "world.new { width = 80, height = 20 }
        world.fill(38, 0, 3, 20, 't:post') world.fill(12, 0, 1, 20, 't:post')
        local zone = world.smoke_zone { x = 4, w = 72, depth = 24, cell_size = 1 }
        for _ = 1, 60 do zone.blow(8, 10, 14, 0.6, 0) world.step(1) end
        return zone.sample(42, 10, 12).vx, zone.sample(42, 10, 3).vx, zone.sample(36, 10, 9).vz",
    );
    assert!(beside > 0.3 && behind < beside / 3.0 && sideways < -0.05, "{behind} {beside} {sideways}");
}

#[test]
fn still_empty_air_sleeps_and_wakes_again() {
    lab().run(
        "world.new { width = 128, height = 128 }
        local zone = world.smoke_zone {}
        world.step(3) assert(world.awake() == 0)
        zone.blow(60, 60, 10, 2, 0) world.fill(20, 127, 9, 1, 'ash')
        world.step(3) assert(world.awake() > 0)
        world.step(900) assert(world.awake() == 0 and zone.stats().max_speed == 0)
        world.set(60, 60, 't:stove')
        world.step(20) assert(zone.stats().max_speed > 0)",
    );
}

proptest! {
    #![proptest_config(cases(8))]

    #[test]
    fn no_heat_force_or_setting_makes_a_nan(
        (vorticity, buoyancy, viscosity, diffusion) in (slider(0.0, 10.0), slider(-10.0, 10.0), slider(0.0, 10.0), slider(0.0, 10.0)),
        (heat, force, gravity) in (slider(-273.0, 1e5), slider(-1e6, 1e6), slider(-16.0, 16.0)),
        (cell_size, depth) in (1..=8, prop::sample::select(vec![1, 2, 7])),
    ) {
        let [mass, speed, sampled] = lab().numbers(&format!(
            "world.new {{ width = 41, height = 33, gravity = {gravity} }}
            local zone = world.smoke_zone {{ vorticity = {vorticity}, buoyancy = {buoyancy}, viscosity = {viscosity},
                diffusion = {diffusion}, cell_size = {cell_size}, depth = {depth} }}
            world.fill(10, 10, 10, 10, 't:haze', {{ temperature = {heat} }}) world.fill(25, 25, 5, 2, 't:stove', {{ temperature = {heat} }})
            for _ = 1, 40 do
                zone.blow(math.random(41), math.random(33), 8, {force}, -({force})) world.explode(5, 5, 4)
                world.step(3)
            end
            return world.count('t:haze'), zone.stats().max_speed, zone.sample(20, 16).temperature + zone.sample(20, 16).density"
        ));
        prop_assert!((mass - 100.0).abs() < 0.1 && speed < 200.0 && sampled.is_finite(), "{mass} {speed} {sampled}");
    }
}
