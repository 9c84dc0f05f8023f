//! The dialog that makes a new world, which is empty or is filled by a mod's generator.

use std::collections::BTreeMap;

use egui::{Button, DragValue, Grid, Key, RichText, Ui, vec2};

use super::{action::Action, forms, input, mod_menu, theme};
use crate::{
    diagnostic::Name,
    game::{Command, Game},
    limits,
    script::offers::OptionValues,
    world::{Purpose, Rng, WorldSettings},
};
use crate::{registry::names::sentence_case, world::Sky};

/// The widths and heights, in cells, that the dialog has buttons for.
const WORLD_SIZES: [(i32, i32); 3] = [(320, 180), (640, 360), (1280, 720)];
/// A seed that is picked for the player is below this, so that it is easy to pass on.
const PICKED_SEEDS: u64 = 100_000;

/// The dialog, and what the player has chosen in it.
#[derive(Default)]
pub struct NewWorld {
    /// The settings in the dialog, while that is open.
    pub settings: Option<WorldSettings>,
    /// The id of the generator that is chosen, if the world is not to be empty.
    generator: Option<Name>,
    /// The options of each generator.
    values: BTreeMap<Name, OptionValues>,
}

impl NewWorld {
    pub fn show(&mut self, context: &egui::Context, game: &Game, actions: &mut Vec<Action>) {
        let Some(mut settings) = self.settings else { return };
        let (mut is_open, mut is_confirmed) = (true, false);
        // While a number is being typed, Enter only ends that.
        let is_typing = context.wants_keyboard_input();
        theme::window(context, "New world", vec2(360.0, 0.0)).open(&mut is_open).show(context, |ui| {
            edit_settings(ui, &mut settings);
            self.show_generators(ui, game, &mut settings.seed);
            ui.separator();
            if let Err(error) = settings.check() {
                ui.label(RichText::new(error.message()).color(theme::ERROR));
            } else {
                let create = ui.button(theme::accented("Create  (Enter)"));
                is_confirmed = create.clicked() || (!is_typing && input::is_pressed(ui, Key::Enter));
            }
        });
        if is_confirmed {
            actions.push(match self.generator.clone() {
                Some(id) => Action::Generate(settings, id.clone(), self.values.entry(id).or_default().clone()),
                None => Action::Edit(Command::NewWorld(settings)),
            });
        }
        self.settings = (is_open && !is_confirmed).then_some(settings);
    }

    /// Shows the generators to choose from, and the seed and the options of the one that is chosen.
    fn show_generators(&mut self, ui: &mut Ui, game: &Game, seed: &mut u64) {
        let generators = &game.script.host.borrow().offers.generators;
        theme::heading(ui, "Start with");
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.generator, None, "Nothing");
            for generator in generators {
                let is_chosen = self.generator.as_ref() == Some(&generator.id);
                if mod_menu::show_entry(ui, generator, Button::new(&*generator.name).selected(is_chosen)) {
                    self.generator = Some(generator.id.clone());
                }
            }
        });
        let Some(chosen) = generators.iter().find(|generator| Some(&generator.id) == self.generator.as_ref()) else {
            // A reload may have taken it away.
            self.generator = None;
            return;
        };
        theme::note(ui, &chosen.description);
        ui.horizontal(|ui| {
            ui.label(theme::faint("Seed"));
            ui.add(DragValue::new(seed));
            if ui.button("Another").clicked() {
                *seed = Rng::new(*seed, ui.ctx().cumulative_pass_nr(), Purpose::Script).below(PICKED_SEEDS);
            }
        });
        forms::show_grid(
            ui,
            &chosen.options,
            self.values.entry(chosen.id.clone()).or_default(),
            game.world().registry(),
        );
    }
}

fn edit_settings(ui: &mut Ui, settings: &mut WorldSettings) {
    ui.horizontal(|ui| {
        for (width, height) in WORLD_SIZES {
            let is_chosen = settings.width == width && settings.height == height;
            if ui.selectable_label(is_chosen, format!("{width} × {height}")).clicked() {
                settings.width = width;
                settings.height = height;
            }
        }
    });
    Grid::new("world").show(ui, |ui| {
        number_row(ui, "Width", DragValue::new(&mut settings.width).range(1..=limits::WORLD_SIDE));
        number_row(ui, "Height", DragValue::new(&mut settings.height).range(1..=limits::WORLD_SIDE));
        number_row(ui, "Gravity", DragValue::new(&mut settings.gravity).range(-1.0..=1.0).speed(0.002));
    });
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::faint("Sky"));
        for sky in Sky::ALL {
            ui.selectable_value(&mut settings.sky, sky, &*sentence_case(sky.name()));
        }
    });
    ui.checkbox(&mut settings.has_open_edges, "Open edges: loose things fall out");
    ui.checkbox(&mut settings.has_open_top, "Open top: gas rises out");
    ui.checkbox(&mut settings.has_collapse, "Collapse: solids with no support fall");
    ui.checkbox(&mut settings.has_pressure, "Pressure: enclosed gas pushes");
}

fn number_row(ui: &mut Ui, name: &str, field: DragValue) {
    ui.label(theme::faint(name));
    ui.add(field);
    ui.end_row();
}
