//! Where a deep zone is seen from: circling it, or walking inside.

use glam::{Mat4, Quat, Vec2, Vec3, vec3};

use crate::picture::space::Space;

/// Radians from the top of the view to its bottom, when circling and when walking.
const FIELD_OF_VIEW: [f32; 2] = [0.62, 1.1];
/// Cells that a walker keeps from a wall.
const GIRTH: f32 = 1.5;

pub struct Camera {
    /// Radians: to the right, and downward.
    yaw: f32,
    pitch: f32,
    /// As a share of that at which the zone fills the view.
    distance: f32,
    /// `None` while circling.
    walker: Option<Vec3>,
}

/// The camera in one frame.
pub struct Eye {
    pub position: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    pub projection: Mat4,
}

impl Default for Camera {
    fn default() -> Self {
        Self { yaw: -0.42, pitch: 0.33, distance: 1.0, walker: None }
    }
}

impl Camera {
    pub fn is_walking(&self) -> bool {
        self.walker.is_some()
    }

    /// Walking starts at the front, a little to one side, facing the middle.
    pub fn toggle_walking(&mut self, space: &Space) {
        if self.is_walking() {
            *self = Self::default();
            return;
        }
        let [low, high] = space.corners();
        let places = [0.15, 0.3, 0.5, 0.64, 0.76].into_iter().flat_map(|x| [0.42, 0.25, 0.6].map(|y| vec3(x, y, 0.0)));
        let mut places = places.map(|share| low + (high - low) * share + Vec3::Z * GIRTH.min(space.depth / 2.0));
        let position = places.find(|&place| !space.is_solid(place)).unwrap_or(low);
        let to_middle = low.lerp(high, 0.5) - position;
        *self = Self { yaw: to_middle.x.atan2(to_middle.z), pitch: 0.12, walker: Some(position), ..Self::default() };
    }

    /// By a drag, in points. Circling, the zone follows the pointer; walking, the gaze does.
    pub fn turn(&mut self, drag: Vec2) {
        let rate = if self.is_walking() { 0.004 } else { 0.007 };
        self.yaw += drag.x * rate;
        self.pitch = (self.pitch + drag.y * rate).clamp(-1.5, 1.5);
    }

    pub fn zoom(&mut self, notches: f32) {
        self.distance = (self.distance * 0.88f32.powf(notches)).clamp(0.08, 4.0);
    }

    /// `stride` is in cells: to the right, down and ahead. It slides along what is in the way.
    pub fn walk(&mut self, stride: Vec3, space: &Space) {
        let Some(position) = &mut self.walker else { return };
        let ([low, high], stride) = (space.corners(), Quat::from_rotation_y(self.yaw) * stride);
        let steps = (stride.length() / 0.5).ceil();
        for axis in (0..steps as u32).flat_map(|_| Vec3::AXES) {
            let step = stride * axis / steps;
            let ahead = *position + step + step.normalize_or_zero() * GIRTH;
            if (!space.is_solid(ahead) || space.is_solid(*position))
                && ((ahead.clamp(low, high) - ahead) * axis) == Vec3::ZERO
            {
                *position += step;
            }
        }
    }

    /// The view keeps `down` downward, so that a tank whose gravity leans looks tilted.
    pub fn eye(&self, space: &Space, aspect: f32, down: Vec3) -> Eye {
        let turn = Quat::from_rotation_arc(Vec3::Y, down)
            * Quat::from_rotation_y(self.yaw)
            * Quat::from_rotation_x(-self.pitch);
        let (ahead, right, up) = (turn * Vec3::Z, turn * Vec3::X, turn * -Vec3::Y);
        let ((centre, radius), field) = (space.bounding_sphere(), FIELD_OF_VIEW[usize::from(self.is_walking())]);
        let fitting = radius * 0.92 / (field / 2.0).sin() / aspect.min(1.15);
        let position = self.walker.unwrap_or(centre - ahead * fitting * self.distance);
        let (near, far) = ((position.distance(centre) - radius).max(0.3), position.distance(centre) + radius + 1.0);
        Eye {
            position,
            right,
            up,
            projection: Mat4::perspective_rh_gl(field, aspect, near, far) * Mat4::look_to_rh(position, ahead, up),
        }
    }
}

impl Eye {
    /// Through a point of the view, from -1 to 1 across and up.
    pub fn ray(&self, point: Vec2) -> Vec3 {
        (self.projection.inverse().project_point3(point.extend(1.0)) - self.position).normalize()
    }
}
