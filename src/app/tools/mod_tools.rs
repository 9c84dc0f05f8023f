//! Using the tool that a mod offers.

use egui::{Layout, TopBottomPanel};

use super::{
    tool::Tool,
    toolbox::{Drag, Toolbox},
};
use crate::{
    app::{action::Action, forms, theme},
    registry::Registry,
    script::{
        offers::{self, Offer},
        player::ToolUse,
    },
};

/// The points that an option needs in the bar, with its name.
const OPTION_ROOM: f32 = 230.0;

impl Toolbox {
    /// Takes up a mod's tool.
    pub fn choose_mod_tool(&mut self, offer: &Offer<offers::Tool>) {
        self.choose(Tool::Mod);
        self.mod_tool = Some(offer.clone());
    }

    /// The mod's tool that is in hand, if one is.
    pub fn mod_tool_in_hand(&self) -> Option<&Offer<offers::Tool>> {
        self.mod_tool.as_ref().filter(|_| self.tool == Tool::Mod)
    }

    /// Uses the tool if the last gesture has begun a drag, moved it to another cell or ended it. `before` is the drag
    /// as it was before that gesture.
    pub(super) fn use_mod_tool(&self, before: Option<Drag>, actions: &mut Vec<Action>) {
        let Some(offer) = self.mod_tool_in_hand() else { return };
        match (before, self.drag) {
            (None, Some(drag)) => actions.extend([Action::Checkpoint, Action::UseModTool(self.usage(offer, drag))]),
            (Some(before), Some(drag)) if before.at != drag.at && !offer.details.is_once => {
                actions.push(Action::UseModTool(self.usage(offer, drag)));
            }
            (Some(drag), None) => {
                actions.push(Action::UseModTool(ToolUse { is_release: true, ..self.usage(offer, drag) }))
            }
            _ => {}
        }
    }

    /// What the tool does in the next tick, if it is held down and `repeats`.
    pub fn next_tick_use(&self) -> Option<ToolUse> {
        Some(self.usage(self.mod_tool_in_hand().filter(|offer| offer.details.repeats)?, self.drag?))
    }

    fn usage(&self, offer: &Offer<offers::Tool>, drag: Drag) -> ToolUse {
        ToolUse {
            id: offer.id.clone(),
            at: drag.at,
            from: drag.from,
            radius: self.brush_radius().into(),
            material: self.material.clone(),
            has_shift: self.has_shift,
            is_secondary: drag.erases,
            options: self.options.get(&offer.id).cloned().unwrap_or_default(),
            is_release: false,
        }
    }

    /// Shows a bar with the name of the tool in hand and its options, if it is a mod's and has any.
    pub fn show_options(&mut self, context: &egui::Context, registry: &Registry) {
        let Some(offer) = self.mod_tool.as_ref().filter(|offer| self.tool == Tool::Mod && !offer.options.is_empty())
        else {
            return;
        };
        let values = self.options.entry(offer.id.clone()).or_default();
        TopBottomPanel::top("options").frame(theme::panel(12, 4)).show(context, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.label(theme::accented(&*offer.name));
                for option in &offer.options {
                    // An option's name must not be parted from its widget, so the two wrap as one.
                    let size = egui::vec2(OPTION_ROOM, ui.spacing().interact_size.y);
                    ui.allocate_ui_with_layout(size, Layout::left_to_right(egui::Align::Center), |ui| {
                        forms::show_option(ui, option, values, registry);
                    });
                }
            });
        });
    }
}
