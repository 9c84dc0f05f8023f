//! The contents of the help window, which lists the keys.

use egui::{Grid, Ui};

use super::{theme, tools::Tool};
use crate::platform::IS_WEB;

/// The gap after each column, in points.
const COLUMN_GAP: f32 = 40.0;

/// Shows the keys in two columns: those of the tools, and the rest.
pub fn show(ui: &mut Ui) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        column(ui, "Tools", tool_rows);
        column(ui, "Everything else", other_rows);
    });
}

fn tool_rows(ui: &mut Ui) {
    for listing in &Tool::ALL {
        row(ui, &listing.key_label(), listing.name);
    }
}

fn other_rows(ui: &mut Ui) {
    row(ui, "Left, right button", "Use the tool, erase");
    row(ui, "Wheel, [ ]", "Brush size");
    row(ui, "Q, P, W", "Square brush, replace, pin");
    row(ui, "U, Y", "Turn, flip a gate or a fan");
    row(ui, "Ctrl+wheel, + - 0", "Zoom");
    row(ui, "Middle button, arrows, Shift+wheel", "Pan");
    row(ui, "Space, N or .", "Pause, one tick");
    row(ui, "< >", "Slower, faster");
    row(ui, "Ctrl+Z, Ctrl+Y", "Undo, redo");
    row(ui, "Ctrl+C, X, V", "Copy, cut, paste");
    row(ui, "Ctrl+A, Delete", "Select all, delete what is selected");
    row(ui, "Ctrl+S, Ctrl+Shift+S", "Save, save as");
    row(ui, "Ctrl+O, N, E", "Open, new world, share as a picture");
    row(ui, "/ or Ctrl+F", "Search materials and tools");
    row(ui, "1 to 5", "Natural, heat, charge, awake, pressure");
    row(ui, "Tab", "Into a deep zone, and out");
    row(ui, "F1, F2, F3, F4", "Help, encyclopedia, workbench, library");
    row(ui, "F5", "Play mode: the keys go to the mods");
    row(ui, "F8", "Mute");
    row(ui, "F12, F9", "Screenshot, record a GIF");
    if !IS_WEB {
        row(ui, "Ctrl+Q", "Quit");
    }
}

fn column(ui: &mut Ui, title: &str, add_rows: fn(&mut Ui)) {
    ui.vertical(|ui| {
        theme::heading(ui, title);
        Grid::new(title).spacing([14.0, 3.0]).min_col_width(10.0).show(ui, add_rows);
    });
    ui.add_space(COLUMN_GAP);
}

fn row(ui: &mut Ui, keys: &str, meaning: &str) {
    ui.label(theme::accented(keys));
    ui.label(meaning);
    ui.end_row();
}
