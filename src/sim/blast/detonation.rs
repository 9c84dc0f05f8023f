//! Adds up the blasts that are close in place and time, so that a heap of explosive acts as one large charge.
//!
//! The area of a detonation's circle grows in step with the number of its blasts, as energy does in a flat world. Only
//! what is compact adds up: two detonations join if they are about as near as two round heaps of their sizes that
//! touch. So a long trail of powder is many small detonations, and never one large one.

use std::collections::BTreeMap;

use super::shock::LARGE_RADIUS;
use crate::{
    limits,
    world::{Detonation, Pos},
};

/// What a blast adds to the square of a detonation's radius, in cells, for each cell of its own radius. It gives a
/// block of 50×50 blasts of radius 14 a radius of 78.
const YIELD: f32 = 0.17;
/// A heap's radius is at least this many times that of its largest blast.
const HEAP_RADII: f32 = 1.3;
/// The side in cells of the squares in which a tick's blasts are first grouped, so that few groups need comparing.
const TILE: i32 = 8;
/// How far from its middle a detonation reaches to join another, as a share of the side of a square of its blasts. It
/// takes in the corners of a heap that was lit from one side.
const JOINING_SHARE: f32 = 0.9;
/// The ticks after which a detonation ends even if blasts still join it. What fizzes for longer is not one bang.
const LONGEST_TICKS: u8 = 20;

/// A blast that a reaction has set off, and that waits for the end of chemistry.
#[derive(Clone, Copy)]
pub struct Blast {
    pub centre: Pos,
    /// How far it reaches, in cells.
    pub radius: f32,
}

/// Ages the detonations by a tick, and adds that tick's blasts to them.
pub fn gather(detonations: &mut Vec<Detonation>, blasts: &[Blast]) {
    for detonation in detonations.iter_mut() {
        detonation.age = detonation.age.saturating_add(1);
        detonation.quiet_ticks = detonation.quiet_ticks.saturating_add(1);
    }

    let mut tiles: BTreeMap<[i32; 2], Vec<Blast>> = BTreeMap::new();
    let tile_of = |blast: &Blast| [blast.centre.y / TILE, blast.centre.x / TILE];
    for run in blasts.chunk_by(|a, b| tile_of(a) == tile_of(b)) {
        tiles.entry(tile_of(&run[0])).or_default().extend(run);
    }
    for tile in tiles.values() {
        let mut new = Detonation::of(tile);
        while let Some(index) = detonations.iter().position(|other| new.can_join(other)) {
            new = new.joined(detonations.swap_remove(index));
        }
        detonations.push(new);
        if detonations.len() > limits::DETONATIONS {
            detonations.sort_by(|a, b| b.total_radius.total_cmp(&a.total_radius));
            detonations.pop();
        }
    }
}

/// The heaps among the detonations, each as the one blast that it adds up to so far.
pub fn heaps(detonations: &[Detonation]) -> Vec<Blast> {
    let heaps = detonations.iter().filter(|detonation| detonation.is_heap());
    heaps.map(|heap| Blast { centre: heap.centre(), radius: heap.radius() }).collect()
}

impl Detonation {
    /// Makes a detonation of one or more blasts.
    fn of(blasts: &[Blast]) -> Self {
        let count = blasts.len() as f32;
        let mean_x = blasts.iter().map(|blast| blast.centre.x as f32).sum::<f32>() / count;
        let mean_y = blasts.iter().map(|blast| blast.centre.y as f32).sum::<f32>() / count;
        let middle = [mean_x, mean_y];
        Self {
            count: blasts.len() as u32,
            middle,
            total_radius: blasts.iter().map(|blast| blast.radius).sum(),
            largest_radius: blasts.iter().map(|blast| blast.radius).fold(0.0, f32::max),
            sites: vec![nearest(blasts.iter().map(|blast| blast.centre), middle)],
            age: 0,
            quiet_ticks: 0,
        }
    }

    /// The radius that its blasts add up to, in cells.
    pub(super) fn radius(&self) -> f32 {
        let others = (self.total_radius - self.largest_radius).max(0.0);
        (self.largest_radius.powi(2) + YIELD * others).sqrt().min(limits::BLAST_RADIUS as f32)
    }

    /// The site that is nearest to its middle.
    pub(super) fn centre(&self) -> Pos {
        nearest(self.sites.iter().copied(), self.middle)
    }

    pub(super) fn is_heap(&self) -> bool {
        self.radius() >= LARGE_RADIUS.max(HEAP_RADII * self.largest_radius)
    }

    pub(super) fn has_ended(&self) -> bool {
        self.quiet_ticks > 0 || self.age >= LONGEST_TICKS || self.is_full()
    }

    /// Whether it is as large as a blast can be. The rest of a larger heap makes detonations of its own.
    fn is_full(&self) -> bool {
        self.radius() >= limits::BLAST_RADIUS as f32
    }

    fn can_join(&self, other: &Self) -> bool {
        let reach = self.joining_reach() + other.joining_reach();
        squared_distance(self.middle, other.middle) <= reach * reach && !self.is_full() && !other.is_full()
    }

    fn joining_reach(&self) -> f32 {
        JOINING_SHARE * (self.count as f32).sqrt() + self.largest_radius / 2.0
    }

    /// Joins two detonations into one, which is as old as the larger.
    fn joined(self, other: Self) -> Self {
        let (mut larger, smaller) = if self.count >= other.count { (self, other) } else { (other, self) };
        larger.count = larger.count.saturating_add(smaller.count);
        let weight = smaller.count as f32 / larger.count as f32;
        for (mean, added) in larger.middle.iter_mut().zip(smaller.middle) {
            *mean += (added - *mean) * weight;
        }
        larger.total_radius += smaller.total_radius;
        larger.largest_radius = larger.largest_radius.max(smaller.largest_radius);
        larger.sites.extend(smaller.sites);
        larger.quiet_ticks = larger.quiet_ticks.min(smaller.quiet_ticks);
        larger
    }
}

/// Of one or more cells, the first that is nearest to a point.
fn nearest(cells: impl Iterator<Item = Pos>, point: [f32; 2]) -> Pos {
    let remoteness = |pos: &Pos| squared_distance([pos.x as f32, pos.y as f32], point);
    cells.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b))).expect("a detonation has at least one blast")
}

fn squared_distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_the_limit_the_weakest_detonation_is_dropped() {
        let blast =
            |number: i32| Blast { centre: Pos::new(number * 30, 0), radius: if number == 9 { 1.0 } else { 2.0 } };
        let mut detonations = Vec::new();
        gather(&mut detonations, &Vec::from_iter((0..257).map(blast)));
        assert_eq!(detonations.len(), 256);
        assert!(detonations.iter().all(|detonation| detonation.total_radius == 2.0));
    }
}
