//! SPH zones against measurements and theory, flat and deep.

use proptest::prelude::*;

use crate::support::{Lab, assert_near, cases};

const GRAVITY: f64 = 0.06;

/// A world that is one zone, `zone`, with `mean(f, material)` and `rms_speed()` over its particles.
fn tank(width: u32, height: u32, depth: u32) -> String {
    format!(
        "world.new {{ width = {width}, height = {height} }}
        local zone = world.sph_zone {{ depth = {depth} }}
        local function mean(f, material)
            local sum, count = 0, 0
            for _, p in zone.particles() do
                if not material or p.material == material then sum += f(p) count += 1 end
            end
            return sum / count
        end
        local function rms_speed() return mean(function(p) return p.vx ^ 2 + p.vy ^ 2 + p.vz ^ 2 end) ^ 0.5 end
        "
    )
}

#[test]
fn a_cell_becomes_particles_at_its_centre_and_a_cell_again() {
    Lab::new().run(
        "world.set(3, 7, 'water', { temperature = 60 })
        local zone = world.sph_zone { x = 0, y = 0, w = 20, h = 20, depth = 4 }
        for layer, p in zone.particles() do
            assert(p.x == 3.5 and p.y == 7.5 and p.z == layer - 0.5 and p.material == 'base:water')
        end
        assert(zone.stats().particles == 4 and world.count('water') == 1)
        zone.remove()
        assert(world.is(3, 7, 'water') and world.temp(3, 7) == 60 and #world.zones() == 0)",
    );
}

#[test]
fn a_dam_break_follows_martin_and_moyce() {
    // T = t·√(2g/a), and the front's distance ÷ a: Martin and Moyce, Phil. Trans. R. Soc. A 244 (1952).
    const MEASURED: [(f64, f64); 7] =
        [(1.19, 1.44), (1.43, 1.67), (1.63, 1.89), (1.83, 2.11), (1.98, 2.33), (2.2, 2.56), (2.32, 2.78)];
    for (a, depth) in [(40, 1), (20, 1), (20, 12)] {
        let mut lab = Lab::new();
        lab.run(&format!("{} world.fill(0, {a}, {a}, 2 * {a}, 'water')", tank(5 * a, 3 * a, depth)));
        for (time, distance) in MEASURED.into_iter().chain([(2.51, 3.0)]) {
            let tick = (time / (2.0 * GRAVITY / f64::from(a)).sqrt()).round();
            let [front] = lab.numbers(&format!(
                "world.step({tick} - world.tick())
                local front = 0
                for _, p in world.zones()[1].particles() do front = math.max(front, p.x + 0.5) end
                return front"
            ));
            let ratio = front / f64::from(a) / distance;
            println!("a {a}, depth {depth}, T {time}: {ratio:.3}");
            assert!((0.95..=1.2).contains(&ratio), "a = {a}, depth {depth}, T = {time}: {ratio}");
        }
    }
}

#[test]
fn a_still_pool_keeps_its_height_comes_to_rest_and_has_linear_pressure() {
    for (width, depth) in [(60, 1), (14, 8)] {
        let [height, speed, shallow, middle, deep] = Lab::new().numbers(&format!(
            "{} world.fill(0, 20, {width}, 50, 'water')
            world.step(600)
            local function pressure(y)
                local function within(p) return if math.abs(p.y - y) < 4 then 1 else 0 end
                return mean(function(p) return p.pressure * within(p) end) / mean(within)
            end
            local height, speed, means = 2 * mean(function(p) return 70 - p.y end), rms_speed(), {{ 0, 0, 0 }}
            -- Sound still rings in the pool, so one moment does not tell its pressure.
            for _ = 1, 40 do
                for level, y in {{ 32, 46, 60 }} do means[level] += pressure(y) / 40 end
                world.step(3)
            end
            return height, speed, unpack(means)",
            tank(width, 70, depth)
        ));
        println!("depth {depth}: height {height:.2}, speed {speed:.4}, pressure {shallow:.3} {middle:.3} {deep:.3}");
        assert!((47.5..=51.0).contains(&height) && speed < 0.05, "depth {depth}: {height} high, at {speed}");
        assert_near(deep - middle, middle - shallow, 0.1);
        assert_near(deep - shallow, GRAVITY * 28.0, 0.25);
    }
}

#[test]
fn a_tank_sloshes_with_the_period_of_linear_theory() {
    for (length, level, depth) in [(100, 30, 1), (40, 14, 8)] {
        let [period] = Lab::new().numbers(&format!(
            "{} for x = 0, {length} - 1 do
                local height = math.round({level} * (1 + 0.2 * math.cos(math.pi * (x + 0.5) / {length})))
                world.fill(x, 50 - height, 1, height, 'water')
            end
            local crossings, side = {{}}, -1
            while #crossings < 3 and world.tick() < 2000 do
                world.step(1)
                if (mean(function(p) return p.x end) - {length} / 2) * side < 0 then
                    side = -side
                    table.insert(crossings, world.tick())
                end
            end
            return crossings[3] - crossings[1]",
            tank(length, 50, depth)
        ));
        let wavenumber = std::f64::consts::PI / f64::from(length);
        let theory = std::f64::consts::TAU / (GRAVITY * wavenumber * (wavenumber * f64::from(level)).tanh()).sqrt();
        println!("depth {depth}: period {period} against {theory:.1}");
        assert_near(period, theory, 0.1);
    }
}

#[test]
fn oil_rises_through_water() {
    for (width, depth) in [(60, 1), (24, 6)] {
        let [oil, water] = Lab::new().numbers(&format!(
            "{} world.fill(0, 20, {width}, 30, 'water') world.fill(0, 40, {width}, 10, 'empty') world.fill(0, 40, {width}, 10, 'oil')
            world.step(1500)
            local function y(p) return p.y end
            return mean(y, 'base:oil'), mean(y, 'base:water')",
            tank(width, 50, depth)
        ));
        println!("depth {depth}: oil at {oil:.1}, water at {water:.1}");
        // Parted cleanly they would be 15 apart.
        assert!(water - oil > 9.0, "depth {depth}: oil at {oil}, water at {water}");
    }
}

#[test]
fn a_film_of_oil_on_the_floor_comes_loose() {
    let scene = "world.fill(0, 5, 20, 35, 'water') world.fill(5, 39, 10, 1, 'empty') world.fill(5, 39, 10, 1, 'oil')
        world.step(1500) return world.count('oil', 0, 0, 20, 20)";
    let [risen] = Lab::new().numbers(&(tank(20, 40, 1) + scene));
    assert!(risen >= 8.0, "{risen}");
}

#[test]
fn honey_is_slower_than_water() {
    for depth in [1, 6] {
        let [honey, water] = ["honey", "water"].map(|liquid| {
            let scene = format!(
                "world.fill(0, 10, 20, 30, '{liquid}') world.step(60) return mean(function(p) return p.x end) - 10"
            );
            Lab::new().numbers::<1>(&(tank(160, 40, depth) + &scene))[0]
        });
        assert!(honey > 0.0 && honey < water / 3.0, "depth {depth}: {honey} against {water}");
    }
}

#[test]
fn no_particle_passes_a_wall_one_pixel_thick_at_top_speed() {
    for distance in ["math.max(math.abs(x - 32), math.abs(y - 32))", "math.abs(x - 32) + math.abs(y - 32)"] {
        for (depth, stiffness) in [(1, 1.0), (1, 10.0), (1, 0.1), (4, 1.0)] {
            Lab::new().run(&format!(
                "{} zone.set {{ stiffness = {stiffness}, bounce = 1 }}
                local function distance(x, y) return {distance} end
                for y = 0, 63 do for x = 0, 63 do if distance(x, y) == 20 then world.set(x, y, 'wall') end end end
                world.fill(24, 24, 16, 16, 'water')
                for _ = 1, 40 do
                    local angle = math.random() * 2 * math.pi
                    zone.stir(32, 32, 200, 99 * math.cos(angle), 99 * math.sin(angle))
                    world.step(4)
                end
                assert(mean(function(p) return if distance(p.x // 1, p.y // 1) < 20 then 0 else 1 end) == 0)
                for _, at in world.find('water') do assert(distance(at.x, at.y) < 20) end
                assert(world.count('water') == 256)",
                tank(64, 64, depth)
            ));
        }
    }
}

#[test]
fn sand_sinks_ash_floats_and_bubbles_rise() {
    for depth in [1, 4] {
        Lab::new().run(&format!(
            "{} world.fill(0, 57, 40, 3, 'chemistry:methane') world.fill(0, 56, 10, 1, 'earth:pumice')
            world.fill(0, 26, 40, 30, 'water') world.fill(15, 0, 10, 5, 'sand')
            world.step(600)
            assert(world.count('sand', 0, 50, 40, 10) == 50, 'sand')
            assert(world.count('earth:pumice', 0, 0, 40, 34) >= 8, 'pumice')
            assert(world.count('chemistry:methane', 0, 0, 40, 30) > 110, 'methane')
            assert(world.count('water') == 1200)",
            tank(40, 60, depth)
        ));
    }
}

#[test]
fn particles_boil_freeze_burn_and_run_hooks() {
    let hook = "silt.on('acid', { on_tick = function(cell) if world.tick() > 20 then cell.set(0, 0, 'ash') end end })";
    let mut lab = Lab::with(&[("t.lua", hook)]);
    for depth in [1, 4] {
        for (floor, liquid, product) in [
            ("'machines:furnace'", "'water'", "steam"),
            ("'machines:cooler'", "'water'", "ice"),
            ("'machines:furnace'", "'oil'", "smoke"),
            ("'wall'", "'acid'", "ash"),
        ] {
            lab.run(&format!(
                "{} world.fill(0, 58, 40, 2, {floor}) world.fill(0, 55, 40, 3, {liquid})
                local most = 0
                for _ = 1, 60 do world.step(5) most = math.max(most, world.count('{product}')) end
                assert(most > 10 and world.count({liquid}) < 60, `{product}: {{most}}`)",
                tank(40, 60, depth)
            ));
        }
    }
}

#[test]
fn reactions_run_at_the_rate_of_cells_at_any_depth() {
    let ron = r#"(materials: {"a": (kind: Liquid), "b": (kind: Liquid), "c": (kind: Liquid)},
        reactions: {"alone": (a: "a", a_into: "b", chance: 0.01), "floor": (a: "c", b: "iron", a_into: "empty", chance: 0.02)})"#;
    let mut lab = Lab::with(&[("t.ron", ron)]);
    for material in ["t:a", "t:c"] {
        let [cells, flat, deep] = ["", "world.sph_zone {}", "world.sph_zone { depth = 8 }"].map(|zone| {
            lab.numbers::<1>(&format!(
                "world.new {{ width = 100, height = 30 }} world.fill(0, 28, 100, 2, 'iron') world.fill(0, 16, 100, 12, '{material}')
                {zone} world.step(120) return 1200 - world.count('{material}')"
            ))[0]
        });
        println!("{material}: {cells} {flat} {deep}");
        assert_near(flat, cells, 0.2);
        assert_near(deep, flat, 0.2);
    }
}

#[test]
fn drawing_over_particles_displaces_them_and_erasing_lets_them_out() {
    for depth in [1, 3] {
        Lab::new().run(&format!(
            "{} world.fill(40, 0, 1, 60, 'wall') world.fill(0, 40, 40, 20, 'water') world.step(50)
            world.fill(10, 45, 20, 15, 'wall')
            assert(world.count('water') == 800)
            world.step(100)
            assert(world.count('water', 0, 0, 40, 60) == 800 and zone.stats().particles > 790 * {depth})
            assert(mean(function(p) return if world.is(p.x, p.y, 'wall') then 1 else 0 end) == 0)
            world.fill(40, 0, 1, 60, 'empty') world.step(5)
            assert(world.count('water', 40, 0, 40, 60) > 10)",
            tank(80, 60, depth)
        ));
    }
}

#[test]
fn an_emitter_stops_where_it_is_crowded() {
    let [water, speed] =
        Lab::materials(r#""spring": (kind: Solid, emit: (material: "water", chance: 1))"#).numbers(&format!(
            "{} world.fill(8, 19, 4, 1, 't:spring') world.step(2000) return world.count('water'), rms_speed()",
            tank(20, 20, 1)
        ));
    assert!(water > 20.0 && water < 400.0 * 1.15 && speed < 0.1, "{water} at {speed}");
}

#[test]
fn flow_round_a_thin_obstacle_varies_in_depth() {
    let [behind, beside, sideways] = Lab::materials(r#""post": (kind: Solid, thickness: 0.4)"#).numbers(&format!(
        "{} world.fill(0, 10, 14, 20, 'water') world.fill(20, 0, 3, 30, 't:post')
        world.step(26)
        local function past(from, to) return mean(function(p) return if p.x > 20 and p.x < 26 and math.abs(p.z - 10) >= from and math.abs(p.z - 10) < to then 1 else 0 end) end
        return past(0, 3), past(7, 10), mean(function(p) return math.abs(p.vz) end)",
        tank(60, 30, 20)
    ));
    assert!(beside > 0.01 && behind < beside / 5.0 && sideways > 0.02, "{behind} {beside} {sideways}");
}

#[test]
fn particles_follow_a_reload() {
    let goo = |fields: &str| format!(r#"(materials: {{"goo": ({fields})}})"#);
    let mut lab = Lab::with(&[("t.ron", &goo("kind: Liquid"))]);
    lab.run(&(tank(30, 60, 3) + "world.fill(0, 50, 30, 10, 't:goo') world.step(30)"));
    lab.edit("t.ron", "()");
    lab.run("world.step(10)");
    lab.edit("t.ron", &goo("kind: Liquid, density: -1000"));
    assert_eq!(
        lab.run("world.step(200) return world.count('t:goo'), world.count('t:goo', 0, 0, 30, 30) > 290"),
        "300\ttrue"
    );
    lab.edit("t.ron", &goo("kind: Powder"));
    assert_eq!(lab.run("world.step(100) return world.count('t:goo'), world.zones()[1].stats().particles"), "300\t0");
}

/// Either end of a range, or anywhere between.
pub fn slider(low: f64, high: f64) -> impl Strategy<Value = f64> {
    prop_oneof![Just(low), Just(high), low..high]
}

proptest! {
    #![proptest_config(cases(14))]

    #[test]
    fn no_setting_or_density_blows_up(
        (stiffness, viscosity, radius, bounce) in (slider(0.1, 10.0), slider(0.0, 100.0), slider(0.5, 2.0), slider(0.0, 1.0)),
        (gravity_x, gravity_y) in (slider(-1.0, 1.0), slider(-1.0, 1.0)),
        density in prop::sample::select(vec![0.0, -1000.0, -1e30, 1.2, 40.0, 1000.0, 1e30]),
        depth in prop::sample::select(vec![1, 1, 4]),
    ) {
        let [speed, count] = Lab::materials(&format!(r#""odd": (kind: Liquid, density: {density:?})"#)).numbers(&format!(
            "{} zone.set {{ stiffness = {stiffness}, viscosity = {viscosity}, radius = {radius}, bounce = {bounce}, gravity = {{ {gravity_x}, {gravity_y} }} }}
            world.fill(0, 0, 12, 12, 't:odd') world.fill(6, 12, 12, 12, 'water')
            world.step(300)
            assert(mean(function(p) return p.x + p.y + p.z + p.fx + p.fy + p.density + p.pressure end) < 1e9)
            return rms_speed(), world.count({{ 't:odd', 'water' }})",
            tank(24, 24, depth)
        ));
        // No faster than a fall from corner to corner would make it, with what the stacking had stored.
        let fall = (2.0 * (gravity_x.hypot(gravity_y) + 0.02) * 34.0).sqrt();
        prop_assert!(speed < fall && count == 288.0, "{speed} against {fall}; {count}");
    }
}
