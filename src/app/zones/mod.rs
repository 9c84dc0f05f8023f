//! Zones in the window: dragging them out, moving and resizing them, their outlines, and the panel of their settings.
//!
//! A *zone* is a rectangle in which a fluid solver runs: SPH in a liquid zone, and a grid of air in a smoke zone. Each
//! kind has a tool, which can only take hold of zones of that kind. At most one zone is *selected*, and has its panel
//! shown.

mod drag;
mod editor;
mod labels;
mod outlines;
mod panel;

pub use self::editor::ZoneEditor;
