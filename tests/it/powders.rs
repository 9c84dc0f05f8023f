//! Powders heap, slump and drain.

use crate::{determinism::assert_same_on_any_threads, support::Lab};

/// Defines `angle(material)`: the slope of a heap's right flank in degrees, from 80% to 20% of its height.
const ANGLE: &str = "local function angle(material)
    local width, height = world.size()
    local heights, peak = {}, 0
    for x = 0, width - 1 do
        heights[x] = world.count(material, x, 0, 1, height)
        if heights[x] > heights[peak] then peak = x end
    end
    local function first_below(share)
        for x = peak, width - 1 do if heights[x] <= share * heights[peak] then return x end end
    end
    local high, low = first_below(0.8), first_below(0.2)
    return math.deg(math.atan2(heights[high] - heights[low], low - high))
end";

#[test]
fn a_heap_takes_the_angle_of_its_friction_whether_it_is_poured_or_slumps_and_then_sleeps() {
    for (friction, expected) in [(0.0, 17.0), (0.3, 34.0), (0.65, 45.0), (1.0, 63.0)] {
        let mut lab = Lab::materials(&format!(r#""grit": (kind: Powder, friction: {friction})"#));
        let pour = "for _ = 1, 1800 do world.set(110, 5, 't:grit') world.step() end world.step(400)";
        for build in [pour, "world.fill(0, 20, 20, 80, 't:grit') world.step(1200)"] {
            let [angle, awake] = lab.numbers(&format!(
                "{ANGLE} world.new {{ width = 220, height = 100 }} {build} return angle('t:grit'), world.awake()"
            ));
            assert!((angle - expected).abs() < 4.0 && awake == 0.0, "{angle}° at {friction}, {awake} awake: {build}");
        }
    }
}

#[test]
fn a_cliff_of_sand_comes_down_along_its_whole_height() {
    let [steepest] = Lab::new().numbers(
        "world.new { width = 200, height = 100 } world.fill(0, 10, 50, 90, 'sand') world.step(300)
        local steepest = 0
        for x = 0, 190 do
            steepest = math.max(steepest, world.count('sand', x, 0, 1, 100) - world.count('sand', x + 5, 0, 1, 100))
        end
        return steepest",
    );
    assert!(steepest < 12.0, "it drops {steepest} cells in 5");
}

/// The flow through a real slot grows as its width to the power 1.5 (Beverloo, 1961). Here it is in step with the width.
#[test]
fn a_wider_hole_drains_faster() {
    let mut lab = Lab::new();
    let flows = [2, 4, 8].map(|hole| {
        lab.numbers::<1>(&format!(
            "world.new {{ width = 100, height = 140 }}
            world.fill(0, 0, 100, 100, 'sand') world.fill(0, 100, 100, 1, 'wall') world.fill(48, 100, {hole}, 1, 'empty')
            local function run(ticks) for _ = 1, ticks do world.step() world.fill(0, 120, 100, 20, 'empty') end end
            run(100) local before = world.count('sand') run(150)
            return before - world.count('sand')"
        ))[0]
    });
    assert!(flows[0] > 0.0 && flows.is_sorted_by(|narrow, wide| narrow * 1.7 < *wide), "{flows:?}");
}

#[test]
fn a_grain_stays_on_a_narrow_shelf_and_one_on_an_open_edge_falls_out() {
    Lab::new().run(
        "world.new { width = 20, height = 60 }
        for y = 5, 55, 3 do world.fill(4, y, 3, 1, 'wall') world.set(5, y - 1, 'sand') end
        world.step(50)
        assert(world.count('sand', 5, 0, 1, 56) == 17)
        world.new { width = 9, height = 9, open_edges = true }
        world.set(4, 8, 'sand') world.step(2)
        assert(world.count('sand') == 0)",
    );
}

#[test]
fn small_pushes_add_up_for_one_cell_and_for_each_of_many() {
    let mut lab = Lab::new();
    for cells in [1, 8, 25] {
        let [least, most] = lab.numbers(&format!(
            "world.new {{ width = 30, height = 30, gravity = 0 }} world.fill(0, 0, 1, {cells}, 'sand')
            for _ = 1, 200 do for y = 0, {cells} - 1 do world.push(0, y, 0.01, 0) end end
            local least, most = 9, 0
            for y = 0, {cells} - 1 do least, most = math.min(least, (world.velocity(0, y))), math.max(most, (world.velocity(0, y))) end
            return least, most"
        ));
        assert!(least >= 1.5 && most <= 2.5, "{least} to {most} among {cells}");
    }
}

#[test]
fn threads_and_sleep_change_nothing_when_a_flat_heap_is_dug_into() {
    assert_same_on_any_threads(
        "world.new { width = 200, height = 70 }
        world.fill(40, 20, 20, 50, 'chemistry:soap') world.fill(140, 20, 20, 50, 'sand') world.step(500)
        for x = 10, 190, 9 do world.fill(x, 0, 1, 70, 'empty') world.step(25) end",
    );
}
