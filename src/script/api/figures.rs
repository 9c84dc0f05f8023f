//! The natives of `draw`, which is the table that an `on_draw` hook is given.

use super::{
    guards::{Effect::Reads, Native},
    pen::read_color,
    player::read_shown_text,
};
use crate::{
    diagnostic::Diagnostic,
    limits,
    registry::Color,
    script::{
        access::{Access, LARGEST_COORDINATE},
        meter,
        vm::{Arg, Reply},
    },
    world::{
        figures::{CHARACTER_SIZE, Figure, Shape, size_of_text},
        shapes::Rect,
    },
};

/// The colour of text that names none, and the one that leaves an image as it is.
const WHITE: Color = Color([u8::MAX; 4]);
/// The most cells that one pixel of text or of an image can be wide.
const LARGEST_SCALE: f64 = 64.0;
/// The names of the options, all of which any function takes.
const OPTIONS: [&str; 5] = ["glow", "scale", "align", "flip", "color"];

pub const FUNCTIONS: &[Native] = &[
    ("dot", dot, Reads),
    ("line", line, Reads),
    ("rect", rect, Reads),
    ("circle", circle, Reads),
    ("text", text, Reads),
    ("image", image, Reads),
    ("bounds", bounds, Reads),
    ("measure", measure, Reads),
];

/// The last argument of a function that draws.
struct Style {
    glow: f32,
    scale: i32,
    /// How many halves of its width the text or the image lies to the left of its `x`.
    halves_left: i32,
    is_flipped: bool,
    /// What an image's colours are multiplied by.
    color: Color,
}

impl Style {
    fn read(access: &Access, argument: usize) -> Result<Self, Diagnostic> {
        let mut style = Self { glow: 0.0, scale: 1, halves_left: 0, is_flipped: false, color: WHITE };
        match access.call.arg(argument) {
            Arg::Nil => {}
            Arg::Table(options) => options.each(|key, value| style.read_option(key, value))?,
            _ => return Err(access.wrong_argument(argument, "a table of options, such as { glow = 1 }")),
        }
        Ok(style)
    }

    fn read_option(&mut self, key: Arg, value: Arg) -> Result<(), Diagnostic> {
        let name = if let Arg::Text(name) = key { name } else { "?" };
        let wrong =
            |wanted: &str| Err(Diagnostic::error(format!("`{name}` must be {wanted}, but is {}", value.describe())));
        match (name, value) {
            ("glow", Arg::Number(glow)) if glow.is_finite() => self.glow = glow.clamp(0.0, 1.0) as f32,
            ("glow", _) => return wrong("a number from 0 to 1"),
            ("scale", Arg::Number(scale)) if (1.0..=LARGEST_SCALE).contains(&scale) && scale.fract() == 0.0 => {
                self.scale = scale as i32
            }
            ("scale", _) => return wrong(&format!("a whole number from 1 to {LARGEST_SCALE}")),
            ("align", Arg::Text("left")) => self.halves_left = 0,
            ("align", Arg::Text("center" | "centre")) => self.halves_left = 1,
            ("align", Arg::Text("right")) => self.halves_left = 2,
            ("align", _) => return wrong("\"left\", \"center\" or \"right\""),
            ("flip", Arg::Flag(flag)) => self.is_flipped = flag,
            ("flip", _) => return wrong("`true` or `false`"),
            ("color", _) => self.color = read_color(name, value)?,
            _ => {
                let error = Diagnostic::error(format!("{} is not an option of `draw`", key.describe()));
                return Err(error.help(format!("the options are {}", OPTIONS.join(", "))).suggest(name, OPTIONS));
            }
        }
        Ok(())
    }

    /// What to add to the point that was given, to get the top left corner of something `width` pixels wide.
    fn shift_for(&self, width: i32) -> [i32; 2] {
        [-width * self.scale * self.halves_left / 2, 0]
    }
}

/// Adds a figure to the drawing, unless it cannot be seen or its hook has drawn too much.
fn add(access: &mut Access, figure: Figure) -> Result<Reply, Diagnostic> {
    let host = &mut *access.host;
    let Some(sketch) = &mut host.sketch else { return Ok(Reply::Nothing) };
    let bounds = host.drawing.bounds;
    let area = figure.shape.area().within(bounds);
    if area.area() == 0 {
        return Ok(Reply::Nothing);
    }
    sketch.figures += 1;
    sketch.cells += match figure.shape {
        Shape::Line(..) => area.width().max(area.height()).into(),
        // All of a text is laid out, however little of it can be seen.
        Shape::Text { ref text, .. } => area.area().max(size_of_text(text).into_iter().map(i64::from).product()),
        _ => area.area(),
    };
    if sketch.figures <= limits::FIGURES && sketch.cells <= bounds.area() + limits::FIGURE_CELLS {
        host.drawing.figures.push(figure);
    } else {
        let hook = sketch.hook;
        if !std::mem::replace(&mut host.functions.get(hook).1.has_flooded, true) {
            let message = format!(
                "the hook draws more than {} figures, or covers more than {} cells, and the rest are not shown",
                limits::FIGURES,
                bounds.area() + limits::FIGURE_CELLS
            );
            let warning = Diagnostic::warning(message).at(host.place_of(hook));
            host.warn(warning.help("draw only what is within `draw.bounds()`"));
        }
    }
    Ok(Reply::Nothing)
}

/// Adds a shape whose colour is the argument `color_argument`, and whose options are the next.
fn add_plain(access: &mut Access, shape: Shape, color_argument: usize) -> Result<Reply, Diagnostic> {
    let color = read_color("color", access.call.arg(color_argument))?;
    let glow = Style::read(access, color_argument + 1)?.glow;
    add(access, Figure { shape, color, glow })
}

/// `draw.dot(x, y, color, options)`
fn dot(access: &mut Access) -> Result<Reply, Diagnostic> {
    add_plain(access, Shape::Dot(access.pos(1)?), 3)
}

/// `draw.line(x1, y1, x2, y2, color, options)`
fn line(access: &mut Access) -> Result<Reply, Diagnostic> {
    add_plain(access, Shape::Line(access.pos(1)?, access.pos(3)?), 5)
}

/// `draw.rect(x, y, w, h, color, options)`
fn rect(access: &mut Access) -> Result<Reply, Diagnostic> {
    let corner = access.pos(1)?;
    add_plain(access, Shape::Rect(Rect::new(corner.x, corner.y, access.whole(3)?, access.whole(4)?)), 5)
}

/// `draw.circle(x, y, radius, color, options)`
fn circle(access: &mut Access) -> Result<Reply, Diagnostic> {
    let radius = access.number(3)?.clamp(0.0, LARGEST_COORDINATE);
    add_plain(access, Shape::Circle { centre: access.pos(1)?, radius }, 4)
}

/// `draw.text(x, y, text, color, options)`
fn text(access: &mut Access) -> Result<Reply, Diagnostic> {
    let (point, text) = (access.pos(1)?, read_shown_text(access, 3)?);
    meter::charge(text.len() as i64)?;
    let (color, style) = match access.call.arg(4) {
        Arg::Table(_) => (None, Style::read(access, 4)?),
        Arg::Nil => (None, Style::read(access, 5)?),
        color => (Some(read_color("color", color)?), Style::read(access, 5)?),
    };
    // Each line is aligned by itself, so each is a figure.
    for (row, line) in text.lines().enumerate() {
        let down = row as i32 * CHARACTER_SIZE[1] * style.scale;
        let corner = point + style.shift_for(size_of_text(line)[0]) + [0, down];
        let shape = Shape::Text { corner, text: line.into(), scale: style.scale };
        add(access, Figure { shape, color: color.unwrap_or(style.color), glow: style.glow })?;
    }
    Ok(Reply::Nothing)
}

/// `draw.image(x, y, file, options)`
fn image(access: &mut Access) -> Result<Reply, Diagnostic> {
    let (point, file, style) = (access.pos(1)?, access.text(3)?, Style::read(access, 4)?);
    let owner = access.owner();
    let image = access.host.images.open(&owner, file)?;
    let corner = point + style.shift_for(image.width() as i32);
    let shape = Shape::Image { corner, file: file.into(), image, scale: style.scale, is_flipped: style.is_flipped };
    add(access, Figure { shape, color: style.color, glow: style.glow })
}

/// `draw.bounds()` returns `x`, `y`, `w` and `h` of the part of the world that can be seen.
fn bounds(access: &mut Access) -> Result<Reply, Diagnostic> {
    let bounds = access.host.drawing.bounds;
    Ok(Reply::Four([bounds.left, bounds.top, bounds.width(), bounds.height()].map(|cells| cells as f32)))
}

/// `draw.measure(text)` returns the width and the height of a text, in cells.
fn measure(access: &mut Access) -> Result<Reply, Diagnostic> {
    Ok(Reply::pair(size_of_text(&read_shown_text(access, 1)?)))
}
