//! One body: where it is, how it moves, and where its cells are in the grid.

use std::{f32::consts::FRAC_PI_4, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{raster::Raster, shape::BodyShape};
use crate::{
    geometry::{Frame, Inertia, Pose, Twist, Vec2},
    limits,
    world::{contents::Contents, pos::Pos, settings::WorldSettings, shapes::Rect},
};

/// The fastest that a body spins, in radians a tick. It is the solver's own limit.
const TOP_SPIN: f32 = FRAC_PI_4;

/// What names a body for as long as it lasts, through saves too. No id is used twice in one world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BodyId(pub u32);

/// A piece of solid that moves and turns as a whole.
#[derive(Clone, Debug)]
pub struct Body {
    pub id: BodyId,
    pub state: BodyState,
    pub shape: Arc<BodyShape>,
    /// What pressed on it in its last tick awake. The solver starts from these, or a stack would sag and creep.
    pub contacts: Vec<Contact>,
    /// How far it reaches from its centre of mass, in cells.
    pub radius: f32,
    pub layout: Arc<Layout>,
}

/// The numbers of a body. They are saved as they are.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct BodyState {
    pub pose: Pose,
    /// Its velocity in cells a tick, and its spin in radians a tick.
    pub velocity: Twist,
    pub weight: Weight,
    /// Whether nothing can turn it.
    pub is_upright: bool,
    pub sleep: Sleep,
}

/// What the densities of a body's cells add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Weight {
    pub inertia: Inertia,
    /// The centre of mass, in local coordinates.
    pub centre: Vec2,
    /// Whether it is lighter than air, and so falls upward.
    pub rises: bool,
}

/// Whether a body is moved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sleep {
    /// It has stayed close to the pose `near` for this many ticks.
    Awake { near: Pose, calm_ticks: u8 },
    /// It is left alone, for as long as what is around it has this hash.
    Asleep { fingerprint: u64 },
}

/// A point at which something presses on a body.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Contact {
    /// The body that presses, which has a greater id. With none, it is the ground.
    pub other: Option<BodyId>,
    /// The point and the normal, in the body's own coordinates.
    pub point: Vec2,
    pub normal: Vec2,
    /// The impulses of the solver's last substep, along the normal and across it.
    pub impulses: [f32; 2],
}

/// Where one of a body's cells is.
#[derive(Clone, Debug)]
pub enum Place {
    /// It is in the grid: where the raster says or, if another solid is there, close by.
    At(Pos),
    /// It has found no room, as where joined bodies overlap. It is counted, but nothing acts on it.
    Hidden(Box<Contents>),
    /// It has been erased or broken off. The next tick takes it out of the shape.
    Gone,
}

impl Place {
    #[inline]
    pub fn pos(&self) -> Option<Pos> {
        if let Self::At(pos) = *self { Some(pos) } else { None }
    }
}

/// How a body lies in the grid. Snapshots share it while the body rests.
#[derive(Clone, Debug)]
pub struct Layout {
    pub raster: Raster,
    /// The place of each cell, in the order of the shape's.
    pub places: Vec<Place>,
    /// The indices of the cells that are in the grid, but not where the raster says.
    pub strays: Vec<u32>,
    /// How many cells are [hidden](Place::Hidden).
    pub hidden_count: usize,
    /// The places through which loose matter could cross a thin part. See [`with_gaps_sealed`].
    ///
    /// [`with_gaps_sealed`]: crate::world::World::with_gaps_sealed
    pub gaps: Vec<Pos>,
    /// A rectangle that holds all the cells, and all the places that the raster gives them.
    pub area: Rect,
}

impl Layout {
    pub fn new(shape: &BodyShape, raster: Raster, places: Vec<Place>) -> Self {
        Self::with_few_displaced(shape, raster, places, 0..shape.cells.len())
    }

    /// The same, when all the cells are known to be where the raster says, but those with the indices `suspects`.
    pub fn with_few_displaced(
        shape: &BodyShape,
        raster: Raster,
        places: Vec<Place>,
        suspects: impl Iterator<Item = usize>,
    ) -> Self {
        let first = raster.to_world(shape.cells[0]);
        let mut area = places.iter().filter_map(Place::pos).fold(Rect::between(first, first), Rect::including);
        let mut strays = Vec::new();
        let mut gaps = Vec::new();
        let mut hidden_count = 0;
        for index in suspects {
            let home = raster.to_world(shape.cells[index]);
            area = area.including(home);
            match places[index] {
                Place::At(pos) if pos != home => {
                    strays.push(index as u32);
                    gaps.push(home);
                }
                Place::Hidden(_) => {
                    hidden_count += 1;
                    gaps.push(home);
                }
                Place::At(_) | Place::Gone => {}
            }
        }
        if raster.is_tilted() {
            for pair in &shape.parted_pairs {
                let [first, second] = pair.map(|cell| raster.to_world(cell));
                let [dx, dy] = second - first;
                if dx.abs() + dy.abs() == 1 {
                    gaps.push(first);
                }
            }
        }
        Self { raster, places, strays, hidden_count, gaps, area }
    }
}

/// One cell of a body with its place, while bodies are put together and taken apart.
#[derive(Clone, Debug)]
pub struct Part {
    /// The cell, in the body's own coordinates.
    pub cell: Pos,
    pub place: Place,
}

impl BodyState {
    /// The state of a body that is at rest with its local point (0, 0) at `origin`, and has yet to be weighed.
    pub fn resting_at(origin: Vec2) -> Self {
        let pose = Pose { position: origin, angle: 0.0 };
        let sleep = Sleep::Awake { near: pose, calm_ticks: 0 };
        Self { pose, velocity: Twist::ZERO, weight: Weight::default(), is_upright: false, sleep }
    }
}

impl Body {
    /// Puts a body together from at least one part. No two may have the same cell.
    pub fn new(id: BodyId, state: BodyState, raster: Raster, mut parts: Vec<Part>) -> Self {
        parts.sort_unstable_by_key(|part| part.cell.reading_order());
        let shape = BodyShape::new(parts.iter().map(|part| part.cell).collect());
        let mut places: Vec<Place> = parts.into_iter().map(|part| part.place).collect();
        places.shrink_to_fit();
        let layout = Arc::new(Layout::new(&shape, raster, places));
        let radius = shape.radius_about(state.weight.centre);
        Self { id, state, shape: Arc::new(shape), contacts: Vec::new(), radius, layout }
    }

    /// Copies of all its parts.
    pub fn parts(&self) -> impl Iterator<Item = Part> {
        self.shape.cells.iter().zip(&self.layout.places).map(|(&cell, place)| Part { cell, place: place.clone() })
    }

    /// The places of those of its cells that are in the grid.
    pub fn positions(&self) -> impl Iterator<Item = Pos> {
        self.layout.places.iter().filter_map(Place::pos)
    }

    pub fn frame(&self) -> Frame {
        Frame::new(self.state.pose, self.state.weight.centre)
    }

    pub fn is_asleep(&self) -> bool {
        matches!(self.state.sleep, Sleep::Asleep { .. })
    }

    /// Wakes it, and starts its count toward sleep again.
    pub fn wake(&mut self) {
        self.state.sleep = Sleep::Awake { near: self.state.pose, calm_ticks: 0 };
    }

    /// Gives it another weight. Each of its cells stays where it is, and keeps its velocity.
    pub fn set_weight(&mut self, weight: Weight) {
        let position = self.frame().point_to_world(weight.centre);
        self.state.velocity.linear = self.velocity_at(position);
        self.state.pose.position = position;
        self.state.weight = weight;
        self.radius = self.shape.radius_about(weight.centre);
        self.set_velocity(self.state.velocity);
    }

    /// The velocity of the body at a point of the world, in cells a tick.
    #[inline]
    pub fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.state.velocity.at(point - self.state.pose.position)
    }

    /// The nearest to `velocity` that it can have.
    pub fn limited(&self, velocity: Twist) -> Twist {
        let top_spin = if self.state.is_upright { 0.0 } else { TOP_SPIN };
        let linear = velocity.linear.clamp_length_max(limits::SPEED as f32);
        let limited = Twist { linear, angular: velocity.angular.clamp(-top_spin, top_spin) };
        if limited.is_finite() { limited } else { Twist::ZERO }
    }

    /// Sets its velocity, within the limits, and wakes it.
    pub fn set_velocity(&mut self, velocity: Twist) {
        self.state.velocity = self.limited(velocity);
        self.wake();
    }

    /// Its acceleration in a free fall, in cells/tick².
    pub fn gravity(&self, settings: &WorldSettings) -> Vec2 {
        Vec2::Y * if self.state.weight.rises { -settings.gravity } else { settings.gravity }
    }

    /// Gives it an impulse, in mass × cells a tick, at a point of the world.
    pub fn push(&mut self, impulse: Vec2, point: Vec2) {
        let change = self.state.weight.inertia.response_to(Twist::acting_at(impulse, point - self.state.pose.position));
        self.set_velocity(self.state.velocity + change);
    }

    /// The index of the cell that it has at a place in the grid, if it has one there.
    pub fn index_at(&self, pos: Pos) -> Option<usize> {
        let layout = &*self.layout;
        if !layout.area.contains(pos) {
            return None;
        }
        let at_home = self.shape.index_of(layout.raster.to_local(pos));
        let strays = layout.strays.iter().map(|&index| index as usize);
        at_home.into_iter().chain(strays).find(|&index| layout.places[index].pos() == Some(pos))
    }

    /// Where one of its cells is in the grid, if it is there.
    pub fn position_of(&self, cell: Pos) -> Option<Pos> {
        self.layout.places[self.shape.index_of(cell)?].pos()
    }

    /// The cell that is nearest to a local point, leaving out those that have gone since its shape was made.
    pub fn nearest_remaining_cell(&self, point: Vec2) -> Pos {
        let nearest = self.shape.nearest_cell(point);
        if self.position_of(nearest).is_some() {
            return nearest;
        }
        let distance = |cell: &Pos| cell.middle().distance_squared(point);
        let remaining = self.parts().filter(|part| !matches!(part.place, Place::Gone));
        remaining.map(|part| part.cell).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(nearest)
    }

    /// Lets go of a cell, which is no longer part of it.
    pub fn release(&mut self, index: usize) {
        let layout = Arc::make_mut(&mut self.layout);
        if let Place::Hidden(_) = std::mem::replace(&mut layout.places[index], Place::Gone) {
            layout.hidden_count -= 1;
        }
        self.wake();
    }

    /// The memory that a clone of it holds, in bytes. What clones share is divided among them.
    pub fn bytes(&self) -> usize {
        let layout = &*self.layout;
        let layout_bytes = size_of_val(layout)
            + size_of_val(&layout.places[..])
            + size_of_val(&layout.gaps[..])
            + layout.hidden_count * size_of::<Contents>();
        size_of::<Self>()
            + size_of_val(&self.contacts[..])
            + self.shape.bytes() / Arc::strong_count(&self.shape)
            + layout_bytes / Arc::strong_count(&self.layout)
    }
}
