//! A body's pixels are ordinary cells.

use proptest::prelude::*;

use super::{lab, materials, measure, play};
use crate::support::{Lab, cases};

#[test]
fn each_cell_is_seen_exactly_once_at_any_angle_and_keeps_what_it_has() {
    let script = "
        world.new { width = 100, height = 100, gravity = 0 }
        world.fill(30, 40, 40, 15, 't:d500') world.set(31, 41, 't:d2500', { temperature = 300 })
        local body = world.loosen(0, 0, 100, 100)[1]
        local dx, dy = 31.5 - first().x, 41.5 - first().y
        for degrees = 0, 360, 3 do
            body.set { angle = math.rad(degrees) }
            local found, marked = world.find('*'), world.find('t:d2500')[1]
            assert(#found == 600 and world.count('*') == 600 and world.temp(marked.x, marked.y) == 300)
            for _, at in found do assert(world.body(at.x, at.y) == body) end
            local it = body.stats()
            local x = it.x + dx * math.cos(it.angle) - dy * math.sin(it.angle)
            assert(math.abs(marked.x + 0.5 - x) < 2)
        end
        return world.body(5, 5)";
    assert_eq!(play(&mut lab(), script), "nil");
}

#[test]
fn fire_heat_and_hooks_work_on_a_turned_body() {
    let lua = "silt.material('counter', { kind = 'solid', state = { ticks = 0 }, on_tick = function(cell) cell.state.ticks += 1 end })";
    let mut lab = Lab::with(&[("t.ron", &format!("(materials: {{ {} }})", materials())), ("c.lua", lua)]);
    let spinning = |drawing: &str, rest: &str| {
        format!(
            "world.new {{ width = 100, height = 100, gravity = 0 }} {drawing}
             local body = world.loosen(0, 0, 100, 100)[1] body.set {{ angle = 0.5, spin = 0.01 }} {rest}"
        )
    };
    let ticks = spinning(
        "world.fill(30, 45, 40, 6, 't:d500') world.set(31, 46, 'c:counter')",
        "world.step(200) local at = world.find('c:counter')[1] return world.field(at.x, at.y, 'ticks')",
    );
    assert_eq!(measure(&mut lab, &ticks), [200.0]);
    let heat = spinning(
        "world.fill(40, 45, 20, 4, 'iron') world.fill(40, 45, 4, 4, 'iron', { temperature = 900 })",
        "world.step(300) local coolest = math.huge
         for _, at in world.find('iron') do coolest = math.min(coolest, world.temp(at.x, at.y)) end return coolest",
    );
    assert!(measure::<1>(&mut lab, &heat)[0] > 40.0);
    let fire = spinning(
        "world.fill(30, 45, 40, 6, 'wood')",
        "world.joint { kind = 'hinge', a = body, x = 50, y = 48 } world.configure { gravity = 0.06 }
         local all = world.find('wood') for n = 1, 12 do world.ignite(all[#all + 1 - n].x, all[#all + 1 - n].y) end
         world.step(2500) return world.count('wood')",
    );
    assert!(measure::<1>(&mut lab, &fire)[0] < 60.0);
}

#[test]
fn a_wire_in_a_turning_body_neither_breaks_nor_touches_the_next() {
    let lua =
        "silt.on('electronics:wire', { on_charge = function(cell) cell.set_temp(0, 0, cell.temp(0, 0) + 1) end })";
    let mut lab = Lab::with(&[("t.ron", &format!("(materials: {{ {} }})", materials())), ("c.lua", lua)]);
    let [least, most, hottest] = measure(
        &mut lab,
        "world.new { width = 100, height = 100, gravity = 0 }
         world.fill(28, 45, 44, 7, 't:d500') world.fill(31, 47, 38, 1, 'electronics:wire') world.set(30, 47, 'electronics:battery')
         world.fill(31, 49, 38, 1, 'iron')
         world.loosen(0, 0, 100, 100)[1].set { spin = 0.03 }
         local least, most, hottest = math.huge, 0, 0
         for _ = 1, 220 do
             world.step()
             local charged = 0
             for _, at in world.find('*') do
                 if world.charged(at.x, at.y) then charged += 1 end
                 hottest = math.max(hottest, world.temp(at.x, at.y))
             end
             least, most = math.min(least, charged), math.max(most, charged)
         end
         return least, most, hottest",
    );
    assert_eq!([least, most], [39.0, 39.0]);
    assert!(hottest <= 21.0, "`on_charge` ran again for a cell that only moved");
}

#[test]
fn a_push_on_a_cell_is_shared_with_its_body() {
    let [vx, spin, at_rim] = measure(
        &mut lab(),
        "world.new { width = 100, height = 100, gravity = 0 } box(40, 40, 10, 10)
         for x = 40, 49 do for y = 40, 49 do world.push(x, y, 2, 0) end end
         local vx = first().vx world.push(40, 40, 2, 0) return vx, first().spin, (world.velocity(45, 40))",
    );
    assert!((vx - 2.0).abs() < 1e-4 && spin > 0.0 && at_rim > 2.02);
}

proptest! {
    #![proptest_config(cases(8))]

    /// Bodies fall, turn, are cut, plough through sand and water, and are crushed by a ram that nothing can stop.
    #[test]
    fn every_material_keeps_its_count(seed in 0..1_000_000, has_zone: bool) {
        let script = format!(
            "world.new {{ width = 150, height = 110, seed = {seed}, collapse = true }}
             world.fill(0, 85, 70, 25, 'sand') world.fill(75, 70, 75, 40, 'water') world.fill(70, 60, 1, 50, 'wall')
             world.fill(90, 20, 40, 20, 'chemistry:carbon_dioxide') world.fill(20, 70, 20, 10, 'oil')
             if {has_zone} then world.sph_zone {{ x = 100, y = 40, w = 50, h = 70 }} end
             local solids = {{ 't:d100', 't:d500', 't:d2500', 't:d7800', 'wood', 'life:leaves' }}
             for _ = 1, 14 do
                 local x, y, material = math.random(15, 135), math.random(12, 45), solids[math.random(#solids)]
                 if math.random() < 0.5 then world.circle(x, y, math.random(1, 8), material)
                 else world.line(x, y, x + math.random(-12, 12), y + math.random(-10, 10), material) end
             end
             local ram = box(2, 50, 6, 58, 't:d7800')
             world.joint {{ kind = 'slider', a = ram, x = 5, y = 80, speed = 0.4, force = 1e5, length = 60 }}
             local all = {{ 'sand', 'water', 'oil', 'chemistry:carbon_dioxide', 'wall', table.unpack(solids) }}
             local counts = {{}}
             for _, material in all do counts[material] = world.count(material) end
             for round = 1, 60 do
                 world.step(5)
                 local bodies = world.bodies()
                 local body = bodies[math.random(#bodies)]
                 local x, y = body.stats().x // 1, body.stats().y // 1
                 if round % 4 == 0 then
                     for cut = -10, 10 do
                         if world.body(x, y + cut) and body ~= ram then
                             local amounts = {{}}
                             for _, name in all do amounts[name] = world.count(name) end
                             world.set(x, y + cut, 'empty')
                             for _, name in all do counts[name] -= amounts[name] - world.count(name) end
                         end
                     end
                 elseif round % 7 == 0 and body ~= ram then
                     body.set {{ x = math.random(20, 130), y = math.random(20, 100), angle = math.random() * 6 }}
                 else
                     body.push(math.random(-8, 8), math.random(-8, 8), x + 2, y)
                 end
                 for _, material in all do
                     assert(math.abs(world.count(material) - counts[material]) < 1e-6, `{{material}} in round {{round}}`)
                 end
             end"
        );
        let mut lab = lab();
        play(&mut lab, &script);
        // Saving validates the world.
        lab.game.save(lab.path(".world.silt")).unwrap();
    }
}
