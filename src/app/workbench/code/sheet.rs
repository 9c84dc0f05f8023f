//! The *sheet* is a document's text, with the numbers of its lines, and each problem at its own line.

use egui::{
    Align, Align2, Color32, Key, Rect, ScrollArea, TextBuffer, TextEdit, Ui, pos2,
    text::{CCursor, CCursorRange},
    text_edit::TextEditOutput,
    vec2,
};

use super::{
    document::Document,
    highlighting::{self, FONT, Language},
};
use crate::app::{input, theme};

/// The width of the column of numbers, and the gap between a line and its problem, in points.
const GUTTER: f32 = 34.0;
const GAP: f32 = 16.0;
/// The opacity of the band behind a line that has a problem.
const BAND_OPACITY: f32 = 0.2;

/// A problem at one line, which counts from 1.
pub struct Mark {
    pub line: usize,
    pub message: String,
    pub color: Color32,
}

/// Shows the sheet, scrolled to `wanted_line` if there is one. Returns whether it has the keyboard.
pub fn show(ui: &mut Ui, document: &mut Document, marks: &[Mark], wanted_line: Option<usize>) -> bool {
    let (language, size) = (Language::of(&document.name).unwrap_or(Language::Lua), ui.available_size());
    ui.painter().rect_filled(ui.available_rect_before_wrap(), theme::BUTTON_RADIUS, theme::SURROUND);
    let area = ScrollArea::both().id_salt(&document.name).auto_shrink(false).drag_to_scroll(false);
    let shown = area.show(ui, |ui| {
        ui.horizontal_top(|ui| {
            ui.add_space(GUTTER);
            let (id, is_writable) = (ui.id().with(&document.name), document.is_writable());
            let mut layouter = |ui: &Ui, text: &str, _width: f32| highlighting::lay_out(ui, language, text);
            let mut fixed_text;
            let text: &mut dyn TextBuffer = if is_writable {
                &mut document.text
            } else {
                fixed_text = document.text.as_str();
                &mut fixed_text
            };
            let editor = TextEdit::multiline(text).id(id).code_editor().frame(false).layouter(&mut layouter);
            let mut output = editor.desired_width(f32::INFINITY).min_size(size - vec2(GUTTER + GAP, GAP)).show(ui);
            if output.response.changed() && input::is_pressed(ui, Key::Enter) {
                indent_new_line(ui, &mut document.text, &mut output);
            }
            annotate(ui, &output, marks, wanted_line);
            output.response.has_focus()
        })
    });
    shown.inner.inner
}

/// Gives the line that has just been started the indentation of the one before it.
fn indent_new_line(ui: &Ui, text: &mut String, output: &mut TextEditOutput) {
    let Some(cursor) = output.state.cursor.char_range().map(|range| range.primary.index) else { return };
    let Some(before) = text.char_range(0..cursor).strip_suffix('\n') else { return };
    let line = before.rsplit('\n').next().unwrap_or_default();
    let indentation = line[..line.len() - line.trim_start().len()].to_owned();
    let end = CCursor::new(cursor + text.insert_text(&indentation, cursor));
    output.state.cursor.set_char_range(Some(CCursorRange::one(end)));
    output.state.clone().store(ui.ctx(), output.response.id);
}

/// Paints the number of each line that is in sight, and its problem if it has one.
fn annotate(ui: &Ui, output: &TextEditOutput, marks: &[Mark], wanted_line: Option<usize>) {
    let (painter, visible) = (ui.painter(), ui.clip_rect());
    for (line, row) in (1..).zip(&output.galley.rows) {
        let rect = row.rect.translate(output.galley_pos.to_vec2());
        if wanted_line == Some(line) {
            ui.scroll_to_rect(rect.with_max_x(rect.left()).translate(vec2(-GUTTER, 0.0)), Some(Align::Center));
        }
        if !visible.y_range().intersects(rect.y_range()) {
            continue;
        }
        let mark = marks.iter().find(|mark| mark.line == line);
        let color = mark.map_or(theme::HOVERED.lerp_to_gamma(theme::FAINT, 0.5), |mark| mark.color);
        painter.text(pos2(rect.left() - GAP / 2.0, rect.top()), Align2::RIGHT_TOP, line, FONT, color);
        if let Some(mark) = mark {
            let band = Rect::from_x_y_ranges(visible.x_range(), rect.y_range());
            painter.rect_filled(band, 0, color.gamma_multiply(BAND_OPACITY));
            painter.text(rect.right_top() + vec2(GAP, 0.0), Align2::LEFT_TOP, &mark.message, FONT, color);
        }
    }
}
