//! The bar along the top, and the keys that do the same.

use egui::{Event, Key, RichText};

use super::{
    Action, theme,
    tools::{Icon, Tool, Toolbox, icon_button},
};
use crate::game::{Command, Game};

pub fn show(context: &egui::Context, game: &Game, is_paused: bool, actions: &mut Vec<Action>) {
    egui::TopBottomPanel::top("toolbar").frame(theme::panel(12, 6)).show(context, |ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new("Siltworks").size(19.0).color(theme::ACCENT));
            ui.add_space(14.0);
            let pause = icon_button(ui, if is_paused { Icon::Play } else { Icon::Pause }, is_paused);
            actions.extend(pause.on_hover_text("Pause or play  (Space)").clicked().then_some(Action::TogglePause));
            actions.extend(
                icon_button(ui, Icon::Step, false).on_hover_text("One tick  (N)").clicked().then_some(Action::Step),
            );
            ui.separator();
            ui.menu_button("Scenes", |ui| actions.extend(scene_menu(ui, game)));
            if ui.button("Clear").on_hover_text("Empty the whole world").clicked() {
                actions.extend([Action::Checkpoint, Action::Do(Command::Clear)]);
            }
        });
    });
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

/// Letters go by the character typed, so that they work on any keyboard layout.
pub fn read_keys(context: &egui::Context, tools: &mut Toolbox, is_inside: bool, actions: &mut Vec<Action>) {
    for event in context.input(|input| input.events.clone()).into_iter().filter(|_| !context.wants_keyboard_input()) {
        match event {
            Event::Key { key: Key::Escape, pressed: true, .. } if is_inside => actions.push(Action::ToggleInside),
            Event::Text(text) => match &*text.to_lowercase() {
                " " => actions.push(Action::TogglePause),
                "n" | "." => actions.push(Action::Step),
                "[" | "]" => tools.resize(text == "]"),
                "q" => tools.is_square ^= true,
                "p" => tools.replaces ^= true,
                letter => {
                    let mut usable = Tool::ALL.into_iter().filter(|&(tool, ..)| !is_inside || tool.works_in_depth());
                    usable
                        .find(|&(_, _, key, _)| letter.starts_with(key))
                        .into_iter()
                        .for_each(|(tool, ..)| tools.choose(tool));
                }
            },
            _ => {}
        }
    }
}
