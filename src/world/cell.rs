//! One cell: the eight bytes that motion reads and moves.

use bitflags::bitflags;
use bytemuck::{Pod, Zeroable};

use crate::registry::{EDGE, EIGHTHS, EMPTY, Material, MaterialId};

/// The fastest that a liquid runs along the ground when a particle takes it over, in cells a tick.
const RUNNING_SPEED: f32 = 0.5;

/// What motion needs to know of a cell. Its temperature and its named state are kept in planes of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(8))]
pub struct Cell {
    pub material: MaterialId,
    /// A reading of the clock that times its burn or its lifetime. If it is burning, this is when it caught fire.
    /// Otherwise it is when the cell was made, or, with no lifetime, how long it burned before it was put out.
    pub clock: u16,
    /// Its speed to the right, in eighths of a cell a tick.
    pub vx: i8,
    /// Its speed toward greater y, in eighths of a cell a tick.
    pub vy: i8,
    /// A random byte that picks its colour, and whatever else varies from cell to cell.
    pub shade: u8,
    pub flags: CellFlags,
}

/// What is going on in a cell. Saves hold these bits as they are, so a bit never changes its meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct CellFlags(u8);

bitflags! {
    impl CellFlags: u8 {
        /// It moved in an even tick. A cell that has moved is always visited in the next tick, which clears the
        /// bit, so the bit cannot go stale while the cell sleeps.
        const MOVED_EVEN = 1;
        /// It moved in an odd tick.
        const MOVED_ODD = 1 << 1;
        /// The field of two bits that tells motion whether to leave the cell alone. A cell cannot have moved in
        /// both kinds of tick, so the field's fourth value is free to mark a proxy: see [`Cell::is_proxy`].
        const MOVED = Self::MOVED_EVEN.bits() | Self::MOVED_ODD.bits();
        /// It has been thrown, and follows its velocity until it lands.
        const FLYING = 1 << 2;
        const BURNING = 1 << 3;
        /// It has named state, a tint or latent heat.
        const EXTRA = 1 << 4;
        /// It is part of the way through melting, boiling or freezing.
        const LATENT = 1 << 5;
        /// It waits for its `on_create` hooks.
        const NEW = 1 << 6;
        /// It waits for this tick's `on_tick` hooks.
        const DUE = 1 << 7;
    }
}

impl CellFlags {
    /// The flag that marks a cell as having moved in `tick`.
    pub fn moved_in(tick: u64) -> Self {
        if tick.is_multiple_of(2) { Self::MOVED_EVEN } else { Self::MOVED_ODD }
    }
}

impl Cell {
    pub const EMPTY: Self = Self { material: EMPTY, clock: 0, vx: 0, vy: 0, shade: 0, flags: CellFlags::empty() };
    pub const EDGE: Self = Self { material: EDGE, ..Self::EMPTY };
    /// Where the material lies in [`bits`](Self::bits).
    pub const MATERIAL_BITS: u64 = u16::MAX as u64;

    /// Whether it has any of these flags.
    #[inline]
    pub fn has(self, any_of: CellFlags) -> bool {
        self.flags.intersects(any_of)
    }

    /// Whether it stands in the grid for matter that something else moves, such as SPH particles.
    #[inline]
    pub fn is_proxy(self) -> bool {
        self.flags.contains(CellFlags::MOVED)
    }

    /// Whether it has moved in the tick whose [`CellFlags::moved_in`] is `this_tick`.
    #[inline]
    pub fn has_moved(self, this_tick: CellFlags) -> bool {
        self.flags & CellFlags::MOVED == this_tick
    }

    /// Makes a proxy an ordinary cell. Any other cell stays as it is.
    #[inline]
    pub(super) fn release_proxy(&mut self) {
        if self.is_proxy() {
            self.flags.remove(CellFlags::MOVED);
        }
    }

    /// How fast its clock runs as a cell of `material`: once in `1 << shift` ticks. It is `None` if nothing is timed.
    pub(super) fn clock_shift(self, material: &Material) -> Option<u32> {
        material.clock_shifts[usize::from(self.has(CellFlags::BURNING))]
    }

    /// Sets it flying. The velocity is in cells a tick.
    #[inline]
    pub fn throw(&mut self, velocity: [f32; 2]) {
        self.vx = to_eighths(velocity[0]);
        self.vy = to_eighths(velocity[1]);
        self.flags |= CellFlags::FLYING;
    }

    /// Its velocity in cells a tick.
    pub fn velocity(self) -> [f32; 2] {
        [self.vx, self.vy].map(|eighths| f32::from(eighths) / EIGHTHS as f32)
    }

    /// The velocity with which a particle takes it over. A liquid that runs along the ground has its `dispersion`
    /// for a speed, which is far more than it would really carry.
    pub fn particle_velocity(self) -> [f32; 2] {
        let [vx, vy] = self.velocity();
        if self.has(CellFlags::FLYING) { [vx, vy] } else { [vx.clamp(-RUNNING_SPEED, RUNNING_SPEED), vy] }
    }

    /// Brings it to rest. A proxy becomes an ordinary cell.
    pub(super) fn stop(&mut self) {
        self.vx = 0;
        self.vy = 0;
        self.flags.remove(CellFlags::MOVED | CellFlags::FLYING);
    }

    /// The whole cell as one word, so that several fields can be tested at once.
    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.material.0 as u64
            | (self.clock as u64) << 16
            | (self.vx as u8 as u64) << 32
            | (self.vy as u8 as u64) << 40
            | (self.shade as u64) << 48
            | (self.flags.bits() as u64) << 56
    }

    /// The material of a cell that is given as its [`bits`](Self::bits).
    #[inline(always)]
    pub const fn material_of(bits: u64) -> MaterialId {
        MaterialId(bits as u16)
    }

    /// Where `flags` lie in [`bits`](Self::bits).
    #[inline(always)]
    pub const fn flag_bits(flags: CellFlags) -> u64 {
        Self { flags, ..Self::EMPTY }.bits()
    }
}

/// Rounds a speed in cells a tick to the nearest that a cell can hold.
#[inline]
fn to_eighths(speed: f32) -> i8 {
    let most = f32::from(i8::MAX);
    ((speed * EIGHTHS as f32).clamp(-most, most) + 0.5f32.copysign(speed)) as i8
}
