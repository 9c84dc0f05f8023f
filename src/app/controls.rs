//! The keys that mods listen to, and *play mode*, in which the keyboard is theirs.
//!
//! Outside play mode a control works only by a key that the game itself has no use for. A control is *live* while it
//! works.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Button, Grid, Key, PointerButton, ScrollArea, Ui, vec2};

use super::{input, keys, theme};
use crate::{
    diagnostic::Name,
    game::Game,
    registry::names::sentence_case,
    script::{
        offers::{self, Control, Offer},
        player::Hands,
    },
    world::Pos,
};

/// The height in points past which the list of keys scrolls.
const LIST_HEIGHT: f32 = 380.0;
/// The least width of a key's button, in points.
const KEY_WIDTH: f32 = 130.0;

/// The key that the player has chosen for a control, by the control's id.
pub type Bindings = BTreeMap<String, String>;

/// Which controls are down, and the window in which they are rebound.
#[derive(Default)]
pub struct Controls {
    pub is_playing: bool,
    /// Whether the list of keys is open.
    pub shows_list: bool,
    /// The control that the next key is to be bound to.
    rebinding: Option<Name>,
    /// The controls that are down in this frame, and the cell under the pointer.
    pub hands: Hands,
    /// The controls that have gone down since the last tick. A tap that no tick has seen yet counts for the next.
    tapped: BTreeSet<Name>,
    /// Whether a mod was listening in the last frame, to a control that works only in play mode.
    was_awaited: bool,
}

/// The names of the keys that work a control.
fn keys_of<'a>(control: &'a Offer<Control>, bindings: &'a Bindings) -> Vec<&'a str> {
    match bindings.get(&*control.id) {
        Some(chosen) => vec![chosen],
        None => control.details.keys.iter().map(|key| &**key).collect(),
    }
}

/// What a key is doing in this frame.
#[derive(Clone, Copy)]
struct KeyState {
    is_down: bool,
    /// Whether it has gone down since the last frame. It may be up again already.
    is_pressed: bool,
}

fn state_of(context: &egui::Context, key: &str) -> KeyState {
    let button = match key {
        "MouseLeft" => Some(PointerButton::Primary),
        "MouseRight" => Some(PointerButton::Secondary),
        _ => None,
    };
    let is_on_canvas = input::pointer_on_canvas(context).is_some();
    let is_typing = context.wants_keyboard_input();
    context.input(|input| match (button, Key::from_name(key)) {
        (Some(button), _) if is_on_canvas => {
            KeyState { is_down: input.pointer.button_down(button), is_pressed: input.pointer.button_pressed(button) }
        }
        (None, Some(key)) if !is_typing && !input.modifiers.command => {
            KeyState { is_down: input.key_down(key), is_pressed: input.key_pressed(key) }
        }
        _ => KeyState { is_down: key == "Shift" && input.modifiers.shift && !is_typing, is_pressed: false },
    })
}

/// The controls of the mods that are listening to any.
fn listened_to(game: &Game) -> Vec<Offer<Control>> {
    let host = game.script.host.borrow();
    let is_listened_to = |control: &&Offer<Control>| host.player.is_listening(&control.owner, game.world().tick());
    host.offers.controls.iter().filter(is_listened_to).cloned().collect()
}

impl Controls {
    /// Reads which live controls are down.
    pub fn sample(&mut self, context: &egui::Context, game: &Game, bindings: &Bindings, pointer: Option<Pos>) {
        self.hands = Hands { held: BTreeSet::new(), pointer, is_building: !self.is_playing };
        if self.rebinding.is_some() {
            return;
        }
        for control in &game.script.host.borrow().offers.controls {
            for key in keys_of(control, bindings).into_iter().filter(|key| self.is_playing || !keys::is_taken(key)) {
                let state = state_of(context, key);
                if state.is_down {
                    self.hands.held.insert(control.id.clone());
                }
                if state.is_pressed {
                    self.tapped.insert(control.id.clone());
                }
            }
        }
    }

    /// The player's hands for the next tick.
    pub fn next_tick(&mut self) -> Hands {
        let mut hands = self.hands.clone();
        hands.held.append(&mut self.tapped);
        hands
    }

    /// Whether letters, digits and the space bar are kept from the game.
    pub fn takes_keyboard(&self) -> bool {
        self.is_playing || self.rebinding.is_some()
    }

    /// Whether the buttons of the mouse are kept from the tools, because a mod is listening to one.
    pub fn takes_mouse(&self, game: &Game, bindings: &Bindings) -> bool {
        let has_button =
            |control: &Offer<Control>| keys_of(control, bindings).iter().any(|key| key.starts_with("Mouse"));
        self.rebinding.is_some() || (self.is_playing && listened_to(game).iter().any(has_button))
    }

    /// Whether a mod has just begun to listen to a control that is not live, so that the player should be told how to
    /// play.
    pub fn has_become_awaited(&mut self, game: &Game, bindings: &Bindings) -> bool {
        let is_taken = |control: &Offer<Control>| keys_of(control, bindings).into_iter().all(keys::is_taken);
        let is_awaited = listened_to(game).iter().any(is_taken);
        !std::mem::replace(&mut self.was_awaited, is_awaited) && is_awaited && !self.is_playing
    }

    /// Stops waiting for a key, or else closes the list. Returns whether there was either to do.
    pub fn cancel(&mut self) -> bool {
        self.rebinding.take().is_some() || std::mem::take(&mut self.shows_list)
    }

    /// The keys that are being listened to, as one line for the bottom of the window. It is `None` outside play mode.
    pub fn summary(&self, game: &Game, bindings: &Bindings) -> Option<String> {
        if !self.is_playing {
            return None;
        }
        let mut parts = Vec::new();
        for control in listened_to(game) {
            parts.extend(keys_of(&control, bindings).first().map(|key| format!("{}: {}", label_of(key), control.name)));
        }
        Some(if parts.is_empty() { "No mod is listening to the keys just now".into() } else { parts.join("  ·  ") })
    }

    /// Shows the list of keys, if it is open.
    pub fn show_list(&mut self, context: &egui::Context, game: &Game, bindings: &mut Bindings) {
        if let Some(id) = &self.rebinding
            && let Some(key) = offers::keys::all().find(|key| is_chosen(context, key))
        {
            bindings.insert(id.to_string(), key);
            self.rebinding = None;
        }
        let mut is_open = self.shows_list;
        theme::window(context, "Keys", vec2(380.0, 0.0)).open(&mut is_open).show(context, |ui| {
            theme::note(ui, "Click one, and press another key. Those that the game uses work only in play mode (F5).");
            ScrollArea::vertical().max_height(LIST_HEIGHT).show(ui, |ui| {
                let host = game.script.host.borrow();
                for controls in host.offers.controls.chunk_by(|a, b| a.owner == b.owner) {
                    theme::heading(ui, &sentence_case(&controls[0].owner));
                    Grid::new(&controls[0].owner).min_col_width(KEY_WIDTH).show(ui, |ui| {
                        for control in controls {
                            self.show_row(ui, control, bindings);
                        }
                    });
                }
            });
        });
        self.shows_list = is_open;
        if !is_open {
            self.rebinding = None;
        }
    }

    fn show_row(&mut self, ui: &mut Ui, control: &Offer<Control>, bindings: &mut Bindings) {
        let name = ui.label(&*control.name);
        if !control.description.is_empty() {
            name.on_hover_text(&*control.description);
        }
        let is_waiting = self.rebinding.as_ref() == Some(&control.id);
        let labels: Vec<&str> = keys_of(control, bindings).into_iter().map(label_of).collect();
        let text = if is_waiting { "Press a key…".into() } else { labels.join(", ") };
        if ui.add(Button::new(text).selected(is_waiting).min_size(vec2(KEY_WIDTH, 0.0))).clicked() {
            self.rebinding = Some(control.id.clone());
        }
        if bindings.contains_key(&*control.id) && ui.button("Reset").clicked() {
            bindings.remove(&*control.id);
        }
        ui.end_row();
    }
}

/// Whether the player has just picked this key for a control. Shift tells only that it is down.
fn is_chosen(context: &egui::Context, key: &str) -> bool {
    let state = state_of(context, key);
    state.is_pressed || (key == "Shift" && state.is_down)
}

/// How a key is named to the player.
fn label_of(key: &str) -> &str {
    match key {
        "MouseLeft" => "Click",
        "MouseRight" => "Right-click",
        _ => key,
    }
}
