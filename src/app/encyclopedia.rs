//! What each material does, makes and is made from, as the registry has it.

use std::sync::{Arc, Weak};

use egui::{RichText, TextEdit, Ui, vec2};

use super::{Action, palette::is_found, swatch::Swatches, theme};
use crate::{
    diagnostic::Name,
    registry::{EMPTY, Material, MaterialId, Recipe, Registry},
};

/// A longer list of materials is only counted.
const LONGEST_LIST: usize = 4;

#[derive(Default)]
pub struct Encyclopedia {
    pub is_open: bool,
    page: Option<Name>,
    search: String,
    /// The recipes of one material, in one registry.
    recipes: (Weak<Registry>, MaterialId, [Vec<Recipe>; 2]),
}

struct Page<'a> {
    registry: &'a Registry,
    swatches: &'a mut Swatches,
    shown: MaterialId,
    turn_to: &'a mut Option<Name>,
}

impl Encyclopedia {
    pub fn open_at(&mut self, id: Option<Name>) {
        (self.is_open, self.page) = (true, id);
    }

    pub fn show(
        &mut self,
        context: &egui::Context,
        registry: &Arc<Registry>,
        swatches: &mut Swatches,
        actions: &mut Vec<Action>,
    ) {
        let Some(shown) =
            self.page.as_ref().and_then(|id| registry.find(id)).or(registry.find("base:sand")).filter(|_| self.is_open)
        else {
            return;
        };
        if !std::ptr::eq(self.recipes.0.as_ptr(), Arc::as_ptr(registry)) || self.recipes.1 != shown {
            self.recipes = (Arc::downgrade(registry), shown, registry.recipes(shown));
        }
        let mut page = Page { registry, swatches, shown, turn_to: &mut self.page };
        theme::window(context, "Encyclopedia", vec2(700.0, 440.0)).open(&mut self.is_open).show(context, |ui| {
            ui.set_min_size(ui.available_size());
            egui::SidePanel::left("index").exact_width(170.0).resizable(false).show_inside(ui, |ui| {
                ui.add(TextEdit::singleline(&mut self.search).hint_text("Search"));
                let search = self.search.to_lowercase();
                let mut found: Vec<_> = (0..)
                    .map(MaterialId::from_index)
                    .zip(&registry.materials)
                    .skip(2)
                    .filter(|(_, it)| !it.missing && is_found(it, &search))
                    .collect();
                found.sort_by_key(|(_, it)| &it.label.name);
                egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, 24.0, found.len(), |ui, rows| {
                    found[rows].iter().for_each(|&(id, _)| page.link(ui, id))
                });
            });
            egui::CentralPanel::default().show_inside(ui, |ui| {
                egui::ScrollArea::vertical().id_salt(shown).auto_shrink(false).show(ui, |ui| {
                    let material = &registry[shown];
                    ui.horizontal(|ui| {
                        ui.image((page.swatches.get(context, material), vec2(30.0, 30.0)));
                        ui.label(RichText::new(&*material.label.name).size(20.0).color(theme::ACCENT));
                        actions.extend(
                            ui.button("Paint with it").clicked().then(|| Action::ChooseMaterial(material.id.clone())),
                        );
                    });
                    ui.label(&*material.label.description);
                    ui.label(RichText::new(facts(material)).size(12.5).color(theme::FAINT));
                    for (title, recipes) in ["What it does", "Where it comes from"]
                        .into_iter()
                        .zip(&self.recipes.2)
                        .filter(|(_, it)| !it.is_empty())
                    {
                        theme::heading(ui, title);
                        recipes.iter().for_each(|recipe| page.recipe(ui, recipe));
                    }
                });
            });
        });
    }
}

fn facts(material: &Material) -> String {
    let hooks = &material.hooks;
    let is_scripted = !hooks.on_tick.is_empty() || !hooks.on_create.is_empty() || !hooks.on_charge.is_empty();
    let traits = [
        (material.conducts, "carries charge"),
        (material.powers, "gives charge"),
        (material.blows.is_some(), "blows"),
        (is_scripted, "scripted"),
    ];
    let numbers = [
        material.id.to_string(),
        format!("{} kg/m³", material.numbers.density),
        format!("drawn at {} °C", material.numbers.temperature),
    ];
    let traits = traits.into_iter().filter(|&(has, _)| has).map(|(_, name)| name.into());
    numbers
        .into_iter()
        .chain(traits)
        .chain(material.tags.iter().map(|tag| format!("#{tag}")))
        .collect::<Vec<_>>()
        .join("  ·  ")
}

impl Page<'_> {
    fn link(&mut self, ui: &mut Ui, id: MaterialId) {
        let material = &self.registry[id];
        if id == EMPTY {
            ui.label("air");
            return;
        }
        let name = RichText::new(&*material.label.name).size(13.0).color(if id == self.shown {
            theme::ACCENT
        } else {
            theme::TEXT
        });
        let button = egui::Button::image_and_text((self.swatches.get(ui.ctx(), material), vec2(16.0, 16.0)), name)
            .frame(false)
            .wrap_mode(egui::TextWrapMode::Extend);
        if ui.add(button).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            *self.turn_to = Some(material.id.clone());
        }
    }

    fn list(&mut self, ui: &mut Ui, ids: &[MaterialId], joint: &str) {
        let own = [self.shown];
        let is_long = ids.len() > LONGEST_LIST;
        let shown = if is_long && ids.contains(&self.shown) {
            &own
        } else {
            &ids[..ids.len().min(if is_long { 2 } else { LONGEST_LIST })]
        };
        for (number, &id) in shown.iter().enumerate() {
            if number > 0 {
                faint(ui, joint);
            }
            self.link(ui, id);
        }
        if is_long {
            faint(ui, &format!("or {} more", ids.len() - shown.len()));
        }
    }

    fn recipe(&mut self, ui: &mut Ui, Recipe { takes, gives, note }: &Recipe) {
        ui.label(RichText::new(note).small().color(theme::FAINT));
        ui.add_space(-5.0);
        ui.horizontal_wrapped(|ui| {
            for (number, any_of) in takes.iter().enumerate() {
                if number > 0 {
                    faint(ui, "+");
                }
                self.list(ui, any_of, "or");
            }
            if !gives.is_empty() {
                faint(ui, "gives");
                self.list(ui, gives, "·");
            }
        });
    }
}

fn faint(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(13.0).color(theme::FAINT));
}
