//! The last stage of a picture: light falls on the coats, the backdrop shows through them, and figures lie over all.

use super::{
    backdrop::Backdrop,
    canvas::{Canvas, Plane},
    coat::{Coat, Edge, Medium},
    color::{Pixel, Rgb, mix, scaled, to_pixel, to_rgb, to_soft_pixel},
    light::{Light, Shine},
    weather::Weather,
};
use crate::world::{CHUNK, Pos, shapes::Rect};

/// What glows at least this much shows in its own colour, whatever light falls on it.
const SELF_LIT_GLOW: f32 = 0.4;

/// Fills the `pixels` of the chunk that has `area`. With no `light`, all is evenly lit.
#[inline(always)]
pub fn finish(
    canvas: &Canvas,
    chunk: usize,
    area: Rect,
    backdrop: &Backdrop,
    light: Option<&Light>,
    weather: &Weather,
    pixels: &mut Plane<Pixel>,
) {
    let Some(tile) = &canvas.tiles[chunk] else { return };
    let mut shines = [Shine::even(weather); CHUNK];
    for y in area.top..area.bottom {
        let (row, start) = (y as usize % CHUNK, Pos::new(area.left, y));
        let coats = &tile.coats[row][..area.width() as usize];
        if let Some(light) = light {
            light.sample_row(canvas, start, coats, &mut shines);
        }
        for (x, (&coat, shine)) in coats.iter().zip(&shines).enumerate() {
            let color = lit(coat, shine, backdrop.sky[row][x], backdrop.wall[row][x]);
            pixels[row][x] = if coat.edge == Edge::Soft { to_soft_pixel(color) } else { to_pixel(color) };
        }
        let Some(figures) = &tile.figures else { continue };
        for (pixel, figure) in pixels[row].iter_mut().zip(&figures[row]).filter(|(_, figure)| figure.opacity > 0) {
            *pixel = to_pixel(over(figure.rgb(), figure.opacity, to_rgb(*pixel)));
        }
    }
}

/// A colour that has been multiplied by its `opacity`, laid over another.
#[inline(always)]
fn over(color: Rgb, opacity: u8, under: Rgb) -> Rgb {
    let clearness = f32::from(u8::MAX - opacity) * (1.0 / 255.0);
    std::array::from_fn(|channel| color[channel] + under[channel] * clearness)
}

/// The colour of the coat at `pos` in the light, where the backdrop has the colour of `sky`.
#[inline(always)]
fn lit(coat: Coat, shine: &Shine, sky: Pixel, wall: Pixel) -> Rgb {
    if coat.opacity == 0 {
        return behind(sky, shine, wall);
    }
    let mut brightness = shine.brightness();
    if coat.glow > 0 {
        let own_share = (f32::from(coat.glow) / (SELF_LIT_GLOW * f32::from(coat.opacity))).min(1.0);
        brightness = mix(brightness, [1.0; 3], own_share);
    }
    let mut color = coat.rgb();
    for (channel, brightness) in color.iter_mut().zip(brightness) {
        *channel *= brightness;
    }
    if coat.opacity < u8::MAX {
        over(color, coat.opacity, behind(sky, shine, wall))
    } else if coat.medium == Medium::Liquid && coat.glow == 0 {
        with_haze(color, shine)
    } else {
        color
    }
}

/// The backdrop at a cell where the sky has the colour of `sky`, seen through the air in front of it.
#[inline(always)]
fn behind(sky: Pixel, shine: &Shine, wall: Pixel) -> Rgb {
    let mut color = scaled(to_rgb(sky), shine.sky_brightness());
    let openness = shine.openness() * f32::from(wall[3] > 0);
    if openness < 1.0 {
        let (rock, brightness) = (to_rgb(wall), shine.brightness());
        color = mix(std::array::from_fn(|channel| rock[channel] * brightness[channel]), color, openness);
    }
    with_haze(color, shine)
}

/// Adds the light that is scattered toward the viewer. What is bright already takes little of it.
#[inline(always)]
fn with_haze(color: Rgb, shine: &Shine) -> Rgb {
    let haze = shine.haze();
    std::array::from_fn(|channel| color[channel] + (255.0 - color[channel]) * haze[channel])
}
