//! Zones, as version 1 of a save holds them.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Checked, Loose, Reader, require};
use crate::{
    fluid::{Vector, smoke, sph},
    limits,
    registry::{EDGE, MaterialId},
    world::{self, ContentsAt, Fluid, PendingMatter, Pos, ProxyCell, SmokeZone, SphZone, shapes::Rect},
};

#[derive(Serialize, Deserialize)]
pub struct Zones {
    made: u32,
    list: Vec<Zone>,
    /// Where, what, how many cells of it, and whether it has yet to try to land.
    pending: Vec<([i32; 2], Loose, f64, bool)>,
    blasts: Vec<([i32; 2], f32)>,
}

#[derive(Serialize, Deserialize)]
struct Zone {
    id: u32,
    /// Left, top, width and height.
    area: [i32; 4],
    depth: u32,
    contents: ZoneContents,
}

#[derive(Serialize, Deserialize)]
enum ZoneContents {
    Sph(Particles),
    Smoke(Grid),
}

#[derive(Serialize, Deserialize)]
struct Particles {
    /// Stiffness, viscosity, radius and bounce.
    options: [f32; 4],
    gravity: Vector,
    /// Position, velocity, holder, density and pressure.
    particles: Vec<(Vector, Vector, u32, f32, f32)>,
    proxies: Vec<([i32; 2], [i8; 2])>,
    carried: Vec<Loose>,
}

#[derive(Serialize, Deserialize)]
struct Grid {
    cell_size: u32,
    /// Vorticity, buoyancy, viscosity and diffusion.
    options: [f32; 4],
    insets: Vec<u8>,
    /// Velocity along each axis, heat and pressure. A field has the cells and the ring around them in reading order, layer by layer.
    fields: Vec<Vec<f32>>,
    /// For each of the four, if it is in use.
    smokes: Vec<Option<Smoke>>,
    idle: Option<u32>,
    has_slept: bool,
    divergence: f32,
}

/// Its material, its field, and its remainder at each exit.
type Smoke = (MaterialId, Vec<f32>, Vec<f64>);

/// The places in memory of what a field is saved with.
fn places(lattice: &smoke::Lattice) -> impl Iterator<Item = usize> {
    let [wide, high, deep] = lattice.counts.map(|count| count as i32);
    (0..deep).flat_map(move |z| (-1..=high).flat_map(move |y| (-1..=wide).map(move |x| lattice.index([x, y, z]))))
}

fn within(values: &[f32], ranges: &[RangeInclusive<f64>]) -> Checked<()> {
    // As floats, in which a range's own ends may have been rounded outward.
    let holds =
        |(value, range): (&f32, &RangeInclusive<f64>)| (*range.start() as f32..=*range.end() as f32).contains(value);
    require(values.iter().zip(ranges.iter().cycle()).all(holds), "a number in a zone")
}

impl Particles {
    fn of(sph_zone: &SphZone) -> Self {
        let it = sph_zone.settings;
        let particles = sph_zone.particles.iter().zip(&sph_zone.readings);
        Self {
            options: [it.stiffness, it.viscosity, it.radius, it.bounce],
            gravity: it.gravity,
            particles: particles
                .map(|(it, reading)| (it.position, it.velocity, it.id, reading.density, reading.pressure))
                .collect(),
            proxies: sph_zone.proxies.iter().map(|proxy| ([proxy.at.x, proxy.at.y], proxy.velocity)).collect(),
            carried: sph_zone.carried.iter().map(Loose::of).collect(),
        }
    }

    fn read(self, reader: &Reader, area: Rect, depth: u32) -> Checked<SphZone> {
        use sph::Settings;
        let [stiffness, viscosity, radius, bounce] = self.options;
        within(&self.options, &[Settings::STIFFNESS, Settings::VISCOSITY, Settings::RADIUS, Settings::BOUNCE])?;
        within(&self.gravity, &[Settings::GRAVITY])?;
        let mut sph_zone = SphZone::new(Settings { stiffness, viscosity, radius, bounce, gravity: self.gravity });
        sph_zone.proxies =
            self.proxies.into_iter().map(|([x, y], velocity)| ProxyCell { at: Pos::new(x, y), velocity }).collect();
        sph_zone.carried = self.carried.into_iter().map(|loose| reader.loose(loose)).collect::<Checked<_>>()?;
        let places: rustc_hash::FxHashSet<_> = sph_zone.proxies.iter().map(|proxy| (proxy.at.x, proxy.at.y)).collect();
        require(
            places.len() == sph_zone.proxies.len() && sph_zone.proxies.iter().all(|proxy| area.contains(proxy.at)),
            "a particle's cell",
        )?;
        let reach = area.grown(4);
        let space =
            [reach.left.into()..=reach.right.into(), reach.top.into()..=reach.bottom.into(), 0.0..=depth.into()];
        for (position, velocity, id, density, pressure) in self.particles {
            let particle = sph::Particle::new(position, velocity, id);
            within(&position, &space)?;
            within(&velocity, &[-1e3..=1e3])?;
            within(&[density, pressure], &[-1e9..=1e9])?;
            let is_held = match ContentsAt::of(&particle) {
                ContentsAt::Proxy(index) => index < sph_zone.proxies.len(),
                ContentsAt::Carried(index) => index < sph_zone.carried.len(),
            };
            require(is_held && sph_zone.particles.len() < limits::PARTICLES, "a particle")?;
            sph_zone.particles.push(particle);
            sph_zone.readings.push(sph::Reading { density, pressure, ..Default::default() });
        }
        Ok(sph_zone)
    }
}

impl Grid {
    fn of(SmokeZone { air, smokes, exits, idle, has_slept, .. }: &SmokeZone) -> Self {
        let it = air.settings;
        let pack = |field: &Vec<f32>| places(&air.lattice).map(|place| field[place]).collect();
        let pressure = places(&air.lattice).map(|place| air.pressure_in(place)).collect();
        let smoke = |(number, material): (usize, &Option<MaterialId>)| {
            material.map(|material| {
                (material, pack(&air.smokes[number]), exits.iter().map(|exit| exit.remainders[number]).collect())
            })
        };
        Self {
            cell_size: it.cell_size,
            options: [it.vorticity, it.buoyancy, it.viscosity, it.diffusion],
            insets: air.obstacles.insets().to_vec(),
            fields: air.velocity.iter().chain([&air.heat]).map(pack).chain([pressure]).collect(),
            smokes: smokes.iter().enumerate().map(smoke).collect(),
            idle: *idle,
            has_slept: *has_slept,
            divergence: air.divergence,
        }
    }

    /// `cells_left` is how many more grid cells the limit allows.
    fn read(self, reader: &Reader, area: Rect, depth: u32, cells_left: &mut usize) -> Checked<SmokeZone> {
        use smoke::Settings;
        let ([vorticity, buoyancy, viscosity, diffusion], size) =
            (self.options, [area.width() as u32, area.height() as u32, depth]);
        within(&self.options, &[Settings::VORTICITY, Settings::BUOYANCY, Settings::SPREADING, Settings::SPREADING])?;
        within(&[self.cell_size as f32], &[Settings::CELL_SIZE])?;
        *cells_left = cells_left
            .checked_sub(smoke::Air::counts(size, self.cell_size).iter().product())
            .ok_or("its smoke zones are past the limit")?;
        let mut smoke_zone =
            SmokeZone::new(size, Settings { cell_size: self.cell_size, vorticity, buoyancy, viscosity, diffusion });
        let (lattice, air) = (smoke_zone.air.lattice.clone(), &mut smoke_zone.air);
        let is_whole = self.insets.len() == air.obstacles.insets().len()
            && self.fields.len() == lattice.axes + 2
            && self.smokes.len() == smoke::SMOKES;
        require(is_whole && self.idle.is_none_or(|idle| idle < u32::MAX / 2), "a smoke zone")?;
        area.grown(1).cells().zip(self.insets).for_each(|(pos, inset)| air.obstacles.set(pos - area.corner(), inset));
        air.settle();

        let unpack = |values: Vec<f32>| {
            require(values.len() == places(&lattice).count(), "the size of a field")?;
            within(&values, &[-1e7..=1e7])?;
            let mut field = lattice.field();
            places(&lattice).zip(values).for_each(|(place, value)| field[place] = value);
            Ok(field)
        };
        let mut fields = self.fields.into_iter().map(unpack).collect::<Checked<Vec<_>>>()?;
        let pressure = fields.pop().unwrap_or_default();
        air.pressure = [0, 1].map(|colour| pressure.iter().copied().skip(colour).step_by(2).collect());
        (air.heat, air.velocity, air.divergence) = (fields.pop().unwrap_or_default(), fields, self.divergence);
        for (number, (material, field, remainders)) in
            self.smokes.into_iter().enumerate().filter_map(|(number, it)| Some((number, it?)))
        {
            require(material > EDGE && remainders.iter().all(|share| share.abs() <= 1e3), "a smoke")?;
            (smoke_zone.smokes[number], air.smokes[number]) = (Some(reader.material(material)?), unpack(field)?);
            smoke_zone.exits.iter_mut().zip(remainders).for_each(|(exit, share)| exit.remainders[number] = share);
        }
        (smoke_zone.idle, smoke_zone.has_slept) = (self.idle, self.has_slept);
        Ok(smoke_zone)
    }
}

impl Zones {
    pub(super) fn renumber(&mut self, renumbering: &mut super::hash::Renumbering) {
        for (_, loose, ..) in &mut self.pending {
            renumbering.loose(loose);
        }
        for zone in &mut self.list {
            match &mut zone.contents {
                ZoneContents::Sph(particles) => {
                    for loose in &mut particles.carried {
                        renumbering.loose(loose);
                    }
                }
                ZoneContents::Smoke(grid) => {
                    for (material, ..) in grid.smokes.iter_mut().flatten() {
                        *material = (renumbering.material)(*material);
                    }
                }
            }
        }
    }

    pub fn of(zones: &world::Zones) -> Self {
        let zone = |world::Zone { id, area, depth, fluid }: &world::Zone| Zone {
            id: *id,
            area: [area.left, area.top, area.width(), area.height()],
            depth: *depth,
            contents: match fluid {
                Fluid::Sph(sph_zone) => ZoneContents::Sph(Particles::of(sph_zone)),
                Fluid::Smoke(smoke_zone) => ZoneContents::Smoke(Grid::of(smoke_zone)),
            },
        };
        Self {
            made: zones.made,
            list: zones.list.iter().map(zone).collect(),
            pending: zones
                .pending
                .iter()
                .map(|it| ([it.at.x, it.at.y], Loose::of(&it.contents), it.share, it.is_fresh))
                .collect(),
            blasts: zones.blasts.iter().map(|&(at, radius)| ([at.x, at.y], radius)).collect(),
        }
    }

    pub(super) fn read(self, reader: &Reader, bounds: Rect) -> Checked<world::Zones> {
        require(self.list.len() <= limits::ZONES && self.made < u32::MAX / 2, "the number of zones")?;
        let mut cells_left = limits::SMOKE_CELLS;
        let zone = |Zone { id, area: [x, y, width, height], depth, contents }: Zone| {
            let area = Rect::new(x, y, width, height);
            require(
                area.area() > 0 && area.within(bounds) == area && (1..=limits::ZONE_DEPTH).contains(&depth),
                "the shape of a zone",
            )?;
            let fluid = match contents {
                ZoneContents::Sph(particles) => Fluid::Sph(Box::new(particles.read(reader, area, depth)?)),
                ZoneContents::Smoke(grid) => Fluid::Smoke(Box::new(grid.read(reader, area, depth, &mut cells_left)?)),
            };
            Ok(world::Zone { id, area, depth, fluid })
        };
        let matter = |([x, y], loose, share, is_fresh): ([i32; 2], Loose, f64, bool)| {
            require(bounds.grown(64).contains(Pos::new(x, y)) && share > 0.0 && share <= 1e7, "matter outside a zone")?;
            Ok(PendingMatter { at: Pos::new(x, y), contents: reader.loose(loose)?, share, is_fresh })
        };
        let blast = |([x, y], radius): ([i32; 2], f32)| {
            within(&[radius], &[0.0..=limits::BLAST_RADIUS]).map(|()| (Pos::new(x, y), radius))
        };
        Ok(world::Zones {
            made: self.made,
            list: self.list.into_iter().map(zone).collect::<Checked<_>>()?,
            pending: self.pending.into_iter().map(matter).collect::<Checked<_>>()?,
            blasts: self.blasts.into_iter().map(blast).collect::<Checked<_>>()?,
        })
    }
}
