//! The *palette* is the panel on the left, which lists the materials to paint with and the tools that mods offer, on a
//! tab for each category.

mod entry;

use std::{
    mem, ptr,
    sync::{Arc, Weak},
};

use egui::{Button, ImageButton, Response, RichText, ScrollArea, SidePanel, TextEdit, Ui, vec2};
use indexmap::IndexMap;

use self::entry::{ENTRY_SIZE, Entries, Entry, SWATCH_SIZE, column_count};
use super::{
    action::Action,
    input,
    swatch::Swatches,
    theme,
    tools::{Tool, Toolbox},
};
use crate::{
    diagnostic::Name,
    game::Game,
    platform::IS_WEB,
    registry::{Material, MaterialId, Registry},
};

/// How many points wider than its entries the panel is.
const PANEL_SURPLUS: f32 = 22.0;
/// The share of the panel's height past which the tabs scroll.
const TABS_SHARE: f32 = 0.3;

/// The panel of materials.
#[derive(Default)]
pub struct Palette {
    /// The registry that `categories` and `swatches` were made from. A reload gives another.
    registry: Weak<Registry>,
    /// What is shown in each category: its materials, and then its tools.
    categories: IndexMap<Name, Vec<Entry>>,
    /// The category whose tab is chosen. With none, all are shown.
    tab: Option<Name>,
    pub swatches: Swatches,
    search: String,
    /// Whether the search field is to take the keyboard when it is next shown.
    pub wants_focus: bool,
}

/// Whether `search`, which is in lower case, is in a material's name, description, id or tags.
pub fn matches_search(material: &Material, search: &str) -> bool {
    if search.is_empty() {
        return true;
    }
    let label = &material.label;
    let mut texts = [&label.name, &label.description, &material.id].into_iter().chain(&material.tags);
    texts.any(|text| text.to_lowercase().contains(search))
}

impl Palette {
    pub fn show(&mut self, context: &egui::Context, game: &Game, tools: &mut Toolbox, actions: &mut Vec<Action>) {
        let registry = game.world().registry();
        if !ptr::eq(self.registry.as_ptr(), Arc::as_ptr(registry)) {
            self.rebuild(game);
            update_chosen_material(registry, tools);
            update_chosen_tool(game, tools);
        }
        let width = ENTRY_SIZE.x * column_count(context) as f32 + PANEL_SURPLUS;
        let panel = SidePanel::left("palette").frame(theme::panel(8, 6)).exact_width(width).resizable(false);
        panel.show(context, |ui| {
            let search_field = self.show_search_field(ui);
            ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
            ui.add_space(3.0);
            self.show_recent(ui, registry, tools);
            let is_searching = !self.search.trim().is_empty();
            if !is_searching {
                self.show_tabs(ui);
            }
            let list =
                ScrollArea::vertical().id_salt((&self.tab, is_searching)).auto_shrink(false).drag_to_scroll(IS_WEB);
            list.show(ui, |ui| {
                if is_searching {
                    self.show_matches(ui, &search_field, registry, tools, actions);
                } else {
                    self.show_categories(ui, registry, tools, actions);
                }
            });
        });
    }

    /// Clears the search, and says whether there was one.
    pub fn cancel_search(&mut self) -> bool {
        !mem::take(&mut self.search).is_empty()
    }

    /// Sorts the materials and the tools of a new load into categories, and drops the swatches of the old one.
    fn rebuild(&mut self, game: &Game) {
        let registry = game.world().registry();
        self.registry = Arc::downgrade(registry);
        self.swatches = Swatches::default();
        self.categories.clear();
        for (index, material) in registry.materials.iter().enumerate() {
            if !material.label.hidden {
                let entry = Entry::Material(MaterialId::from_index(index));
                self.categories.entry(material.label.category.clone()).or_default().push(entry);
            }
        }
        for offer in &game.script.host.borrow().offers.tools {
            self.categories.entry(offer.details.category.clone()).or_default().push(Entry::ModTool(offer.clone()));
        }
        self.tab = self.tab.take().filter(|tab| self.categories.contains_key(tab));
    }

    fn show_search_field(&mut self, ui: &mut Ui) -> Response {
        let field = TextEdit::singleline(&mut self.search)
            .hint_text("Search  ( / )")
            .desired_width(f32::INFINITY)
            .margin(theme::FIELD_MARGIN);
        let response = ui.add(field);
        if mem::take(&mut self.wants_focus) {
            response.request_focus();
        }
        response
    }

    /// Shows the materials that were chosen last. Their row is there even while it is empty, so that the list under it
    /// never jumps.
    fn show_recent(&mut self, ui: &mut Ui, registry: &Registry, tools: &mut Toolbox) {
        ui.horizontal_wrapped(|ui| {
            ui.add_space(4.0);
            ui.label(theme::section_title("Recent"));
            ui.add_space(2.0);
            if tools.recent.is_empty() {
                theme::note(ui, "none yet");
            }
            ui.spacing_mut().button_padding = vec2(2.0, 2.0);
            for name in tools.recent.clone() {
                let Some(id) = registry.find(&name) else { continue };
                let material = &registry[id];
                let button = ImageButton::new((self.swatches.get(ui.ctx(), material), SWATCH_SIZE)).frame(false);
                if ui.add(button).on_hover_text(&*material.label.name).clicked() {
                    tools.choose_material(material.id.clone());
                }
            }
        });
    }

    /// Shows a tab for each category, in the order of the alphabet, after one for them all.
    fn show_tabs(&mut self, ui: &mut Ui) {
        let mut tabs: Vec<Option<Name>> = self.categories.keys().cloned().map(Some).chain([None]).collect();
        tabs.sort();
        ui.add_space(3.0);
        ScrollArea::vertical().id_salt("tabs").max_height(ui.available_height() * TABS_SHARE).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 19.0;
            ui.spacing_mut().button_padding = vec2(6.0, 1.0);
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            ui.horizontal_wrapped(|ui| {
                for tab in tabs {
                    let name = RichText::new(tab.as_deref().unwrap_or("All")).size(theme::NOTE_TEXT);
                    if ui.add(Button::new(name).selected(self.tab == tab)).clicked() {
                        self.tab = tab;
                    }
                }
            });
        });
        ui.add_space(3.0);
    }

    /// Shows the category whose tab is chosen, or else all of them.
    fn show_categories(&mut self, ui: &mut Ui, registry: &Registry, tools: &mut Toolbox, actions: &mut Vec<Action>) {
        let mut entries = Entries { registry, swatches: &mut self.swatches, tools, actions };
        for (category, members) in &self.categories {
            if self.tab.as_ref().is_none_or(|tab| tab == category) {
                theme::heading(ui, category);
                ui.add_space(2.0);
                entries.show_all(ui, members);
            }
        }
    }

    /// Shows the materials and the tools that match the search. Enter chooses the first of them, and ends the search.
    fn show_matches(
        &mut self,
        ui: &mut Ui,
        search_field: &Response,
        registry: &Registry,
        tools: &mut Toolbox,
        actions: &mut Vec<Action>,
    ) {
        let matches = self.find_matches(registry);
        Entries { registry, swatches: &mut self.swatches, tools, actions }.show_all(ui, &matches);
        let Some(best) = matches.first() else {
            theme::note(ui, "No material or tool matches.");
            return;
        };
        if input::is_submitted(ui, search_field) {
            best.choose(registry, tools, actions);
            self.search.clear();
        }
    }

    /// The entries that match the search. One whose name it is comes first. Then the earlier it comes in a name, the
    /// earlier that entry is, and those that match in some other way are last.
    fn find_matches(&self, registry: &Registry) -> Vec<Entry> {
        let search = self.search.trim().to_lowercase();
        let mut matches: Vec<Entry> = self.categories.values().flatten().cloned().collect();
        matches.extend(Tool::ALL.iter().map(Entry::BuiltInTool));
        matches.retain(|entry| entry.matches(&search, registry));
        matches.sort_by_cached_key(|entry| {
            let name = entry.name(registry).to_lowercase();
            (name != search, name.find(&search).unwrap_or(usize::MAX))
        });
        matches
    }
}

/// Follows a rename of the brush's material, or chooses the palette's first if the brush has none.
fn update_chosen_material(registry: &Registry, tools: &mut Toolbox) {
    let Some(chosen) = &tools.material else {
        let first = registry.materials.iter().find(|material| !material.label.hidden);
        tools.material = first.map(|material| material.id.clone());
        return;
    };
    // A choice that is missing is kept, as its mod may only be halfway through being saved.
    if let Some(id) = registry.find(chosen) {
        tools.material = Some(registry[id].id.clone());
    }
}

/// Exchanges the mod's tool in the toolbox for the one of that id in a new load. If there is none, it is kept.
fn update_chosen_tool(game: &Game, tools: &mut Toolbox) {
    let Some(chosen) = &mut tools.mod_tool else { return };
    if let Some(offer) = game.script.host.borrow().offers.tools.iter().find(|offer| offer.id == chosen.id) {
        *chosen = offer.clone();
    }
}
