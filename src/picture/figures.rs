//! Paints the figures that mods draw, at one pixel to a cell.

use std::convert::Infallible;

use embedded_graphics::{
    Drawable, Pixel as Dot,
    mono_font::{MonoTextStyle, iso_8859_1::FONT_5X7},
    pixelcolor::BinaryColor,
    prelude::{Dimensions, DrawTarget, Point, Size},
    primitives::Rectangle,
    text::{Baseline, LineHeight, Text, TextStyleBuilder},
};

use super::{canvas::Canvas, color::to_rgb, shading::Look};
use crate::{
    registry::Color,
    world::{
        Pos, World,
        figures::{CHARACTER_SIZE, Drawing, Figure, Shape},
        shapes::{self, Rect},
    },
};

/// The opacity of the shadow that sets text off from what is behind it, as a share of the text's.
const SHADOW_OPACITY: f32 = 0.75;

/// Calls `mark` with areas that together hold all that a drawing covers.
pub fn find_areas(drawing: &Drawing, mut mark: impl FnMut(Rect)) {
    for figure in &drawing.figures {
        if let Shape::Line(from, to) = figure.shape {
            for pos in shapes::line_within(from, to, drawing.bounds) {
                mark(Rect::between(pos, pos));
            }
        } else {
            mark(figure.shape.area().within(drawing.bounds));
        }
    }
}

/// Paints a drawing over whatever is on the canvas.
pub fn paint(canvas: &mut Canvas, world: &World, drawing: &Drawing) {
    let bounds = drawing.bounds.within(world.bounds());
    for figure in &drawing.figures {
        Brush { canvas, bounds, glow: figure.glow }.paint(figure);
    }
}

/// What paints one figure.
struct Brush<'a> {
    canvas: &'a mut Canvas,
    /// It paints nothing outside these.
    bounds: Rect,
    glow: f32,
}

impl Brush<'_> {
    fn paint(&mut self, figure: &Figure) {
        let color = figure.color;
        let area = figure.shape.area().within(self.bounds);
        match figure.shape {
            Shape::Dot(_) | Shape::Rect(_) => self.plot_all(area.cells(), color),
            Shape::Line(from, to) => self.plot_all(shapes::line_within(from, to, self.bounds), color),
            Shape::Circle { centre, radius } => self.plot_all(shapes::stroke(centre, centre, radius, area), color),
            Shape::Text { corner, ref text, scale } => self.write(corner, text, scale, color),
            Shape::Image { corner, ref image, scale, is_flipped, .. } => {
                for pos in area.cells() {
                    let [x, y] = (pos - corner).map(|offset| (offset / scale) as u32);
                    let texel = image[(if is_flipped { image.width() - 1 - x } else { x }, y)].0;
                    let product = |channel: usize| u16::from(texel[channel]) * u16::from(color.0[channel]) / 255;
                    self.plot(pos, Color(std::array::from_fn(|channel| product(channel) as u8)));
                }
            }
        }
    }

    /// Paints text, with a shadow.
    fn write(&mut self, corner: Pos, text: &str, scale: i32, color: Color) {
        let mut ink = Ink(Vec::new());
        let line_height = LineHeight::Pixels(CHARACTER_SIZE[1] as u32);
        let layout = TextStyleBuilder::new().baseline(Baseline::Top).line_height(line_height).build();
        let style = MonoTextStyle::new(&FONT_5X7, BinaryColor::On);
        let Ok(_) = Text::with_text_style(text, Point::zero(), style, layout).draw(&mut ink);
        let shadow = Color([0, 0, 0, (f32::from(color.opacity()) * SHADOW_OPACITY) as u8]);
        for (shift, color) in [(1, shadow), (0, color)] {
            for point in &ink.0 {
                let pixel =
                    Rect::new(corner.x + (point.x + shift) * scale, corner.y + (point.y + shift) * scale, scale, scale);
                self.plot_all(pixel.within(self.bounds).cells(), color);
            }
        }
    }

    fn plot_all(&mut self, cells: impl Iterator<Item = Pos>, color: Color) {
        for pos in cells {
            self.plot(pos, color);
        }
    }

    /// Lays a colour over one cell, which must be within the bounds.
    #[inline]
    fn plot(&mut self, pos: Pos, color: Color) {
        if color.opacity() == 0 {
            return;
        }
        let opacity = f32::from(color.opacity()) / 255.0;
        self.canvas.lay_figure(pos, Look { color: to_rgb(color.0), opacity, glow: self.glow });
    }
}

/// The pixels of some text, as the font gives them.
struct Ink(Vec<Point>);

impl Dimensions for Ink {
    fn bounding_box(&self) -> Rectangle {
        Rectangle::new(Point::zero(), Size::new_equal(u16::MAX.into()))
    }
}

impl DrawTarget for Ink {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Dot<BinaryColor>>>(&mut self, dots: I) -> Result<(), Infallible> {
        self.0.extend(dots.into_iter().map(|Dot(point, _)| point));
        Ok(())
    }
}
