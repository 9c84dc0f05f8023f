//! What is the same for every moving cell in one tick.

use crate::{
    registry::{EIGHTHS, Kind, Tables, Traits},
    world::{CellFlags, Purpose, Rng, World},
};

/// How far [`TickConstants::rounding`] moves on in each tick, in eighths. It shares no factor with 8, so all eight
/// values come up in eight ticks, with high and low ones mixed: 0, 5, 2, 7, 4, 1, 6, 3.
const ROUNDING_STEP: u64 = 5;

/// The numbers that all strips share. They are worked out once a tick.
pub struct TickConstants<'a> {
    pub tables: &'a Tables,
    /// The time that the eddies are at, in ticks. Each seed starts them at another.
    pub eddy_time: u64,
    /// Whether gases mix between each row whose y is even (0) or odd (1) and the row before it, in this tick.
    pub mixing_parity: usize,
    /// How many columns beyond its eight neighbours a change can free a grain, for the powders that the world has.
    pub extra_wake: u32,
    /// This tick's random stream for motion.
    pub rng: Rng,
    /// The step in y that gravity points along. See [`World::down`].
    pub down: i32,
    pub has_pressure: bool,
    /// Whether the world has any gas, or anything else that rises.
    pub has_rising_matter: bool,
    /// The bit of [`CellFlags::MOVED`] that means this tick.
    pub moved_flag: CellFlags,
    /// The speed that a falling cell gains in this tick, in eighths. It is a whole number, and varies from tick to
    /// tick so as to average to the world's gravity.
    pub acceleration: i32,
    /// From 0 to 7 eighths, which are added to a speed before it is rounded down to whole cells. All cells share it,
    /// so a falling block holds together.
    pub rounding: i32,
}

impl<'a> TickConstants<'a> {
    /// Works them out for the tick that `world` is in.
    pub fn new(world: &World, tables: &'a Tables) -> Self {
        let tick = world.tick();
        let gravity_in_eighths = f64::from(world.settings().gravity.abs()) * f64::from(EIGHTHS);
        let speed_after = |ticks: u64| (gravity_in_eighths * ticks as f64) as i64;
        let mut longest_run = 1;
        for (mover, &count) in tables.movers.iter().zip(world.census()) {
            if count > 0 && mover.kind == Kind::Powder {
                longest_run = longest_run.max(mover.longest_run());
            }
        }
        Self {
            tables,
            eddy_time: tick + Rng::new(world.settings().seed, 0, Purpose::Motion).below(u32::MAX.into()),
            mixing_parity: world.rng(Purpose::Motion).below(2) as usize,
            extra_wake: longest_run - 1,
            rng: world.rng(Purpose::Motion),
            down: world.down(),
            has_pressure: world.settings().has_pressure,
            has_rising_matter: world.has_any(Traits::RISES),
            moved_flag: CellFlags::moved_in(tick),
            acceleration: (speed_after(tick + 1) - speed_after(tick)) as i32,
            rounding: (tick * ROUNDING_STEP % EIGHTHS as u64) as i32,
        }
    }

    /// The step in y from one row to the next in a pass that starts at the top, as gravity has it.
    #[inline(always)]
    pub fn sweep_step(&self) -> i32 {
        if self.down < 0 { -1 } else { 1 }
    }
}
