//! The bar along the top, and the keys that do the same.

use egui::{Button, Event, RichText};

use super::{brush::Brush, theme};
use crate::game::Game;

pub enum Action {
    TogglePause,
    Step,
    Clear,
    OpenScene(String),
}

pub fn show(context: &egui::Context, game: &Game, is_paused: bool, brush: &mut Brush) -> Vec<Action> {
    let mut actions = read_keys(context, brush);
    egui::TopBottomPanel::top("toolbar").frame(theme::panel(12, 8)).show(context, |ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new("Siltworks").size(19.0).color(theme::ACCENT));
            ui.add_space(14.0);
            let pause = Button::new(if is_paused { "▶ Play" } else { "⏸ Pause" })
                .selected(is_paused)
                .min_size(egui::vec2(80.0, 0.0));
            actions.extend(ui.add(pause).on_hover_text("Space").clicked().then_some(Action::TogglePause));
            actions.extend(ui.button("⏭ Step").on_hover_text("One tick: N").clicked().then_some(Action::Step));
            ui.separator();
            brush.is_eraser ^= ui
                .add(Button::new("Erase").selected(brush.is_eraser))
                .on_hover_text("E, or the right button")
                .clicked();
            ui.label(RichText::new("Brush").color(theme::FAINT));
            ui.add(egui::Slider::new(&mut brush.size, Brush::SIZES).logarithmic(true))
                .on_hover_text("The wheel, or [ and ]");
            ui.separator();
            ui.menu_button("Scenes", |ui| actions.extend(scene_menu(ui, game)));
            actions
                .extend(ui.button("🗑 Clear").on_hover_text("Empty the whole world").clicked().then_some(Action::Clear));
        });
    });
    actions
}

fn scene_menu(ui: &mut egui::Ui, game: &Game) -> Option<Action> {
    ui.set_min_width(150.0);
    let chosen = game.scenes().into_iter().filter(|scene| {
        let button = ui.button(&*crate::registry::names::sentence_case(scene.name()));
        button.on_hover_text(format!("{}\n{}", scene.id, scene.description()).trim_end()).clicked()
    });
    let action = chosen.last().map(|scene| Action::OpenScene(scene.id));
    action.inspect(|_| ui.close_menu())
}

/// By the character typed, so that they work on any keyboard layout.
fn read_keys(context: &egui::Context, brush: &mut Brush) -> Vec<Action> {
    let mut actions = Vec::new();
    for event in context.input(|input| input.events.clone()).into_iter().filter(|_| !context.wants_keyboard_input()) {
        let Event::Text(text) = event else { continue };
        match &*text.to_lowercase() {
            " " => actions.push(Action::TogglePause),
            "n" | "." => actions.push(Action::Step),
            "e" => brush.is_eraser ^= true,
            "[" | "]" => brush.resize(text == "]"),
            _ => {}
        }
    }
    actions
}
