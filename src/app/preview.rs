//! Still pictures of a whole world, for the thumbnails in the library window and for the stamp that is being pasted. A
//! *stamp* is a piece that has been copied out of a world, and is a small world itself.

use egui::{ColorImage, TextureFilter, TextureHandle, TextureOptions};
use image::RgbImage;

use crate::{
    picture::{LightQuality, Picture},
    world::{RecentCues, World},
};

/// Paints a stamp, at one pixel to a cell.
pub fn picture_of(world: &World) -> RgbImage {
    let mut picture = Picture::default();
    picture.quality = LightQuality::Off;
    picture.paint(world, &RecentCues::default(), None);
    picture.to_image()
}

/// Hands a picture to egui. It stays sharp when it is enlarged, and is smoothed when it is shrunk.
pub fn load_texture(context: &egui::Context, picture: &RgbImage) -> TextureHandle {
    let size = [picture.width() as usize, picture.height() as usize];
    let options = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
    // The name is only a label for debugging, and need not be unique.
    context.load_texture("picture", ColorImage::from_rgb(size, picture), options)
}
