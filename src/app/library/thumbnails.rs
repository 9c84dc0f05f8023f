//! Pictures of scenes, saves and stamps, made one at a time by a second game on another thread.

use std::sync::mpsc::{self, Receiver, Sender};

use egui::TextureHandle;
use image::{DynamicImage, RgbImage};
use rustc_hash::FxHashMap;

use super::shelves::Source;
use crate::{
    app::preview,
    game::{Game, Options},
    picture::Picture,
    platform::{files, threads},
    script::log,
};

/// The most pixels that a thumbnail has along its longer side.
const LONGEST_SIDE: u32 = 320;
/// How many ticks a scene is run for. Many scenes only start to show what they are after a moment.
const SCENE_TICKS: u64 = 45;

/// The thumbnails that have been made, and the way to the thread that makes them. Dropping it ends that thread.
pub struct Thumbnails {
    /// How many times the player's game had reloaded its mods when the second game was started.
    reloads: u64,
    requests: Sender<Source>,
    replies: Receiver<Reply>,
    /// The thumbnail of each source that has been answered. It is `None` for one that could not be opened.
    made: FxHashMap<Source, Option<TextureHandle>>,
    is_awaiting_reply: bool,
}

/// The thread's answer to a request.
struct Reply {
    source: Source,
    picture: Option<RgbImage>,
}

impl Thumbnails {
    /// Starts a second game with the same options as `game`.
    pub fn new(game: &Game) -> Self {
        let (request_sender, request_receiver) = mpsc::channel();
        let (reply_sender, reply_receiver) = mpsc::channel();
        let options = game.options.clone();
        threads::spawn(move || answer_requests(options, request_receiver, reply_sender));
        Self {
            reloads: game.reloads,
            requests: request_sender,
            replies: reply_receiver,
            made: FxHashMap::default(),
            is_awaiting_reply: false,
        }
    }

    /// Whether `game` has reloaded its mods since these were started.
    pub fn are_stale(&self, game: &Game) -> bool {
        self.reloads != game.reloads
    }

    /// A thumbnail, if it has been made. If not, it is asked for as soon as the thread is free.
    ///
    /// Only one is asked for at a time, so that no work is left over when the library closes.
    pub fn get(&mut self, context: &egui::Context, source: &Source) -> Option<&TextureHandle> {
        if let Ok(reply) = self.replies.try_recv() {
            let texture = reply.picture.map(|picture| preview::load_texture(context, &picture));
            self.made.insert(reply.source, texture);
            self.is_awaiting_reply = false;
        }
        if !self.is_awaiting_reply && !self.made.contains_key(source) {
            self.is_awaiting_reply = self.requests.send(source.clone()).is_ok();
        }
        self.made.get(source)?.as_ref()
    }
}

/// The work of the thread, which goes on until the sender of `requests` is dropped.
fn answer_requests(options: Options, requests: Receiver<Source>, replies: Sender<Reply>) {
    // What the second game's mods print is kept out of the player's console.
    log::mute();
    let Ok(mut game) = Game::new(options.threads(1)) else { return };
    for source in requests {
        let picture = full_picture(&mut game, &source).map(shrink);
        _ = replies.send(Reply { source, picture });
    }
}

/// The picture that a file holds, or else a picture of the world that the source opens as.
fn full_picture(game: &mut Game, source: &Source) -> Option<RgbImage> {
    let bytes = files::read(source.name.as_ref()).unwrap_or_default();
    if let Ok(picture) = image::load_from_memory(&bytes) {
        return Some(picture.into_rgb8());
    }
    game.open_any(&source.name).ok()?;
    let is_scene = source.modified.is_none();
    game.timed(if is_scene { SCENE_TICKS } else { 0 });
    Some(game.photograph(&mut Picture::default(), None))
}

fn shrink(picture: RgbImage) -> RgbImage {
    if picture.width().max(picture.height()) <= LONGEST_SIDE {
        return picture;
    }
    DynamicImage::from(picture).thumbnail(LONGEST_SIDE, LONGEST_SIDE).into_rgb8()
}
