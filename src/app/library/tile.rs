//! Shows an entry of the library as a *tile*: its picture, with its title underneath.

use egui::{
    Align2, Color32, FontId, Image, Rect, Response, RichText, Sense, StrokeKind, TextStyle, TextWrapMode, Ui, Vec2,
    WidgetText, vec2,
};

use super::{shelves::Entry, thumbnails::Thumbnails};
use crate::app::theme;

/// The size of the frame that the picture is fitted into, and the radius of its corners, in points.
const FRAME_SIZE: Vec2 = vec2(160.0, 90.0);
const CORNER_RADIUS: u8 = 4;
/// The points under the frame that are for the title.
const TITLE_HEIGHT: f32 = 24.0;

/// Shows a tile. Only one that is in sight asks for its thumbnail.
pub fn show(ui: &mut Ui, entry: &Entry, thumbnails: &mut Thumbnails) -> Response {
    let (rect, response) = ui.allocate_exact_size(FRAME_SIZE + vec2(0.0, TITLE_HEIGHT), Sense::CLICK);
    if ui.is_rect_visible(rect) {
        let frame = Rect::from_min_size(rect.min, FRAME_SIZE);
        ui.painter().rect_filled(frame, CORNER_RADIUS, theme::SURROUND);
        if let Some(texture) = thumbnails.get(ui.ctx(), &entry.source) {
            let fitting_scale = (FRAME_SIZE / texture.size_vec2()).min_elem();
            let size = texture.size_vec2() * fitting_scale;
            let image = Image::new((texture.id(), size)).corner_radius(CORNER_RADIUS);
            image.paint_at(ui, Rect::from_center_size(frame.center(), size));
        } else if thumbnails.is_waiting_for(&entry.source) {
            let font = FontId::proportional(theme::NOTE_TEXT);
            ui.painter().text(frame.center(), Align2::CENTER_CENTER, "Taking its picture…", font, theme::FAINT);
        }
        let outline = if response.hovered() { theme::ACCENT } else { Color32::TRANSPARENT };
        ui.painter().rect_stroke(frame, CORNER_RADIUS, (1.5, outline), StrokeKind::Outside);

        let title = WidgetText::from(RichText::new(&entry.title).size(theme::LIST_TEXT));
        let title = title.into_galley(ui, Some(TextWrapMode::Truncate), FRAME_SIZE.x, TextStyle::Body);
        ui.painter().galley(frame.left_bottom() + vec2(2.0, 3.0), title, theme::TEXT);
    }
    response.on_hover_text(&entry.description)
}
