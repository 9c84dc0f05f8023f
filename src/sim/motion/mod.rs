//! Falling, rising, flowing and flying.
//!
//! # Terms
//!
//! - A *strip* is 32 columns of the world, at its full height. It is the job that one thread takes.
//! - A cell's *reach* is the 16 columns on each side that it may read or write in one tick.
//! - A *phase* runs every second strip, in parallel. A tick has two.
//! - A *pass* goes through the rows of one strip: the first for what sinks, and the second for what rises and for gases.
//! - A *fast path* deals with all of a row's cells of one common sort in a tight loop.
//! - The *general rules* move one cell of any sort. A *sweep* applies them along a row.
//! - A [`Mover`](crate::registry::Mover) says how a material moves. Speeds are in *eighths* of a cell a tick.
//! - `dy` is the step in y by which a cell moves of its own accord: with gravity if it sinks, against it if it rises,
//!   and 0 if it hangs or there is no gravity. *Below* a cell means one step of `dy` on.
//!
//! # Why strips can run in parallel
//!
//! Nothing moves further than [`limits::SPEED`](crate::limits::SPEED) in a tick. So a strip needs only its own columns
//! and its reach on each side: 64 columns, which it borrows as one slice of the grid. The strips of one phase have a
//! resting strip between them, which is two reaches wide, so their slices meet but never overlap:
//!
//! ```text
//! x ─▶           │  strip 0  │  strip 1  │  strip 2  │  strip 3  │
//! phase 1  [·····############·····][·····############·····]
//! phase 2              [·····############·····][·····############·····]
//!                      ◀─16─▶◀────32────▶◀─16─▶
//!
//! [ ]: one slice     #: cells that are visited     ·: cells that they may read, push aside or move into
//! ```
//!
//! Within a phase no two threads can see the same cell, so they need no locks. A strip notes what it touches in masks
//! of its own, which are merged when the phase is over, and its random numbers are hashed from positions. So the
//! outcome is the same for any number of threads, in any order.
//!
//! A cell that moves is marked with the tick's *moved flag*. If it lands in a row or a strip that has yet to be
//! visited, the flag stops it from moving twice.
//!
//! Strips have the world's full height, so that a falling column is always visited from the bottom up, and is never
//! torn. The cuts between them, and which phase goes first, change with every tick, so no seam shows.
//!
//! # Layers
//!
//! A file uses only files that come before it in this table.
//!
//! | layer | files |
//! |---|---|
//! | 1. What every move needs | `tick_constants`, `chance`, `strip`, `gas_row`, `eddies` |
//! | 2. The general rules | `flight`, `flow`, `powder`, `fall`, `gas` |
//! | 3. The fast paths | `fast_paths`, `gas_chances`, `gas_exchange` |
//! | 4. The order within a strip | `passes` |
//! | 5. The order of the strips | `phases` |

mod chance;
mod eddies;
mod fall;
mod fast_paths;
mod flight;
mod flow;
mod gas;
mod gas_chances;
mod gas_exchange;
mod gas_row;
mod passes;
mod phases;
mod powder;
mod strip;
mod tick_constants;

pub use self::phases::{MotionBuffers, step};
