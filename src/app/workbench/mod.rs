//! The *workbench* is the modder's panel. Its tabs are a list of mods, a console, an inspector, a material editor and
//! a profiler.

mod brush_state;
mod console;
mod editor;
mod inspector;
mod mod_list;
mod profiler;

use std::ops::RangeInclusive;

use egui::{RichText, ScrollArea, SidePanel, Ui};

use self::{console::Console, editor::Editor, inspector::Inspector, mod_list::ModList, profiler::Profiler};
use super::{action::Action, home::Home, theme, tools::Toolbox};
use crate::{game::Game, world::Pos};

/// The panel's width in points, and the widths that it can be dragged to.
const DEFAULT_WIDTH: f32 = 340.0;
const WIDTHS: RangeInclusive<f32> = 300.0..=700.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Mods,
    Console,
    Inspect,
    Edit,
    Profile,
}

/// The tabs in order, each with its title.
const TABS: [(Tab, &str); 5] = [
    (Tab::Mods, "Mods"),
    (Tab::Console, "Console"),
    (Tab::Inspect, "Inspect"),
    (Tab::Edit, "Edit"),
    (Tab::Profile, "Profile"),
];

/// The panel, with the state of each of its tabs.
#[derive(Default)]
pub struct Workbench {
    pub is_open: bool,
    tab: Tab,
    mods: ModList,
    console: Console,
    inspector: Inspector,
    editor: Editor,
    profiler: Profiler,
}

/// What the workbench looks at in one frame.
#[derive(Clone, Copy)]
pub struct WorkbenchSubject<'a> {
    pub game: &'a Game,
    pub home: &'a Home,
    /// The cell under the pointer.
    pub hovered: Option<Pos>,
}

impl Workbench {
    /// Shows the panel if it is open. Hooks are timed only while the profiler is in sight.
    pub fn show(
        &mut self,
        context: &egui::Context,
        subject: WorkbenchSubject,
        tools: &mut Toolbox,
        actions: &mut Vec<Action>,
    ) {
        let WorkbenchSubject { game, home, hovered } = subject;
        game.script.host.borrow_mut().is_profiling = self.is_open && self.tab == Tab::Profile;
        let panel =
            SidePanel::right("workbench").frame(theme::panel(10, 6)).default_width(DEFAULT_WIDTH).width_range(WIDTHS);
        panel.show_animated(context, self.is_open, |ui| {
            self.show_tabs(ui);
            ui.separator();
            ui.spacing_mut().interact_size.y = 20.0;
            ui.spacing_mut().button_padding.y = 2.0;
            let tab = self.tab;
            match tab {
                Tab::Mods => scrolling(ui, tab, |ui| self.mods.show(ui, game, actions)),
                // The console scrolls its log alone, so that the line for typing stays in place.
                Tab::Console => self.console.show(ui, actions),
                Tab::Inspect => scrolling(ui, tab, |ui| self.inspector.show(ui, game, hovered)),
                Tab::Edit => scrolling(ui, tab, |ui| self.editor.show(ui, game, home, tools, actions)),
                Tab::Profile => scrolling(ui, tab, |ui| self.profiler.show(ui, game)),
            }
        });
    }

    fn show_tabs(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 7.0;
            for (tab, title) in TABS {
                if ui.selectable_value(&mut self.tab, tab, RichText::new(title).size(theme::LIST_TEXT)).clicked() {
                    self.console.wants_focus = true;
                }
            }
        });
    }
}

/// Shows a tab's contents in an area that scrolls. Each tab remembers how far.
fn scrolling(ui: &mut Ui, tab: Tab, add_contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false).show(ui, add_contents);
}
