//! The tools for bodies that keep something between frames: the one that grabs, and the one for joints.

mod grabbing;
mod joint_editor;
mod joint_panel;

pub use self::{grabbing::Grabber, joint_editor::JointEditor};
