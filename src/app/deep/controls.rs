//! The input that moves the camera and tilts the zone, and the card that tells of it.

use egui::{Align2, Key, Ui, vec2};
use glam::{Vec2, Vec3, vec3};

use super::camera::Camera;
use crate::{
    app::{action::Action, input, theme, tools::Tool},
    game::Command,
    picture::space::Space,
    world::Zone,
    zones::{FluidSettings, ZoneSpec},
};

/// How far the camera walks in a second, as a share of the radius of the sphere around the space.
const WALKING_SPEED: f32 = 0.4;
/// The most that gravity leans from straight down, in radians.
const MAX_TILT: f32 = 0.7;
/// How much the slope of gravity changes in a second. Near upright, that is about as many radians.
const TILT_SPEED: f32 = 0.7;

/// Turns the camera by a drag, zooms it by the wheel, and walks it by the keys.
pub fn steer(context: &egui::Context, camera: &mut Camera, space: &Space, tool: Tool) {
    if let Some(drag) = looking_drag(context, tool) {
        camera.turn(drag);
    }

    let wheel = context.input(|input| input.raw_scroll_delta.y);
    let pointer = context.input(|input| input.pointer.hover_pos());
    if wheel != 0.0 && pointer.is_some_and(|point| input::is_exposed(context, point)) {
        camera.zoom(wheel.signum());
    }

    let rightward = input::axis(context, Key::A, Key::D);
    let downward = input::axis(context, Key::R, Key::F);
    let forward = input::axis(context, Key::S, Key::W);
    let direction = vec3(rightward, downward, forward);
    if direction != Vec3::ZERO && !camera.is_walking() {
        camera.toggle_walking(space);
    }
    let (_, radius) = space.bounding_sphere();
    camera.walk(direction * input::frame_seconds(context) * radius * WALKING_SPEED, space);
}

/// How many points the pointer has moved in this frame, if it is in a drag that turns the camera.
///
/// The right and middle buttons turn it, and so does the left one if the tool has no use for that.
fn looking_drag(context: &egui::Context, tool: Tool) -> Option<Vec2> {
    let pointer = context.input(|input| input.pointer.clone());
    let is_looking =
        pointer.secondary_down() || pointer.middle_down() || (pointer.primary_down() && !tool.works_in_depth());
    let began_on_canvas = pointer.press_origin().is_some_and(|origin| input::is_exposed(context, origin));
    // In the frame of the press, some of the movement may have come before it.
    if !is_looking || !began_on_canvas || pointer.any_pressed() {
        return None;
    }
    Some(Vec2::new(pointer.delta().x, pointer.delta().y))
}

/// Leans a liquid zone's gravity by the arrow keys, if that gravity pulls downward, and returns whether it has.
///
/// It starts a step to undo unless it `was_tilting` in the last frame.
pub fn tilt(context: &egui::Context, zone: &Zone, was_tilting: bool, actions: &mut Vec<Action>) -> bool {
    let rightward = input::axis(context, Key::ArrowLeft, Key::ArrowRight);
    let backward = input::axis(context, Key::ArrowDown, Key::ArrowUp);
    let lean = Vec2::new(rightward, backward);
    let mut spec = ZoneSpec::of(zone);
    let FluidSettings::Sph(settings) = &mut spec.fluid else { return false };
    let gravity = Vec3::from(settings.gravity);
    if lean == Vec2::ZERO || gravity.y <= 0.0 {
        return false;
    }
    if !was_tilting {
        actions.push(Action::Checkpoint);
    }

    // The slope is how far gravity pulls along x and z for each unit that it pulls down.
    let old_slope = Vec2::new(gravity.x, gravity.z) / gravity.y;
    let slope = (old_slope + lean * TILT_SPEED * input::frame_seconds(context)).clamp_length_max(MAX_TILT.tan());
    let strength = gravity.length().min(1.0);
    settings.gravity = (vec3(slope.x, 1.0, slope.y).normalize() * strength).into();
    actions.push(Action::Do(Command::PlaceZone(Some(zone.id), spec)));
    true
}

/// Shows the card that switches between orbiting and walking, and lists the keys.
pub fn show_card(context: &egui::Context, camera: &mut Camera, space: &Space, can_tilt: bool) {
    let mut hint = String::from("Right-drag to look  ·  WASD to walk, R and F to rise and sink");
    if can_tilt {
        hint.push_str("  ·  arrows to tilt");
    }
    let corner = context.available_rect().left_bottom() + vec2(theme::CARD_MARGIN, -theme::CARD_MARGIN);
    theme::floating("deep", Align2::LEFT_BOTTOM, corner).show(context, |ui| {
        theme::card().show(ui, |ui| {
            ui.horizontal(|ui| {
                show_mode_buttons(ui, camera, space);
                ui.label(theme::faint(hint).size(theme::DETAIL_TEXT));
            });
        });
    });
}

fn show_mode_buttons(ui: &mut Ui, camera: &mut Camera, space: &Space) {
    let orbit = ui.selectable_label(!camera.is_walking(), "Orbit");
    if orbit.clicked() && camera.is_walking() {
        camera.toggle_walking(space);
    }
    let walk = ui.selectable_label(camera.is_walking(), "Walk");
    if walk.clicked() && !camera.is_walking() {
        camera.toggle_walking(space);
    }
}
