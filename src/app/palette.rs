//! The *palette* is the panel on the left, which lists the materials to paint with by category, and then mods' tools.

use std::{
    mem, ptr,
    sync::{Arc, Weak},
};

use egui::{
    CollapsingHeader, Image, ImageButton, Rect, Response, RichText, ScrollArea, Sense, SidePanel, StrokeKind, TextEdit,
    TextStyle, TextWrapMode, Ui, Vec2, WidgetText, vec2,
};
use indexmap::IndexMap;

use super::{
    action::Action,
    input,
    swatch::Swatches,
    theme,
    tools::{ModTool, Tool, Toolbox},
};
use crate::{
    diagnostic::Name,
    game::Game,
    registry::{Material, Registry, names::sentence_case},
};

/// The size of one material's entry, in points.
const ENTRY_SIZE: Vec2 = vec2(121.0, 26.0);
/// How many points wider than its entries the panel is.
const PANEL_SURPLUS: f32 = 22.0;
const SWATCH_SIZE: Vec2 = vec2(20.0, 20.0);
/// The points from an entry's left edge to the middle of its swatch.
const SWATCH_OFFSET: f32 = 14.0;
/// The points from an entry's left edge to its name.
const NAME_OFFSET: f32 = 29.0;
/// The width in points past which a name is cut short.
const NAME_WIDTH: f32 = ENTRY_SIZE.x - NAME_OFFSET - 1.0;

/// The panel of materials.
#[derive(Default)]
pub struct Palette {
    /// The registry that `categories` and `swatches` were made from. A reload gives another.
    registry: Weak<Registry>,
    /// The materials that are shown in each category, as indices into the registry's.
    categories: IndexMap<Name, Vec<usize>>,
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
            self.rebuild(registry);
            update_chosen_material(registry, tools);
        }
        let width = ENTRY_SIZE.x * column_count(context) as f32 + PANEL_SURPLUS;
        let panel = SidePanel::left("palette").frame(theme::panel(8, 6)).exact_width(width).resizable(false);
        panel.show(context, |ui| {
            let search_field = self.show_search_field(ui);
            ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
            ui.add_space(3.0);
            self.show_recent(ui, registry, tools);
            ScrollArea::vertical().auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
                if self.search.trim().is_empty() {
                    self.show_categories(ui, registry, tools, actions);
                    show_mod_tools(ui, game, tools);
                } else {
                    self.show_matches(ui, &search_field, registry, tools, actions);
                }
            });
        });
    }

    /// Sorts the materials of a new registry into categories, and drops the swatches of the old one.
    fn rebuild(&mut self, registry: &Arc<Registry>) {
        let search = mem::take(&mut self.search);
        *self = Self { registry: Arc::downgrade(registry), search, ..Self::default() };
        for (index, material) in registry.materials.iter().enumerate() {
            if !material.label.hidden {
                self.categories.entry(material.label.category.clone()).or_default().push(index);
            }
        }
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

    fn show_categories(&mut self, ui: &mut Ui, registry: &Registry, tools: &mut Toolbox, actions: &mut Vec<Action>) {
        let mut entries = Entries { registry, swatches: &mut self.swatches, tools, actions };
        for (category, members) in &self.categories {
            let header = CollapsingHeader::new(theme::section_title(category)).default_open(true);
            header.show_unindented(ui, |ui| entries.show_all(ui, members));
        }
    }

    /// Shows the materials that match the search. Enter chooses the first of them, and ends the search.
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
        let Some(&best) = matches.first() else {
            theme::note(ui, "No material matches.");
            return;
        };
        if input::is_submitted(ui, search_field) {
            tools.choose_material(registry.materials[best].id.clone());
            self.search.clear();
        }
    }

    /// The indices of the materials that match the search. The earlier it comes in a name, the earlier that material
    /// is, and those that match in some other way are last.
    fn find_matches(&self, registry: &Registry) -> Vec<usize> {
        let search = self.search.trim().to_lowercase();
        let mut matches: Vec<usize> = self.categories.values().flatten().copied().collect();
        matches.retain(|&index| matches_search(&registry.materials[index], &search));
        matches.sort_by_key(|&index| {
            let name = registry.materials[index].label.name.to_lowercase();
            name.find(&search).unwrap_or(usize::MAX)
        });
        matches
    }
}

/// How many entries stand side by side.
fn column_count(context: &egui::Context) -> usize {
    if theme::is_narrow(context) { 1 } else { 2 }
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

/// Shows a button for each tool that a mod offers.
fn show_mod_tools(ui: &mut Ui, game: &Game, tools: &mut Toolbox) {
    let host = game.script.host.borrow();
    if !host.tools.is_empty() {
        theme::heading(ui, "Tools from mods");
    }
    ui.horizontal_wrapped(|ui| {
        for offered in &host.tools {
            let is_chosen =
                tools.tool == Tool::Mod && tools.mod_tool.as_ref().is_some_and(|chosen| chosen.id == offered.id);
            let bare_name = offered.id.rsplit(':').next().unwrap_or_default();
            let tooltip = format!("{}\n{}", offered.description, offered.id);
            let button = ui.selectable_label(is_chosen, &*sentence_case(bare_name));
            if button.on_hover_text(tooltip.trim()).clicked() {
                tools.choose(Tool::Mod);
                tools.mod_tool = Some(ModTool { id: offered.id.clone(), is_once: offered.is_once });
            }
        }
    });
}

/// What it takes to show materials' entries, and to act on a click on one.
struct Entries<'a> {
    registry: &'a Registry,
    swatches: &'a mut Swatches,
    tools: &'a mut Toolbox,
    actions: &'a mut Vec<Action>,
}

impl Entries<'_> {
    /// Shows the materials with these indices, in rows.
    fn show_all(&mut self, ui: &mut Ui, indices: &[usize]) {
        for row in indices.chunks(column_count(ui.ctx())) {
            ui.horizontal(|ui| {
                for &index in row {
                    self.show_one(ui, &self.registry.materials[index]);
                }
            });
        }
        ui.add_space(4.0);
    }

    /// Shows one material. A click chooses it, and a right click opens the encyclopedia at it.
    fn show_one(&mut self, ui: &mut Ui, material: &Material) {
        let (rect, response) = ui.allocate_exact_size(ENTRY_SIZE, Sense::CLICK);
        if response.clicked() {
            self.tools.choose_material(material.id.clone());
        }
        if response.secondary_clicked() {
            self.actions.push(Action::Describe(material.id.clone()));
        }
        if !ui.is_rect_visible(rect) {
            return;
        }

        let is_chosen = self.tools.material.as_ref() == Some(&material.id) && self.tools.tool.paints();
        if is_chosen {
            ui.painter().rect(rect, theme::BUTTON_RADIUS, theme::SELECTED, (1.0, theme::ACCENT), StrokeKind::Inside);
        } else if response.hovered() {
            ui.painter().rect_filled(rect, theme::BUTTON_RADIUS, theme::RAISED);
        }

        let swatch = Rect::from_center_size(rect.left_center() + vec2(SWATCH_OFFSET, 0.0), SWATCH_SIZE);
        Image::new((self.swatches.get(ui.ctx(), material), swatch.size())).paint_at(ui, swatch);

        let name = WidgetText::from(RichText::new(&*material.label.name).size(theme::LIST_TEXT));
        let name = name.into_galley(ui, Some(TextWrapMode::Truncate), NAME_WIDTH, TextStyle::Body);
        ui.painter().galley(rect.left_center() + vec2(NAME_OFFSET, -name.size().y / 2.0), name, theme::TEXT);

        response.on_hover_ui(|ui| show_tooltip(ui, material));
    }
}

fn show_tooltip(ui: &mut Ui, material: &Material) {
    ui.set_max_width(300.0);
    ui.label(theme::accented(&*material.label.name));
    if !material.label.description.is_empty() {
        ui.label(&*material.label.description);
    }
    ui.label(theme::faint(format!("{} · {} · right-click for more", material.id, material.kind.name())).small());
}
