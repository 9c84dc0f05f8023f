//! An *outlet* is a place against one of a body's faces from which a piece can start. It holds loose matter, and nothing
//! solid lies between it and the face.

use rustc_hash::FxHashMap;

use super::{Start, Swept};
use crate::{
    bodies::moving::is_beyond,
    geometry::Frame,
    world::{
        Mask, Pos, World,
        bodies::{Body, Face},
    },
};

/// The outlet of each face of some bodies, outline by outline. They are listed only for a body that needs a search.
#[derive(Default)]
pub struct Outlets(FxHashMap<usize, Vec<Vec<Option<Pos>>>>);

impl Outlets {
    /// Where a swept cell starts from: the outlet of the face that met it, or else the next along the outline.
    pub fn start_for(&mut self, world: &World, swept: &Swept) -> Option<Pos> {
        let body = &world.layers.bodies.list[swept.body];
        if let Some(outlet) = swept.face.and_then(|face| outlet_of(world, body, &body.frame(), face)) {
            return Some(outlet);
        }
        let outside = swept.face.map_or(body.layout.raster.to_local(swept.pos), Face::outside);
        self.search(world, swept.body, outside, |_| true)
    }

    /// The next outlet along the outline from `start` that has not been `searched`.
    pub fn next_along(&mut self, world: &World, start: Start, searched: &Mask) -> Option<Pos> {
        let outside = world.layers.bodies.list[start.body].layout.raster.to_local(start.pos);
        self.search(world, start.body, outside, |pos| !searched.contains(pos))
    }

    /// Goes both ways along an outline from the face that is nearest to the local cell `outside`, to the first outlet
    /// that `is_wanted`. It never leaves that outline, so what is inside a closed hull stays inside.
    fn search(&mut self, world: &World, index: usize, outside: Pos, is_wanted: impl Fn(Pos) -> bool) -> Option<Pos> {
        let body = &world.layers.bodies.list[index];
        let outlines = &body.shape.outlines;
        let all_outlets = self.0.entry(index).or_insert_with(|| {
            let frame = body.frame();
            let outlets_of =
                |outline: &[Face]| outline.iter().map(|&face| outlet_of(world, body, &frame, face)).collect();
            outlines.iter().map(|outline| outlets_of(outline)).collect()
        });
        let places =
            (0..outlines.len()).flat_map(|outline| (0..outlines[outline].len()).map(move |face| (outline, face)));
        let (outline, nearest) = places.min_by_key(|&(outline, face)| {
            let [dx, dy] = outlines[outline][face].outside() - outside;
            dx.abs() + dy.abs()
        })?;
        let outlets = &all_outlets[outline];
        let by_distance = (0..=outlets.len() / 2).flat_map(|steps| [nearest + steps, nearest + outlets.len() - steps]);
        by_distance.filter_map(|face| outlets[face % outlets.len()]).find(|&pos| is_wanted(pos))
    }
}

fn outlet_of(world: &World, body: &Body, frame: &Frame, face: Face) -> Option<Pos> {
    let raster = body.layout.raster;
    let pos = raster.to_world(face.outside());
    let is_foreign = |on: Pos| !world.matter_at(on).is_loose() && body.index_at(on).is_none();
    (world.matter_at(pos).is_loose() && !is_beyond(frame, face.cell, pos, is_foreign)).then_some(pos)
}
