//! A *zone* is a box in which a fluid solver takes over from the cells: SPH for liquids, or Navier-Stokes for smoke.
//! This layer keeps what zones hold. The crate's `zones` module makes it move.

mod layer;
mod record;
mod scratch;
mod smoke;
mod smoke_record;
mod sph;
mod sph_record;
mod sph_rest;

pub use self::{
    smoke::SmokeZone,
    sph::{ContentsAt, SphZone},
    sph_rest::{Rest, Tiling, Undisturbed},
};
use crate::world::{contents::Contents, pos::Pos, shapes::Rect};

/// What names a zone for as long as it lasts, through saves too. No id is used twice in one world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct ZoneId(pub u32);

/// The layer of zones.
#[derive(Clone, Debug, Default)]
pub struct Zones {
    /// The zones, in the order that they run.
    pub list: Vec<Zone>,
    /// The matter that is waiting to become cells again.
    pub pending: Vec<PendingMatter>,
    /// The blasts that the air in smoke zones has yet to feel.
    pub blasts: Vec<AirBlast>,
    /// How many zones there have been.
    made: u32,
}

/// One zone.
#[derive(Clone, Debug)]
pub struct Zone {
    pub id: ZoneId,
    /// The cells that it covers.
    pub area: Rect,
    /// How many pixels it reaches into the screen. With 1, its solver runs in 2D.
    pub depth: u32,
    pub fluid: Fluid,
}

/// The space that a zone takes up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub area: Rect,
    /// See [`Zone::depth`].
    pub depth: u32,
}

/// What a zone holds.
#[derive(Clone, Debug)]
pub enum Fluid {
    Sph(Box<SphZone>),
    Smoke(Box<SmokeZone>),
}

/// Matter that has left a zone and is not yet a cell, because it is less than one or has found no room.
#[derive(Clone, Debug)]
pub struct PendingMatter {
    pub at: Pos,
    pub contents: Contents,
    /// How much there is, in cells.
    pub share: f64,
    /// Whether it has yet to try to land.
    pub is_fresh: bool,
}

/// An explosion, as the air feels it.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct AirBlast {
    pub centre: Pos,
    /// The radius in cells.
    pub radius: f32,
}

impl PendingMatter {
    pub fn new(at: Pos, contents: Contents, share: f64) -> Self {
        Self { at, contents, share, is_fresh: true }
    }
}

impl Region {
    /// Its width, height and depth in pixels.
    pub fn size(self) -> [u32; 3] {
        [self.area.width() as u32, self.area.height() as u32, self.depth]
    }
}

impl Zone {
    /// Its top left cell.
    pub fn corner(&self) -> Pos {
        self.area.corner()
    }

    pub fn region(&self) -> Region {
        Region { area: self.area, depth: self.depth }
    }

    pub fn sph(&self) -> Option<&SphZone> {
        if let Fluid::Sph(sph_zone) = &self.fluid { Some(sph_zone) } else { None }
    }

    pub fn smoke(&self) -> Option<&SmokeZone> {
        if let Fluid::Smoke(smoke_zone) = &self.fluid { Some(smoke_zone) } else { None }
    }
}

impl Zones {
    /// The id that the next zone will have.
    pub fn next_id(&self) -> ZoneId {
        ZoneId(self.made + 1)
    }

    /// Gives out an id for a new zone.
    pub fn new_id(&mut self) -> ZoneId {
        self.made += 1;
        ZoneId(self.made)
    }

    pub fn get(&self, id: ZoneId) -> Option<&Zone> {
        self.list.iter().find(|zone| zone.id == id)
    }

    pub fn sph_zones(&self) -> impl Iterator<Item = (&Zone, &SphZone)> {
        self.list.iter().filter_map(|zone| Some((zone, zone.sph()?)))
    }

    pub fn smoke_zones(&self) -> impl Iterator<Item = (&Zone, &SmokeZone)> {
        self.list.iter().filter_map(|zone| Some((zone, zone.smoke()?)))
    }
}
