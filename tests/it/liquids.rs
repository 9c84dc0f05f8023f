//! Liquids find their level, and then sleep.

use crate::support::Lab;

#[test]
fn the_arms_of_a_u_tube_end_level_and_asleep() {
    let [left, right, awake] = Lab::new().numbers(
        "world.new { width = 120, height = 160 }
        world.fill(8, 0, 104, 150, 'wall')
        world.fill(10, 0, 12, 148, 'water') world.fill(10, 140, 100, 8, 'water') world.fill(104, 0, 6, 140, 'empty')
        world.step(900)
        return world.count('water', 10, 0, 12, 140) / 12, world.count('water', 104, 0, 6, 140) / 6, world.awake()",
    );
    assert!((left - right).abs() <= 2.0 && left > 80.0 && awake == 0.0, "{left} {right} {awake}");
}

#[test]
fn a_pool_600_wide_lies_flat_within_15_seconds_and_sleeps() {
    let mut lab = Lab::new();
    let [lowest, highest] = lab.numbers(
        "world.new { width = 600, height = 200 }
        world.fill(0, 20, 101, 180, 'water')
        world.step(900)
        local lowest, highest = math.huge, 0
        for x = 0, 599 do
            local depth = world.count('water', x, 0, 1, 200)
            lowest, highest = math.min(lowest, depth), math.max(highest, depth)
        end
        return lowest, highest",
    );
    assert!(highest - lowest <= 1.0, "{lowest} to {highest}");
    assert_eq!(lab.number("world.awake()"), 0.0);
}

#[test]
fn tanks_parted_by_one_pixel_keep_their_own_levels() {
    Lab::new().run(
        "world.new { width = 81, height = 80 }
        world.fill(40, 0, 1, 80, 'wall') world.fill(0, 10, 40, 70, 'water') world.fill(41, 70, 40, 10, 'water')
        world.step(300)
        assert(world.count('water', 41, 0, 40, 80) == 400)",
    );
}

#[test]
fn a_falling_block_splashes() {
    Lab::new().run(
        "world.new { width = 160, height = 260 }
        world.fill(0, 230, 160, 30, 'water') world.fill(70, 0, 20, 10, 'gravel')
        local spray = 0
        for _ = 1, 120 do world.step(1) spray = math.max(spray, world.count('water', 0, 0, 160, 224)) end
        assert(spray > 5, `{spray} drops`)",
    );
}
