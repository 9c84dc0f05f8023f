//! The tools, and turning the pointer into commands with them.
//!
//! - The *brush* is the round or square patch under the pointer that most tools act on.
//! - A *drag* lasts from a press of a button to its release.
//! - A *freehand* tool acts all along the pointer's path, and goes on acting in each tick while it is held still. The
//!   others act on the press, or on the shape that has been dragged out by the release.
//!
//! The tools for zones, signs, grabbing and joints are only chosen here. Their work is done in `zones`, `signs` and
//! `bodies`.

mod bar;
mod clicking;
mod icons;
mod mod_tools;
mod outline;
mod pointer;
mod tool;
mod toolbox;

pub use self::{
    icons::{Icon, icon_button, paint_icon, small_icon_button},
    tool::{Tool, ToolListing},
    toolbox::{FULL_COVERAGE, Toolbox},
};
