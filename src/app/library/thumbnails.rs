//! Pictures of scenes, saves and stamps, made one at a time by a [second game](crate::app::second_game).

use std::sync::Arc;

use egui::TextureHandle;
use image::{DynamicImage, RgbImage};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::shelves::Source;
use crate::{
    app::{preview, second_game::Recipe},
    game::Game,
    mods::Package,
    picture::Picture,
    platform::{
        assistant::{Assistant, Service},
        files,
    },
};

/// The most pixels that a thumbnail has along its longer side.
const LONGEST_SIDE: u32 = 320;
/// How many ticks a scene is run for. Many scenes only start to show what they are after a moment.
const SCENE_TICKS: u64 = 45;

/// The thumbnails that have been made, and the assistant that makes them.
pub struct Thumbnails {
    /// How many times the player's game had reloaded its mods when the second game was started.
    reloads: u64,
    /// The guests that it had then.
    guests: Vec<Arc<Package>>,
    /// It goes with the first request only, as it may be large.
    recipe: Option<Recipe>,
    photographer: Assistant<Photographer>,
    /// The thumbnail of each source that has been answered. It is `None` for one that could not be opened.
    made: FxHashMap<Source, Option<TextureHandle>>,
    /// The source that has been asked for, and not yet answered.
    awaited: Option<Source>,
}

impl Thumbnails {
    pub fn new(game: &Game) -> Self {
        Self {
            reloads: game.reloads,
            guests: game.guests().cloned().collect(),
            recipe: Some(Recipe::of(game)),
            photographer: Assistant::start(),
            made: FxHashMap::default(),
            awaited: None,
        }
    }

    /// Whether `game` has reloaded its mods since these were started, or has other guests.
    pub fn are_stale(&self, game: &Game) -> bool {
        self.reloads != game.reloads || game.guests().map(Arc::as_ptr).ne(self.guests.iter().map(Arc::as_ptr))
    }

    /// A thumbnail, if it has been made. If not, it is asked for as soon as the assistant is free.
    ///
    /// Only one is asked for at a time, so that no work is left over when the library closes.
    pub fn get(&mut self, context: &egui::Context, source: &Source) -> Option<&TextureHandle> {
        if let Some(reply) = self.photographer.take_reply()
            && let Some(answered) = self.awaited.take()
        {
            let picture = reply.and_then(|Pixels { width, height, bytes }| RgbImage::from_raw(width, height, bytes));
            self.made.insert(answered, picture.map(|picture| preview::load_texture(context, &picture)));
        }
        if self.awaited.is_none() && !self.made.contains_key(source) {
            self.photographer.ask(&(self.recipe.take(), source.clone()));
            self.awaited = Some(source.clone());
        }
        self.made.get(source)?.as_ref()
    }

    /// Whether a picture has yet to be made. One that could not be made is not waited for.
    pub fn is_waiting_for(&self, source: &Source) -> bool {
        !self.made.contains_key(source)
    }
}

/// It starts the second game when it is first asked.
#[derive(Default)]
struct Photographer(Option<Game>);

#[derive(Serialize, Deserialize)]
struct Pixels {
    width: u32,
    height: u32,
    bytes: Vec<u8>,
}

impl Service for Photographer {
    type Request = (Option<Recipe>, Source);
    type Reply = Option<Pixels>;

    fn answer(&mut self, (recipe, source): Self::Request) -> Self::Reply {
        if let Some(recipe) = recipe {
            self.0 = recipe.start().ok();
        }
        let picture = shrink(full_picture(self.0.as_mut()?, &source)?);
        Some(Pixels { width: picture.width(), height: picture.height(), bytes: picture.into_raw() })
    }
}

/// The picture that a file holds, or else a picture of the world that the source opens as.
fn full_picture(game: &mut Game, source: &Source) -> Option<RgbImage> {
    let bytes = files::read(source.name.as_ref()).unwrap_or_default();
    if let Ok(picture) = image::load_from_memory(&bytes) {
        return Some(picture.into_rgb8());
    }
    let is_scene = source.modified.is_none();
    if is_scene {
        // The save that was photographed last may have switched the scene's mod off.
        game.bring(&None).ok()?;
    }
    game.open_any(&source.name).ok()?;
    if is_scene {
        for _ in 0..SCENE_TICKS {
            game.tick();
        }
    }
    Some(game.photograph(&mut Picture::default(), None))
}

fn shrink(picture: RgbImage) -> RgbImage {
    if picture.width().max(picture.height()) <= LONGEST_SIDE {
        return picture;
    }
    DynamicImage::from(picture).thumbnail(LONGEST_SIDE, LONGEST_SIDE).into_rgb8()
}
