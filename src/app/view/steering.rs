//! The input that zooms and pans the flat view. It reads the wheel, and so also asks for other sizes of brush.

use egui::{Event, Key, Pos2, Vec2, vec2};

use super::{MAX_POINTS_PER_CELL, View};
use crate::app::{action::Action, input};

/// The factor by which one notch of the wheel, or one key, zooms.
const ZOOM_STEP: f32 = 1.3;
/// How fast the arrow keys pan, in points a second.
const PAN_SPEED: f32 = 700.0;
/// The points that one notch of the wheel pans by.
const PAN_PER_NOTCH: f32 = 60.0;

impl View {
    /// Follows the input that moves the view. The wheel sizes the brush, or with Ctrl zooms, as `+`, `-` and `0` do.
    /// The middle button, the arrow keys, and the wheel sideways or with Shift pan.
    /// Keys count only if the view `has_keys`.
    pub fn steer(&mut self, context: &egui::Context, has_keys: bool, actions: &mut Vec<Action>) {
        let pan_before = self.pan;
        let pointer = input::pointer_on_canvas(context);
        let is_typing = context.wants_keyboard_input();
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::MouseWheel { delta, modifiers, .. } => {
                    let Some(point) = pointer else { continue };
                    if modifiers.command {
                        self.zoom_at(point, ZOOM_STEP.powf(delta.y));
                    } else if modifiers.shift || delta.x.abs() > delta.y.abs() {
                        self.pan -= delta * PAN_PER_NOTCH / self.points_per_cell;
                    } else {
                        self.resize_brush(delta.y, actions);
                    }
                }
                Event::Text(text) if has_keys && !is_typing => {
                    self.zoom_by_key(&text, pointer.unwrap_or(self.canvas.center()))
                }
                _ => {}
            }
        }
        self.follow_panning(context, has_keys);
        self.is_taken_over |= self.pan != pan_before;
    }

    /// Asks for the next size of brush for each whole notch. A trackpad sends many small parts of one.
    fn resize_brush(&mut self, notches: f32, actions: &mut Vec<Action>) {
        self.spare_notches += notches;
        for _ in 0..self.spare_notches.abs() as u32 {
            actions.push(Action::ResizeBrush { larger: self.spare_notches > 0.0 });
        }
        self.spare_notches = self.spare_notches.fract();
    }

    fn zoom_by_key(&mut self, typed: &str, point: Pos2) {
        match typed {
            "+" | "=" => self.zoom_at(point, ZOOM_STEP),
            "-" => self.zoom_at(point, ZOOM_STEP.recip()),
            "0" => self.reset(),
            _ => {}
        }
    }

    /// Zooms by a factor, as far as the limits allow, and keeps the cell under `point` where it is.
    fn zoom_at(&mut self, point: Pos2, factor: f32) {
        let factor = factor.min(MAX_POINTS_PER_CELL / self.points_per_cell).max(1.0 / self.zoom);
        let cells_from_middle = (point - self.canvas.center()) / self.points_per_cell;
        self.pan += cells_from_middle * (1.0 - 1.0 / factor);
        self.zoom *= factor;
        self.points_per_cell *= factor;
    }

    fn follow_panning(&mut self, context: &egui::Context, has_keys: bool) {
        // Two fingers that land make the pointer jump, which is no drag.
        let dragged = context.input(|input| {
            let is_dragging = input.pointer.middle_down() && !input.pointer.button_pressed(egui::PointerButton::Middle);
            if is_dragging { input.pointer.delta() } else { Vec2::ZERO }
        });
        let rightward = input::axis(context, Key::ArrowLeft, Key::ArrowRight);
        let downward = input::axis(context, Key::ArrowUp, Key::ArrowDown);
        let keyed = vec2(rightward, downward) * f32::from(has_keys) * PAN_SPEED * input::frame_seconds(context);
        self.pan += (keyed - dragged) / self.points_per_cell;
    }
}
