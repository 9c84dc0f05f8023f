//! A *postcard* is the picture of a shared world: the world at a size to look at, over a band with its title.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use image::{
    Pixel, Rgb, RgbImage,
    imageops::{self, FilterType},
};

/// A world is enlarged by the greatest whole factor that keeps it within this many pixels, or else shrunk to them.
const LARGEST: [u32; 2] = [1_600, 1_000];
/// No postcard is narrower than this, so that its words have room.
const LEAST_WIDTH: u32 = 800;
const BAND_HEIGHT: u32 = 84;
/// The pixels between the words and the sides.
const MARGIN: f32 = 22.0;
/// The stripe along the foot, by which a postcard is known even after it has been shrunk and has lost its save.
const STRIPE_HEIGHT: u32 = 8;
/// A pixel is the stripe's if no channel is further than this from its colour.
const STRIPE_TOLERANCE: u8 = 12;

const BACKING: Rgb<u8> = Rgb([23, 25, 34]);
const GOLD: Rgb<u8> = Rgb([232, 190, 110]);

/// How a line of the band is written. Its `size` and its `baseline` below the band's top are in pixels.
struct Lettering {
    size: f32,
    baseline: f32,
    color: Rgb<u8>,
}

const TITLE: Lettering = Lettering { size: 34.0, baseline: 38.0, color: Rgb([240, 241, 246]) };
const CAPTION: Lettering = Lettering { size: 18.0, baseline: 63.0, color: GOLD };

/// Makes a postcard of a picture that has one pixel to a cell.
pub fn make(world: &RgbImage, title: &str, caption: &str) -> RgbImage {
    let (width, height) = world.dimensions();
    let fit = (LARGEST[0] as f32 / width as f32).min(LARGEST[1] as f32 / height as f32);
    let (factor, filter) = if fit >= 1.0 { (fit.floor(), FilterType::Nearest) } else { (fit, FilterType::Triangle) };
    let [width, height] = [width, height].map(|side| ((side as f32 * factor) as u32).max(1));

    let mut card = RgbImage::from_pixel(width.max(LEAST_WIDTH), height + BAND_HEIGHT, BACKING);
    let (left, stripe_top) = ((card.width() - width) / 2, card.height() - STRIPE_HEIGHT);
    imageops::replace(&mut card, &imageops::resize(world, width, height, filter), left.into(), 0);
    let stripe = RgbImage::from_pixel(card.width(), STRIPE_HEIGHT, GOLD);
    imageops::replace(&mut card, &stripe, 0, stripe_top.into());
    write(&mut card, title, &TITLE, height);
    write(&mut card, caption, &CAPTION, height);
    card
}

/// Whether a picture has a postcard's stripe, with the band's backing over it.
pub fn is_postcard(picture: &RgbImage) -> bool {
    let is_near = |pixel: &Rgb<u8>, color: Rgb<u8>| {
        (0..3).all(|channel| pixel[channel].abs_diff(color[channel]) <= STRIPE_TOLERANCE)
    };
    let has_stripe = picture.rows().next_back().is_some_and(|mut row| row.all(|pixel| is_near(pixel, GOLD)));
    let left_edge = picture.rows().rev().filter_map(|mut row| row.next());
    has_stripe && left_edge.take(2 * STRIPE_HEIGHT as usize).any(|pixel| is_near(pixel, BACKING))
}

/// Writes one line in the band that starts at the row `top`. What does not fit gives way to an ellipsis.
fn write(card: &mut RgbImage, text: &str, lettering: &Lettering, top: u32) {
    let font = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the built-in font is sound");
    let font = font.as_scaled(lettering.size);
    let last_start = card.width() as f32 - MARGIN - lettering.size;
    let mut left = MARGIN;
    for letter in text.chars().filter(|letter| !letter.is_control()) {
        let is_last = left > last_start;
        let mut glyph = font.scaled_glyph(if is_last { '…' } else { letter });
        glyph.position = point(left, top as f32 + lettering.baseline);
        left += font.h_advance(glyph.id);
        if let Some(outline) = font.outline_glyph(glyph) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                if let Some(pixel) = card.get_pixel_mut_checked(corner.x as u32 + x, corner.y as u32 + y) {
                    *pixel = pixel.map2(&lettering.color, |under, over| {
                        (f32::from(under) + (f32::from(over) - f32::from(under)) * coverage.min(1.0)) as u8
                    });
                }
            });
        }
        if is_last {
            break;
        }
    }
}
