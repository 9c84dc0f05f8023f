//! The scenes of the `mechanics` mod do what they say.

use super::{measure, play};
use crate::support::Lab;

#[test]
fn the_house_burns_and_caves_in() {
    let aloft = "world.count({ '#solid' }, 0, 0, 320, 105)";
    let [before, after] = measure(
        &mut Lab::scene("house_fire"),
        &format!("local before = {aloft} world.step(1500) return before, {aloft}"),
    );
    assert!(before > 1500.0 && after == 0.0);
}

#[test]
fn the_boat_rides_the_waves_until_the_crane_drops_its_load() {
    let [heave, afloat, sunk] = measure(
        &mut Lab::scene("harbour"),
        "local boat, least, most = world.bodies()[1], math.huge, 0
         for _ = 1, 150 do world.step() least, most = math.min(least, boat.stats().y), math.max(most, boat.stats().y) end
         for _, joint in world.joints() do if joint.stats().y2 < 27 and joint.kind == 'rope' and not joint.b then joint.remove() end end
         world.step(900) return most - least, most, boat.stats().y",
    );
    assert!(heave > 2.0 && afloat < 130.0 && sunk > 145.0);
}

#[test]
fn the_cart_crosses_the_bridge_and_comes_back_with_its_load() {
    let [farthest, back, sand] = measure(
        &mut Lab::scene("rope_bridge"),
        "local cart, farthest = world.bodies()[13], 0
         for _ = 1, 800 do world.step() farthest = math.max(farthest, cart.stats().x) end
         return farthest, cart.stats().x, world.count('sand', cart.stats().x - 20, cart.stats().y - 15, 40, 20)",
    );
    assert!(farthest > 280.0 && back < 90.0 && sand > 120.0);
}

#[test]
fn the_water_wheel_works_the_hammer_that_lights_the_lamps() {
    let [flashes] = measure(
        &mut Lab::scene("water_wheel"),
        "local flashes, was_lit = 0, false
         for _ = 1, 1200 do
             world.step()
             local is_lit = world.count('electronics:lit_lamp') > 0
             if is_lit and not was_lit then flashes += 1 end
             was_lit = is_lit
         end
         return flashes",
    );
    assert!(flashes >= 8.0);
}

#[test]
fn every_domino_falls_and_so_does_the_tree() {
    let standing = "world.step(1200) local standing = 0
                    for _, body in world.bodies() do if math.abs(body.stats().angle) < 0.5 and body.stats().inertia / body.stats().mass > 20 then standing += 1 end end
                    return standing";
    assert_eq!(play(&mut Lab::scene("dominoes"), standing), "0");
    let [lean] = measure(&mut Lab::scene("timber"), "world.step(700) return world.bodies()[2].stats().angle");
    assert!(lean > 1.0);
}

#[test]
fn the_crust_sinks_into_the_lava() {
    let script = "world.step(1) local slabs = world.bodies() world.step(1000) local highest = math.huge
                  for _, slab in slabs do highest = math.min(highest, slab.stats().y) end return #slabs, highest";
    let [slabs, highest] = measure(&mut Lab::scene("lava_lake"), script);
    assert!(slabs == 6.0 && highest > 105.0);
}

#[test]
fn the_garden_grows_as_well_with_collapse_as_without() {
    let garden = include_str!("../../../mods/life/scenes/garden.lua");
    let counts = [false, true].map(|collapse| {
        let text = garden.replace("height = HEIGHT }", &format!("height = HEIGHT, collapse = {collapse} }}"));
        let files = [("mods/t/mod.ron", r#"(depends: ["earth", "life"])"#), ("mods/t/scenes/plot.lua", &text)];
        let mut lab = Lab::scene_among(&files, "plot");
        let script = "world.step(3000) return world.count('wood'), world.count('life:leaves'), world.count('life:grass'),
                      world.count('life:kelp'), world.count('life:cactus'), world.count({ 'life:wheat', 'life:ear', 'life:husk' })";
        measure::<6>(&mut lab, script)
    });
    for (without, with) in counts[0].into_iter().zip(counts[1]) {
        assert!(with > 0.6 * without && with < 1.5 * without);
    }
}
