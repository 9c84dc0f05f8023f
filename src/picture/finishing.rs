//! The last stage of a picture: light falls on the coats, the backdrop shows through them, and figures lie over all.

use super::{
    backdrop::Backdrop,
    canvas::Canvas,
    coat::{Coat, Edge, Medium},
    color::{Pixel, SHARP, SOFT, to_pixel},
    fixed::{bytes_of, rounded},
    light::{Light, Shine},
    weather::Weather,
};
use crate::world::{CHUNK, Pos, shapes::Rect};

/// What glows at least this much shows in its own colour, whatever light falls on it.
const SELF_LIT_GLOW: f32 = 0.4;
const PER_BYTE: f32 = 1.0 / 255.0;

/// Fills the rows of `pixels` of the chunk that has `area`. With no `light`, all is evenly lit.
#[inline(always)]
pub fn finish(
    canvas: &Canvas,
    chunk: usize,
    area: Rect,
    backdrop: &Backdrop,
    light: Option<&Light>,
    weather: &Weather,
    pixels: &mut [&mut [Pixel]],
) {
    let Some(tile) = &canvas.tiles[chunk] else { return };
    let mut shines = [Shine::even(weather); CHUNK];
    for y in area.top..area.bottom {
        let row = y as usize % CHUNK;
        let coats = &tile.coats[row];
        if let Some(light) = light {
            light.sample_row(canvas, Pos::new(area.left, y), &coats[..area.width() as usize], &mut shines);
        }
        let mut words = [0; CHUNK];
        for x in 0..CHUNK {
            let [sky, wall] = [backdrop.sky[row][x], backdrop.wall[row][x]];
            words[x] = lit(coats[x], shines[x], u32::from_le_bytes(sky), u32::from_le_bytes(wall));
        }
        for (pixel, word) in pixels[row].iter_mut().zip(words) {
            *pixel = word.to_le_bytes();
        }

        let Some(figures) = &tile.figures else { continue };
        for (pixel, figure) in pixels[row].iter_mut().zip(&figures[row]).filter(|(_, figure)| figure.opacity() > 0) {
            let (color, clearness) = (figure.rgb(), 1.0 - f32::from(figure.opacity()) * PER_BYTE);
            *pixel = to_pixel(std::array::from_fn(|channel| color[channel] + f32::from(pixel[channel]) * clearness));
        }
    }
}

/// The pixel of a coat in the light, over a backdrop that has these pixels. Each is one word, and there is no branch, so
/// that a row of them is vectorised.
#[inline(always)]
fn lit(coat: Coat, shine: Shine, sky: u32, wall: u32) -> u32 {
    let [paint, traits] = coat.words();
    let (color, [glow, medium, edge, _]) = (bytes_of(paint), bytes_of(traits));
    let (sky, wall, shine) = (bytes_of(sky), bytes_of(wall), shine.unpacked());

    let opacity = color[3];
    let own_share = glow / (SELF_LIT_GLOW * opacity + f32::EPSILON);
    let own_share = if own_share < 1.0 { own_share } else { 1.0 };
    let openness = shine.openness * wall[3] * PER_BYTE;
    // Light is scattered toward the viewer by the air, and by a liquid too.
    let is_murky = (medium == f32::from(Medium::Liquid as u8)) & (glow == 0.0) & (opacity == 255.0);

    let mut pixel = u32::from(if edge == f32::from(Edge::Soft as u8) { SOFT } else { SHARP }) << 24;
    for channel in 0..3 {
        let brightness = shine.brightness[channel];
        let hazed = |value: f32| value + (255.0 - value) * shine.haze[channel];
        let (lit_wall, lit_sky) = (wall[channel] * brightness, sky[channel] * shine.sky_brightness);
        let behind = hazed(lit_wall + (lit_sky - lit_wall) * openness);
        let own = color[channel] * (brightness + (1.0 - brightness) * own_share);
        let value = if is_murky { hazed(own) } else { own + behind * (1.0 - opacity * PER_BYTE) };
        pixel |= rounded(value, 255.0) << (8 * channel);
    }
    pixel
}
