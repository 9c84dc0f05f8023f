//! What is kept of solids that move. The crate's `bodies` module has the physics, and `docs/bodies.md` the rules.
//!
//! A *body* is a piece of solid that moves and turns as a whole. Its cells are ordinary cells in the grid, and it
//! only remembers their places: whatever solid is at one of them is its own. So no other stage needs to know of it.
//!
//! A *crumb* is a solid cell that falls like a grain, because its piece was too small to be a body. Any other solid
//! cell is *fixed*. A *pinned* place holds up the fixed cell that is there.

mod body;
mod cells;
mod copying;
mod joint;
mod joint_path;
mod layer;
mod outline;
mod raster;
mod record;
mod shape;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::{
    body::{Body, BodyId, BodyState, Contact, Layout, Part, Place, Sleep, Weight},
    cells::mass_of,
    joint::{Holder, Joint, JointEnd, JointId, JointKind, JointOptions},
    outline::{Face, cover_with_rectangles},
    raster::Raster,
    shape::{BodyShape, Disc, NEAR},
};
pub use crate::registry::Matter;
use crate::{
    diagnostic::Diagnostic,
    geometry::{Frame, Vec2},
    limits,
    world::{mask::Mask, pos::Pos},
};

/// The layer of bodies. Clones share each mask until one of them writes to it.
#[derive(Clone, Debug, Default)]
pub struct Bodies {
    /// The bodies, in the order of their ids.
    pub list: Vec<Body>,
    /// The joints, in the order of their ids.
    pub joints: Vec<Joint>,
    /// The blasts that bodies have yet to feel.
    pub blasts: Vec<BodyBlast>,
    /// The places of all the bodies' cells. It follows from `list`, and so is not saved.
    pub occupied: Arc<Mask>,
    pub crumbs: Arc<Mask>,
    pub pinned: Arc<Mask>,
    /// In a world with `collapse`, the fixed cells as they were when support was last checked.
    pub fixed: Arc<Mask>,
    /// Those of them that then had a support of their own.
    pub footings: Arc<Mask>,
    /// What the player pulls at in this tick. It is input, and not state.
    pub hand: Option<Hand>,
    /// How many pieces have lost their support and become bodies. It is for a hint, and is not state.
    pub falls: u64,
    /// Whether a piece has stayed fixed because of a limit. It is for a warning, and is not state.
    pub has_refused: bool,
    /// How many bodies and joints there have been.
    made: Made,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Made {
    bodies: u32,
    joints: u32,
}

/// An explosion, as bodies feel it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct BodyBlast {
    pub centre: Pos,
    /// The radius in cells.
    pub radius: f32,
}

/// The player's hold on a body.
#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub body: BodyId,
    /// The point that is held, in the body's own coordinates.
    pub anchor: Vec2,
    /// Where in the world it is pulled to.
    pub target: Vec2,
}

impl Bodies {
    /// Gives out an id for a new body.
    pub fn new_body_id(&mut self) -> BodyId {
        self.made.bodies += 1;
        BodyId(self.made.bodies)
    }

    /// The id that the next joint will have.
    pub fn next_joint_id(&self) -> JointId {
        JointId(self.made.joints + 1)
    }

    /// Gives out an id for a new joint.
    pub fn new_joint_id(&mut self) -> JointId {
        self.made.joints += 1;
        JointId(self.made.joints)
    }

    /// The place of a body in the list.
    pub fn index_of(&self, id: BodyId) -> Option<usize> {
        self.list.binary_search_by_key(&id, |body| body.id).ok()
    }

    pub fn get(&self, id: BodyId) -> Option<&Body> {
        Some(&self.list[self.index_of(id)?])
    }

    pub fn get_mut(&mut self, id: BodyId) -> Option<&mut Body> {
        let index = self.index_of(id)?;
        Some(&mut self.list[index])
    }

    /// The place in the list of the body that has a cell at `pos`, and the index of that cell in it.
    pub fn owner_of(&self, pos: Pos) -> Option<(usize, usize)> {
        if !self.occupied.contains(pos) {
            return None;
        }
        self.list.iter().enumerate().find_map(|(index, body)| Some((index, body.index_at(pos)?)))
    }

    /// Takes the cell at `pos` from its body, if it has one. The cell itself stays.
    pub fn release(&mut self, pos: Pos) {
        if let Some((body, cell)) = self.owner_of(pos) {
            self.list[body].release(cell);
            Arc::make_mut(&mut self.occupied).remove(pos);
        }
    }

    /// How many cells all the bodies have.
    pub fn count_cells(&self) -> usize {
        self.list.iter().map(|body| body.shape.cells.len()).sum()
    }

    /// Whether the limits leave room for a new body of so many cells. If not, the player will be told.
    pub fn admit(&mut self, cells: usize) -> bool {
        let has_room = self.list.len() < limits::BODIES
            && cells <= limits::BODY_CELLS
            && self.count_cells() + cells <= limits::ALL_BODY_CELLS;
        self.has_refused |= !has_room;
        has_room
    }

    /// The one warning for all the pieces that have stayed fixed because of a limit, if any has.
    pub fn warning(&self) -> Option<Diagnostic> {
        let (bodies, each, all) = (limits::BODIES, limits::BODY_CELLS, limits::ALL_BODY_CELLS);
        self.has_refused.then(|| {
            Diagnostic::warning("a piece is past the limits on bodies, so it stays fixed even if nothing holds it up")
                .help(format!("there may be {bodies} bodies, of {each} cells each and {all} in all"))
        })
    }

    pub fn joint(&self, id: JointId) -> Option<&Joint> {
        Some(&self.joints[self.joints.binary_search_by_key(&id, |joint| joint.id).ok()?])
    }

    /// Removes a joint, if it is there, and wakes its bodies.
    pub fn remove_joint(&mut self, id: JointId) {
        self.wake_joint(id);
        self.joints.retain(|joint| joint.id != id);
    }

    /// Wakes the bodies at the ends of a joint.
    pub fn wake_joint(&mut self, id: JointId) {
        let Some(joint) = self.joint(id) else { return };
        for body in joint.ends.map(|end| end.body()).into_iter().flatten() {
            if let Some(body) = self.get_mut(body) {
                body.wake();
            }
        }
    }

    /// The frame that an end of a joint is in.
    pub fn frame_of(&self, end: &JointEnd) -> Frame {
        end.body().and_then(|id| self.get(id)).map_or(Frame::WORLD, Body::frame)
    }

    /// Where in the world an end of a joint is.
    pub fn point_of(&self, end: &JointEnd) -> Vec2 {
        self.frame_of(end).point_to_world(end.anchor)
    }

    /// The same as [`angle_of`](Self::angle_of), as a unit vector.
    pub fn direction_of(&self, end: &JointEnd) -> Vec2 {
        let (sine, cosine) = libm::sincosf(self.angle_of(end));
        Vec2::new(cosine, sine)
    }

    /// The direction in the world of an end of a joint, in radians.
    pub fn angle_of(&self, end: &JointEnd) -> f32 {
        end.angle + end.body().and_then(|id| self.get(id)).map_or(0.0, |body| body.state.pose.angle)
    }
}
