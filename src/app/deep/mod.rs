//! Standing inside a deep zone, while the game runs on.

mod camera;
mod renderer;

use std::time::Duration;

use egui::{Align2, Key, PointerButton, RichText, vec2};
use glam::{Vec2, Vec3, vec3};

use self::{
    camera::{Camera, Eye},
    renderer::Renderer,
};
use super::{
    Action, gui,
    input::{axis, is_exposed, seconds},
    theme,
    tools::{Tool, Toolbox},
};
use crate::{
    diagnostic::Diagnostic,
    game::Command,
    picture::{LiquidLens, space::Space},
    world::{Pos, World, Zone, ZoneId},
    zones::{FluidSettings, Stirring, ZoneSpec},
};

/// The shares of the screen's resolution that the view may draw at.
const SCALES: [f32; 6] = [1.0, 0.8, 0.64, 0.5, 0.38, 0.28];
/// It draws coarser when frames take longer than the first, and finer again under the second.
const SLOW: Duration = Duration::from_millis(70);
const QUICK: Duration = Duration::from_millis(28);
/// Cells a tick, of a breath.
const BREATH: f32 = 3.0;
/// The most that a tank tilts, in radians, and how far in a second.
const TILT: f32 = 0.7;

#[derive(Default)]
pub struct Deep {
    visit: Option<Visit>,
    /// Made on the first visit.
    renderer: Option<Renderer>,
    /// An index into [`SCALES`], and how many frames in a row have asked for the next (above 0) or the last.
    coarseness: (usize, i32),
}

struct Visit {
    zone: ZoneId,
    camera: Camera,
    /// What to draw in this frame.
    frame: Option<(Space, Eye)>,
    /// How far along its ray the pointer took hold of the liquid.
    grip: Option<f32>,
    /// It was pressed on the view, and not on a panel.
    is_held: bool,
    /// What the pointer does in each tick.
    pub held: Vec<Command>,
}

impl Deep {
    pub fn zone(&self) -> Option<ZoneId> {
        self.visit.as_ref().map(|visit| visit.zone)
    }

    pub fn enter(&mut self, zone: ZoneId) {
        self.visit =
            Some(Visit { zone, camera: Camera::default(), frame: None, grip: None, is_held: false, held: Vec::new() });
    }

    /// Returns whether it was inside.
    pub fn leave(&mut self) -> bool {
        self.visit.take().is_some()
    }

    pub fn held(&self) -> Vec<Command> {
        self.visit.as_ref().map(|visit| visit.held.clone()).unwrap_or_default()
    }

    /// Leaves if the zone is gone, or no longer deep.
    pub fn show(
        &mut self,
        context: &egui::Context,
        world: &World,
        tools: &Toolbox,
        lens: LiquidLens,
        actions: &mut Vec<Action>,
    ) {
        let Some(zone) = self.zone().and_then(|id| world.layers.zones.get(id)).filter(|zone| zone.depth > 1) else {
            return self.visit = None;
        };
        let Some(visit) = &mut self.visit else { return };
        let (space, canvas) = (Space::of(world, zone, lens), context.available_rect());
        let sph_zone = world.layers.zones.sph_zones().find(|(other, _)| other.area.within(zone.area).area() > 0);
        visit.steer(context, &space, tools.tool);
        if let Some((sph_zone, _)) = sph_zone {
            tilt(context, sph_zone, actions);
        }
        let down =
            sph_zone.map(|(_, sph_zone)| Vec3::from(sph_zone.settings.gravity)).filter(|gravity| gravity.y > 0.0);
        let eye = visit.camera.eye(&space, canvas.aspect_ratio().max(0.01), down.map_or(Vec3::Y, Vec3::normalize));
        visit.point(context, world, (&space, &eye), tools, actions);
        visit.show_controls(context, &space, sph_zone.is_some());
        visit.frame = Some((space, eye));
    }

    /// `canvas` is in the screen's pixels, and `frame_time` is what the last frame took apart from its ticks.
    pub fn draw(&mut self, canvas: egui::Rect, frame_time: Duration) -> Result<(), Diagnostic> {
        let Some((space, eye)) = self.visit.as_mut().and_then(|visit| visit.frame.take()) else { return Ok(()) };
        let (index, streak) = &mut self.coarseness;
        *streak = if frame_time > SLOW {
            (*streak).max(0) + 1
        } else if frame_time < QUICK {
            (*streak).min(0) - 1
        } else {
            0
        };
        if *streak >= 3 || *streak <= -30 {
            (*index, *streak) = (index.saturating_add_signed(streak.signum() as isize).min(SCALES.len() - 1), 0);
        }
        let screen_height = macroquad::miniquad::window::screen_size().1;
        let viewport = [canvas.left(), screen_height - canvas.bottom(), canvas.width(), canvas.height()]
            .map(|it| it.round() as i32);
        let drawn = gui::with_renderer(|gl| {
            let renderer = self.renderer.take().map_or_else(|| Renderer::new(gl), Ok)?;
            self.renderer.insert(renderer).draw(gl, &space, &eye, viewport, SCALES[*index]);
            Ok(())
        });
        drawn.map_err(|error: macroquad::miniquad::ShaderError| {
            self.leave();
            Diagnostic::error(format!("the graphics driver cannot draw the 3D view: {error}"))
        })
    }
}

/// The arrow keys lean a tank's gravity.
fn tilt(context: &egui::Context, zone: &Zone, actions: &mut Vec<Action>) {
    let lean = Vec2::new(axis(context, Key::ArrowLeft, Key::ArrowRight), axis(context, Key::ArrowDown, Key::ArrowUp));
    let mut spec = ZoneSpec::of(zone);
    if let FluidSettings::Sph(settings) = &mut spec.fluid
        && lean != Vec2::ZERO
        && settings.gravity[1] > 0.0
    {
        let [x, y, z] = settings.gravity;
        let slope = (Vec2::new(x, z) / y + lean * TILT * seconds(context)).clamp_length_max(TILT.tan());
        settings.gravity = (vec3(slope.x, 1.0, slope.y).normalize() * vec3(x, y, z).length().min(1.0)).into();
        actions.push(Action::Do(Command::PlaceZone(Some(zone.id), spec)));
    }
}

impl Visit {
    fn steer(&mut self, context: &egui::Context, space: &Space, tool: Tool) {
        let (origin, hover, drag, wheel) = context
            .input(|it| (it.pointer.press_origin(), it.pointer.hover_pos(), it.pointer.delta(), it.raw_scroll_delta.y));
        let is_down = |button: PointerButton| context.input(|input| input.pointer.button_down(button));
        let looks = is_down(PointerButton::Secondary)
            || is_down(PointerButton::Middle)
            || is_down(PointerButton::Primary) && !tool.works_in_depth();
        if looks
            && origin.is_some_and(|origin| is_exposed(context, origin))
            && !context.input(|input| input.pointer.any_pressed())
        {
            self.camera.turn(Vec2::new(drag.x, drag.y));
        }
        if wheel != 0.0 && hover.is_some_and(|point| is_exposed(context, point)) {
            self.camera.zoom(wheel.signum());
        }
        let stride = vec3(axis(context, Key::A, Key::D), axis(context, Key::R, Key::F), axis(context, Key::S, Key::W));
        if stride != Vec3::ZERO && !self.camera.is_walking() {
            self.camera.toggle_walking(space);
        }
        self.camera.walk(stride * seconds(context) * space.bounding_sphere().1 * 0.4, space);
    }

    /// Uses the tool on what the pointer is over.
    fn point(
        &mut self,
        context: &egui::Context,
        world: &World,
        (space, eye): (&Space, &Eye),
        tools: &Toolbox,
        actions: &mut Vec<Action>,
    ) {
        let (pointer, canvas) = (context.input(|input| input.pointer.clone()), context.available_rect());
        let is_pressed =
            pointer.primary_pressed() && pointer.interact_pos().is_some_and(|point| is_exposed(context, point));
        self.is_held = tools.tool.works_in_depth() && (is_pressed || self.is_held && pointer.primary_down());
        self.held.clear();
        let Some(point) = pointer.latest_pos().filter(|_| self.is_held) else { return self.grip = None };
        let ray_through = |point: egui::Pos2| {
            eye.ray(
                Vec2::new(point.x - canvas.center().x, canvas.center().y - point.y) * 2.0
                    / Vec2::new(canvas.width(), canvas.height()),
            )
        };
        let ray = ray_through(point);
        let hit = space.cast(eye.position, ray);
        if tools.tool == Tool::Stir {
            let (centre, radius) = space.bounding_sphere();
            let reach =
                hit.map_or(eye.position.distance(centre) + radius, |hit| hit.point.distance(eye.position) + 1.0);
            let stirring = |at: Vec3, radius: f32, velocity: Vec3| Stirring {
                centre: [at.x, at.y],
                z: Some(at.z),
                radius,
                velocity: velocity.into(),
            };
            // A breath widens as it goes, and ends at what it hits.
            let along = (0..).map(|step| reach - 5.0 * step as f32).take_while(|&distance| distance > 2.0).take(40);
            self.held.extend(along.map(|distance| {
                Command::Blow(stirring(eye.position + ray * distance, 5.0 + (distance * 0.06).min(4.0), ray * BREATH))
            }));
            self.grip = self.grip.or_else(|| nearest_particle(world, eye.position, ray));
            if let Some(distance) = self.grip {
                let moved =
                    (ray - ray_through(point - pointer.delta())) * distance / (seconds(context) * 60.0).max(1.0);
                self.held.push(Command::Stir(stirring(
                    eye.position + ray * distance,
                    tools.size as f32 / 2.0 + 3.0,
                    moved * 1.5,
                )));
            }
        } else {
            // Where there is no voxel, it points at the plane halfway in.
            let on_plane = Some((space.depth / 2.0 - eye.position.z) / ray.z)
                .filter(|&distance| distance > 0.0)
                .map(|distance| Pos::under((eye.position + ray * distance).into()));
            let pixel = hit.map(|hit| if tools.tool == Tool::Brush { hit.before } else { hit.pixel }).or(on_plane);
            // Painting or erasing again at once would act on what has just appeared or been uncovered.
            let repeats = matches!(tools.tool, Tool::Heat | Tool::Cool | Tool::Spark);
            let acts = is_pressed || repeats || pointer.delta() != egui::Vec2::ZERO && tools.tool != Tool::Blast;
            let command = pixel
                .filter(|&pixel| acts && space.area.contains(pixel))
                .and_then(|pixel| tools.dab(pixel, pixel, 1.0));
            actions.extend(is_pressed.then_some(Action::Checkpoint));
            if repeats { self.held.extend(command) } else { actions.extend(command.map(Action::Do)) }
        }
    }

    fn show_controls(&mut self, context: &egui::Context, space: &Space, can_tilt: bool) {
        let corner = context.available_rect().left_bottom() + vec2(10.0, -10.0);
        egui::Area::new("deep".into()).pivot(Align2::LEFT_BOTTOM).fixed_pos(corner).fade_in(false).show(
            context,
            |ui| {
                theme::card().show(ui, |ui| {
                    ui.horizontal(|ui| {
                        for (name, walks) in [("Orbit", false), ("Walk", true)] {
                            if ui.selectable_label(self.camera.is_walking() == walks, name).clicked()
                                && self.camera.is_walking() != walks
                            {
                                self.camera.toggle_walking(space);
                            }
                        }
                        let hint = [
                            "Right-drag to look  ·  WASD to walk, R and F to rise and sink",
                            if can_tilt { "  ·  arrows to tilt" } else { "" },
                        ];
                        ui.label(RichText::new(hint.concat()).size(12.5).color(theme::FAINT));
                    });
                });
            },
        );
    }
}

/// How far along a ray it first passes close to a particle.
fn nearest_particle(world: &World, origin: Vec3, ray: Vec3) -> Option<f32> {
    let offsets = world
        .layers
        .zones
        .sph_zones()
        .flat_map(|(_, sph_zone)| &sph_zone.particles)
        .map(|particle| Vec3::from(particle.position) - origin);
    offsets
        .filter(|offset| offset.reject_from_normalized(ray).length() < 1.5)
        .map(|offset| offset.dot(ray))
        .filter(|&along| along > 0.0)
        .reduce(f32::min)
}
