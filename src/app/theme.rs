//! The window's colours, sizes and spacing, and the pieces of interface that several parts share. Sizes are in points.

use std::num::NonZero;

use egui::{
    Align2, Area, Color32, CornerRadius, FontId, Frame, Margin, Order, Pos2, RichText, Stroke, Style, TextStyle, Ui,
    Vec2, Visuals, Window,
    style::{Selection, WidgetVisuals},
    vec2,
};

use crate::diagnostic::Diagnostic;

/// What lies around the world on the canvas, and behind the text of a field.
pub const SURROUND: Color32 = Color32::from_rgb(8, 9, 14);
/// The background of panels and windows.
pub const PANEL: Color32 = Color32::from_rgb(23, 25, 34);
/// The background of a button at rest, and the colour of dividing lines.
pub const RAISED: Color32 = Color32::from_rgb(38, 41, 54);
/// The background of a button under the pointer.
pub const HOVERED: Color32 = Color32::from_rgb(52, 56, 73);
/// The background of what is chosen.
pub const SELECTED: Color32 = Color32::from_rgb(78, 66, 44);
/// Ordinary text.
pub const TEXT: Color32 = Color32::from_rgb(226, 228, 236);
/// Labels, hints and other text that matters less.
pub const FAINT: Color32 = Color32::from_rgb(146, 151, 170);
/// The colour of sand, for titles, warnings and the outline of what is chosen.
pub const ACCENT: Color32 = Color32::from_rgb(232, 190, 110);
/// Good news, help, and the chunks that are awake.
pub const GOOD: Color32 = Color32::from_rgb(134, 206, 140);
/// Errors, and whatever erases or discards.
pub const ERROR: Color32 = Color32::from_rgb(244, 104, 96);

/// The size of ordinary text and of buttons.
const BODY_TEXT: f32 = 14.0;
/// The size of names in lists and on tabs.
pub const LIST_TEXT: f32 = 13.0;
/// The size of readouts and descriptions.
pub const DETAIL_TEXT: f32 = 12.5;
/// The size of notes.
pub const NOTE_TEXT: f32 = 12.0;
/// The size of headings within a panel, and of the smallest print.
pub const SMALL_TEXT: f32 = 11.5;

/// The radius of a button's corners.
pub const BUTTON_RADIUS: u8 = 5;
/// The gap between a [`card`] and the edge of the canvas.
pub const CARD_MARGIN: f32 = 10.0;
/// The room around the text of a prominent field.
pub const FIELD_MARGIN: Vec2 = vec2(6.0, 4.0);
/// The size of the windows that are browsed: the library and the encyclopedia.
pub const BROWSER_SIZE: Vec2 = vec2(700.0, 440.0);
/// How much smaller than the screen a window of a fixed size is kept.
const WINDOW_CLEARANCE: Vec2 = vec2(40.0, 140.0);
/// The least width at which the usual layout fits.
const USUAL_LAYOUT_WIDTH: f32 = 1_000.0;

/// Gives egui the game's options and style.
pub fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| {
        // A second pass would see the frame's input again.
        options.max_passes = NonZero::<usize>::MIN;
        options.zoom_with_keyboard = false;
    });
    context.style_mut(set_style);
}

fn set_style(style: &mut Style) {
    style.text_styles.insert(TextStyle::Body, FontId::proportional(BODY_TEXT));
    style.text_styles.insert(TextStyle::Button, FontId::proportional(BODY_TEXT));
    style.text_styles.insert(TextStyle::Small, FontId::proportional(SMALL_TEXT));
    style.text_styles.insert(TextStyle::Monospace, FontId::monospace(LIST_TEXT));
    style.spacing.button_padding = vec2(10.0, 4.0);
    style.spacing.interact_size.y = 24.0;
    style.interaction.tooltip_delay = 0.25;
    style.interaction.selectable_labels = false;
    set_visuals(&mut style.visuals);
}

fn set_visuals(visuals: &mut Visuals) {
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.window_stroke.color = HOVERED;
    visuals.window_highlight_topmost = false;
    visuals.extreme_bg_color = SURROUND;
    visuals.selection = Selection { bg_fill: SELECTED, stroke: Stroke::new(1.0, ACCENT) };
    visuals.slider_trailing_fill = true;

    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = RAISED;
    widgets.noninteractive.fg_stroke.color = TEXT;
    make_flat(&mut widgets.inactive, RAISED);
    make_flat(&mut widgets.hovered, HOVERED);
    make_flat(&mut widgets.active, HOVERED);
    make_flat(&mut widgets.open, HOVERED);
}

/// Makes widgets in one state a rounded patch of one colour, which has no outline and does not swell.
fn make_flat(widget: &mut WidgetVisuals, fill: Color32) {
    widget.bg_fill = fill;
    widget.weak_bg_fill = fill;
    widget.bg_stroke = Stroke::NONE;
    widget.fg_stroke.color = TEXT;
    widget.corner_radius = CornerRadius::same(BUTTON_RADIUS);
    widget.expansion = 0.0;
}

/// The frame of a panel, with these margins inside it.
pub fn panel(horizontal: i8, vertical: i8) -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(horizontal, vertical))
}

/// The frame of a *card*, which is a small panel that floats over the world.
pub fn card() -> Frame {
    panel(10, 8).corner_radius(7).stroke((1.0, RAISED))
}

/// An area that floats over the world, with its `pivot` fixed at `position`.
pub fn floating(id: impl Into<egui::Id>, pivot: Align2, position: Pos2) -> Area {
    Area::new(id.into()).pivot(pivot).fixed_pos(position).fade_in(false)
}

/// A window in the middle of the canvas, of `size` if that fits. A height of 0 follows its contents.
pub fn window<'a>(context: &egui::Context, title: &str, size: Vec2) -> Window<'a> {
    let window = Window::new(RichText::new(title).size(15.0).color(ACCENT))
        .collapsible(false)
        .resizable(false)
        .fade_in(false)
        .fade_out(false)
        .order(Order::Foreground)
        .pivot(Align2::CENTER_CENTER)
        .fixed_pos(context.available_rect().center());
    if size.y > 0.0 {
        window.fixed_size(size.min(context.screen_rect().size() - WINDOW_CLEARANCE))
    } else {
        window.default_width(size.x)
    }
}

/// Shows the heading of a section, with a gap above it.
pub fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(section_title(title));
}

/// The text of a section's heading, in small capitals.
pub fn section_title(title: &str) -> RichText {
    RichText::new(title.to_uppercase()).small().color(FAINT).extra_letter_spacing(1.0)
}

/// Shows a line of small, faint text.
pub fn note(ui: &mut Ui, text: &str) {
    ui.label(faint(text).size(NOTE_TEXT));
}

/// Text in the colour [`FAINT`].
pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).color(FAINT)
}

/// Text in the colour [`ACCENT`].
pub fn accented(text: impl Into<String>) -> RichText {
    RichText::new(text).color(ACCENT)
}

/// The colour of an error, or of a warning.
pub fn severity_color(problem: &Diagnostic) -> Color32 {
    if problem.is_error() { ERROR } else { ACCENT }
}

/// Whether the window is too few points wide for the usual layout, as a small one is at a large scale.
pub fn is_narrow(context: &egui::Context) -> bool {
    context.screen_rect().width() < USUAL_LAYOUT_WIDTH
}
