//! The card at the top right of the canvas, which holds the settings of the selected zone or joint.

use egui::{Align2, Grid, Order, Slider, SliderClamping, Ui, vec2};

use super::{action::Action, theme};

/// The width of the card's contents, the length of a slider, and the height of a row, in points.
const WIDTH: f32 = 246.0;
const SLIDER_LENGTH: f32 = 108.0;
const ROW_HEIGHT: f32 = 20.0;

pub fn show(context: &egui::Context, id: &'static str, add_contents: impl FnOnce(&mut Ui)) {
    let corner = context.available_rect().right_top() + vec2(-theme::CARD_MARGIN, theme::CARD_MARGIN);
    theme::floating(id, Align2::RIGHT_TOP, corner).order(Order::Foreground).show(context, |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width(WIDTH);
            let spacing = ui.spacing_mut();
            spacing.slider_width = SLIDER_LENGTH;
            spacing.interact_size.y = ROW_HEIGHT;
            spacing.button_padding.y = 2.0;
            add_contents(ui);
        });
    });
}

/// Shows a grid of settings, and starts a step to undo when an edit begins. A whole drag on a slider is one step.
pub fn show_rows(ui: &mut Ui, actions: &mut Vec<Action>, add_rows: impl FnOnce(&mut Rows)) {
    Grid::new("rows").spacing([8.0, 4.0]).show(ui, |ui| {
        let mut rows = Rows { ui, has_edit_begun: false };
        add_rows(&mut rows);
        if rows.has_edit_begun {
            actions.push(Action::Checkpoint);
        }
    });
}

/// The grid of settings, while it is being filled.
pub struct Rows<'a> {
    ui: &'a mut Ui,
    /// Whether a drag on a slider has just begun, or a value has been changed in some other way.
    has_edit_begun: bool,
}

impl Rows<'_> {
    /// Adds a slider after its name.
    pub fn add(&mut self, name: &str, slider: Slider) {
        self.add_if(true, name, slider);
    }

    /// The same, but greyed out unless it `is_enabled`.
    pub fn add_if(&mut self, is_enabled: bool, name: &str, slider: Slider) {
        self.ui.label(theme::faint(name));
        self.add_slider(is_enabled, slider);
        self.ui.end_row();
    }

    /// Adds a box to tick, in the column of the sliders.
    pub fn add_switch(&mut self, name: &str, is_on: &mut bool) {
        self.ui.label("");
        self.has_edit_begun |= self.ui.checkbox(is_on, name).changed();
        self.ui.end_row();
    }

    /// Adds a box that switches a value on, at `first_value`, and a slider for it while it is on.
    pub fn add_optional(
        &mut self,
        name: &str,
        value: &mut Option<f32>,
        first_value: f32,
        slider_of: impl FnOnce(&mut f32) -> Slider<'_>,
    ) {
        let mut is_on = value.is_some();
        if self.ui.checkbox(&mut is_on, name).changed() {
            *value = is_on.then_some(first_value);
            self.has_edit_begun = true;
        }
        if let Some(value) = value {
            self.add_slider(true, slider_of(value));
        }
        self.ui.end_row();
    }

    fn add_slider(&mut self, is_enabled: bool, slider: Slider) {
        let response = self.ui.add_enabled(is_enabled, slider.clamping(SliderClamping::Edits));
        self.has_edit_begun |= response.drag_started() || (response.changed() && !response.dragged());
    }
}
