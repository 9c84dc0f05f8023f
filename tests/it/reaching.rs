//! Scripts that carry cells, cast rays and pull.

use crate::support::Lab;

#[test]
fn a_cell_is_taken_and_put_back_whole_through_storage_and_a_reload() {
    let lua = "silt.material('box', { kind = 'solid', state = { n = 1, holds = 'sand' }, on_create = function(cell) cell.state.n += 1 end })";
    let mut lab = Lab::with(&[("t.lua", lua)]);
    lab.run("world.set(5, 5, 't:box', { tint = 0xFF8800, state = { holds = 'water' } }) world.step(2) world.set_temp(5, 5, 300)");
    let whole =
        r##"{ material = "t:box", state = { holds = "base:water", n = 2 }, temperature = 300, tint = "#ff8800" }"##;
    assert_eq!(
        lab.run("silt.storage.it = world.take(5, 5) return silt.storage.it, world.get(5, 5)"),
        format!("{whole}\tempty")
    );
    lab.edit("t.lua", &format!("{lua} silt.material('another', {{ kind = 'gas' }})"));
    assert_eq!(lab.run("world.put(9, 9, silt.storage.it) return world.take(9, 9)"), whole);
    assert_eq!(lab.run("world.put(9, 9, silt.storage.it) world.step(3) return world.field(9, 9, 'n')"), "2");
    assert_eq!(lab.run("world.put(9, 9, world.take(-5, 0)) return world.count('t:box')"), "0");
}

#[test]
fn carrying_water_out_of_a_zone_keeps_its_amount() {
    let [before, after] = Lab::new().numbers(
        "world.new { width = 80, height = 60 } world.fill(38, 0, 2, 60, 'wall') world.fill(0, 30, 38, 30, 'water')
         world.sph_zone { x = 0, y = 0, w = 38, h = 60 } world.step(30) local before = world.count('water')
         for _ = 1, 200 do if world.is(60, 5, 'empty') then world.put(60, 5, world.take(20, 55)) end world.step(2) end
         assert(world.count('water', 40, 0, 40, 60) > 100) return before, world.count('water')",
    );
    assert!((before - after).abs() < 1.0, "{before} became {after}");
}

#[test]
fn a_ray_finds_the_first_cell_and_the_normal_there() {
    let mut lab = Lab::new();
    lab.run(
        "world.new { width = 200, height = 200 } world.fill(50, 0, 1, 60, 'glass') world.circle(120, 120, 40, 'stone')",
    );
    assert_eq!(lab.run("return world.ray(10, 20, 1, 0, 100, 'glass')"), "50\t20\t-1\t0");
    assert_eq!(lab.run("return world.ray(90, 20, -1e300, 0, 1e300, 'glass')"), "50\t20\t1\t0");
    assert_eq!(
        lab.run("return world.ray(10, 20, 1, 0, 39, 'glass'), world.ray(50, 20, 1, 0, 99, 'glass')"),
        "nil\tnil"
    );
    assert_eq!(lab.run("return world.ray(10, 20, 0, -1, 99, 'edge')"), "10\t-1\t0\t1");
    let [worst_degrees] = lab.numbers(
        "local worst = 0
         for angle = 0, 6.28, 0.05 do
             local x, y, nx, ny = world.ray(120 + 60 * math.cos(angle), 120 + 60 * math.sin(angle), -math.cos(angle), -math.sin(angle), 99, 'stone')
             local cosine = (nx * (x - 120) + ny * (y - 120)) / math.sqrt((x - 120) ^ 2 + (y - 120) ^ 2)
             worst = math.max(worst, math.deg(math.acos(math.min(cosine, 1))))
         end return worst",
    );
    assert!(worst_degrees < 10.0, "{worst_degrees}");
}

#[test]
fn no_ray_slips_through_a_slanting_wall() {
    let script = "world.new { width = 100, height = 100 }
        for _, side in { { 50, 20, 80, 50 }, { 80, 50, 50, 80 }, { 50, 80, 20, 50 }, { 20, 50, 50, 20 } } do
            world.line(side[1], side[2], side[3], side[4], 'wall')
        end
        local escaped = 0
        for x = 45, 55 do for dx = -6, 6 do for dy = -6, 6 do
            if (dx ~= 0 or dy ~= 0) and not world.ray(x, 50, dx, dy, 200, 'wall') then escaped += 1 end
        end end end
        return escaped";
    assert_eq!(Lab::new().run(script), "0");
}

#[test]
fn a_pull_moves_what_matches_and_is_in_reach() {
    let mut lab = Lab::new();
    lab.run(
        "world.new { width = 100, height = 100 } world.set(30, 50, 'sand') world.set(50, 70, 'water') world.set(5, 50, 'sand')
         world.fill(60, 48, 5, 5, 'iron') world.loosen(60, 48, 5, 5) world.pull(50, 50, 25, 2, { 'sand', 'iron' })",
    );
    assert_eq!(lab.numbers("return world.velocity(30, 50)"), [2.0, 0.0]);
    assert_eq!(lab.numbers("return world.velocity(50, 70)"), [0.0, 0.0]);
    assert_eq!(lab.numbers("return world.velocity(5, 50)"), [0.0, 0.0]);
    assert!((lab.number("world.bodies()[1].stats().vx") + 2.0).abs() < 0.05);
    assert_eq!(lab.numbers("world.pull(50, 50, 25, -1) return world.velocity(50, 70)"), [0.0, 1.0]);
}

#[test]
fn mistakes_get_clear_errors() {
    let mut lab = Lab::new();
    for (call, message) in [
        ("world.ray(1, 1, 0, 0, 9, '*')", "needs a direction"),
        ("world.pull(1, 1, 1e9, 1)", "from 0 to 512"),
        ("world.put(1, 1, { temperature = 3 })", "needs a `material`"),
        ("world.put(1, 1, { material = 'sand', tnt = 3 })", "did you mean `tint`"),
        ("world.tint(1, 1, -1)", "must be a colour"),
    ] {
        let error = lab.error(call);
        assert!(error.contains(message), "{call}: {error}");
    }
}
