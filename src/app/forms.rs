//! The widgets with which the player sets a mod's settings, and the options of its tools, buttons and generators,
//! and with which they name things.

use egui::{ComboBox, Grid, Slider, TextEdit, Ui};

use super::{input, theme};
use crate::{
    diagnostic::Name,
    limits,
    registry::{Color, Registry, names::sentence_case},
    script::offers::{OptionValues, Setting, SettingKind, SettingValue},
};

/// The height in points past which a menu scrolls.
const MENU_HEIGHT: f32 = 320.0;
/// The width of a field for text, in points.
const FIELD_WIDTH: f32 = 150.0;
/// The most characters in a name that the player gives to something.
const LONGEST_NAME: usize = 60;

/// Shows a field for a name, with a button after it. Returns whether the button or Enter has been pressed.
///
/// If it `wants_focus`, the field takes the keyboard, and that is set to false.
pub fn ask_name(ui: &mut Ui, name: &mut String, hint: &str, button: &str, wants_focus: &mut bool) -> bool {
    let row = ui.horizontal(|ui| {
        let field = TextEdit::singleline(name).hint_text(hint).char_limit(LONGEST_NAME);
        let response = ui.add(field.margin(theme::FIELD_MARGIN));
        if std::mem::take(wants_focus) {
            response.request_focus();
        }
        ui.button(theme::accented(button)).clicked() || input::is_submitted(ui, &response)
    });
    row.inner
}

/// Shows options one under another, each after its name.
pub fn show_grid(ui: &mut Ui, options: &[Setting], values: &mut OptionValues, registry: &Registry) {
    Grid::new("options").show(ui, |ui| {
        for option in options {
            show_option(ui, option, values, registry);
            ui.end_row();
        }
    });
}

/// Shows the name of an option, and then the widget that changes it in `values`.
pub fn show_option(ui: &mut Ui, option: &Setting, values: &mut OptionValues, registry: &Registry) {
    if let Some(value) = show_setting(ui, option, option.value_in(values), registry) {
        values.insert(option.name.clone(), value);
    }
}

/// Shows the name of a setting, and then the widget that suits it. Returns its new value if the player has changed it.
pub fn show_setting(ui: &mut Ui, setting: &Setting, value: &SettingValue, registry: &Registry) -> Option<SettingValue> {
    let label = ui.label(theme::faint(&*sentence_case(&setting.name)));
    if !setting.description.is_empty() {
        label.on_hover_text(&*setting.description);
    }
    let mut edited = value.clone();
    let widget = ui.push_id(setting.id(), |ui| match (&mut edited, setting.range) {
        (edited, _) if !setting.choices.is_empty() => show_choices(ui, edited, setting, registry),
        (SettingValue::Number(number), Some([least, most, step])) => {
            let mut slid = *number;
            // A slider rounds to its step even when it is left alone.
            if ui.add(Slider::new(&mut slid, least..=most).step_by(step).min_decimals(0)).changed() {
                *number = slid;
            }
        }
        (SettingValue::Number(_), None) => {}
        (SettingValue::Flag(flag), _) => _ = ui.checkbox(flag, ""),
        (SettingValue::Text(text), _) => match setting.kind_in(registry) {
            SettingKind::Text => show_text_field(ui, text),
            SettingKind::Material => _ = show_material_menu(ui, text, &setting.owner, registry),
            SettingKind::Color => {
                let mut color = Color::parse(text).unwrap_or(Color([u8::MAX; 4]));
                if show_color_picker(ui, &mut color) {
                    *text = color.hex().into();
                }
            }
        },
    });
    if !setting.description.is_empty() {
        widget.response.on_hover_text(&*setting.description);
    }
    (edited != *value).then_some(edited)
}

fn show_choices(ui: &mut Ui, value: &mut SettingValue, setting: &Setting, registry: &Registry) {
    let label = |choice: &SettingValue| match choice {
        SettingValue::Text(text) if setting.kind_in(registry) == SettingKind::Material => {
            material_name(text, &setting.owner, registry).to_owned()
        }
        _ => choice.to_string(),
    };
    ComboBox::from_id_salt("choices").selected_text(label(value)).height(MENU_HEIGHT).show_ui(ui, |ui| {
        for choice in &setting.choices {
            ui.selectable_value(value, choice.clone(), label(choice));
        }
    });
}

/// Shows a field for text. What is being typed is kept apart, since a setting takes its value only after a reload.
fn show_text_field(ui: &mut Ui, text: &mut Name) {
    let id = ui.id().with("text");
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let mut typed = ui.data(|data| data.get_temp::<String>(id)).filter(|_| has_focus).unwrap_or(text.to_string());
    let field = TextEdit::singleline(&mut typed).id(id).char_limit(limits::TEXT_LENGTH).desired_width(FIELD_WIDTH);
    if ui.add(field).changed() {
        *text = typed.as_str().into();
    }
    ui.data_mut(|data| data.insert_temp(id, typed));
}

/// Shows a patch of colour that opens a colour picker. Returns whether another colour was picked.
pub fn show_color_picker(ui: &mut Ui, color: &mut Color) -> bool {
    let [red, green, blue, _] = color.0;
    let mut picked = [red, green, blue];
    let is_changed = ui.color_edit_button_srgb(&mut picked).changed();
    color.0[..3].copy_from_slice(&picked);
    is_changed
}

/// What the palette calls the material that `name` means to the mod `owner`.
fn material_name<'a>(name: &'a str, owner: &str, registry: &'a Registry) -> &'a str {
    match registry.resolve(name, owner) {
        Ok(Some(id)) => &registry[id].label.name,
        _ => name,
    }
}

/// Shows a menu of the materials in the palette, in the order of their names. Returns whether another was chosen.
pub fn show_material_menu(ui: &mut Ui, chosen: &mut Name, owner: &str, registry: &Registry) -> bool {
    let mut is_changed = false;
    let menu = ComboBox::from_id_salt("material").selected_text(material_name(chosen, owner, registry));
    menu.height(MENU_HEIGHT).show_ui(ui, |ui| {
        let mut materials: Vec<_> = registry.defined().filter(|material| !material.label.hidden).collect();
        materials.sort_by_key(|material| &material.label.name);
        for material in materials {
            let entry = ui.selectable_value(chosen, material.id.clone(), &*material.label.name);
            is_changed |= entry.on_hover_text(&*material.id).changed();
        }
    });
    is_changed
}
