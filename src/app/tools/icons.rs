//! The icons of the tools and of the toolbar. They are drawn as lines, so that they are sharp at any scale.
//!
//! An icon is a list of *figures* on a grid of 16 by 16, parted by `|`. A figure is one of two things:
//!
//! ```text
//! 4 2 13 8 4 14    a line through the points (4, 2), (13, 8) and (4, 14)
//! o 8 8 7 4.8      an ellipse whose centre is (8, 8), and whose radii are 7 across and 4.8 down
//! ```

use egui::{Color32, FontId, Painter, Pos2, Response, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::tool::Tool;
use crate::app::theme;

/// The side of the grid, which is also the icon's in points.
const ICON_SIDE: f32 = 16.0;
/// The width of an icon's lines, in points.
const LINE_WIDTH: f32 = 1.3;
const BUTTON_SIZE: Vec2 = vec2(28.0, 28.0);
/// The points by which a label is moved toward its icon, and by which its button is widened past it.
const LABEL_MARGIN: f32 = 3.0;
/// The size of its text, of which two lines fit a button.
const LABEL_TEXT: f32 = 10.5;

/// The picture on a button.
#[derive(Clone, Copy)]
pub enum Icon {
    Tool(Tool),
    Round,
    Square,
    Replace,
    Pin,
    Play,
    Pause,
    Step,
    Undo,
    Redo,
    Speaker,
    Muted,
}

impl Icon {
    /// The icon's figures, in the notation that this module starts by describing.
    fn figures(self) -> &'static str {
        match self {
            Self::Tool(Tool::Mod) => {
                "1.5 12.5 7.5 6.5 7.5 3.5 10 1 12 1 10 3.5 12.5 6 15 4 15 6 12.5 8.5 9.5 8.5 3.5 14.5 1.5 12.5"
            }
            Self::Tool(Tool::Paint) => {
                "1.5 1.5 12 1.5 12 5.5 1.5 5.5 1.5 1.5|12 3.5 14.5 3.5 14.5 8 7.5 8 7.5 10.5|6.5 10.5 8.5 10.5 8.5 15 6.5 15 6.5 10.5"
            }
            Self::Tool(Tool::Brush) => {
                "14 1 15 2 8.5 10 6 7.5 14 1|6 9 4 9.5 3 11.5 2.5 13.5 1 14.5 4.5 14.5 6.5 13 7 10"
            }
            Self::Tool(Tool::Line) => "3.5 12.5 12.5 3.5|o 2.5 13.5 1.2 1.2|o 13.5 2.5 1.2 1.2",
            Self::Tool(Tool::Rectangle) => "1.5 3.5 14.5 3.5 14.5 12.5 1.5 12.5 1.5 3.5",
            Self::Tool(Tool::Ellipse) => "o 8 8 7 4.8",
            Self::Tool(Tool::Fill) => "5 1 12 8 6.5 13.5 1 8 6.5 2.5|1.5 8 11.5 8|o 14 12.5 1.1 1.7",
            Self::Tool(Tool::Eraser) => "9.5 1.5 15 7 8 14 4.5 14 1 10.5 9.5 1.5|5 6.5 10.5 11.5|8 14 15 14",
            Self::Tool(Tool::Pick) => {
                "8 4 12 8|9 5 2.5 11.5 1.5 14.5 4.5 13.5 11 7|9.5 4.5 12.5 1.5 14 1.5 14.5 3.5 11.5 6.5"
            }
            Self::Tool(Tool::Select) => {
                "2 5 2 2 5 2|11 2 14 2 14 5|14 11 14 14 11 14|5 14 2 14 2 11|7 2 9 2|7 14 9 14|2 7 2 9|14 7 14 9"
            }
            Self::Tool(Tool::Sign) => "1.5 1.5 14.5 1.5 14.5 10 1.5 10 1.5 1.5|8 10 8 15|4.5 4.5 11.5 4.5|4.5 7 9.5 7",
            Self::Tool(Tool::Heat) => "8 1 8.5 4 12 7 13 10 12 13 9.5 15 6.5 15 4 13 3 10 4.5 6.5 6 8 6.5 4 8 1",
            Self::Tool(Tool::Cool) => "8 1 8 15|2 4.5 14 11.5|14 4.5 2 11.5|6 2 8 4 10 2|6 14 8 12 10 14",
            Self::Tool(Tool::Spark) => "9.5 1 3 9 7.5 9 6.5 15 13 7 8.5 7 9.5 1",
            Self::Tool(Tool::Blast) => "o 6.5 9.5 5 5|10 6 12 4|13.5 2.5 15 1|12.5 0.5 12.5 1.5|14.5 3.5 15.5 3.5",
            Self::Tool(Tool::Pump) => {
                "o 8 7 6 6|8 7 11 4|o 8 7 0.5 0.5|6.5 13 6.5 15.5 9.5 15.5 9.5 13|3.5 7 4.5 7|8 2.5 8 3.5"
            }
            Self::Tool(Tool::Stir) => {
                "1 6 10 6 12 5 12 3 10.5 2 9 3|1 9 13 9 15 10 15 12 13.5 13 12 12|1 12 7 12 8.5 13 8 14.5 6.5 14.5"
            }
            Self::Tool(Tool::Grab) => {
                "4.5 9 4.5 3.5 6 2.5 7 3.5 7 7|7 3 8.2 1.3 9.5 2.5 9.5 7|9.5 3.5 11 2.8 12 4 12 7.5|12 5.5 13.5 5.2 14.3 6.5 14 11 12 15 6.5 15 1.5 9 2.8 7.8 4.5 9.5"
            }
            Self::Tool(Tool::Loosen) => "6 1.5 14 4.5 11 12.5 3 9.5 6 1.5|1 15 15 15|1.5 2.5 1 5",
            Self::Tool(Tool::Freeze) => "3 7.5 13 7.5 13 14.5 3 14.5 3 7.5|5 7.5 5 4 6.5 2 9.5 2 11 4 11 7.5|8 10 8 12",
            Self::Tool(Tool::Joint) => "o 5 10.5 3.5 3.5|o 5 10.5 0.5 0.5|6.5 7.3 12 1.5 14.5 4 8.3 9.5|8.5 12 15 12",
            Self::Tool(Tool::LiquidZone) => "1 2 15 2 15 14 1 14 1 2|1 9 3.5 7 6 7 10 10 12.5 10 15 8",
            Self::Tool(Tool::SmokeZone) => "1 2 15 2 15 14 1 14 1 2|6 12 7 10 5 7 6 4|10 12 11 10 9 7 10 4",
            Self::Round => "o 8 8 5.5 5.5|o 8 8 0.5 0.5",
            Self::Square => "2.5 2.5 13.5 2.5 13.5 13.5 2.5 13.5 2.5 2.5|o 8 8 0.5 0.5",
            Self::Replace => "2 5 14 5|11 2 14 5 11 8|14 11 2 11|5 8 2 11 5 14",
            Self::Pin => "5 1.5 11 1.5|6 1.5 6 6 3.5 9.5 12.5 9.5 10 6 10 1.5|8 9.5 8 15",
            Self::Speaker => "1 6 4 6 8 2.5 8 13.5 4 10 1 10 1 6|10.5 6 11.3 8 10.5 10|12.8 4 14.3 8 12.8 12",
            Self::Muted => "1 6 4 6 8 2.5 8 13.5 4 10 1 10 1 6|10.5 6 14.5 10|14.5 6 10.5 10",
            Self::Play => "4 2 13 8 4 14 4 2",
            Self::Pause => "5 2.5 5 13.5|11 2.5 11 13.5",
            Self::Step => "3 3 10 8 3 13 3 3|13 2.5 13 13.5",
            Self::Undo => "5.5 2.5 2 6 5.5 9.5|2 6 10 6 13 7.5 14 10 13 12.5 10 14 7 14",
            Self::Redo => "10.5 2.5 14 6 10.5 9.5|14 6 6 6 3 7.5 2 10 3 12.5 6 14 9 14",
        }
    }
}

/// Shows a button with an icon on it, which is lit if it `is_chosen`.
pub fn icon_button(ui: &mut Ui, icon: Icon, is_chosen: bool) -> Response {
    button_of_size(ui, icon, is_chosen, BUTTON_SIZE)
}

/// Shows one that is no taller than a line of text.
pub fn small_icon_button(ui: &mut Ui, icon: Icon) -> Response {
    button_of_size(ui, icon, false, vec2(BUTTON_SIZE.x, ICON_SIDE + 2.0))
}

/// Shows one that has a `label` to the right of its icon, with each word on a line of its own.
pub fn labelled_icon_button(ui: &mut Ui, icon: Icon, label: &str, is_chosen: bool) -> Response {
    let color = if is_chosen { theme::ACCENT } else { theme::TEXT };
    let label = ui.painter().layout_no_wrap(label.replace(' ', "\n"), FontId::proportional(LABEL_TEXT), color);
    let response = button_of_size(ui, icon, is_chosen, BUTTON_SIZE + vec2(label.size().x + LABEL_MARGIN, 0.0));
    let corner = response.rect.left_center() + vec2(BUTTON_SIZE.x - LABEL_MARGIN, -label.size().y / 2.0);
    ui.painter().galley(corner.round(), label, color);
    response
}

fn button_of_size(ui: &mut Ui, icon: Icon, is_chosen: bool, size: Vec2) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    let fill = if is_chosen {
        theme::SELECTED
    } else if response.hovered() {
        theme::HOVERED
    } else {
        Color32::TRANSPARENT
    };
    ui.painter().rect_filled(rect, theme::BUTTON_RADIUS, fill);

    let centre = rect.left_center() + vec2(BUTTON_SIZE.x / 2.0, 0.0);
    paint_icon(ui.painter(), icon, centre, if is_chosen { theme::ACCENT } else { theme::TEXT });
    response
}

/// Paints an icon around `centre`.
pub fn paint_icon(painter: &Painter, icon: Icon, centre: Pos2, color: Color32) {
    for figure in icon.figures().split('|') {
        paint_figure(painter, figure, centre - Vec2::splat(ICON_SIDE / 2.0), Stroke::new(LINE_WIDTH, color));
    }
}

/// Paints one figure, on a grid whose top left corner is at `origin`.
fn paint_figure(painter: &Painter, figure: &str, origin: Pos2, stroke: Stroke) {
    let numbers: Vec<f32> = figure.split(' ').filter_map(|word| word.parse().ok()).collect();
    let (pairs, _) = numbers.as_chunks::<2>();
    let pairs: Vec<Vec2> = pairs.iter().map(Vec2::from).collect();
    if figure.starts_with('o') {
        let centre = origin + pairs[0];
        let radii = pairs[1];
        painter.add(Shape::ellipse_stroke(centre, radii, stroke));
    } else {
        for ends in pairs.windows(2) {
            painter.line_segment([origin + ends[0], origin + ends[1]], stroke);
        }
    }
}
