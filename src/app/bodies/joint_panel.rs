//! The selected joint's panel.

use std::ops::RangeInclusive;

use egui::{Align2, Button, Grid, Order, RichText, Slider, SliderClamping, Ui, vec2};

use super::joint_editor::JointEditor;
use crate::{
    app::{action::Action, theme},
    bodies,
    game::Command,
    registry::names::sentence_case,
    world::{
        World,
        bodies::{Joint, JointKind, JointOptions},
    },
};

/// The width of the panel's contents, and the length of a slider, in points.
const PANEL_WIDTH: f32 = 246.0;
const SLIDER_LENGTH: f32 = 100.0;
/// The speeds that the sliders offer: for a hinge in radians a tick, and for a slider in cells a tick.
const HINGE_SPEEDS: RangeInclusive<f32> = -0.4..=0.4;
const SLIDER_SPEEDS: RangeInclusive<f32> = -3.0..=3.0;
/// The forces and the lengths that they offer.
const FORCES: RangeInclusive<f32> = 0.1..=1e6;
const LENGTHS: RangeInclusive<f32> = 1.0..=400.0;
/// A joint that is first made breakable bears this many times its present load, and at least so much.
const FIRST_SAFETY_FACTOR: f32 = 3.0;
const LEAST_FIRST_STRENGTH: f32 = 50.0;

impl JointEditor {
    /// Shows the panel at the top right of the canvas, if a joint is selected.
    pub fn show_panel(&self, context: &egui::Context, world: &World, actions: &mut Vec<Action>) {
        let Some(joint) = self.selected.and_then(|id| world.layers.bodies.joint(id)) else { return };
        let mut options = joint.options;
        let corner = context.available_rect().right_top() + vec2(-theme::CARD_MARGIN, theme::CARD_MARGIN);
        theme::floating("joint", Align2::RIGHT_TOP, corner).order(Order::Foreground).show(context, |ui| {
            theme::card().show(ui, |ui| {
                ui.set_width(PANEL_WIDTH);
                ui.spacing_mut().slider_width = SLIDER_LENGTH;
                ui.spacing_mut().interact_size.y = 20.0;
                ui.horizontal(|ui| {
                    ui.label(theme::accented(&*sentence_case(joint.kind.name())));
                    ui.label(theme::faint(format!("bears {:.0}", joint.load)));
                });
                Grid::new("joint options").spacing([8.0, 4.0]).show(ui, |ui| {
                    let mut rows = Rows { ui, has_edit_begun: false };
                    rows.add_all(world, joint, &mut options);
                    if rows.has_edit_begun {
                        actions.push(Action::Checkpoint);
                    }
                });
                if ui.add(Button::new(RichText::new("Remove").color(theme::ERROR))).clicked() {
                    actions.push(Action::Edit(Command::RemoveJoint(joint.id)));
                }
            });
        });
        if options != joint.options {
            actions.push(Action::Do(Command::ChangeJoint(joint.id, options)));
        }
    }
}

/// The grid of options, while it is being filled. A whole drag on a slider is a single step to undo.
struct Rows<'a> {
    ui: &'a mut Ui,
    has_edit_begun: bool,
}

impl Rows<'_> {
    fn add_all(&mut self, world: &World, joint: &Joint, options: &mut JointOptions) {
        if joint.kind.can_have_motor() {
            let speeds = if joint.kind == JointKind::Hinge { HINGE_SPEEDS } else { SLIDER_SPEEDS };
            self.add_optional("Motor", &mut options.speed, speeds.end() / 4.0, speeds);
        }
        if options.speed.is_some() {
            let before = bodies::motor_force(&world.layers.bodies, joint);
            let mut force = before;
            self.add("Force", &mut force, FORCES);
            if force != before {
                options.force = Some(force);
            }
            self.ui.label("");
            self.has_edit_begun |= self.ui.checkbox(&mut options.needs_charge, "Only while charged").changed();
            self.ui.end_row();
        }
        if let Some(length) = &mut options.length {
            self.add("Length", length, LENGTHS);
        }
        if joint.kind == JointKind::Spring {
            self.add("Stiffness", &mut options.stiffness, FORCES);
            self.add("Damping", &mut options.damping, 0.0..=1.0);
        }
        let first_strength = (joint.load * FIRST_SAFETY_FACTOR).max(LEAST_FIRST_STRENGTH);
        self.add_optional("Breaks at", &mut options.breaks_at, first_strength, FORCES);
    }

    fn add(&mut self, name: &str, value: &mut f32, range: RangeInclusive<f32>) {
        self.ui.label(theme::faint(name));
        self.add_slider(value, range);
        self.ui.end_row();
    }

    /// Adds a box that switches a value on, at `first_value`, and a slider for it while it is on.
    fn add_optional(&mut self, name: &str, value: &mut Option<f32>, first_value: f32, range: RangeInclusive<f32>) {
        let mut is_on = value.is_some();
        if self.ui.checkbox(&mut is_on, name).changed() {
            *value = is_on.then_some(first_value);
            self.has_edit_begun = true;
        }
        if let Some(value) = value {
            self.add_slider(value, range);
        }
        self.ui.end_row();
    }

    /// A range that lies above 0 gets a logarithmic slider.
    fn add_slider(&mut self, value: &mut f32, range: RangeInclusive<f32>) {
        let is_logarithmic = *range.start() > 0.0;
        let response =
            self.ui.add(Slider::new(value, range).logarithmic(is_logarithmic).clamping(SliderClamping::Edits));
        self.has_edit_begun |= response.drag_started() || (response.changed() && !response.dragged());
    }
}
