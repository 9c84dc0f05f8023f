//! One cell, and where it is.

use super::CHUNK;
use crate::registry::{EDGE, EIGHTHS, EMPTY, MaterialId};

/// The eight bytes that motion reads and moves. Temperature and named state are kept apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(8))]
pub struct Cell {
    pub material: MaterialId,
    /// On the clock of its burn or lifetime: when it caught fire if it is burning, else when it
    /// was made if it has a lifetime, else how long it burned before it was put out.
    pub clock: u16,
    /// In eighths of a cell a tick.
    pub vx: i8,
    pub vy: i8,
    /// Picks its colour, and whatever else varies from cell to cell.
    pub shade: u8,
    pub flags: u8,
}

impl Cell {
    /// One bit each for "moved in an even tick" and "in an odd tick". A cell that has moved is always
    /// visited in the next tick, which clears the bit, so it cannot go stale in sleep. Both at once mean
    /// that it is seated: it stands for particles of an SPH zone, and motion leaves it alone.
    pub const MOVED: u8 = 0b11;
    /// Thrown: it follows its velocity until it lands.
    pub const FLYING: u8 = 1 << 2;
    pub const BURNING: u8 = 1 << 3;
    /// Has an [`Extra`](super::Extra).
    pub const EXTRA: u8 = 1 << 4;
    /// Part of the way through melting, boiling or freezing.
    pub const LATENT: u8 = 1 << 5;
    /// Waits for `on_create`.
    pub const NEW: u8 = 1 << 6;
    /// Waits for this tick's `on_tick`.
    pub const DUE: u8 = 1 << 7;

    pub const EMPTY: Self = Self { material: EMPTY, clock: 0, vx: 0, vy: 0, shade: 0, flags: 0 };
    pub const EDGE: Self = Self { material: EDGE, ..Self::EMPTY };

    #[inline]
    pub fn has(self, any_of: u8) -> bool {
        self.flags & any_of != 0
    }

    #[inline]
    pub fn is_proxy(self) -> bool {
        self.flags & Self::MOVED == Self::MOVED
    }

    /// Whether it has moved in the tick whose bit of `MOVED` is `stamp`.
    #[inline]
    pub fn has_moved(self, stamp: u8) -> bool {
        self.flags & Self::MOVED == stamp
    }

    #[inline]
    pub(super) fn release_proxy(&mut self) {
        if self.is_proxy() {
            self.flags &= !Self::MOVED;
        }
    }

    /// The velocity is in cells a tick.
    #[inline]
    pub fn throw(&mut self, velocity: [f32; 2]) {
        let eighths = |speed: f32| ((speed * EIGHTHS as f32).clamp(-127.0, 127.0) + 0.5f32.copysign(speed)) as i8;
        (self.vx, self.vy) = (eighths(velocity[0]), eighths(velocity[1]));
        self.flags |= Self::FLYING;
    }

    /// Its velocity as a particle takes it over. A liquid that runs along the ground has its `dispersion`
    /// for a speed, which is far more than it would carry.
    pub fn momentum(self) -> [f32; 2] {
        let [vx, vy] = self.velocity();
        [if self.has(Self::FLYING) { vx } else { vx.clamp(-0.5, 0.5) }, vy]
    }

    /// The whole cell as one word, to test several fields at once.
    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.material as u64
            | (self.clock as u64) << 16
            | (self.vx as u8 as u64) << 32
            | (self.vy as u8 as u64) << 40
            | (self.shade as u64) << 48
            | (self.flags as u64) << 56
    }

    /// Where `flags` lie in [`bits`](Self::bits).
    #[inline(always)]
    pub const fn flag_bits(flags: u8) -> u64 {
        Self { flags, ..Self::EMPTY }.bits()
    }

    #[inline(always)]
    pub fn any_has(cells: &[Self; CHUNK], flags: u8) -> bool {
        cells.iter().fold(0, |all, cell| all | cell.bits()) & Self::flag_bits(flags) != 0
    }

    /// A bit for each of `cells` that has any of `bits`.
    #[inline(always)]
    pub fn those_with(cells: &[Self; CHUNK], bits: u64) -> u64 {
        let mut has = [0; CHUNK];
        has.iter_mut().zip(cells).for_each(|(has, cell)| *has = u8::from(cell.bits() & bits != 0));
        crate::bits::pack(&has, 1)
    }

    /// In cells a tick.
    pub fn velocity(self) -> [f32; 2] {
        [self.vx, self.vy].map(|eighths| f32::from(eighths) / EIGHTHS as f32)
    }

    pub(super) fn stop(&mut self) {
        (self.vx, self.vy) = (0, 0);
        self.flags &= !(Self::MOVED | Self::FLYING);
    }
}

/// World coordinates. They may lie outside the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pos {
    pub x: i32,
    pub y: i32,
}

/// Up, left, right, down.
pub const SIDES: [[i32; 2]; 4] = [[0, -1], [-1, 0], [1, 0], [0, 1]];
pub const NEIGHBOURS: [[i32; 2]; 8] = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

impl Pos {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl std::ops::Add<[i32; 2]> for Pos {
    type Output = Self;
    #[inline]
    fn add(self, [dx, dy]: [i32; 2]) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }
}

impl std::ops::Sub for Pos {
    type Output = [i32; 2];
    fn sub(self, other: Self) -> [i32; 2] {
        [self.x - other.x, self.y - other.y]
    }
}
