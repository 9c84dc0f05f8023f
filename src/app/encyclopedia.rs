//! The *encyclopedia* is a window that says what each material does, makes and is made from, as the registry has it.
//!
//! It has an *index* of materials on the left, and one material's *page* on the right.

use std::{
    ptr, slice,
    sync::{Arc, Weak},
};

use egui::{Button, CentralPanel, CursorIcon, RichText, ScrollArea, SidePanel, TextEdit, TextWrapMode, Ui, Vec2};

use super::{action::Action, palette::matches_search, swatch::Swatches, theme};
use crate::{
    diagnostic::Name,
    registry::{EDGE, EMPTY, Kind, Material, MaterialId, Recipe, Registry},
};

/// The material whose page is shown when none is asked for, or when the registry lacks the one that is.
const DEFAULT_PAGE: &str = "base:sand";
/// A list of more materials than this is cut short, and the rest are only counted.
const LONGEST_LIST: usize = 4;
/// How many materials are named from a list that is cut short.
const SHORTENED_LIST: usize = 2;
/// The width of the index and the height of its rows, in points.
const INDEX_WIDTH: f32 = 170.0;
const INDEX_ROW_HEIGHT: f32 = 24.0;

/// The encyclopedia's window.
#[derive(Default)]
pub struct Encyclopedia {
    pub is_open: bool,
    /// The id of the material whose page has been asked for.
    page: Option<Name>,
    search: String,
    recipes: Recipes,
}

/// The recipes of one material in one registry, which are kept from frame to frame.
#[derive(Default)]
struct Recipes {
    registry: Weak<Registry>,
    material: MaterialId,
    /// The recipes that take the material.
    uses: Vec<Recipe>,
    /// The recipes that give it without taking it.
    sources: Vec<Recipe>,
}

impl Recipes {
    /// Finds the recipes again, unless they are of this material in this registry already.
    fn update(&mut self, registry: &Arc<Registry>, material: MaterialId) {
        if ptr::eq(self.registry.as_ptr(), Arc::as_ptr(registry)) && self.material == material {
            return;
        }
        let [uses, sources] = registry.recipes(material);
        *self = Self { registry: Arc::downgrade(registry), material, uses, sources };
    }
}

impl Encyclopedia {
    /// Opens the encyclopedia at a material, or else at its default page.
    pub fn open_at(&mut self, id: Option<Name>) {
        self.is_open = true;
        self.page = id;
    }

    pub fn show(
        &mut self,
        context: &egui::Context,
        registry: &Arc<Registry>,
        swatches: &mut Swatches,
        actions: &mut Vec<Action>,
    ) {
        if !self.is_open {
            return;
        }
        let asked_for = self.page.as_ref().and_then(|id| registry.find(id));
        let Some(shown) = asked_for.or(registry.find(DEFAULT_PAGE)) else { return };
        self.recipes.update(registry, shown);

        let mut contents = Contents { registry, swatches, shown, next_page: &mut self.page };
        theme::window(context, "Encyclopedia", theme::BROWSER_SIZE).open(&mut self.is_open).show(context, |ui| {
            ui.set_min_size(ui.available_size());
            let index = SidePanel::left("index").exact_width(INDEX_WIDTH).resizable(false);
            index.show_inside(ui, |ui| contents.show_index(ui, &mut self.search));
            CentralPanel::default().show_inside(ui, |ui| {
                let page = ScrollArea::vertical().id_salt(shown).auto_shrink(false);
                page.show(ui, |ui| contents.show_page(ui, &self.recipes, actions));
            });
        });
    }
}

/// What it takes to show the index and the page in one frame.
struct Contents<'a> {
    registry: &'a Registry,
    swatches: &'a mut Swatches,
    /// The material whose page is shown.
    shown: MaterialId,
    /// Where a click on a link puts the id of its material.
    next_page: &'a mut Option<Name>,
}

impl Contents<'_> {
    fn show_index(&mut self, ui: &mut Ui, search: &mut String) {
        ui.add(TextEdit::singleline(search).hint_text("Search"));
        let found = find_materials(self.registry, &search.to_lowercase());
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, INDEX_ROW_HEIGHT, found.len(), |ui, visible_rows| {
            for &id in &found[visible_rows] {
                self.show_link(ui, id);
            }
        });
    }

    fn show_page(&mut self, ui: &mut Ui, recipes: &Recipes, actions: &mut Vec<Action>) {
        let material = &self.registry[self.shown];
        ui.horizontal(|ui| {
            ui.image((self.swatches.get(ui.ctx(), material), Vec2::splat(30.0)));
            ui.label(theme::accented(&*material.label.name).size(20.0));
            if ui.button("Paint with it").clicked() {
                actions.push(Action::ChooseMaterial(material.id.clone()));
            }
        });
        ui.label(&*material.label.description);
        ui.label(theme::faint(facts(material)).size(theme::DETAIL_TEXT));
        self.show_section(ui, "What it does", &recipes.uses);
        self.show_section(ui, "Where it comes from", &recipes.sources);
    }

    /// Shows some recipes under a heading, or nothing if there are none.
    fn show_section(&mut self, ui: &mut Ui, title: &str, recipes: &[Recipe]) {
        if recipes.is_empty() {
            return;
        }
        theme::heading(ui, title);
        for recipe in recipes {
            self.show_recipe(ui, recipe);
        }
    }

    /// Shows a recipe's note, and under that a line such as "A or B + C gives D · E".
    fn show_recipe(&mut self, ui: &mut Ui, recipe: &Recipe) {
        ui.label(theme::faint(&recipe.note).small());
        ui.add_space(-5.0);
        ui.horizontal_wrapped(|ui| {
            for (number, alternatives) in recipe.takes.iter().enumerate() {
                if number > 0 {
                    show_connective(ui, "+");
                }
                self.show_list(ui, alternatives, "or");
            }
            if !recipe.gives.is_empty() {
                show_connective(ui, "gives");
                self.show_list(ui, &recipe.gives, "·");
            }
        });
    }

    /// Shows links to some materials. Of a long list it names the page's own material, or else the first few.
    fn show_list(&mut self, ui: &mut Ui, ids: &[MaterialId], separator: &str) {
        let own = self.shown;
        let named = if ids.len() <= LONGEST_LIST {
            ids
        } else if ids.contains(&own) {
            slice::from_ref(&own)
        } else {
            &ids[..SHORTENED_LIST]
        };
        for (number, &id) in named.iter().enumerate() {
            if number > 0 {
                show_connective(ui, separator);
            }
            self.show_link(ui, id);
        }
        if named.len() < ids.len() {
            show_connective(ui, &format!("or {} more", ids.len() - named.len()));
        }
    }

    /// Shows a material's swatch and name, as a link to its page. Air has no page.
    fn show_link(&mut self, ui: &mut Ui, id: MaterialId) {
        if id == EMPTY {
            ui.label("air");
            return;
        }
        let material = &self.registry[id];
        let color = if id == self.shown { theme::ACCENT } else { theme::TEXT };
        let name = RichText::new(&*material.label.name).size(theme::LIST_TEXT).color(color);
        let swatch = (self.swatches.get(ui.ctx(), material), Vec2::splat(16.0));
        let button = Button::image_and_text(swatch, name).frame(false).wrap_mode(TextWrapMode::Extend);
        if ui.add(button).on_hover_cursor(CursorIcon::PointingHand).clicked() {
            *self.next_page = Some(material.id.clone());
        }
    }
}

/// Shows a word or a sign between the materials of a recipe.
fn show_connective(ui: &mut Ui, text: &str) {
    ui.label(theme::faint(text).size(theme::LIST_TEXT));
}

/// The materials that match a search in lower case, by name. `empty`, `edge` and the stand-ins are left out.
fn find_materials(registry: &Registry, search: &str) -> Vec<MaterialId> {
    let mut found = Vec::new();
    for (index, material) in registry.materials.iter().enumerate().skip(EDGE.index() + 1) {
        if !material.missing && matches_search(material, search) {
            found.push(MaterialId::from_index(index));
        }
    }
    found.sort_by_key(|&id| &registry[id].label.name);
    found
}

/// One line with a material's id, main numbers, abilities and tags.
fn facts(material: &Material) -> String {
    let mut facts = vec![
        material.id.to_string(),
        format!("{} kg/m³", material.numbers.density),
        format!("drawn at {} °C", material.numbers.temperature),
    ];
    if material.kind == Kind::Solid && material.strength.is_finite() {
        facts.push(format!("holds {:.1} atm a cell", material.strength));
    }
    if material.kind == Kind::Gas && material.numbers.expands != 1.0 {
        facts.push(format!("expands {} times", material.numbers.expands));
    }
    if material.anchored {
        facts.push("anchored".into());
    }
    if material.numbers.bounce > 0.0 {
        facts.push("bounces".into());
    }
    if material.conducts {
        facts.push("carries charge".into());
    }
    if material.powers {
        facts.push("gives charge".into());
    }
    if material.blows.is_some() {
        facts.push("blows".into());
    }
    if material.stains > 0.0 {
        facts.push("stains".into());
    }
    let hooks = &material.hooks;
    if !hooks.on_click.is_empty() {
        facts.push("can be clicked".into());
    }
    if !hooks.on_impact.is_empty() {
        facts.push("feels a blow".into());
    }
    if !hooks.on_tick.is_empty() || !hooks.on_create.is_empty() || !hooks.on_charge.is_empty() {
        facts.push("scripted".into());
    }
    for tag in &material.tags {
        facts.push(format!("#{tag}"));
    }
    facts.join("  ·  ")
}
