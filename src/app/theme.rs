//! The window's colours and spacing.

use egui::{Color32, CornerRadius, FontId, Frame, Margin, RichText, Stroke, TextStyle, vec2};

pub const SURROUND: Color32 = Color32::from_rgb(8, 9, 14);
pub const PANEL: Color32 = Color32::from_rgb(23, 25, 34);
pub const RAISED: Color32 = Color32::from_rgb(38, 41, 54);
pub const HOVERED: Color32 = Color32::from_rgb(52, 56, 73);
pub const TEXT: Color32 = Color32::from_rgb(226, 228, 236);
pub const FAINT: Color32 = Color32::from_rgb(146, 151, 170);
pub const ACCENT: Color32 = Color32::from_rgb(232, 190, 110);
pub const SELECTED: Color32 = Color32::from_rgb(78, 66, 44);
pub const GOOD: Color32 = Color32::from_rgb(134, 206, 140);
pub const ERROR: Color32 = Color32::from_rgb(244, 104, 96);

pub fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    // A second pass would see the frame's input again.
    context.options_mut(|options| {
        (options.max_passes, options.zoom_with_keyboard) = (std::num::NonZero::<usize>::MIN, false)
    });
    context.style_mut(|style| {
        for (text, size) in [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Small, 11.5)] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(13.0));
        style.spacing.button_padding = vec2(10.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.interaction.tooltip_delay = 0.25;
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (PANEL, PANEL);
        visuals.selection = egui::style::Selection { bg_fill: SELECTED, stroke: Stroke::new(1.0, ACCENT) };
        (visuals.slider_trailing_fill, visuals.window_highlight_topmost) = (true, false);
        (visuals.extreme_bg_color, visuals.window_stroke.color) = (SURROUND, HOVERED);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = RAISED;
        widgets.noninteractive.fg_stroke.color = TEXT;
        for (widget, fill) in [
            (&mut widgets.inactive, RAISED),
            (&mut widgets.hovered, HOVERED),
            (&mut widgets.active, HOVERED),
            (&mut widgets.open, HOVERED),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, Stroke::NONE);
            (widget.fg_stroke.color, widget.corner_radius, widget.expansion) = (TEXT, CornerRadius::same(5), 0.0);
        }
    });
}

pub fn panel(horizontal: i8, vertical: i8) -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(horizontal, vertical))
}

/// For what floats over the world.
pub fn card() -> Frame {
    panel(10, 8).corner_radius(7).stroke((1.0, RAISED))
}

/// A window in the middle of the canvas, of `size` if that fits. A height of 0 follows its contents.
pub fn window<'a>(context: &egui::Context, title: &str, size: egui::Vec2) -> egui::Window<'a> {
    let canvas = context.available_rect();
    let window = egui::Window::new(RichText::new(title).size(15.0).color(ACCENT))
        .collapsible(false)
        .resizable(false)
        .fade_in(false)
        .fade_out(false);
    let window = window.order(egui::Order::Foreground).pivot(egui::Align2::CENTER_CENTER).fixed_pos(canvas.center());
    if size.y > 0.0 {
        window.fixed_size(size.min(context.screen_rect().size() - vec2(40.0, 140.0)))
    } else {
        window.default_width(size.x)
    }
}

pub fn heading(ui: &mut egui::Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(section_title(title));
}

pub fn section_title(title: &str) -> RichText {
    RichText::new(title.to_uppercase()).small().color(FAINT).extra_letter_spacing(1.0)
}

pub fn note(ui: &mut egui::Ui, text: &str) {
    ui.label(RichText::new(text).size(12.0).color(FAINT));
}

/// Whether the window is too few points wide for the usual layout, as a small one is at a large scale.
pub fn is_narrow(context: &egui::Context) -> bool {
    context.screen_rect().width() < 900.0
}
