//! Sliders for the brush's material, which go into the player's own patch mod; and the state that the brush gives new cells.

use std::ops::RangeInclusive;

use egui::{RichText, Slider, Ui};

use crate::{
    app::{Action, home::Home, theme, tools::Toolbox},
    game::Game,
    mods::edits::Edits,
    registry::{Color, Kind, Material, Registry, StateDef, StateValue},
};

const MOVING: &[Kind] = &[Kind::Powder, Kind::Liquid, Kind::Gas];

/// Each with the range of its slider, and the kinds that it matters to.
const FIELDS: [(&str, RangeInclusive<f32>, &[Kind]); 11] = [
    ("density", 0.05..=20_000.0, MOVING),
    ("fall_speed", 0.0..=16.0, MOVING),
    ("dispersion", 0.0..=16.0, &[Kind::Liquid, Kind::Gas]),
    ("viscosity", 0.0..=1.0, &[Kind::Liquid, Kind::Gas]),
    ("friction", 0.0..=1.0, &[Kind::Powder]),
    ("wind", 0.0..=1.0, MOVING),
    ("temperature", -273.0..=3_000.0, &Kind::ALL),
    ("heat_conductivity", 0.0..=1.0, &Kind::ALL),
    ("heat_capacity", 0.05..=10.0, &Kind::ALL),
    ("hardness", 0.0..=1.0, &Kind::ALL),
    ("glow", 0.0..=1.0, &Kind::ALL),
];

#[derive(Default)]
pub struct Editor {
    failure: Option<String>,
}

impl Editor {
    pub fn show(&mut self, ui: &mut Ui, game: &Game, home: &Home, tools: &mut Toolbox, actions: &mut Vec<Action>) {
        let registry = game.world().registry().clone();
        let Some(material) =
            tools.material.as_ref().and_then(|id| registry.find(id)).map(|id| &registry[id]).filter(|it| !it.missing)
        else {
            return;
        };
        ui.label(RichText::new(format!("{}  ({})", material.label.name, material.id)).color(theme::ACCENT));
        theme::note(
            ui,
            "Changes act at once, and are kept in your mod my_edits. Choose another material in the palette.",
        );
        let changes = sliders(ui, material);
        let reverts = ui.button("Undo my edits to it").clicked();
        if reverts || !changes.is_empty() {
            let mut edits = Edits::read(&home.folder("mods"));
            changes.into_iter().for_each(|(field, value)| edits.set(&material.id, field, value));
            if reverts {
                edits.revert(&material.id);
            }
            self.failure = edits.write(&game.mods).err().map(|error| error.message().into());
            actions.push(Action::Reload);
        }
        self.failure.iter().for_each(|failure| _ = ui.label(RichText::new(failure).color(theme::ERROR)));
        if !material.state.is_empty() {
            theme::heading(ui, "State of newly painted cells");
            brush_state(ui, material, &registry, tools);
        }
    }
}

/// The fields that were changed, each with its new value as RON.
fn sliders(ui: &mut Ui, material: &Material) -> Vec<(&'static str, String)> {
    let mut changes = Vec::new();
    egui::Grid::new("fields").show(ui, |ui| {
        theme::note(ui, "color");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.x = 26.0;
            // A texture's many colours give way to one.
            let mut colors = material.appearance.colors.clone();
            colors.truncate(if colors.len() > 5 { 1 } else { 5 });
            if colors
                .iter_mut()
                .fold(false, |any, Color(color)| ui.color_edit_button_srgba_unmultiplied(color).changed() | any)
            {
                changes.push(("color", format!("{:?}", colors.iter().map(|color| color.hex()).collect::<Vec<_>>())));
            }
        });
        ui.end_row();
        for (field, range, _) in FIELDS.into_iter().filter(|(.., kinds)| kinds.contains(&material.kind)) {
            let mut value = material
                .numbers
                .by_name()
                .find(|&(name, _)| name == field)
                .map_or(material.appearance.glow, |(_, value)| value);
            let (is_wide, limits) = (
                *range.start() > 0.0,
                if ["density", "temperature"].contains(&field) { *range.start()..=1e5 } else { range.clone() },
            );
            theme::note(ui, field);
            if ui
                .add(
                    Slider::new(&mut value, range)
                        .logarithmic(is_wide)
                        .max_decimals(2)
                        .clamping(egui::SliderClamping::Never),
                )
                .changed()
            {
                changes.push((field, value.clamp(*limits.start(), *limits.end()).to_string()));
            }
            ui.end_row();
        }
    });
    changes
}

fn brush_state(ui: &mut Ui, material: &Material, registry: &Registry, tools: &mut Toolbox) {
    egui::Grid::new("state").show(ui, |ui| {
        for &(field, default) in &material.state.0 {
            let name = registry.field_name(field);
            let mut value = tools
                .state
                .get(name)
                .filter(|it| registry.state_value(it).is_some_and(|it| it.same_type(default)))
                .cloned()
                .unwrap_or(match default {
                    StateValue::Number(number) => StateDef::Number(number),
                    StateValue::Flag(flag) => StateDef::Flag(flag),
                    StateValue::Material(id) => StateDef::Material(registry[id].id.clone()),
                });
            theme::note(ui, name);
            let is_changed = match &mut value {
                StateDef::Number(number) => {
                    ui.add(egui::DragValue::new(number).speed(0.05).range(-1e9..=1e9)).changed()
                }
                StateDef::Flag(flag) => ui.checkbox(flag, "").changed(),
                StateDef::Material(id) => {
                    let menu = egui::ComboBox::from_id_salt(name).selected_text(&**id).height(320.0);
                    let choose = |ui: &mut Ui| {
                        registry
                            .defined()
                            .fold(false, |any, it| ui.selectable_value(id, it.id.clone(), &*it.id).changed() | any)
                    };
                    menu.show_ui(ui, choose).inner == Some(true)
                }
            };
            if is_changed {
                tools.state.insert(name.clone(), value);
            }
            ui.end_row();
        }
    });
}
