//! The row of tools over the world.

use egui::{RichText, Slider, vec2};

use super::{Icon, Tool, Toolbox, icon_button};
use crate::app::theme;

impl Toolbox {
    pub fn show_bar(&mut self, context: &egui::Context, is_inside: bool) {
        egui::TopBottomPanel::top("tools").frame(theme::panel(8, 4)).show(context, |ui| {
            ui.horizontal_wrapped(|ui| {
                (ui.spacing_mut().item_spacing, ui.spacing_mut().slider_width) = (vec2(2.0, 2.0), 80.0);
                for (tool, name, key, help) in
                    Tool::ALL.into_iter().filter(|&(tool, ..)| !is_inside || tool.works_in_depth())
                {
                    if matches!(tool, Tool::Eraser | Tool::Heat | Tool::Stir) {
                        ui.add(egui::Separator::default().spacing(8.0));
                    }
                    let button = icon_button(ui, Icon::Tool(tool), self.tool == tool).on_hover_ui(|ui| {
                        ui.label(RichText::new(format!("{name}  ({})", key.to_ascii_uppercase())).color(theme::ACCENT));
                        ui.label(help);
                    });
                    if button.clicked() {
                        self.choose(tool);
                    }
                }
                ui.add(egui::Separator::default().spacing(8.0));
                self.is_square ^= icon_button(ui, if self.is_square { Icon::Square } else { Icon::Round }, false)
                    .on_hover_text("Round or square brush  (Q)")
                    .clicked();
                self.replaces ^= icon_button(ui, Icon::Replace, self.replaces)
                    .on_hover_text("Replace: paint over whatever is there  (P)")
                    .clicked();
                ui.spacing_mut().item_spacing.x = 8.0;
                // A slider does not wrap by itself.
                if ui.available_size_before_wrap().x < 144.0 {
                    ui.end_row()
                } else {
                    ui.add_space(8.0)
                }
                ui.add(Slider::new(&mut self.size, Self::SIZES).logarithmic(true))
                    .on_hover_text("Brush size: the wheel, or [ and ]");
            });
        });
    }
}
