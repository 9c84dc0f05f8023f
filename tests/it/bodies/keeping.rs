//! Bodies through threads, sleep, saves and reloads.

use siltworks::Options;

use super::{lab, materials, measure, play};
use crate::support::Lab;

/// More bodies than one batch holds, with joints, fire, crumbs, a blast, sand, water and both kinds of zone.
const BUSY: &str = "
    world.new { width = 320, height = 200, collapse = true }
    world.fill(0, 160, 200, 40, 'water') world.fill(100, 150, 2, 50, 'wall') world.fill(200, 150, 2, 50, 'wall')
    world.fill(202, 180, 118, 20, 'sand')
    world.sph_zone { x = 0, y = 110, w = 100, h = 90 } world.smoke_zone { x = 220, y = 60, w = 90, h = 110 }
    local solids = { 'wood', 'stone', 'glass', 'ice' }
    for row = 0, 3 do for column = 0, 17 do for _ = 1, 2 do
        world.circle(12 + 17 * column + math.random(-2, 2), 12 + 18 * row + math.random(-2, 2), 4, solids[column % 4 + 1])
    end end end
    for x = 5, 300, 7 do world.set(x, 90, 'iron') end
    boat(120, 130, 50, 22, 'iron')
    local arm = box(230, 110, 40, 3, 'wood')
    world.joint { kind = 'hinge', a = arm, x = 250, y = 111, speed = 0.05 } world.ignite(231, 110)
    world.joint { kind = 'rope', a = box(40, 100, 10, 10), x = 45, y = 100, x2 = 70, y2 = 90 }
    world.joint { kind = 'spring', a = box(285, 130, 8, 8), x = 289, y = 134, y2 = 100 }";

fn busy_lab(options: Options) -> Lab {
    let mut lab = Lab::unchecked(&[("t.ron", &format!("(materials: {{ {} }})", materials()))], options);
    play(&mut lab, BUSY);
    lab
}

#[test]
fn the_hash_is_the_same_on_any_number_of_threads_and_without_sleep() {
    let hashes = [(1, true), (5, true), (2, false)].map(|(threads, sleep)| {
        let mut lab = busy_lab(Options::default().threads(threads).sleep(sleep));
        lab.run("local hashes = ''
                 for round = 1, 12 do world.step(50) world.explode(25 * round, 170, 9) hashes ..= world.hash() .. ' ' end
                 return hashes")
    });
    assert!(hashes.iter().all(|hash| *hash == hashes[0]), "{hashes:#?}");
}

#[test]
fn a_save_made_at_any_moment_goes_on_as_the_unbroken_world() {
    let mut unbroken = busy_lab(Options::default().threads(1));
    let mut reopened = lab();
    let path = unbroken.path(".world.silt");
    for edit in
        ["", "", "world.fill(0, 120, 320, 2, 'empty')", "world.explode(150, 150, 15)", "", "", "world.step(900)"]
    {
        unbroken.run(edit);
        unbroken.game.save(&path).unwrap();
        reopened.game.open(&path).unwrap();
        assert_eq!(reopened.game.hash(), unbroken.game.hash());
        let go_on = "world.step(45) return world.hash(), world.bodies()[9].id, #world.joints()";
        assert_eq!(reopened.run(go_on), unbroken.run(go_on), "after `{edit}`");
    }
}

#[test]
fn a_reload_can_melt_a_body_change_its_weight_or_take_its_mod_away() {
    let ron = |fields: &str| format!(r#"(materials: {{ "stuff": ({fields}) }})"#);
    let mut lab = Lab::with(&[("t.ron", &ron("kind: Solid, density: 500"))]);
    let [y] = measure(
        &mut lab,
        "world.new { width = 80, height = 80 } world.fill(0, 40, 80, 40, 'water')
         world.fill(25, 20, 30, 10, 't:stuff') world.fill(25, 19, 30, 1, 'wood')
         world.joint { kind = 'rope', a = world.loosen(0, 0, 80, 39)[1], x = 40, y = 19.5, y2 = 1, length = 100 }
         world.step(600) return first().y",
    );
    assert!(y < 42.0);
    lab.edit("t.ron", &ron("kind: Solid, density: 3000"));
    assert!(measure::<1>(&mut lab, "world.step(400) return first().y")[0] > 70.0);
    lab.edit("t.ron", "()");
    assert_eq!(play(&mut lab, "world.step(50) return first().cells, #world.joints()"), "330\t1");
    lab.edit("t.ron", &ron("kind: Liquid, density: 3000"));
    let melted =
        "world.step(600) return first().cells, first().y < 42, #world.joints(), world.count('t:stuff', 0, 74, 80, 6)";
    assert_eq!(play(&mut lab, melted), "30\ttrue\t1\t300");
}

/// `fixtures/bodies-v2.lua` is the scene that it was made from.
#[test]
fn a_save_with_the_first_version_of_bodies_opens_whole() {
    let mut lab = lab();
    assert!(lab.game.open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/bodies-v2.silt")).unwrap().is_empty());
    lab.run(
        "local hinge, rope = table.unpack(world.joints())
         assert(world.settings().collapse and #world.bodies() == 3 and rope.breaks_at == 500 and rope.a == 2)
         local angle, crumb = hinge.stats().angle, world.find('ice')[1]
         assert(angle > 0.7 and select(2, world.velocity(crumb.x, crumb.y)) > 0.5)
         world.step(10)
         assert(math.abs(hinge.stats().angle - angle - 0.5) < 0.01 and world.count('stone', 100, 20, 6, 6) == 36)
         assert(world.count('wood') == 120 and world.count('glass') == 90)",
    );
}

#[test]
fn a_cell_of_a_body_takes_under_100_bytes_even_while_it_moves() {
    let scene = format!("local count = 900 {}", include_str!("../../../assets/bench/many_bodies.lua"));
    let mut lab = Lab::unchecked(&[], Options::default().threads(1));
    lab.run(&scene);
    let bytes = mockalloc::record_allocs(|| drop(lab.run("world.step(70)"))).peak_mem() as f64 / lab.count("stone");
    assert!(lab.number("#world.bodies()") >= 900.0 && bytes < 100.0, "{bytes} bytes");
}
