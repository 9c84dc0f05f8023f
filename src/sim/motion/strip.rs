//! The order in which one strip's awake cells are visited, and what every kind of motion needs.
//!
//! A sleeping cell is skipped only while none of its eight neighbours has been touched. So whether a
//! cell *could* move must depend on those neighbours alone, and one that could but does not must
//! touch itself.

use std::ops::Range;

use super::{REACH, Tick, WIDTH};
use crate::{
    bits,
    registry::{EMPTY, Kind, Mover, Traits},
    sim::columns::{Spot, View},
    world::{CHUNK, Cell, Mask, Pos},
};

/// The columns of a view that are the strip's own.
const OWN: u64 = ((1 << WIDTH) - 1) << REACH;

/// A strip's bit masks, a word for each row.
#[derive(Default)]
pub struct Rows {
    /// Before the first pass, the awake cells; after it, those of them that are left for the second.
    pending: Vec<u64>,
    /// Cells whose material has been looked at, and that need no second look.
    sorted: Vec<u64>,
    /// With a row of margin above and below.
    touched: Vec<u64>,
}

impl Rows {
    pub fn load(&mut self, awake: &Mask, left: i32, span: Range<i32>, height: i32) {
        for (words, length) in
            [(&mut self.pending, height), (&mut self.sorted, height), (&mut self.touched, height + 2)]
        {
            words.clear();
            words.resize(length as usize, 0);
        }
        for y in span {
            let [low, high] = [left, left + CHUNK as i32].map(|x| u128::from(awake.word(Pos::new(x, y))));
            self.pending[y as usize] = ((high << 64 | low) >> (left & 63)) as u64 & OWN;
        }
    }

    pub fn touched(&self) -> impl Iterator<Item = (i32, u64)> {
        (-1..).zip(self.touched.iter().copied()).filter(|&(_, word)| word != 0)
    }
}

pub struct Strip<'a> {
    pub view: View<'a>,
    pub tick: &'a Tick<'a>,
    movers: &'a [Mover],
    touched: &'a mut [u64],
    left: i32,
}

impl<'a> Strip<'a> {
    /// Visits what sinks, lowest first, and then what rises, highest first.
    pub fn run(view: View<'a>, rows: &'a mut Rows, left: i32, tick: &'a Tick<'a>) {
        let Rows { pending, sorted, touched } = rows;
        let mut strip = Self { view, tick, movers: &tick.tables.movers, touched, left };
        let height = pending.len();
        let lowest_first = |step: usize| if tick.down < 0 { step } else { height - 1 - step };
        for y in (0..height).map(lowest_first) {
            let awake = pending[y] | strip.woken(y);
            if awake != 0 {
                // Most of a busy row would be woken one cell at a time anyway.
                let awake = if awake.count_ones() > WIDTH as u32 / 2 { OWN } else { awake };
                let (sinking, rising) = if awake == OWN { strip.sort_all(y) } else { strip.sort(y, awake) };
                (pending[y], sorted[y]) = (rising, awake);
                strip.sweep(y, sinking, awake, Traits::SINKS);
            }
        }
        for y in (0..height).rev().map(lowest_first) {
            let woken = strip.woken(y) & !sorted[y];
            let rising = pending[y] | strip.sort(y, woken).1;
            if rising != 0 {
                strip.sweep(y, rising, sorted[y] | woken, Traits::RISES);
            }
        }
    }

    /// The strip's cells in row `y` that are next to one touched in this tick.
    #[inline(always)]
    fn woken(&self, y: usize) -> u64 {
        let near = &self.touched[y..y + 3];
        let column = near[0] | near[1] | near[2];
        (column | column << 1 | column >> 1) & OWN
    }

    /// Which of these cells sink, and which rise.
    #[inline(always)]
    fn sort(&self, y: usize, cells: u64) -> (u64, u64) {
        bits::ones(cells).fold((0, 0), |(sinking, rising), column| {
            let material = self.view.get(Spot { column: column as i32, y: y as i32 }).material;
            let traits = self.tick.tables.traits[usize::from(material)];
            (
                sinking | u64::from(traits.has(Traits::SINKS)) << column,
                rising | u64::from(traits.has(Traits::RISES)) << column,
            )
        })
    }

    /// As [`sort`](Self::sort) for the whole row, eight cells at a time.
    #[inline(always)]
    fn sort_all(&self, y: usize) -> (u64, u64) {
        let traits = &self.tick.tables.traits[..];
        let (mut sinking, mut rising) = (0, 0);
        for first in (REACH..REACH + WIDTH).step_by(8) {
            let eight = (0..8).fold(0, |eight, step| {
                let material = self.view.get(Spot { column: first + step, y: y as i32 }).material;
                eight | u64::from(traits[usize::from(material)].0) << (8 * step)
            });
            sinking |= u64::from(bits::low_bits(eight / u64::from(Traits::SINKS))) << first;
            rising |= u64::from(bits::low_bits(eight / u64::from(Traits::RISES))) << first;
        }
        (sinking, rising)
    }

    /// Visits `cells` in a random direction, and any outside `sorted` that they wake further along.
    #[inline(always)]
    fn sweep(&mut self, y: usize, mut cells: u64, sorted: u64, pass: u8) {
        let leftward = self.tick.dice.at(Pos::new(self.left, !(y as i32))).peek() & 1 == 1;
        while cells != 0 {
            let column = if leftward { 63 - cells.leading_zeros() } else { cells.trailing_zeros() };
            let ahead = if leftward { (1 << column) - 1 } else { !1 << column };
            self.visit(Spot { column: column as i32, y: y as i32 }, pass);
            if sorted != OWN {
                cells |= self.woken(y) & !sorted;
            }
            cells &= ahead;
        }
    }

    #[inline(always)]
    fn visit(&mut self, at: Spot, pass: u8) {
        let mut cell = self.view.get(at);
        if cell.has(self.tick.stamp) || !self.tick.tables.traits[usize::from(cell.material)].has(pass) {
            return;
        }
        cell.flags &= !Cell::MOVED;
        self.view.update(at, cell);
        let mover = self.mover(cell);
        let dy = i32::from(mover.direction) * self.tick.down;
        if cell.has(Cell::FLYING) {
            self.fly(at, cell, mover, dy);
        } else if mover.kind == Kind::Gas {
            self.drift(at, cell, mover, dy);
        } else if dy == 0 {
            self.rest(at, cell);
        } else {
            self.fall(at, cell, mover, dy);
        }
    }

    #[inline(always)]
    pub fn mover(&self, cell: Cell) -> &'a Mover {
        &self.movers[usize::from(cell.material)]
    }

    /// 64 random bits for this cell in this tick.
    #[inline(always)]
    pub fn roll(&self, at: Spot) -> u64 {
        self.tick.dice.at(self.position(at)).peek()
    }

    #[inline(always)]
    pub fn position(&self, at: Spot) -> Pos {
        Pos::new(self.left + at.column, at.y)
    }

    /// Whether `mover` would take the place of the cell at `at`.
    #[inline(always)]
    pub fn yields(&self, at: Spot, mover: &Mover) -> bool {
        mover.displaces(self.mover(self.view.get(at)))
    }

    /// Whether `mover` can slip one cell to `side` and down. It squeezes past loose matter, so that
    /// a gap is filled from the sides too and not only from above, but never past a solid's corner.
    #[inline(always)]
    pub fn can_slip(&self, at: Spot, mover: &Mover, side: i32, dy: i32) -> bool {
        self.yields(at.by(side, dy), mover) & (self.mover(self.view.get(at.by(side, 0))).kind != Kind::Solid)
    }

    /// Whether `mover` passes through the cell at `at` as through air.
    #[inline(always)]
    pub fn is_airy(&self, at: Spot, mover: &Mover) -> bool {
        let other = self.mover(self.view.get(at));
        (other.kind == Kind::Gas) & mover.displaces(other)
    }

    #[inline(always)]
    pub fn touch(&mut self, at: Spot) {
        self.touched[(at.y + 1) as usize] |= 1 << at.column;
    }

    /// Leaves a cell where it is, changed or not, and awake.
    #[inline(always)]
    pub fn wait(&mut self, at: Spot, cell: Cell) {
        self.view.update(at, cell);
        self.touch(at);
    }

    /// Stops a cell. One that was still already is left to sleep.
    #[inline(always)]
    pub fn rest(&mut self, at: Spot, cell: Cell) {
        if cell.vx | cell.vy != 0 {
            self.wait(at, Cell { vx: 0, vy: 0, ..cell });
        }
    }

    /// Moves `cell`, and puts what was at `to` in its place.
    #[inline(always)]
    pub fn shift(&mut self, from: Spot, mut cell: Cell, to: Spot) {
        let mut displaced = self.view.get(to);
        cell.flags |= self.tick.stamp;
        displaced.flags =
            displaced.flags & !Cell::MOVED | if displaced.material == EMPTY { 0 } else { self.tick.stamp };
        self.view.exchange(from, cell, to, displaced);
        self.touch(from);
        self.touch(to);
    }

    /// As [`shift`](Self::shift), unless the cell at `to` has moved in this tick: then `cell` waits.
    /// Else a bubble would be handed up through a whole column at once.
    #[inline(always)]
    pub fn shift_if_free(&mut self, from: Spot, cell: Cell, to: Spot) {
        if self.view.get(to).has_moved(self.tick.stamp) { self.wait(from, cell) } else { self.shift(from, cell, to) }
    }
}

/// Whether byte `which` of a roll beats a chance in 256.
#[inline]
pub fn lucky(roll: u64, which: u32, in_256: u16) -> bool {
    u16::from((roll >> (8 * which)) as u8) < in_256
}

/// The way that a cell is going, or else -1 or 1 by the roll's lowest bit.
#[inline]
pub fn heading(cell: Cell, roll: u64) -> i32 {
    if cell.vx != 0 { i32::from(cell.vx.signum()) } else { (roll & 1) as i32 * 2 - 1 }
}
