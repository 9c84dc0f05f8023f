//! Heat, fire, blasts, fans and charge.

use crate::support::{Lab, assert_near};

#[test]
fn heat_between_insulators_is_conserved_evens_out_and_sleeps() {
    let mut lab = Lab::materials(
        r#""light": (kind: Solid, heat_conductivity: 1, heat_capacity: 0.01), "heavy": (kind: Solid, heat_conductivity: 1, heat_capacity: 3)"#,
    );
    lab.run(
        "world.new { width = 100, height = 100 }
        world.fill(50, 50, 30, 30, 'wall')
        for y = 58, 69 do for x = 58, 69 do
            world.set(x, y, if math.random() < 0.2 then 't:light' else 't:heavy', { temperature = math.random(-200, 2000) })
        end end",
    );
    let measure = "local heat, low, high = 0, math.huge, -math.huge
        for _, at in world.find({ 't:light', 't:heavy' }) do
            local t = world.temp(at.x, at.y)
            heat, low, high = heat + t * (if world.is(at.x, at.y, 't:light') then 0.01 else 3), math.min(low, t), math.max(high, t)
        end
        return heat, low, high";
    let [heat, mut low, mut high] = lab.numbers(measure);
    for _ in 0..20 {
        let [now, now_low, now_high] = lab.numbers(&format!("world.step(1000) {measure}"));
        assert_near(now, heat, 1e-4);
        assert!(now_low >= low && now_high <= high);
        (low, high) = (now_low, now_high);
    }
    assert!(high - low < 1.0, "{low} to {high}");
    assert_eq!(lab.number("world.awake()"), 0.0);
}

#[test]
fn latent_heat_holds_a_cell_at_its_threshold() {
    Lab::materials(r#""wax": (kind: Solid, heat_conductivity: 0, heat_capacity: 2, hotter: (than: 50, into: "wall", latent_heat: 100))"#).run(
        "world.set(0, 0, 't:wax', { temperature = 80 }) world.step(2)
        assert(world.is(0, 0, 't:wax') and world.temp(0, 0) == 50)
        world.set_temp(0, 0, 75) world.step(2)
        assert(world.is(0, 0, 'wall') and world.temp(0, 0) == 55)",
    );
}

#[test]
fn fire_spreads_in_air_and_not_without_it_or_under_water() {
    let mut lab = Lab::new();
    let mut wood_left = |cover: &str| {
        lab.numbers::<1>(&format!(
            "world.new {{ width = 60, height = 30 }}
            world.fill(0, 26, 60, 4, 'wood')
            for x = 28, 32 do world.ignite(x, 26) end
            world.step(10)
            world.fill(0, 16, 60, 10, '{cover}')
            world.step(2500)
            return world.count('wood')"
        ))[0]
    };
    assert!(wood_left("empty") < 20.0);
    assert!(wood_left("wall") == 240.0 && wood_left("water") == 240.0);
}

#[test]
fn a_blast_breaks_by_hardness_throws_what_is_loose_and_chains() {
    let mut lab = Lab::materials(r#""soft": (kind: Solid, hardness: 0.1), "hard": (kind: Solid, hardness: 0.7)"#);
    let mut crater = |material: &str| {
        lab.numbers::<1>(&format!("world.fill(0, 0, 99, 99, '{material}') world.explode(50, 50, 20) return 99 * 99 - world.count('{material}')"))[0]
    };
    let craters = ["wall", "t:hard", "t:soft"].map(&mut crater);
    assert!(craters[0] == 0.0 && craters[1] > 100.0 && craters[2] > 2.0 * craters[1], "{craters:?}");
    lab.run(
        "world.new { width = 300, height = 150 }
        world.fill(0, 130, 300, 20, 'gravel')
        for x = 100, 200, 10 do world.fill(x, 130, 2, 2, 'explosives:tnt') end
        world.explode(100, 130, 6)
        world.step(30)
        assert(world.count('explosives:tnt') == 0, 'no chain')
        assert(world.count('gravel', 0, 0, 300, 115) > 100, 'no debris')",
    );
}

#[test]
fn a_wall_one_pixel_thick_shelters_from_a_blast() {
    Lab::new().run(
        "world.line(0, 99, 99, 0, 'wall') world.fill(52, 52, 5, 5, 'glass')
        world.explode(45, 45, 30)
        assert(world.count('glass') == 25)",
    );
}

#[test]
fn charge_fills_a_wire_for_exactly_one_tick_and_cannot_latch() {
    Lab::new().run(
        "world.fill(10, 10, 300, 100, 'iron') world.fill(11, 11, 298, 98, 'empty') world.set(310, 110, 'iron')
        world.charge(10, 10)
        assert(not world.charged(309, 109))
        world.step(1)
        assert(world.charged(309, 109) and not world.charged(310, 110), 'sides join, corners do not')
        world.step(1)
        assert(not world.charged(309, 109) and not world.charged(10, 10))",
    );
}
