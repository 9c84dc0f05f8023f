//! The 3D view, in which the player stands inside a deep zone while the game runs on.
//!
//! A zone is *deep* when it is more than one cell from front to back. In each frame it is turned into a [`Space`],
//! which holds its meshes, lights and smoke. Space is measured in cells: x runs to the right and y downward, as in the
//! world, and z runs from the zone's front to its back.
//!
//! A frame has two halves. [`DeepView::show`] runs within egui's layout, where the renderer is not to be had: it reads
//! input and prepares the space. [`DeepView::draw`] then draws that.

mod camera;
mod controls;
mod pipelines;
mod pointer;
mod renderer;
mod resolution;
mod targets;

use std::time::Duration;

use glam::Vec3;
use macroquad::miniquad::{RenderingBackend, ShaderError};

use self::{
    camera::{Camera, Sight},
    pointer::Pointer,
    renderer::{Renderer, Viewport},
    resolution::AdaptiveResolution,
};
use super::{action::Action, gui, tools::Toolbox};
use crate::{
    diagnostic::Diagnostic,
    game::Command,
    picture::{LiquidLens, space::Space},
    world::{SphZone, World, ZoneId},
};

/// The least ratio of the view's width to its height, so that a canvas with no width still has a projection.
const NARROWEST_ASPECT: f32 = 0.01;

/// The 3D view, and what it keeps from one visit to the next.
#[derive(Default)]
pub struct DeepView {
    visit: Option<Visit>,
    /// It is made on the first visit.
    renderer: Option<Renderer>,
    resolution: AdaptiveResolution,
}

/// What lasts from stepping inside a zone to stepping out.
struct Visit {
    zone: ZoneId,
    camera: Camera,
    pointer: Pointer,
    /// Whether the arrow keys tilted the liquid in the last frame.
    is_tilting: bool,
    /// What to draw in this frame.
    sight: Option<Sight>,
}

impl DeepView {
    pub fn is_inside(&self) -> bool {
        self.visit.is_some()
    }

    pub fn enter(&mut self, zone: ZoneId) {
        let (camera, pointer) = (Camera::default(), Pointer::default());
        self.visit = Some(Visit { zone, camera, pointer, is_tilting: false, sight: None });
    }

    /// Steps out to the flat view, and returns whether it was inside.
    pub fn leave(&mut self) -> bool {
        self.visit.take().is_some()
    }

    /// What the pointer does in each tick of this frame.
    pub fn tick_commands(&self) -> &[Command] {
        match &self.visit {
            Some(visit) => &visit.pointer.tick_commands,
            None => &[],
        }
    }

    /// Reads input, shows the controls and prepares what to draw. It leaves if the zone is gone, or no longer deep.
    pub fn show(
        &mut self,
        context: &egui::Context,
        world: &World,
        tools: &Toolbox,
        lens: LiquidLens,
        actions: &mut Vec<Action>,
    ) {
        let Some(visit) = &mut self.visit else { return };
        let Some(zone) = world.layers.zones.get(visit.zone).filter(|zone| zone.depth > 1) else {
            self.leave();
            return;
        };
        let space = Space::of(world, zone, lens);
        controls::steer(context, &mut visit.camera, &space, tools.tool);

        // The liquid zone that can be tilted is the first in view, which may be the entered zone itself.
        let liquid = world.layers.zones.sph_zones().find(|(other, _)| other.area.overlaps(zone.area));
        let mut down = Vec3::Y;
        if let Some((liquid_zone, sph_zone)) = liquid {
            visit.is_tilting = controls::tilt(context, liquid_zone, visit.is_tilting, actions);
            down = downward_in(sph_zone);
        }

        let aspect = context.available_rect().aspect_ratio().max(NARROWEST_ASPECT);
        let eye = visit.camera.eye(&space, aspect, down);
        let sight = Sight { space, eye };
        visit.pointer.follow(context, world, &sight, tools, actions);
        controls::show_card(context, &mut visit.camera, &sight.space, liquid.is_some());
        visit.sight = Some(sight);
    }

    /// Draws what [`DeepView::show`] has prepared, if anything. It leaves if the shaders cannot be compiled.
    ///
    /// `canvas` is in the screen's pixels, and `frame_time` is what the last frame took apart from its ticks. With
    /// `wants_detail`, it draws at the full resolution however slow that is.
    pub fn draw(&mut self, canvas: egui::Rect, frame_time: Duration, wants_detail: bool) -> Result<(), Diagnostic> {
        let Some(visit) = &mut self.visit else { return Ok(()) };
        let Some(sight) = visit.sight.take() else { return Ok(()) };
        let scale = self.resolution.scale_after(frame_time, wants_detail);
        let viewport = Viewport::of(canvas);
        if let Err(error) = gui::with_renderer(|gl| self.render(gl, &sight, viewport, scale)) {
            self.leave();
            return Err(Diagnostic::error(format!("the graphics driver cannot draw the 3D view: {error}")));
        }
        Ok(())
    }

    fn render(
        &mut self,
        gl: &mut dyn RenderingBackend,
        sight: &Sight,
        viewport: Viewport,
        scale: f32,
    ) -> Result<(), ShaderError> {
        let renderer = match &mut self.renderer {
            Some(renderer) => renderer,
            None => self.renderer.insert(Renderer::new(gl)?),
        };
        renderer.draw(gl, sight, viewport, scale);
        Ok(())
    }
}

/// The direction that the view keeps downward: that of a liquid's gravity, if it pulls down at all.
fn downward_in(sph_zone: &SphZone) -> Vec3 {
    let gravity = Vec3::from(sph_zone.settings.gravity);
    if gravity.y > 0.0 { gravity.normalize() } else { Vec3::Y }
}
