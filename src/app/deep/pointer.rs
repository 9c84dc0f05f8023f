//! Uses the tool in hand on what the pointer is over in the 3D view.
//!
//! The pointer stands for a *ray* from the eye. Most tools act on the cell of the flat world that the ray hits. The
//! stir tool acts in depth, in two ways at once: it blows the air all along the ray, and it *grips* the liquid where
//! the ray first comes near a particle, and drags it about at that distance.

use egui::Pos2;
use glam::{Vec2, Vec3};

use super::camera::{Eye, Sight};
use crate::{
    app::{
        action::Action,
        input,
        tools::{FULL_COVERAGE, Tool, Toolbox},
    },
    game::Command,
    limits::TICKS_PER_SECOND,
    picture::space::Space,
    world::{Pos, World},
    zones::Stirring,
};

// Blowing is done in *puffs*, which are balls of moving air in a row along the ray.
/// The speed of a puff, in cells a tick.
const PUFF_SPEED: f32 = 3.0;
/// The cells from one puff to the next.
const PUFF_SPACING: f32 = 5.0;
/// The most puffs in a row. Those nearest the eye are the ones left out.
const MOST_PUFFS: usize = 40;
/// No puff is this near the eye, in cells.
const PUFF_CLEARANCE: f32 = 2.0;
/// The radius of a puff at the eye, in cells.
const PUFF_RADIUS: f32 = 5.0;
/// The cells that a puff's radius grows by for each cell from the eye, and the most that it grows in all.
const PUFF_WIDENING: f32 = 0.06;
const MAX_PUFF_WIDENING: f32 = 4.0;

/// How near to a particle the ray must pass to grip it, in cells.
const GRIP_TOLERANCE: f32 = 1.5;
/// How many cells beyond the brush the grip reaches.
const GRIP_EXTRA_RADIUS: f32 = 3.0;
/// How many times as fast as the pointer the gripped liquid is stirred.
const GRIP_GAIN: f32 = 1.5;

/// The pointer's use of a tool in the 3D view.
#[derive(Default)]
pub struct Pointer {
    /// Whether the left button is down, and was pressed on the view and not on a panel.
    is_held: bool,
    /// How many cells along its ray the pointer took hold of the liquid.
    grip_distance: Option<f32>,
    /// What the pointer does in each tick of this frame.
    pub tick_commands: Vec<Command>,
}

/// A line from the eye through a point of the canvas.
#[derive(Clone, Copy)]
struct Ray {
    origin: Vec3,
    /// It has a length of 1.
    direction: Vec3,
}

impl Ray {
    fn through(point: Pos2, canvas: egui::Rect, eye: &Eye) -> Self {
        let from_middle = Vec2::new(point.x - canvas.center().x, canvas.center().y - point.y);
        let in_view = from_middle * 2.0 / Vec2::new(canvas.width(), canvas.height());
        Self { origin: eye.position, direction: eye.direction_through(in_view) }
    }

    /// The position that is so many cells along the ray.
    fn at(self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }
}

impl Pointer {
    /// Follows the pointer for one frame. What the tool does once goes to `actions`, and what it does in each tick is
    /// kept in `tick_commands`.
    pub fn follow(
        &mut self,
        context: &egui::Context,
        world: &World,
        sight: &Sight,
        tools: &Toolbox,
        actions: &mut Vec<Action>,
    ) {
        let pointer = context.input(|input| input.pointer.clone());
        let is_on_canvas = pointer.interact_pos().is_some_and(|point| input::is_exposed(context, point));
        let is_new_press = pointer.primary_pressed() && is_on_canvas;
        let is_still_held = self.is_held && pointer.primary_down();
        self.is_held = tools.tool.works_in_depth() && (is_new_press || is_still_held);
        self.tick_commands.clear();
        let point = match pointer.latest_pos() {
            Some(point) if self.is_held => point,
            _ => {
                self.grip_distance = None;
                return;
            }
        };

        if is_new_press {
            actions.push(Action::Checkpoint);
        }
        let canvas = context.available_rect();
        let ray = Ray::through(point, canvas, &sight.eye);
        if tools.tool == Tool::Stir {
            let last_ray = Ray::through(point - pointer.delta(), canvas, &sight.eye);
            self.blow(&sight.space, ray);
            self.drag_liquid(context, world, tools, ray, last_ray);
            return;
        }

        let Some(cell) = target_cell(&sight.space, ray, tools.tool) else { return };
        let Some(command) = tools.stroke_command(cell, cell, FULL_COVERAGE) else { return };
        let has_moved = pointer.delta() != egui::Vec2::ZERO;
        match tools.tool {
            Tool::Heat | Tool::Cool | Tool::Spark => self.tick_commands.push(command),
            Tool::Blast if !is_new_press => {}
            // Painting or erasing again at once would act on what has just appeared or been uncovered.
            _ if is_new_press || has_moved => actions.push(Action::Do(command)),
            _ => {}
        }
    }

    /// Blows along the ray. The stream of air widens as it goes, and ends at what it hits or beyond the space.
    fn blow(&mut self, space: &Space, ray: Ray) {
        let (centre, radius) = space.bounding_sphere();
        let reach = match space.cast(ray.origin, ray.direction) {
            Some(hit) => hit.point.distance(ray.origin) + 1.0,
            None => ray.origin.distance(centre) + radius,
        };
        let distances = (0..MOST_PUFFS).map(|puff| reach - PUFF_SPACING * puff as f32);
        for distance in distances.take_while(|&distance| distance > PUFF_CLEARANCE) {
            let radius = PUFF_RADIUS + (distance * PUFF_WIDENING).min(MAX_PUFF_WIDENING);
            let puff = stirring_at(ray.at(distance), radius, ray.direction * PUFF_SPEED);
            self.tick_commands.push(Command::Blow(puff));
        }
    }

    /// Grips the liquid if it has not yet, and drags it as far as the ray has moved since the last frame.
    fn drag_liquid(&mut self, context: &egui::Context, world: &World, tools: &Toolbox, ray: Ray, last_ray: Ray) {
        if self.grip_distance.is_none() {
            self.grip_distance = distance_to_liquid(world, ray);
        }
        let Some(distance) = self.grip_distance else { return };
        let ticks_in_frame = (input::frame_seconds(context) * TICKS_PER_SECOND as f32).max(1.0);
        let velocity = (ray.direction - last_ray.direction) * distance / ticks_in_frame;
        let radius = tools.brush_radius() + GRIP_EXTRA_RADIUS;
        self.tick_commands.push(Command::Stir(stirring_at(ray.at(distance), radius, velocity * GRIP_GAIN)));
    }
}

fn stirring_at(centre: Vec3, radius: f32, velocity: Vec3) -> Stirring {
    Stirring { centre: [centre.x, centre.y], z: Some(centre.z), radius, velocity: velocity.into() }
}

/// The cell of the flat world that a tool acts on, if that is within the space.
fn target_cell(space: &Space, ray: Ray, tool: Tool) -> Option<Pos> {
    let cell = match space.cast(ray.origin, ray.direction) {
        // The brush builds on what the ray hits, and the other tools act on that itself.
        Some(hit) if tool == Tool::Brush => hit.before,
        Some(hit) => hit.pixel,
        None => cell_on_middle_plane(space, ray)?,
    };
    space.area.contains(cell).then_some(cell)
}

/// Where a ray crosses the plane halfway into the zone, if that is ahead of the eye.
fn cell_on_middle_plane(space: &Space, ray: Ray) -> Option<Pos> {
    let distance = (space.depth / 2.0 - ray.origin.z) / ray.direction.z;
    if distance > 0.0 { Some(Pos::under(ray.at(distance).into())) } else { None }
}

/// How far along a ray it first passes close to a particle.
fn distance_to_liquid(world: &World, ray: Ray) -> Option<f32> {
    let mut nearest = None;
    for (_, sph_zone) in world.layers.zones.sph_zones() {
        for particle in &sph_zone.particles {
            let offset = Vec3::from(particle.position) - ray.origin;
            let along = offset.dot(ray.direction);
            let aside = offset.reject_from_normalized(ray.direction).length();
            if aside < GRIP_TOLERANCE && along > 0.0 && nearest.is_none_or(|nearest| along < nearest) {
                nearest = Some(along);
            }
        }
    }
    nearest
}
