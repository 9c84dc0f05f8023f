//! Bodies, as they are saved. The solver keeps nothing from one tick to the next, so this is all that there is.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Bodies, BodyBlast, Made,
    body::{Body, BodyId, BodyState, Contact, Part, Place, Sleep},
    joint::{Holder, Joint, JointEnd},
    raster::Raster,
};
use crate::{
    geometry::{Pose, Vec2},
    limits,
    world::{
        codec::{Checked, ContentsRecord, Decoder, Encoder, require},
        mask::Mask,
        pos::Pos,
        shapes::Rect,
    },
};

/// No coordinate of a body or a joint is farther than this from 0. It is well past what a game can make.
const FARTHEST: i32 = 8 * limits::WORLD_SIDE;
/// The most cells that the rectangles around all bodies may have together. Each takes two bits.
const MOST_SPANNED_CELLS: i64 = 1 << 32;
/// No mass, moment or impulse is greater than this.
const GREATEST_QUANTITY: f32 = 1e30;
/// No angle is greater than this, in radians. It allows for the rounding of π.
const GREATEST_ANGLE: f32 = 4.0;

/// What comes before the bodies.
#[derive(Serialize, Deserialize)]
struct HeaderRecord {
    made: Made,
    joints: Vec<Joint>,
    blasts: Vec<BodyBlast>,
    body_count: u32,
}

#[derive(Serialize, Deserialize)]
struct BodyRecord {
    id: BodyId,
    state: BodyState,
    raster: Raster,
    contacts: Vec<Contact>,
    /// Each cell in the body's own coordinates, in reading order, with its place.
    parts: Vec<(Pos, PlaceRecord)>,
}

#[derive(Serialize, Deserialize)]
enum PlaceRecord {
    /// It is where the raster says.
    Home,
    At(Pos),
    Hidden(ContentsRecord),
    Gone,
}

pub fn save(bodies: &Bodies, encoder: &mut Encoder) {
    encoder.write(&HeaderRecord {
        made: bodies.made,
        joints: bodies.joints.clone(),
        blasts: bodies.blasts.clone(),
        body_count: bodies.list.len() as u32,
    });
    for body in &bodies.list {
        encoder.write(&BodyRecord::of(body));
    }
    for mask in bodies.saved_masks() {
        encoder.write_mask(mask);
    }
}

/// Reads a section into a new layer.
pub fn load(bodies: &mut Bodies, decoder: &mut Decoder) -> Checked<()> {
    let HeaderRecord { made, joints, blasts, body_count } = decoder.read()?;
    require(body_count as usize <= limits::BODIES, "the number of bodies")?;
    let mut spanned_cells = 0;
    for _ in 0..body_count {
        let record: BodyRecord = decoder.read()?;
        spanned_cells += record.checked_area()?.area();
        require(spanned_cells <= MOST_SPANNED_CELLS, "the size of the bodies")?;
        bodies.list.push(record.into_body(decoder)?);
    }
    for mask in [&mut bodies.crumbs, &mut bodies.pinned, &mut bodies.fixed, &mut bodies.footings] {
        decoder.read_mask(Arc::make_mut(mask))?;
    }
    bodies.made = made;
    bodies.joints = joints;
    bodies.blasts = blasts;
    bodies.occupied = Arc::new(check(bodies, decoder.bounds())?);
    Ok(())
}

impl BodyRecord {
    fn of(body: &Body) -> Self {
        let raster = body.layout.raster;
        let mut parts = Vec::with_capacity(body.shape.cells.len());
        for (&cell, place) in body.shape.cells.iter().zip(&body.layout.places) {
            let record = match place {
                Place::At(pos) if *pos == raster.to_world(cell) => PlaceRecord::Home,
                Place::At(pos) => PlaceRecord::At(*pos),
                Place::Hidden(contents) => PlaceRecord::Hidden(ContentsRecord::of(contents)),
                Place::Gone => PlaceRecord::Gone,
            };
            parts.push((cell, record));
        }
        Self { id: body.id, state: body.state, raster, contacts: body.contacts.clone(), parts }
    }

    /// Checks the cells, and returns the rectangle around them.
    fn checked_area(&self) -> Checked<Rect> {
        let cells = self.parts.iter().map(|(cell, _)| *cell);
        let is_in_order = cells.clone().is_sorted_by(|a, b| a.reading_order() < b.reading_order());
        require(is_in_order && cells.clone().all(is_in_range) && self.parts.len() <= limits::BODY_CELLS, "a body")?;
        let area = Rect::holding(cells).ok_or("a body has no cells")?;
        // The cells of a body are joined, so it is no wider or taller than their number.
        require(
            area.width().max(area.height()) as usize <= self.parts.len().min(2 * limits::WORLD_SIDE as usize),
            "a body",
        )?;
        Ok(area)
    }

    fn into_body(self, decoder: &Decoder) -> Checked<Body> {
        let Self { id, state, raster, contacts, parts: records } = self;
        require(raster.is_valid(FARTHEST), "the place of a body")?;
        let mut parts = Vec::with_capacity(records.len());
        for (cell, record) in records {
            let place = match record {
                PlaceRecord::Home => Place::At(raster.to_world(cell)),
                PlaceRecord::At(pos) => Place::At(pos),
                PlaceRecord::Hidden(contents) => Place::Hidden(Box::new(decoder.contents(contents)?)),
                PlaceRecord::Gone => Place::Gone,
            };
            if let Place::At(pos) = place {
                decoder.check_place(pos)?;
            }
            parts.push(Part { cell, place });
        }
        Ok(Body { contacts, ..Body::new(id, state, raster, parts) })
    }
}

/// Checks every number of the layer, and returns the places that its bodies have.
pub fn check(bodies: &Bodies, bounds: Rect) -> Checked<Mask> {
    let Made { bodies: bodies_made, joints: joints_made } = bodies.made;
    require(bodies_made.max(joints_made) < u32::MAX / 2, "the number of bodies")?;
    require(bodies.list.is_sorted_by(|a, b| a.id < b.id), "the order of the bodies")?;
    require(bodies.joints.is_sorted_by(|a, b| a.id < b.id), "the order of the joints")?;
    require(bodies.list.len() <= limits::BODIES && bodies.joints.len() <= limits::JOINTS, "the number of bodies")?;
    require(bodies.count_cells() <= limits::ALL_BODY_CELLS, "the size of the bodies")?;
    let mut occupied = Mask::new(bodies.occupied.layout());
    for body in &bodies.list {
        require(body.id.0 <= bodies_made && is_valid_body(body), "a body")?;
        for pos in body.positions() {
            require(bounds.contains(pos) && !occupied.contains(pos), "the place of a body's cell")?;
            occupied.add(pos);
        }
    }
    for joint in &bodies.joints {
        let [first, second] = &joint.ends;
        let has_valid_ends = is_valid_end(bodies, first, bounds) && is_valid_end(bodies, second, bounds);
        let has_valid_numbers = joint.options.is_valid() && is_quantity(joint.load);
        require(joint.id.0 <= joints_made && has_valid_ends && has_valid_numbers, "a joint")?;
    }
    for blast in &bodies.blasts {
        require(is_in_range(blast.centre) && (0.0..=limits::BLAST_RADIUS as f32).contains(&blast.radius), "a blast")?;
    }
    Ok(occupied)
}

fn is_valid_body(body: &Body) -> bool {
    let BodyState { pose, velocity, weight, is_upright: _, sleep } = body.state;
    let inertia = weight.inertia;
    let is_valid_contact = |contact: &Contact| {
        is_point(contact.point) && is_point(contact.normal) && contact.impulses.into_iter().all(is_quantity)
    };
    is_valid_pose(pose)
        && velocity.greatest_within(1.0) <= 2.0 * limits::SPEED as f32
        && [inertia.mass, inertia.moment].into_iter().all(|quantity| quantity > 0.0 && is_quantity(quantity))
        && body.shape.area.grown(1).contains(Pos::containing(weight.centre))
        && is_point(weight.centre)
        && body.contacts.iter().all(is_valid_contact)
        && !matches!(sleep, Sleep::Awake { near, .. } if !is_valid_pose(near))
}

fn is_valid_end(bodies: &Bodies, end: &JointEnd, bounds: Rect) -> bool {
    let has_holder = match end.holder {
        Holder::World => true,
        Holder::Fixed(pos) => bounds.contains(pos),
        Holder::Body(id, cell) => bodies.get(id).is_some_and(|body| body.shape.contains(cell)),
    };
    has_holder && is_point(end.anchor) && end.angle.abs() <= GREATEST_ANGLE
}

fn is_valid_pose(pose: Pose) -> bool {
    is_point(pose.position) && pose.angle.abs() <= GREATEST_ANGLE
}

fn is_point(point: Vec2) -> bool {
    point.is_finite() && is_in_range(Pos::containing(point))
}

fn is_in_range(pos: Pos) -> bool {
    Rect::new(0, 0, 0, 0).grown(FARTHEST).contains(pos)
}

fn is_quantity(quantity: f32) -> bool {
    quantity.abs() <= GREATEST_QUANTITY
}
