//! The materials to paint with, by category.

use std::sync::{Arc, Weak};

use egui::{RichText, Sense, Ui, vec2};
use indexmap::IndexMap;

use super::{swatch::Swatches, theme, tools::Toolbox};
use crate::{
    diagnostic::Name,
    registry::{Material, Registry},
};

const WIDTH: f32 = 264.0;
const COLUMNS: usize = 2;
const ROW_HEIGHT: f32 = 26.0;

#[derive(Default)]
pub struct Palette {
    /// What `categories` and `swatches` were made from.
    registry: Weak<Registry>,
    /// Indices into its materials.
    categories: IndexMap<Name, Vec<usize>>,
    swatches: Swatches,
}

impl Palette {
    pub fn show(&mut self, context: &egui::Context, registry: &Arc<Registry>, tools: &mut Toolbox) {
        if !std::ptr::eq(self.registry.as_ptr(), Arc::as_ptr(registry)) {
            self.rebuild(registry, tools);
        }
        egui::SidePanel::left("palette").frame(theme::panel(8, 6)).exact_width(WIDTH).resizable(false).show(
            context,
            |ui| {
                ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
                egui::ScrollArea::vertical().auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
                    for (category, members) in &self.categories {
                        let title = RichText::new(category.to_uppercase())
                            .small()
                            .color(theme::FAINT)
                            .extra_letter_spacing(1.0);
                        egui::CollapsingHeader::new(title).default_open(true).show_unindented(ui, |ui| {
                            for row in members.chunks(COLUMNS) {
                                ui.horizontal(|ui| {
                                    row.iter().for_each(|&index| {
                                        entry(ui, &registry.materials[index], &mut self.swatches, tools)
                                    })
                                });
                            }
                            ui.add_space(4.0);
                        });
                    }
                });
            },
        );
    }

    fn rebuild(&mut self, registry: &Arc<Registry>, tools: &mut Toolbox) {
        *self = Self { registry: Arc::downgrade(registry), ..Self::default() };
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

fn entry(ui: &mut Ui, material: &Material, swatches: &mut Swatches, tools: &mut Toolbox) {
    let (rect, response) = ui.allocate_exact_size(vec2((WIDTH - 22.0) / COLUMNS as f32, ROW_HEIGHT), Sense::CLICK);
    if response.clicked() {
        tools.choose_material(material.id.clone());
    }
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
        ui.label(RichText::new(format!("{} · {}", material.id, material.kind.name())).small().color(theme::FAINT));
    });
}
