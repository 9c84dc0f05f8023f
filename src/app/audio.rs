//! Plays the world's sound in the window, and shows the volume control.

use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};

use egui::{Slider, Ui};

use super::{
    preferences::Preferences,
    tools::{Icon, small_icon_button},
};
use crate::{
    game::Game,
    platform::speaker,
    sound::{Ear, FRAMES_PER_TICK, Mixer, Note},
    world::shapes::Rect,
};

/// The most batches that wait for the device. Any more are dropped, so a stalled device costs nothing.
const MOST_WAITING: usize = 8;
/// The length of the volume's slider, in points.
const SLIDER_LENGTH: f32 = 56.0;

/// What one frame of the window sends to the device's thread.
struct Batch {
    notes: Vec<Note>,
    /// What every sample is multiplied by.
    gain: f32,
}

#[derive(Default)]
enum Device {
    /// It is not opened until the game is first unmuted.
    #[default]
    Unopened,
    Open(SyncSender<Batch>),
    Missing,
}

#[derive(Default)]
pub struct Audio {
    device: Device,
    ear: Ear,
    is_listening: bool,
    /// The notes of this frame's ticks so far, and the frames of sound that those ticks last.
    notes: Vec<Note>,
    elapsed: f32,
}

impl Audio {
    /// Listens to the tick that has just run. `view` is the cells in sight, and `speed` is that of the game.
    pub fn hear_tick(&mut self, game: &Game, view: Rect, speed: f32) {
        if !self.is_listening {
            return;
        }
        // A frame's ticks run in a burst, and are spaced out again here.
        let delay = self.elapsed as usize;
        let notes = game.listen(&mut self.ear, view);
        self.notes.extend(notes.into_iter().map(|note| Note { delay: note.delay + delay, ..note }));
        self.elapsed += FRAMES_PER_TICK as f32 / speed;
    }

    /// Plays what has been heard in this frame. If no tick has run, that is the noise of the player's edits.
    pub fn end_frame(&mut self, game: &Game, view: Rect, preferences: &Preferences) {
        let noises = game.take_noises();
        if self.is_listening && self.elapsed == 0.0 {
            self.notes = self.ear.notes(noises, view);
        }
        self.elapsed = 0.0;

        // Loudness seems to grow evenly along the slider if the gain is the square of its value.
        let gain = if preferences.is_muted { 0.0 } else { preferences.volume.powi(2) };
        if gain > 0.0 && matches!(self.device, Device::Unopened) {
            let (sender, receiver) = mpsc::sync_channel(MOST_WAITING);
            speaker::start(player_of(receiver));
            self.device = Device::Open(sender);
        }
        let batch = Batch { notes: std::mem::take(&mut self.notes), gain };
        if let Device::Open(sender) = &self.device
            && let Err(TrySendError::Disconnected(_)) = sender.try_send(batch)
        {
            self.device = Device::Missing;
        }
        self.is_listening = gain > 0.0 && matches!(self.device, Device::Open(_));
    }

    /// Shows the volume's slider and the mute button, from right to left.
    pub fn show_controls(&self, ui: &mut Ui, preferences: &mut Preferences) {
        ui.spacing_mut().slider_width = SLIDER_LENGTH;
        let slider = ui.add(Slider::new(&mut preferences.volume, 0.0..=1.0).show_value(false));
        if slider.on_hover_text("Volume").changed() {
            preferences.is_muted = false;
        }
        let icon = if self.is_listening { Icon::Speaker } else { Icon::Muted };
        let help = match self.device {
            Device::Missing => "No sound device was found",
            _ if preferences.is_muted => "Unmute  (F8)",
            _ => "Mute  (F8)",
        };
        if small_icon_button(ui, icon).on_hover_text(help).clicked() {
            preferences.is_muted = !preferences.is_muted;
        }
    }
}

/// The function that fills the device's buffers with the notes that come from `batches`.
fn player_of(batches: Receiver<Batch>) -> impl FnMut(&mut [f32]) + Send {
    let (mut mixer, mut gain) = (Mixer::default(), 0.0);
    move |samples| {
        for batch in batches.try_iter() {
            gain = batch.gain;
            for note in batch.notes {
                mixer.play(note);
            }
        }
        if gain == 0.0 {
            mixer.hush();
        }
        for frame in samples.as_chunks_mut::<2>().0 {
            *frame = mixer.next_frame().map(|sample| sample * gain);
        }
    }
}
