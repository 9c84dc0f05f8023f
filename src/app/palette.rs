//! The materials to paint with, by category.

use std::sync::{Arc, Weak};

use egui::{RichText, Sense, TextEdit, Ui, vec2};
use indexmap::IndexMap;

use super::{
    Action,
    swatch::Swatches,
    theme,
    tools::{Tool, Toolbox},
};
use crate::{
    diagnostic::Name,
    game::Game,
    registry::{Material, Registry, names::sentence_case},
};

const COLUMN_WIDTH: f32 = 121.0;
const ROW_HEIGHT: f32 = 26.0;

#[derive(Default)]
pub struct Palette {
    /// What `categories` and `swatches` were made from.
    registry: Weak<Registry>,
    /// Indices into its materials.
    categories: IndexMap<Name, Vec<usize>>,
    pub swatches: Swatches,
    search: String,
    pub wants_focus: bool,
}

/// `search` is in lower case. It looks in the name, the description and the tags.
pub fn is_found(material: &Material, search: &str) -> bool {
    let label = &material.label;
    [&label.name, &label.description, &material.id]
        .into_iter()
        .chain(&material.tags)
        .any(|text| search.is_empty() || text.to_lowercase().contains(search))
}

impl Palette {
    pub fn show(&mut self, context: &egui::Context, game: &Game, tools: &mut Toolbox, actions: &mut Vec<Action>) {
        let registry = game.world().registry().clone();
        if !std::ptr::eq(self.registry.as_ptr(), Arc::as_ptr(&registry)) {
            self.rebuild(&registry, tools);
        }
        let columns = if theme::is_narrow(context) { 1 } else { 2 };
        let width = COLUMN_WIDTH * columns as f32 + 22.0;
        egui::SidePanel::left("palette").frame(theme::panel(8, 6)).exact_width(width).resizable(false).show(
            context,
            |ui| {
                let field = ui.add(
                    TextEdit::singleline(&mut self.search)
                        .hint_text("Search  ( / )")
                        .desired_width(f32::INFINITY)
                        .margin(vec2(6.0, 4.0)),
                );
                if std::mem::take(&mut self.wants_focus) {
                    field.request_focus();
                }
                ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
                ui.add_space(3.0);
                self.show_recent(ui, &registry, tools);
                let search = self.search.trim().to_lowercase();
                egui::ScrollArea::vertical().auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
                    let mut list = |ui: &mut Ui, members: &[usize], tools: &mut Toolbox| {
                        for row in members.chunks(columns) {
                            ui.horizontal(|ui| {
                                row.iter().for_each(|&index| {
                                    entry(ui, &registry.materials[index], &mut self.swatches, tools, actions)
                                })
                            });
                        }
                        ui.add_space(4.0);
                    };
                    if search.is_empty() {
                        for (category, members) in &self.categories {
                            egui::CollapsingHeader::new(theme::section_title(category))
                                .default_open(true)
                                .show_unindented(ui, |ui| list(ui, members, tools));
                        }
                        return mod_tools(ui, game, tools);
                    }
                    let mut found: Vec<usize> = self
                        .categories
                        .values()
                        .flatten()
                        .copied()
                        .filter(|&index| is_found(&registry.materials[index], &search))
                        .collect();
                    found.sort_by_key(|&index| {
                        registry.materials[index].label.name.to_lowercase().find(&search).unwrap_or(usize::MAX)
                    });
                    list(ui, &found, tools);
                    match found.first() {
                        Some(&best) if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) => {
                            tools.choose_material(registry.materials[best].id.clone());
                            self.search.clear();
                        }
                        Some(_) => {}
                        None => theme::note(ui, "No material matches."),
                    }
                });
            },
        );
    }

    /// Its row is there even while it is empty, so that the list under it never jumps.
    fn show_recent(&mut self, ui: &mut Ui, registry: &Registry, tools: &mut Toolbox) {
        ui.horizontal_wrapped(|ui| {
            ui.add_space(4.0);
            ui.label(theme::section_title("Recent"));
            ui.add_space(2.0);
            ui.spacing_mut().button_padding = vec2(2.0, 2.0);
            for material in tools.recent.clone().iter().filter_map(|id| registry.find(id)).map(|id| &registry[id]) {
                let button =
                    egui::ImageButton::new((self.swatches.get(ui.ctx(), material), vec2(20.0, 20.0))).frame(false);
                if ui.add(button).on_hover_text(&*material.label.name).clicked() {
                    tools.choose_material(material.id.clone());
                }
            }
        });
    }

    fn rebuild(&mut self, registry: &Arc<Registry>, tools: &mut Toolbox) {
        *self =
            Self { registry: Arc::downgrade(registry), search: std::mem::take(&mut self.search), ..Self::default() };
        let shown = || registry.materials.iter().enumerate().filter(|(_, material)| !material.label.hidden);
        shown().for_each(|(index, material)| {
            self.categories.entry(material.label.category.clone()).or_default().push(index)
        });
        // A choice that is missing is kept, as its mod may only be halfway through being saved.
        let renamed = tools.material.as_ref().and_then(|id| registry.find(id)).map(|id| registry[id].id.clone());
        tools.material =
            renamed.or(tools.material.take()).or_else(|| shown().next().map(|(_, first)| first.id.clone()));
    }
}

fn mod_tools(ui: &mut Ui, game: &Game, tools: &mut Toolbox) {
    let offered = &game.script.host.borrow().tools;
    if !offered.is_empty() {
        theme::heading(ui, "Tools from mods");
    }
    ui.horizontal_wrapped(|ui| {
        for tool in offered {
            let (is_chosen, name) = (
                tools.tool == Tool::Mod && tools.mod_tool.as_ref().is_some_and(|(id, _)| *id == tool.id),
                tool.id.rsplit(':').next().unwrap_or_default(),
            );
            if ui
                .selectable_label(is_chosen, &*sentence_case(name))
                .on_hover_text(format!("{}\n{}", tool.description, tool.id).trim())
                .clicked()
            {
                tools.choose(Tool::Mod);
                tools.mod_tool = Some((tool.id.clone(), tool.is_once));
            }
        }
    });
}

fn entry(ui: &mut Ui, material: &Material, swatches: &mut Swatches, tools: &mut Toolbox, actions: &mut Vec<Action>) {
    let (rect, response) = ui.allocate_exact_size(vec2(COLUMN_WIDTH, ROW_HEIGHT), Sense::CLICK);
    if response.clicked() {
        tools.choose_material(material.id.clone());
    }
    actions.extend(response.secondary_clicked().then(|| Action::Describe(material.id.clone())));
    if !ui.is_rect_visible(rect) {
        return;
    }
    let is_chosen = tools.material.as_ref() == Some(&material.id) && tools.tool.paints();
    if is_chosen {
        ui.painter().rect(rect, 5.0, theme::SELECTED, (1.0, theme::ACCENT), egui::StrokeKind::Inside);
    } else if response.hovered() {
        ui.painter().rect_filled(rect, 5.0, theme::RAISED);
    }
    let icon = egui::Rect::from_center_size(rect.left_center() + vec2(14.0, 0.0), vec2(20.0, 20.0));
    egui::Image::new((swatches.get(ui.ctx(), material), icon.size())).paint_at(ui, icon);
    let name = egui::WidgetText::from(RichText::new(&*material.label.name).size(13.0));
    let name = name.into_galley(ui, Some(egui::TextWrapMode::Truncate), rect.width() - 30.0, egui::TextStyle::Body);
    ui.painter().galley(rect.left_center() + vec2(29.0, -name.size().y / 2.0), name, theme::TEXT);

    response.on_hover_ui(|ui| {
        ui.set_max_width(300.0);
        ui.label(RichText::new(&*material.label.name).color(theme::ACCENT));
        if !material.label.description.is_empty() {
            ui.label(&*material.label.description);
        }
        ui.label(
            RichText::new(format!("{} · {} · right-click for more", material.id, material.kind.name()))
                .small()
                .color(theme::FAINT),
        );
    });
}
