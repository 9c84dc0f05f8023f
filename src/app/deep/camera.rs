//! Where a deep zone is seen from.
//!
//! The camera either *orbits*, looking at the middle of the zone from outside, or *walks* about inside it. Angles are
//! in radians, and lengths are in cells.

use glam::{Mat4, Quat, Vec2, Vec3, vec3};

use crate::picture::space::Space;

/// The angle from the top of the view to its bottom.
const ORBITING_FIELD_OF_VIEW: f32 = 0.62;
const WALKING_FIELD_OF_VIEW: f32 = 1.1;
/// The angle that the camera turns for each point of a drag.
const ORBITING_TURN_RATE: f32 = 0.007;
const WALKING_TURN_RATE: f32 = 0.004;
/// The furthest that the camera looks up or down, which is just short of a right angle.
const MAX_PITCH: f32 = 1.5;

/// The factor by which one notch of the wheel changes the distance of the orbit.
const ZOOM_STEP: f32 = 0.88;
/// The limits of that distance, as shares of the one at which the zone fills the view.
const NEAREST_ORBIT: f32 = 0.08;
const FURTHEST_ORBIT: f32 = 4.0;
/// The share of the sphere around the zone that is fitted to the view. A box leaves much of its sphere empty.
const FITTED_SHARE: f32 = 0.92;
/// A view that is wider than this, for its height, brings the orbit no nearer.
const WIDEST_FITTED_ASPECT: f32 = 1.15;
/// The least distance of the near clipping plane.
const NEAREST_CLIP: f32 = 0.3;

/// The distance that a walker keeps from a wall.
const WALL_CLEARANCE: f32 = 1.5;
/// The longest step between two looks for a wall, so that none is passed through.
const LONGEST_STEP: f32 = 0.5;
/// The places where walking may start, as shares of the zone's width and height, in the order that they are tried.
const START_COLUMNS: [f32; 5] = [0.15, 0.3, 0.5, 0.64, 0.76];
const START_ROWS: [f32; 3] = [0.42, 0.25, 0.6];
/// How far down a walker looks at first.
const START_PITCH: f32 = 0.12;

/// The camera, as the player has moved it.
pub struct Camera {
    /// How far it has turned to the right.
    yaw: f32,
    /// How far it looks down.
    pitch: f32,
    /// The distance of the orbit, as a share of that at which the zone fills the view.
    distance: f32,
    /// Where it is while it walks. It is `None` while it orbits.
    walker: Option<Vec3>,
}

/// The camera in one frame.
pub struct Eye {
    pub position: Vec3,
    /// The direction of the view's right edge, with a length of 1.
    pub right: Vec3,
    /// The direction of its top edge, likewise.
    pub up: Vec3,
    /// Takes a position in space to OpenGL's clip space.
    pub projection: Mat4,
}

/// What is seen in one frame, and from where.
pub struct Sight {
    pub space: Space,
    pub eye: Eye,
}

impl Default for Camera {
    /// An orbit that looks from a little above and to one side, so that the zone's depth shows.
    fn default() -> Self {
        Self { yaw: -0.42, pitch: 0.33, distance: 1.0, walker: None }
    }
}

impl Camera {
    pub fn is_walking(&self) -> bool {
        self.walker.is_some()
    }

    /// Switches between orbiting and walking. Walking starts at the front, a little to one side, facing the middle.
    pub fn toggle_walking(&mut self, space: &Space) {
        *self = if self.is_walking() { Self::default() } else { Self::walking_in(space) };
    }

    fn walking_in(space: &Space) -> Self {
        let [low, high] = space.corners();
        let position = free_start_position(space).unwrap_or(low);
        let to_middle = low.lerp(high, 0.5) - position;
        Self { yaw: to_middle.x.atan2(to_middle.z), pitch: START_PITCH, walker: Some(position), ..Self::default() }
    }

    /// Turns by a drag, which is in points. In orbit the zone follows the pointer, and in walking the gaze does.
    pub fn turn(&mut self, drag: Vec2) {
        let rate = if self.is_walking() { WALKING_TURN_RATE } else { ORBITING_TURN_RATE };
        self.yaw += drag.x * rate;
        self.pitch = (self.pitch + drag.y * rate).clamp(-MAX_PITCH, MAX_PITCH);
    }

    /// Brings the orbit nearer by so many notches of the wheel.
    pub fn zoom(&mut self, notches: f32) {
        self.distance = (self.distance * ZOOM_STEP.powf(notches)).clamp(NEAREST_ORBIT, FURTHEST_ORBIT);
    }

    /// Moves a walker by `stride`, which is to its right, down and ahead.
    ///
    /// It goes in short steps, one axis at a time, so that it slides along what is in the way.
    pub fn walk(&mut self, stride: Vec3, space: &Space) {
        let Some(position) = &mut self.walker else { return };
        let [low, high] = space.corners();
        let stride = Quat::from_rotation_y(self.yaw) * stride;
        let step_count = (stride.length() / LONGEST_STEP).ceil();
        for _ in 0..step_count as u32 {
            for axis in Vec3::AXES {
                let step = stride * axis / step_count;
                let ahead = *position + step + step.normalize_or_zero() * WALL_CLEARANCE;
                // A walker that is buried may go through solids, so that it can get out.
                let is_blocked = space.is_solid(ahead) && !space.is_solid(*position);
                let leaves_zone = (ahead.clamp(low, high) - ahead) * axis != Vec3::ZERO;
                if !is_blocked && !leaves_zone {
                    *position += step;
                }
            }
        }
    }

    /// The camera for a view whose width is `aspect` times its height.
    ///
    /// The view keeps `down` downward, so that a zone whose gravity leans looks tilted.
    pub fn eye(&self, space: &Space, aspect: f32, down: Vec3) -> Eye {
        let tilt = Quat::from_rotation_arc(Vec3::Y, down);
        let rotation = tilt * Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(-self.pitch);
        let ahead = rotation * Vec3::Z;
        let right = rotation * Vec3::X;
        let up = rotation * -Vec3::Y;

        let (centre, radius) = space.bounding_sphere();
        let field_of_view = if self.is_walking() { WALKING_FIELD_OF_VIEW } else { ORBITING_FIELD_OF_VIEW };
        let fitting_distance = radius * FITTED_SHARE / (field_of_view / 2.0).sin() / aspect.min(WIDEST_FITTED_ASPECT);
        let position = self.walker.unwrap_or(centre - ahead * fitting_distance * self.distance);

        // The clipping planes hug the sphere around the zone, which makes the most of the depth buffer.
        let near = (position.distance(centre) - radius).max(NEAREST_CLIP);
        let far = position.distance(centre) + radius + 1.0;
        let perspective = Mat4::perspective_rh_gl(field_of_view, aspect, near, far);
        Eye { position, right, up, projection: perspective * Mat4::look_to_rh(position, ahead, up) }
    }
}

/// The first of the places to start walking that is not inside a solid.
fn free_start_position(space: &Space) -> Option<Vec3> {
    let [low, high] = space.corners();
    let inward = Vec3::Z * WALL_CLEARANCE.min(space.depth / 2.0);
    for column in START_COLUMNS {
        for row in START_ROWS {
            let position = low + (high - low) * vec3(column, row, 0.0) + inward;
            if !space.is_solid(position) {
                return Some(position);
            }
        }
    }
    None
}

impl Eye {
    /// The direction through a point of the view, which runs from -1 to 1 across and up. It has a length of 1.
    pub fn direction_through(&self, point: Vec2) -> Vec3 {
        let on_far_plane = self.projection.inverse().project_point3(point.extend(1.0));
        (on_far_plane - self.position).normalize()
    }
}
