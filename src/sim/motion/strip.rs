//! The order in which one strip's awake cells are visited, and what every kind of motion needs.
//!
//! A sleeping cell is skipped only while none of its eight neighbours has been touched. So whether a
//! cell *could* move must depend on those neighbours alone, and one that could but does not must
//! touch itself.

use std::{hint::select_unpredictable, ops::Range};

use super::{REACH, Tick, WIDTH};
use crate::{
    bits,
    registry::{EMPTY, Kind, Mover, Traits},
    workers::vectorised,
    world::columns::{Spot, View},
    world::{Cell, CellFlags, Mask, Pos},
};

/// The columns of a view that are the strip's own.
const OWN: u64 = ((1 << WIDTH) - 1) << REACH;

/// A strip's bit masks, a word for each row.
#[derive(Default)]
pub struct Rows {
    /// The cells that were awake when the phase began.
    pending: Vec<u64>,
    /// The cells that the first pass has looked at, and which of them rise.
    sorted: Vec<(u64, u64)>,
    /// With a row of margin above and below.
    touched: Vec<u64>,
}

impl Rows {
    pub fn load(&mut self, awake: &Mask, left: i32, span: Range<i32>) {
        let height = awake.layout().bounds().height() as usize;
        for (words, length) in [(&mut self.pending, height), (&mut self.touched, height + 2)] {
            words.clear();
            words.resize(length, 0);
        }
        self.sorted.clear();
        self.sorted.resize(height, (0, 0));
        awake.read_column(left, span, &mut self.pending);
    }

    /// A word for each row of the world.
    pub fn touched(&self) -> &[u64] {
        &self.touched[1..self.touched.len() - 1]
    }
}

pub struct Strip<'a> {
    pub view: View<'a>,
    pub tick: &'a Tick<'a>,
    movers: &'a [Mover],
    pub touched: &'a mut [u64],
    pub left: i32,
}

impl<'a> Strip<'a> {
    /// Visits what sinks, lowest first, and then what rises, highest first.
    pub fn run(view: View<'a>, rows: &'a mut Rows, left: i32, tick: &'a Tick<'a>) {
        let Rows { pending, sorted, touched } = rows;
        let mut strip = Self { view, tick, movers: &tick.tables.movers, touched, left };
        let height = pending.len();
        let lowest_first = |step: usize| if tick.down < 0 { step } else { height - 1 - step };
        for y in (0..height).map(lowest_first) {
            let awake = pending[y] & OWN | strip.woken(y);
            if awake != 0 {
                let (mut sinking, mut buried) = (0, 0);
                strip.view.prefetch(y as i32 - 2 * tick.down, REACH as usize..(REACH + WIDTH) as usize);
                vectorised(
                    #[inline(always)]
                    || {
                        // Most of a busy row would be woken one cell at a time anyway.
                        let awake = if awake.count_ones() > WIDTH as u32 / 3 { OWN } else { awake };
                        let [sinks, rises] = strip.sort(y, awake);
                        sorted[y] = (awake, rises);
                        sinking = if tick.down == 0 { sinks } else { strip.drop_row(y, sinks) };
                        if sinking.count_ones() > WIDTH as u32 / 2 {
                            buried = strip.buried(y, sinking);
                        }
                    },
                );
                let seen = sorted[y].0 & !buried;
                if sinking != 0 || seen != OWN {
                    vectorised(
                        #[inline(always)]
                        || strip.sweep(y, sinking & !buried, seen, Traits::SINKS),
                    );
                }
            }
        }
        for y in (0..height).rev().map(lowest_first) {
            let (sorted, rising) = sorted[y];
            let woken = strip.woken(y) & !sorted;
            if rising == 0 && (woken == 0 || strip.sort(y, woken)[1] == 0) {
                continue;
            }
            strip.view.prefetch(y as i32 + 2 * tick.down, REACH as usize..(REACH + WIDTH) as usize);
            // One that rises may free any other in its row, so all are visited.
            let others = vectorised(
                #[inline(always)]
                || {
                    let rising = rising | strip.sort(y, OWN & !sorted)[1];
                    if tick.down == 0 { rising } else { strip.waft_row(y, rising) }
                },
            );
            if others != 0 {
                vectorised(
                    #[inline(always)]
                    || strip.sweep(y, others, OWN, Traits::RISES),
                );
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
    fn sort(&self, y: usize, cells: u64) -> [u64; 2] {
        let (row, table, mut traits) = (self.view.row(y as i32), &self.tick.tables.traits, [0; WIDTH as usize]);
        let mut look_up = |own: usize| {
            traits[own % WIDTH as usize] = table[Cell::material_of(row.at(REACH as usize + own).get())].bits()
        };
        if cells == OWN {
            (0..WIDTH as usize).for_each(look_up);
        } else {
            bits::ones(cells >> REACH).for_each(&mut look_up);
        }
        [bits::pack(&traits, Traits::SINKS.bits()) << REACH, bits::pack(&traits, Traits::RISES.bits()) << REACH]
    }

    #[inline(always)]
    pub fn is_swept_leftward(&self, y: usize) -> bool {
        self.tick.rng.at(Pos::new(self.left, !(y as i32))).peek() & 1 == 1
    }

    /// Visits `cells` in a random direction, and any outside `sorted` that are awake when it gets to them.
    #[inline(always)]
    fn sweep(&mut self, y: usize, mut cells: u64, sorted: u64, pass: Traits) {
        let (leftward, mut ahead) = (self.is_swept_leftward(y), OWN);
        loop {
            if sorted != OWN {
                cells |= self.woken(y) & !sorted;
            }
            cells &= ahead;
            let Some(last) = cells.checked_ilog2() else { return };
            let column = select_unpredictable(leftward, last, cells.trailing_zeros());
            ahead = select_unpredictable(leftward, (1 << column) - 1, !1 << column);
            self.visit(Spot { column: column as i32, y: y as i32 }, pass);
        }
    }

    #[inline(always)]
    fn visit(&mut self, at: Spot, pass: Traits) {
        let mut cell = self.view.get(at);
        if cell.has(self.tick.stamp) || !self.tick.tables.traits[cell.material].has(pass) {
            return;
        }
        cell.flags &= !CellFlags::MOVED;
        self.view.update(at, cell);
        let mover = self.mover(cell);
        let dy = i32::from(mover.direction) * self.tick.down;
        if cell.has(CellFlags::FLYING) {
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
        &self.movers[cell.material.index()]
    }

    /// 64 random bits for this cell in this tick.
    #[inline(always)]
    pub fn roll(&self, at: Spot) -> u64 {
        self.tick.rng.at(self.position(at)).peek()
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
        displaced.flags = displaced.flags & !CellFlags::MOVED
            | if displaced.material == EMPTY { CellFlags::empty() } else { self.tick.stamp };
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
