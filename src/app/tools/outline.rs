//! Paints where the tool will act: the brush under the pointer, the shape that is being dragged out, and the selection.

use egui::{Color32, Painter, Pos2, Stroke, StrokeKind, Vec2, epaint::EllipseShape};

use super::{tool::Tool, toolbox::Toolbox};
use crate::{
    app::{input, theme, view::View},
    world::shapes::Rect,
};

/// The opacity of an outline, and of the dark one around the brush's, out of 255.
const OUTLINE_OPACITY: u8 = 190;
const SHADOW_OPACITY: u8 = 140;
/// How opaque the inside of a dragged shape is, as a share of its outline.
const FILL_OPACITY: f32 = 0.15;
/// The least radius that the brush is shown at, in points.
const SMALLEST_RADIUS: f32 = 2.0;

impl Toolbox {
    /// Paints the shape that is being dragged out or the selection, and the brush under the pointer.
    pub fn show_outline(&self, context: &egui::Context, view: &View) {
        let painter = view.painter(context);
        let color = if self.is_erasing() { theme::ERROR } else { Color32::from_white_alpha(OUTLINE_OPACITY) };
        self.paint_dragged_shape(&painter, view, color);
        if let Some(point) = input::pointer_on_canvas(context) {
            self.paint_brush(&painter, view, view.centre_of(view.cell_at(point)), color);
        }
    }

    fn paint_dragged_shape(&self, painter: &Painter, view: &View, color: Color32) {
        let dragged = self.drag.map(|drag| Rect::between(drag.from, drag.at));
        let Some(area) = dragged.or(self.selection) else { return };
        let rect = view.rect_of(area);
        let fill = color.gamma_multiply(FILL_OPACITY);
        let stroke = Stroke::new(1.0, color);
        match self.tool {
            Tool::Line => {
                let Some(drag) = self.drag else { return };
                let ends = [view.centre_of(drag.from), view.centre_of(drag.at)];
                let width = self.size as f32 * view.points_per_cell;
                // A line has no outline, so its inside is twice as opaque.
                painter.line_segment(ends, (width, fill.gamma_multiply(2.0)));
            }
            Tool::Rectangle => {
                painter.rect(rect, 0.0, fill, stroke, StrokeKind::Inside);
            }
            Tool::Ellipse => {
                painter.add(EllipseShape { center: rect.center(), radius: rect.size() / 2.0, fill, stroke });
            }
            Tool::Select | Tool::Loosen | Tool::Freeze => {
                let fill = theme::ACCENT.gamma_multiply(0.08);
                painter.rect(rect, 0.0, fill, (1.0, theme::ACCENT), StrokeKind::Outside);
            }
            _ => {}
        }
    }

    /// Outlines what the tool would reach from `centre`, if it is one that has a reach.
    fn paint_brush(&self, painter: &Painter, view: &View, centre: Pos2, color: Color32) {
        let uses_brush = self.tool.is_freehand() || matches!(self.tool, Tool::Line | Tool::Mod);
        let radius_in_cells = match self.tool {
            Tool::Blast => self.blast_radius(),
            Tool::Stir => self.stir_radius(),
            _ if uses_brush => self.brush_radius(),
            _ => return,
        };
        let radius = (radius_in_cells * view.points_per_cell).max(SMALLEST_RADIUS);
        let paint = if uses_brush && self.is_square { paint_square } else { paint_circle };
        // A dark line around the light one lets it be seen against any material.
        paint(painter, centre, radius + 1.0, Color32::from_black_alpha(SHADOW_OPACITY));
        paint(painter, centre, radius, color);
    }
}

fn paint_square(painter: &Painter, centre: Pos2, radius: f32, color: Color32) {
    let square = egui::Rect::from_center_size(centre, Vec2::splat(2.0 * radius));
    painter.rect_stroke(square, 0.0, (1.0, color), StrokeKind::Middle);
}

fn paint_circle(painter: &Painter, centre: Pos2, radius: f32, color: Color32) {
    painter.circle_stroke(centre, radius, (1.0, color));
}
