//! Spreads independent jobs over threads, or keeps them on this one when there is too little to share.
//!
//! - The *caller* is the thread that runs the tick. It is thread 0.
//! - The *helpers* are the pool's other threads, numbered from 1.
//! - A *job* is a piece of work that depends on no other, such as one chunk of one stage.
//! - A *task* is a closure that several threads run at once. Each takes jobs from a common list until none is left.
//! - The *board* is where the caller posts a task for the helpers to find.
//!
//! [`ThreadPool::run`] wakes the helpers and gives out a [`Workers`]. Each [`Workers::for_each`] then posts one task.
//!
//! | file | its job |
//! |---|---|
//! | `finally` | cleans up after a panic |
//! | `board` | hands one task to the helpers, and explains why that is sound |
//! | `pool_state` | keeps the helpers looking at the board |
//! | `jobs` | divides jobs among the threads |
//! | `pool` | owns the threads |

mod board;
mod finally;
mod jobs;
mod pool;
mod pool_state;

pub use self::{
    jobs::Workers,
    pool::{Delegated, ThreadPool},
};
