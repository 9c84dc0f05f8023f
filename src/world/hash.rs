//! A fingerprint of the world that does not depend on how materials and fields are numbered.

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64_with_seed};

use super::{Cell, Extra, World};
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
        hasher.digest()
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
