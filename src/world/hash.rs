//! A fingerprint of the world that does not depend on how materials and fields are numbered.

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64_with_seed};

use super::{Cell, Contents, Extra, Fluid, Stray, World, Zone};
use crate::registry::{EMPTY, StateValue};

impl World {
    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        let mut feed = |word: u64| hasher.update(&word.to_le_bytes());
        let settings = self.settings;
        [settings.width as u64, settings.height as u64, self.tick].into_iter().for_each(&mut feed);
        for (number, pos) in self.bounds().cells().enumerate().filter(|&(_, pos)| self.id(pos) != EMPTY) {
            let cell = self.cell(pos);
            let [clock_low, clock_high] = cell.clock.to_le_bytes();
            let flags = cell.flags & (Cell::FLYING | Cell::BURNING | Cell::NEW);
            let [charged, sparked] = [&self.charged, &self.sparks].map(|mask| u8::from(mask.contains(pos)));
            feed(self.registry[cell.material].id_hash);
            feed(u64::from_le_bytes([
                clock_low,
                clock_high,
                cell.vx as u8,
                cell.vy as u8,
                cell.shade,
                flags,
                charged,
                sparked,
            ]));
            feed((number as u64) << 32 | u64::from(self.temperature(pos).to_bits()));
            self.extra(pos)
                .map(|extra| self.hash_extra(extra))
                .into_iter()
                .filter(|&hash| hash != 0)
                .for_each(&mut feed);
        }
        self.hash_zones(&mut feed);
        hasher.digest()
    }

    fn hash_zones(&self, feed: &mut dyn FnMut(u64)) {
        let contents = |it: &Contents| {
            let extra = it.extra.as_ref().map_or(0, |extra| self.hash_extra(extra));
            [
                self.registry[it.cell.material].id_hash,
                u64::from(it.temperature.to_bits()) << 16 | u64::from(it.cell.clock),
                extra,
            ]
        };
        let bits = |number: &f32| u64::from((number + 0.0).to_bits());
        for Stray { at, contents: it, share, .. } in &self.zones.strays {
            contents(it).into_iter().chain([at.x as u64, at.y as u64, share.to_bits()]).for_each(&mut *feed);
        }
        for Zone { area, depth, fluid, .. } in &self.zones.list {
            [area.left, area.top, area.right, area.bottom, *depth as i32]
                .into_iter()
                .for_each(|number| feed(number as u64));
            match fluid {
                Fluid::Sph(tank) => {
                    let it = tank.settings;
                    let motion =
                        tank.particles.iter().flat_map(|particle| particle.position.iter().chain(&particle.velocity));
                    [it.stiffness, it.viscosity, it.radius, it.bounce]
                        .iter()
                        .chain(&it.gravity)
                        .chain(motion)
                        .map(bits)
                        .for_each(&mut *feed);
                    tank.carried.iter().flat_map(contents).for_each(&mut *feed);
                }
                Fluid::Smoke(room) => {
                    let (air, it) = (&room.air, room.air.settings);
                    let fields = air.velocity.iter().chain([&air.heat]).chain(&air.smokes).flatten();
                    [it.vorticity, it.buoyancy, it.viscosity, it.diffusion]
                        .iter()
                        .chain(fields)
                        .map(bits)
                        .for_each(&mut *feed);
                    room.smokes.iter().flatten().for_each(|&smoke| feed(self.registry[smoke].id_hash));
                    room.exits.iter().flat_map(|exit| exit.remainders).for_each(|share| feed(share.to_bits()));
                }
            }
        }
    }

    /// 0 for one that holds nothing. Fields are summed, as their order is no part of the state.
    fn hash_extra(&self, extra: &Extra) -> u64 {
        let fields = extra.state.0.iter().map(|&(field, value)| {
            let value = match value {
                StateValue::Number(number) => u64::from(number.to_bits()),
                StateValue::Flag(flag) => u64::from(flag),
                StateValue::Material(id) => self.registry[id].id_hash,
            };
            xxh3_64_with_seed(self.registry.field_name(field).as_bytes(), value)
        });
        let tint = extra.tint.map_or(0, |tint| u32::from_le_bytes(tint.0));
        fields.fold(u64::from(tint) << 32 | u64::from(extra.latent.to_bits()), u64::wrapping_add)
    }
}
