//! Still pictures of a whole world, for the thumbnails in the library window and for the stamp that is being pasted. A
//! *stamp* is a piece that has been copied out of a world, and is a small world itself.

use egui::{Color32, ColorImage, TextureFilter, TextureHandle, TextureOptions};
use image::RgbImage;

use crate::{
    picture::{LightQuality, Picture},
    registry::EMPTY,
    world::{RecentCues, World},
};

/// Paints a stamp, at one pixel to a cell. Its air is clear, as pasting leaves what is under that.
pub fn texture_of_stamp(context: &egui::Context, stamp: &World) -> TextureHandle {
    let mut picture = Picture::default();
    picture.quality = LightQuality::Off;
    picture.paint(stamp, &RecentCues::default(), None);
    let mut image = color_image(&picture.to_image());
    for (pixel, pos) in image.pixels.iter_mut().zip(stamp.bounds().cells()) {
        if stamp.id(pos) == EMPTY {
            *pixel = Color32::TRANSPARENT;
        }
    }
    upload(context, image)
}

/// Hands a picture to egui.
pub fn load_texture(context: &egui::Context, picture: &RgbImage) -> TextureHandle {
    upload(context, color_image(picture))
}

fn color_image(picture: &RgbImage) -> ColorImage {
    ColorImage::from_rgb([picture.width() as usize, picture.height() as usize], picture)
}

/// The texture stays sharp when it is enlarged, and is smoothed when it is shrunk.
fn upload(context: &egui::Context, image: ColorImage) -> TextureHandle {
    let options = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
    // The name is only a label for debugging, and need not be unique.
    context.load_texture("picture", image, options)
}
