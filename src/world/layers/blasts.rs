//! What blasts leave for later ticks. `sim/blast` has the physics.
//!
//! A *detonation* is a group of blasts that are close in place and time, and are being added up. A *shock* is the wave
//! that a large blast or a finished detonation sends out. It travels along *rays*, which are straight lines from its
//! centre.

use serde::{Deserialize, Serialize};

use crate::{
    limits,
    world::{
        chunks::ChunkLayout,
        codec::{Checked, Decoder, Encoder, require},
        ids::IdHolder,
        layer::{Erased, Erasure, Layer, MatterCount, Placement, Section},
        mask::Mask,
        pos::Pos,
        shapes::Rect,
    },
};

/// The layer of detonations and shocks. It is saved as it is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Blasts {
    pub detonations: Vec<Detonation>,
    pub shocks: Vec<Shock>,
}

/// A group of blasts that is being added up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Detonation {
    /// How many blasts it has.
    pub count: u32,
    /// The mean of their centres.
    pub middle: [f32; 2],
    /// The sum of their radii, in cells.
    pub total_radius: f32,
    /// The largest of their radii, in cells.
    pub largest_radius: f32,
    /// The centres of a sample of them, which is never empty. The shock will start from one of these, since the
    /// middle may be inside a wall.
    pub sites: Vec<Pos>,
    /// The ticks since it began.
    pub age: u8,
    /// The ticks since a blast last joined it.
    pub quiet_ticks: u8,
}

/// A wave that is on its way out from a blast.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shock {
    pub centre: Pos,
    /// The radius of the blast, in cells. The shock goes farther.
    pub radius: f32,
    /// Whether it is from a heap of explosive, and so has yet to do within its radius what one blast does at once.
    pub is_from_heap: bool,
    /// The ticks for which it has travelled.
    pub age: u16,
    /// The rays that nothing has stopped yet.
    pub rays: Vec<Ray>,
}

/// One straight line along which a shock travels. Its places are offsets from the shock's centre.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ray {
    /// A cell that it heads for.
    pub aim: [i32; 2],
    /// The cell that it has got to.
    pub offset: [i32; 2],
    /// The share of its strength that loose matter has left it, from 0 to 1.
    pub share: f32,
    /// How many cells it has crossed that were not gas. The count stops at 255.
    pub depth: u8,
}

impl Detonation {
    fn is_valid(&self, bounds: Rect) -> bool {
        let world_side = 0.0..=limits::WORLD_SIDE as f32;
        self.count > 0
            && self.middle.iter().all(|coordinate| world_side.contains(coordinate))
            && (0.0..=limits::BLAST_RADIUS as f32).contains(&self.largest_radius)
            && (0.0..=limits::BLAST_RADIUS as f32 * limits::WORLD_CELLS as f32).contains(&self.total_radius)
            && !self.sites.is_empty()
            && self.sites.iter().all(|&site| bounds.contains(site))
    }
}

impl Shock {
    fn is_valid(&self, bounds: Rect) -> bool {
        bounds.contains(self.centre)
            && (1.0..=limits::BLAST_RADIUS as f32).contains(&self.radius)
            && self.rays.iter().all(|ray| ray.is_valid() && bounds.contains(self.centre + ray.offset))
    }
}

impl Ray {
    fn is_valid(&self) -> bool {
        let reach = -limits::SHOCK_REACH..=limits::SHOCK_REACH;
        self.aim != [0, 0]
            && self.aim.iter().chain(&self.offset).all(|coordinate| reach.contains(coordinate))
            && (0.0..=1.0).contains(&self.share)
    }
}

impl Blasts {
    fn check(&self, bounds: Rect) -> Checked<()> {
        require(self.detonations.len() <= limits::DETONATIONS, "the number of detonations")?;
        require(self.shocks.len() <= limits::SHOCKS, "the number of shocks")?;
        require(self.detonations.iter().all(|detonation| detonation.is_valid(bounds)), "a detonation")?;
        require(self.shocks.iter().all(|shock| shock.is_valid(bounds)), "a shock")
    }
}

impl Layer for Blasts {
    fn new(_layout: ChunkLayout) -> Self {
        Self::default()
    }

    fn section(&self) -> Section {
        Section { tag: *b"BLST", version: 1 }
    }

    fn is_unused(&self) -> bool {
        self.detonations.is_empty() && self.shocks.is_empty()
    }

    fn save(&self, encoder: &mut Encoder) {
        encoder.write(self);
    }

    fn load(&mut self, decoder: &mut Decoder, _version: u32) -> Checked<()> {
        *self = decoder.read()?;
        self.check(decoder.bounds())
    }

    /// A blast names no material.
    fn visit_ids(&mut self, _visit: &mut dyn FnMut(IdHolder)) {}

    /// A blast is not matter.
    fn count_matter(&self, _count: &mut MatterCount) {}

    /// A stamp takes the cells alone, so that pasting one sets off no shock.
    fn copy_from(&mut self, _source: &Self, _placement: &Placement) {}

    /// The player ends a shock by erasing where it came from. A script that digs does not.
    fn erase(&mut self, erased: &Erased) {
        if erased.erasure == Erasure::Everything {
            self.detonations.retain(|detonation| !detonation.sites.iter().all(|&site| erased.contains(site)));
            self.shocks.retain(|shock| !erased.contains(shock.centre));
        }
    }

    fn clear(&mut self) {
        *self = Self::default();
    }

    fn bytes(&self) -> usize {
        let sites: usize = self.detonations.iter().map(|detonation| size_of_val(&detonation.sites[..])).sum();
        let rays: usize = self.shocks.iter().map(|shock| size_of_val(&shock.rays[..])).sum();
        size_of_val(&self.detonations[..]) + size_of_val(&self.shocks[..]) + sites + rays
    }

    fn validate(&self, bounds: Rect, _proxies: &mut Mask) -> Result<(), String> {
        self.check(bounds)
    }
}
