//! The plane geometry that bodies and the SPH solver share.
//!
//! Lengths are in cells and times in ticks. x grows to the right and y downward, so a positive angle is clockwise on
//! the screen. Sines come from `libm`, which gives the same bits on every platform.

mod bitmap;
mod frame;
mod twist;

pub use glam::Vec2;

pub use self::{
    bitmap::Bitmap,
    frame::{Frame, Pose, wrap_angle},
    twist::{Inertia, Twist},
};
