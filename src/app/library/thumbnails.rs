//! Pictures of scenes, saves and stamps, made one at a time by a second game on another thread.

use std::{
    sync::mpsc::{self, Receiver, Sender},
    time::SystemTime,
};

use egui::TextureHandle;
use image::RgbImage;
use rustc_hash::FxHashMap;

use super::{picture_of, texture};
use crate::game::{Game, Options};

/// Pixels, of the longer side.
const LARGEST: u32 = 320;
/// Many scenes only start to show what they are after a moment.
const SCENE_TICKS: u64 = 45;

/// A scene's id or a file's path, and when that file was written.
pub type Key = (String, Option<SystemTime>);

pub struct Thumbnails {
    requests: Sender<Key>,
    results: Receiver<(Key, Option<RgbImage>)>,
    /// `None` for one that could not be opened.
    made: FxHashMap<Key, Option<TextureHandle>>,
    is_busy: bool,
}

fn make(game: &mut Game, (name, written): &Key) -> Option<RgbImage> {
    let picture = match image::load_from_memory(&crate::platform::files::read(name.as_ref()).unwrap_or_default()) {
        Ok(picture) => picture.into_rgb8(),
        Err(_) => {
            game.open_any(name).ok()?;
            game.timed(if written.is_some() { 0 } else { SCENE_TICKS });
            picture_of(game.world(), &game.cues())
        }
    };
    let is_large = picture.width().max(picture.height()) > LARGEST;
    Some(if is_large { image::DynamicImage::from(picture).thumbnail(LARGEST, LARGEST).into_rgb8() } else { picture })
}

impl Thumbnails {
    pub fn new(options: Options) -> Self {
        let ((requests, wanted), (made, results)) = (mpsc::channel::<Key>(), mpsc::channel());
        crate::platform::threads::spawn(move || {
            crate::script::log::mute();
            let Ok(mut game) = Game::new(options.threads(1)) else { return };
            wanted.into_iter().for_each(|key| _ = made.send((key.clone(), make(&mut game, &key))));
        });
        Self { requests, results, made: FxHashMap::default(), is_busy: false }
    }

    /// Only one is asked for at a time, so that no work is left over when the library closes.
    pub fn get(&mut self, context: &egui::Context, key: &Key) -> Option<&TextureHandle> {
        if let Ok((key, picture)) = self.results.try_recv() {
            self.made.insert(key, picture.map(|picture| texture(context, &picture)));
            self.is_busy = false;
        }
        if !self.is_busy && !self.made.contains_key(key) {
            self.is_busy = self.requests.send(key.clone()).is_ok();
        }
        self.made.get(key)?.as_ref()
    }
}
