//! The modder's panel: mods, a console, an inspector, a material editor and a profiler.

mod console;
mod editor;
mod inspector;
mod mod_list;
mod profiler;

use egui::RichText;

use super::{Action, home::Home, theme, tools::Toolbox};
use crate::{game::Game, world::Pos};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Mods,
    Console,
    Inspect,
    Edit,
    Profile,
}

#[derive(Default)]
pub struct Workbench {
    pub is_open: bool,
    tab: Tab,
    mods: mod_list::ModList,
    console: console::Console,
    inspector: inspector::Inspector,
    editor: editor::Editor,
    profiler: profiler::Profiler,
}

impl Workbench {
    pub fn show(
        &mut self,
        context: &egui::Context,
        game: &mut Game,
        (home, hovered): (&Home, Option<Pos>),
        tools: &mut Toolbox,
        actions: &mut Vec<Action>,
    ) {
        game.script.host.borrow_mut().is_profiling = self.is_open && self.tab == Tab::Profile;
        let panel = egui::SidePanel::right("workbench")
            .frame(theme::panel(10, 6))
            .default_width(340.0)
            .width_range(300.0..=700.0);
        panel.show_animated(context, self.is_open, |ui| {
            ui.horizontal(|ui| {
                (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 7.0);
                for (tab, name) in [
                    (Tab::Mods, "Mods"),
                    (Tab::Console, "Console"),
                    (Tab::Inspect, "Inspect"),
                    (Tab::Edit, "Edit"),
                    (Tab::Profile, "Profile"),
                ] {
                    self.console.wants_focus |=
                        ui.selectable_value(&mut self.tab, tab, RichText::new(name).size(13.0)).clicked();
                }
            });
            ui.separator();
            (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) = (20.0, 2.0);
            if self.tab == Tab::Console {
                return self.console.show(ui, actions);
            }
            egui::ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| match self.tab {
                Tab::Inspect => self.inspector.show(ui, game, hovered),
                Tab::Edit => self.editor.show(ui, game, home, tools, actions),
                Tab::Profile => self.profiler.show(ui, game),
                _ => self.mods.show(ui, game, actions),
            });
        });
    }
}
