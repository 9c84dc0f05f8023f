//! The selected joint's panel.

use std::ops::RangeInclusive;

use egui::{Button, RichText, Slider};

use super::joint_editor::JointEditor;
use crate::{
    app::{
        action::Action,
        side_card::{self, Rows},
        theme,
    },
    bodies,
    game::Command,
    registry::names::sentence_case,
    world::{
        World,
        bodies::{Joint, JointKind, JointOptions},
    },
};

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
        side_card::show(context, "joint", |ui| {
            ui.horizontal(|ui| {
                ui.label(theme::accented(&*sentence_case(joint.kind.name())));
                ui.label(theme::faint(format!("bears a force of {:.0}", joint.load)));
            });
            side_card::show_rows(ui, actions, |rows| add_options(rows, world, joint, &mut options));
            if ui.add(Button::new(RichText::new("Remove").color(theme::ERROR))).clicked() {
                actions.push(Action::Edit(Command::RemoveJoint(joint.id)));
            }
        });
        if options != joint.options {
            actions.push(Action::Do(Command::ChangeJoint(joint.id, options)));
        }
    }
}

fn add_options(rows: &mut Rows, world: &World, joint: &Joint, options: &mut JointOptions) {
    if joint.kind.can_have_motor() {
        let speeds = if joint.kind == JointKind::Hinge { HINGE_SPEEDS } else { SLIDER_SPEEDS };
        rows.add_optional("Motor speed", &mut options.speed, speeds.end() / 4.0, |speed| slider(speed, speeds));
    }
    if options.speed.is_some() {
        let before = bodies::motor_force(&world.layers.bodies, joint);
        let mut force = before;
        rows.add("Greatest force", slider(&mut force, FORCES).max_decimals(1));
        if force != before {
            options.force = Some(force);
        }
        rows.add_switch("Only while charged", &mut options.needs_charge);
    }
    if let Some(length) = &mut options.length {
        rows.add("Length", slider(length, LENGTHS));
    }
    if joint.kind == JointKind::Spring {
        rows.add("Stiffness", slider(&mut options.stiffness, FORCES));
        rows.add("Damping", slider(&mut options.damping, 0.0..=1.0));
    }
    let first_strength = (joint.load * FIRST_SAFETY_FACTOR).max(LEAST_FIRST_STRENGTH);
    rows.add_optional("Breaks at", &mut options.breaks_at, first_strength, |strength| slider(strength, FORCES));
}

/// A range that lies above 0 gets a logarithmic slider.
fn slider(value: &mut f32, range: RangeInclusive<f32>) -> Slider<'_> {
    let is_logarithmic = *range.start() > 0.0;
    Slider::new(value, range).logarithmic(is_logarithmic)
}
