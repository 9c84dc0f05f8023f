//! What a world sounds like. It only reads the world, and nothing here is state.
//!
//! ```text
//! the tick's noises ─────┐
//!                        ├─▶ ear ─▶ notes ─▶ mixer ─▶ frames ─▶ the speaker, or a tape
//! moving and burning     │    ▲
//! cells, from `murmur` ──┘    └─ clips, from `synthesis` or from a mod's file
//! ```
//!
//! One sound for each event would be a din, so the ear counts events, and plays a few short clips for each count. Such a
//! clip is a *grain*, and a steady sound is a stream of grains that overlap.

mod decoding;
mod ear;
mod mixer;
mod murmur;
mod synthesis;
mod tape;

pub use self::{
    decoding::decode,
    ear::Ear,
    mixer::{Mixer, Note},
    tape::Tape,
};
use crate::limits::TICKS_PER_SECOND;

/// A *frame* is one sample for the left and one for the right. This is how many there are in a second.
pub const FRAME_RATE: u32 = 48_000;
/// The frames that one tick lasts.
pub const FRAMES_PER_TICK: usize = FRAME_RATE as usize / TICKS_PER_SECOND as usize;
