//! The *workbench* is the modder's panel. Its tabs are a list of mods, a console, an inspector, a material editor, a
//! profiler and an editor of code.

mod brush_state;
mod code;
mod console;
mod editor;
mod inspector;
mod mod_list;
mod profiler;

use std::ops::RangeInclusive;

use egui::{RichText, ScrollArea, SidePanel, Ui};

use self::{code::Code, console::Console, editor::Editor, inspector::Inspector, mod_list::ModList, profiler::Profiler};
use super::{action::Action, home::Home, theme, tools::Toolbox};
use crate::{game::Game, world::Pos};

/// The panel's width in points, and the widths that it can be dragged to.
const DEFAULT_WIDTH: f32 = 340.0;
const WIDTHS: RangeInclusive<f32> = 300.0..=700.0;
/// It is wider for code, but takes no more than this share of the room that there is.
const CODE_WIDTH: f32 = 560.0;
const CODE_SHARE: f32 = 0.6;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Mods,
    Console,
    Inspect,
    Edit,
    Profile,
    Code,
}

/// The tabs in order, each with its title.
const TABS: [(Tab, &str); 6] = [
    (Tab::Mods, "Mods"),
    (Tab::Console, "Console"),
    (Tab::Inspect, "Inspect"),
    (Tab::Edit, "Edit"),
    (Tab::Profile, "Profile"),
    (Tab::Code, "Code"),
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
    code: Code,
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
        let panel = if self.tab == Tab::Code {
            SidePanel::right("code")
                .default_width(CODE_WIDTH.min(context.available_rect().width() * CODE_SHARE))
                .min_width(*WIDTHS.start())
        } else {
            SidePanel::right("workbench").default_width(DEFAULT_WIDTH).width_range(WIDTHS)
        };
        let panel = panel.frame(theme::panel(10, 6));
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
                Tab::Code => self.code.show(ui, game, home, actions),
            }
        });
    }

    pub fn open_code(&mut self) {
        (self.is_open, self.tab) = (true, Tab::Code);
    }

    /// Keeps the code that has been typed and not saved.
    pub fn keep_drafts(&mut self) {
        self.code.keep_draft();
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
