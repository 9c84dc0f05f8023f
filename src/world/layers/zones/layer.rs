//! Zones as a [`Layer`].

use super::{ContentsAt, Fluid, Zones, record};
use crate::world::{
    chunks::ChunkLayout,
    codec::{Checked, Decoder, Encoder},
    ids::IdHolder,
    layer::{Erased, Layer, MatterCount, Placement, Section},
    mask::Mask,
    pos::Pos,
    shapes::Rect,
};

impl Layer for Zones {
    fn new(_layout: ChunkLayout) -> Self {
        Self::default()
    }

    fn section(&self) -> Section {
        Section { tag: *b"ZONE", version: 3 }
    }

    /// There can be no blast unless there has been a zone. A body too can leave matter pending.
    fn is_unused(&self) -> bool {
        self.made == 0 && self.pending.is_empty()
    }

    fn save(&self, encoder: &mut Encoder) {
        record::save(self, encoder);
    }

    fn load(&mut self, decoder: &mut Decoder, version: u32) -> Checked<()> {
        *self = record::load(decoder, version)?;
        Ok(())
    }

    fn visit_ids(&mut self, visit: &mut dyn FnMut(IdHolder)) {
        for matter in &mut self.pending {
            visit(IdHolder::Contents(&mut matter.contents));
        }
        for zone in &mut self.list {
            match &mut zone.fluid {
                Fluid::Sph(sph_zone) => {
                    for contents in &mut sph_zone.carried {
                        visit(IdHolder::Contents(contents));
                    }
                }
                Fluid::Smoke(smoke_zone) => {
                    for material in smoke_zone.smokes.iter_mut().flatten() {
                        visit(IdHolder::Material(material));
                    }
                }
            }
        }
    }

    fn count_matter(&self, count: &mut MatterCount) {
        for matter in &self.pending {
            count.add(matter.at, matter.contents.cell.material, matter.share);
        }
        for (zone, sph_zone) in self.sph_zones() {
            sph_zone.count_matter(zone.depth, count);
        }
        for (zone, smoke_zone) in self.smoke_zones() {
            smoke_zone.count_matter(zone.area, count);
        }
    }

    /// A stamp has no zones. It takes the liquid in one as the cells that stand for it.
    fn copy_from(&mut self, _source: &Self, _placement: &Placement) {}

    /// Particles that have a proxy cell go when their zone finds that the cell has.
    fn erase(&mut self, erased: &Erased) {
        self.pending.retain(|matter| !erased.contains(matter.at));
        for zone in &mut self.list {
            match &mut zone.fluid {
                Fluid::Sph(sph_zone) if sph_zone.carried.is_empty() => {}
                Fluid::Sph(sph_zone) => sph_zone.retain(|particle| match ContentsAt::of(particle) {
                    ContentsAt::Proxy(_) => true,
                    ContentsAt::Carried(_) => !erased.contains(Pos::under(particle.position)),
                }),
                Fluid::Smoke(smoke_zone) => {
                    for &pos in erased.cells.iter().filter(|&&pos| zone.area.contains(pos)) {
                        smoke_zone.air.clear_at(pos - zone.area.corner());
                    }
                }
            }
        }
    }

    /// The count of zones stays, so that a mod which has kept an id does not find another zone under it.
    fn clear(&mut self) {
        *self = Self { made: self.made, ..Self::default() };
    }

    fn bytes(&self) -> usize {
        let mut bytes = size_of_val(&self.list[..]) + size_of_val(&self.pending[..]) + size_of_val(&self.blasts[..]);
        bytes += self.pending.iter().map(|matter| matter.contents.heap_bytes()).sum::<usize>();
        for zone in &self.list {
            bytes += match &zone.fluid {
                Fluid::Sph(sph_zone) => sph_zone.bytes(),
                Fluid::Smoke(smoke_zone) => smoke_zone.bytes(),
            };
        }
        bytes
    }

    fn validate(&self, bounds: Rect, proxies: &mut Mask) -> Result<(), String> {
        if let Some(zone) = self.list.iter().find(|zone| zone.area.within(bounds) != zone.area || zone.id.0 > self.made)
        {
            return Err(format!("the zone at {} is outside the world, or its id has not been given out", zone.area));
        }
        if let Some(matter) = self.pending.iter().find(|matter| !matter.share.is_finite() || matter.share <= 0.0) {
            return Err(format!("the matter pending at {:?} is {} cells", matter.at, matter.share));
        }
        for (zone, sph_zone) in self.sph_zones() {
            if sph_zone.readings.len() != sph_zone.particles.len() {
                return Err(format!("a particle in the zone at {} has no reading", zone.area));
            }
            for particle in &sph_zone.particles {
                if !sph_zone.has_contents_of(particle) || !particle.position.iter().all(|value| value.is_finite()) {
                    return Err(format!("{particle:?} has no contents or no place"));
                }
            }
            for pos in sph_zone.proxies.places() {
                proxies.add(pos);
            }
        }
        Ok(())
    }
}
