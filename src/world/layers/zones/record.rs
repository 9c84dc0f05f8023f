//! The `ZONE` section of a save: a [`ZonesRecord`], from version 2 the force on each particle of each zone, and from
//! version 3 a [`SettlingRecord`] for each SPH zone.

use serde::{Deserialize, Serialize};

use super::{
    AirBlast, Fluid, PendingMatter, Region, Zone, ZoneId, Zones,
    smoke_record::SmokeRecord,
    sph_record::{SettlingRecord, SphRecord},
};
use crate::{
    fluid::Vector,
    limits,
    world::{
        codec::{Checked, ContentsRecord, Decoder, Encoder, require},
        pos::Pos,
        shapes::Rect,
    },
};

/// How far outside the world pending matter may be, in cells. It is well past what a zone can throw there.
const PENDING_REACH: i32 = 64;
/// The most pending matter at one place, in cells.
const MOST_PENDING: f64 = 1e7;

#[derive(Serialize, Deserialize)]
struct ZonesRecord {
    made: u32,
    list: Vec<ZoneRecord>,
    pending: Vec<PendingRecord>,
    blasts: Vec<AirBlast>,
}

#[derive(Serialize, Deserialize)]
struct ZoneRecord {
    id: ZoneId,
    corner: Pos,
    width: i32,
    height: i32,
    depth: u32,
    fluid: FluidRecord,
}

#[derive(Serialize, Deserialize)]
enum FluidRecord {
    Sph(SphRecord),
    Smoke(SmokeRecord),
}

#[derive(Serialize, Deserialize)]
struct PendingRecord {
    at: Pos,
    contents: ContentsRecord,
    share: f64,
    is_fresh: bool,
}

pub fn save(zones: &Zones, encoder: &mut Encoder) {
    let Zones { list, pending, blasts, made } = zones;
    encoder.write(&ZonesRecord {
        made: *made,
        list: list.iter().map(ZoneRecord::of).collect(),
        pending: pending.iter().map(PendingRecord::of).collect(),
        blasts: blasts.clone(),
    });
    let readings = zones.sph_zones().flat_map(|(_, sph_zone)| &sph_zone.readings);
    encoder.write(&readings.map(|reading| reading.force).collect::<Vec<Vector>>());
    for (_, sph_zone) in zones.sph_zones() {
        encoder.write(&SettlingRecord::of(sph_zone));
    }
}

pub fn load(decoder: &mut Decoder, version: u32) -> Checked<Zones> {
    let ZonesRecord { made, list, pending, blasts } = decoder.read()?;
    require(list.len() <= limits::ZONES && made < u32::MAX / 2, "the number of zones")?;
    for blast in &blasts {
        require((0.0..=limits::BLAST_RADIUS as f32).contains(&blast.radius), "a blast")?;
    }
    let mut zones = Zones { made, blasts, ..Zones::default() };
    let mut smoke_cells_left = limits::SMOKE_CELLS;
    for record in list {
        require((1..=made).contains(&record.id.0), "the id of a zone")?;
        zones.list.push(record.load(decoder, &mut smoke_cells_left)?);
    }
    for record in pending {
        zones.pending.push(record.load(decoder)?);
    }
    if version >= 2 {
        load_forces(&mut zones, decoder)?;
    }
    if version >= 3 {
        load_settling(&mut zones, decoder)?;
    }
    Ok(zones)
}

fn load_settling(zones: &mut Zones, decoder: &mut Decoder) -> Checked<()> {
    for zone in &mut zones.list {
        if let Fluid::Sph(sph_zone) = &mut zone.fluid {
            decoder.read::<SettlingRecord>()?.load_into(sph_zone, zone.area)?;
        }
    }
    Ok(())
}

fn load_forces(zones: &mut Zones, decoder: &mut Decoder) -> Checked<()> {
    let mut forces = decoder.read::<Vec<Vector>>()?.into_iter();
    for zone in &mut zones.list {
        let Fluid::Sph(sph_zone) = &mut zone.fluid else { continue };
        for reading in &mut sph_zone.readings {
            reading.force = forces.next().unwrap_or([f32::NAN; 3]);
            require(reading.force.iter().all(|component| component.is_finite()), "the force on a particle")?;
        }
    }
    Ok(())
}

impl ZoneRecord {
    fn of(zone: &Zone) -> Self {
        let Zone { id, area, depth, fluid } = zone;
        let fluid = match fluid {
            Fluid::Sph(sph_zone) => FluidRecord::Sph(SphRecord::of(sph_zone)),
            Fluid::Smoke(smoke_zone) => FluidRecord::Smoke(SmokeRecord::of(smoke_zone)),
        };
        Self { id: *id, corner: area.corner(), width: area.width(), height: area.height(), depth: *depth, fluid }
    }

    /// `smoke_cells_left` is how many more cells of smoke grid the limit allows.
    fn load(self, decoder: &Decoder, smoke_cells_left: &mut usize) -> Checked<Zone> {
        let Self { id, corner, width, height, depth, fluid } = self;
        let area = Rect::new(corner.x, corner.y, width, height);
        let is_in_world = area.area() > 0 && area.within(decoder.bounds()) == area;
        require(is_in_world && (1..=limits::ZONE_DEPTH).contains(&depth), "the shape of a zone")?;
        let region = Region { area, depth };
        let fluid = match fluid {
            FluidRecord::Sph(record) => Fluid::Sph(Box::new(record.load(decoder, region)?)),
            FluidRecord::Smoke(record) => Fluid::Smoke(Box::new(record.load(decoder, region, smoke_cells_left)?)),
        };
        Ok(Zone { id, area, depth, fluid })
    }
}

impl PendingRecord {
    fn of(matter: &PendingMatter) -> Self {
        let PendingMatter { at, contents, share, is_fresh } = matter;
        Self { at: *at, contents: ContentsRecord::of(contents), share: *share, is_fresh: *is_fresh }
    }

    fn load(self, decoder: &Decoder) -> Checked<PendingMatter> {
        let Self { at, contents, share, is_fresh } = self;
        let is_near_world = decoder.bounds().grown(PENDING_REACH).contains(at);
        require(is_near_world && share > 0.0 && share <= MOST_PENDING, "matter outside a zone")?;
        Ok(PendingMatter { at, contents: decoder.contents(contents)?, share, is_fresh })
    }
}
