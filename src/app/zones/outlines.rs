//! Paints zones over the flat view. Each has an outline, and above that a *tab*: a small button that selects it.

use egui::{Align2, Button, FontId, Id, Painter, Pos2, Rect, StrokeKind, TextWrapMode, Vec2, vec2};

use super::{
    drag::{Drag, GRAB_DISTANCE, Grab, can_edit},
    editor::ZoneEditor,
    labels::{color_of, title_of},
};
use crate::{
    app::{input, theme, tools::Tool, view::View},
    world::{World, Zone},
    zones::ZoneSpec,
};

/// The opacity of the outline of a zone that is neither selected nor editable with the tool in hand.
const IDLE_OPACITY: f32 = 0.35;
/// The room that a tab needs on the canvas, in points.
const TAB_ROOM: Vec2 = vec2(100.0, 22.0);
/// The points between two tabs that would otherwise overlap.
const TAB_GAP: f32 = 6.0;
/// A tab is in the way of a new one if it comes within `TAB_CLEARANCE` points of the place that is `TAB_PROBE` inside
/// the new one's corner.
const TAB_CLEARANCE: f32 = 4.0;
const TAB_PROBE: Vec2 = vec2(5.0, 5.0);

impl ZoneEditor {
    /// Shows every zone and the one that is being dragged, and gives the pointer the shape of what it would grab.
    pub fn show_outlines(&mut self, context: &egui::Context, tool: Tool, world: &World, view: &View) {
        let painter = view.painter(context);
        let mut tabs = Vec::new();
        for zone in &world.layers.zones.list {
            let rect = view.rect_of(zone.area);
            self.paint_outline(&painter, zone, rect, can_edit(tool, zone));
            let corner = tab_corner(rect, view.canvas, &tabs);
            if view.canvas.contains(corner + TAB_ROOM) && view.canvas.intersects(rect) {
                tabs.push(self.show_tab(context, zone, corner));
            }
        }
        if let Some(drag) = &self.drag {
            paint_drag(&painter, drag, world, view);
        }
        if let Some(point) = input::pointer_on_canvas(context)
            && let Some(grab) = Grab::at(point, tool, world, view)
        {
            context.set_cursor_icon(grab.sides.cursor());
        }
    }

    /// Outlines a zone, with handles at its corners if it `is_editable`.
    fn paint_outline(&self, painter: &Painter, zone: &Zone, rect: Rect, is_editable: bool) {
        let opacity = if is_editable || self.selected == Some(zone.id) { 1.0 } else { IDLE_OPACITY };
        let color = color_of(&ZoneSpec::of(zone)).gamma_multiply(opacity);
        painter.rect_stroke(rect, 0.0, (1.0, color), StrokeKind::Inside);
        if is_editable {
            for corner in [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()] {
                painter.rect_filled(Rect::from_center_size(corner, Vec2::splat(GRAB_DISTANCE)), 1.0, color);
            }
        }
    }

    /// Shows a zone's tab, and returns where it lies. A click selects the zone, or deselects it.
    fn show_tab(&mut self, context: &egui::Context, zone: &Zone, corner: Pos2) -> Rect {
        let title = title_of(&ZoneSpec::of(zone)).size(theme::NOTE_TEXT);
        let button = Button::new(title).small().fill(theme::PANEL).wrap_mode(TextWrapMode::Extend);
        let area = theme::floating(Id::new(("zone", zone.id)), Align2::LEFT_TOP, corner);
        let tab = area.show(context, |ui| ui.add(button).on_hover_text("Show its settings"));
        if tab.inner.clicked() {
            self.selected = if self.selected == Some(zone.id) { None } else { Some(zone.id) };
        }
        tab.response.rect
    }
}

/// The top left corner for a zone's tab: above the zone, on the canvas, and to the right of any tab that is in the way.
fn tab_corner(zone: Rect, canvas: Rect, other_tabs: &[Rect]) -> Pos2 {
    let mut corner = (zone.left_top() - vec2(0.0, TAB_ROOM.y)).max(canvas.left_top());
    while let Some(other) = other_tabs.iter().find(|tab| tab.expand(TAB_CLEARANCE).contains(corner + TAB_PROBE)) {
        corner.x = other.right() + TAB_GAP;
    }
    corner
}

/// Paints the zone that a drag would give, with its size in cells. It is red if it could not be placed.
fn paint_drag(painter: &Painter, drag: &Drag, world: &World, view: &View) {
    let spec = drag.result(world);
    let color = if spec.checked(world, drag.zone).is_ok() { color_of(&spec) } else { theme::ERROR };
    let rect = view.rect_of(spec.area);
    painter.rect(rect, 0.0, color.gamma_multiply(0.12), (1.5, color), StrokeKind::Inside);
    let size = format!("{} × {}", spec.area.width(), spec.area.height());
    painter.text(rect.center(), Align2::CENTER_CENTER, size, FontId::proportional(theme::LIST_TEXT), color);
}
