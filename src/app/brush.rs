//! Turns the pointer into strokes.

use std::ops::RangeInclusive;

use egui::{Color32, Event, PointerButton};

use super::view::View;
use crate::{
    diagnostic::Name,
    game::{Command, Stroke},
    world::Pos,
};

pub struct Brush {
    /// An id, so that it outlives a reload. The palette chooses the first.
    pub material: Option<Name>,
    pub is_eraser: bool,
    /// Width in cells.
    pub size: u32,
    held: Option<Held>,
}

#[derive(Clone, Copy)]
struct Held {
    at: Pos,
    erases: bool,
}

impl Default for Brush {
    fn default() -> Self {
        Self { material: None, is_eraser: false, size: 9, held: None }
    }
}

impl Brush {
    pub const SIZES: RangeInclusive<u32> = 1..=99;

    /// One step larger or smaller. Steps grow with the brush.
    pub fn resize(&mut self, larger: bool) {
        let step = 2 + self.size / 16 * 2;
        let size = if larger { self.size + step } else { self.size.saturating_sub(step) };
        self.size = size.clamp(*Self::SIZES.start(), *Self::SIZES.end());
    }

    /// Follows every event rather than the pointer's last position, so that a fast drag keeps its
    /// curve, and a click that is over within one frame still paints.
    pub fn follow_pointer(&mut self, context: &egui::Context, view: &View) -> Vec<Command> {
        let mut commands = Vec::new();
        let hover = context.pointer_hover_pos().filter(|&point| view.is_exposed(context, point));
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, .. }
                    if button != PointerButton::Middle && view.is_exposed(context, pos) =>
                {
                    let at = view.cell_at(pos);
                    self.held = Some(Held { at, erases: self.is_eraser || button == PointerButton::Secondary });
                    commands.extend(self.drag_to(at));
                }
                Event::PointerButton { pressed: false, .. } => self.held = None,
                Event::PointerMoved(point) => commands.extend(self.drag_to(view.cell_at(point))),
                Event::MouseWheel { delta, .. } if hover.is_some() && delta.y != 0.0 => self.resize(delta.y > 0.0),
                _ => {}
            }
        }
        if let Some(point) = hover {
            self.outline(context, view, point);
        }
        commands
    }

    fn drag_to(&mut self, to: Pos) -> Option<Command> {
        let held = self.held.as_mut()?;
        let stroke = Stroke { from: std::mem::replace(&mut held.at, to), to, size: self.size };
        Some(if held.erases {
            Command::Erase(stroke)
        } else {
            Command::Paint { stroke, material: self.material.clone()? }
        })
    }

    /// What the brush does in each tick that it is held down.
    pub fn pour(&self) -> Option<Command> {
        let Held { at, erases } = self.held?;
        let stroke = Stroke { from: at, to: at, size: self.size };
        Some(if erases { Command::Erase(stroke) } else { Command::Pour { stroke, material: self.material.clone()? } })
    }

    fn outline(&self, context: &egui::Context, view: &View, point: egui::Pos2) {
        let erases = self.held.map_or(self.is_eraser, |held| held.erases);
        let color = if erases { super::theme::ERROR } else { Color32::from_white_alpha(190) };
        let radius = (self.size as f32 / 2.0 * view.points_per_cell).max(2.0);
        let painter = context.layer_painter(egui::LayerId::background()).with_clip_rect(view.canvas);
        painter.circle_stroke(point, radius + 1.0, (1.0, Color32::from_black_alpha(140)));
        painter.circle_stroke(point, radius, (1.0, color));
    }
}
