//! Checks everything that the world promises about itself. It is slow, and meant for tests.

use super::{Cell, CellFlags, ContentsAt, Planes, Pos, World};
use crate::registry::{EDGE, EMPTY, ROOM_TEMPERATURE};

fn require(holds: bool, broken: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(broken()) }
}

impl World {
    /// Returns a description of the first invariant that does not hold.
    pub fn validate(&self) -> Result<(), String> {
        let mut census = vec![0; self.registry.materials.len()];
        let mut handles = rustc_hash::FxHashSet::default();
        let mut proxies = self.mask();
        for (_, sph_zone) in self.zones.sph_zones() {
            require(sph_zone.readings.len() == sph_zone.particles.len(), || "a particle has no reading".into())?;
            for particle in &sph_zone.particles {
                let is_held = match ContentsAt::of(particle) {
                    ContentsAt::Proxy(index) => index < sph_zone.proxies.len(),
                    ContentsAt::Carried(index) => index < sph_zone.carried.len(),
                };
                require(is_held, || "a particle has no contents".into())?;
            }
            for proxy in &sph_zone.proxies {
                proxies.add(proxy.at);
            }
        }
        for (index, &cell) in self.planes.cells.iter().enumerate() {
            let stride = self.planes.stride;
            let pos = Pos::new((index % stride) as i32, (index / stride) as i32 - Planes::MARGIN_ROWS as i32);
            if !self.bounds().contains(pos) {
                require(cell == Cell::EDGE, || format!("the margin at {pos:?} is {cell:?}"))?;
                continue;
            }
            require(cell.material != EDGE, || format!("there is edge at {pos:?}"))?;
            census[cell.material.index()] += 1;
            let temperature = self.temperature(pos);
            require(temperature.is_finite(), || format!("{pos:?} is at {temperature} °C"))?;
            if cell.material == EMPTY {
                require(cell == Cell::EMPTY && temperature == ROOM_TEMPERATURE, || format!("air at {pos:?} is used"))?;
            }
            require(!cell.is_proxy() || proxies.contains(pos), || format!("no zone owns {pos:?}"))?;
            if cell.has(CellFlags::EXTRA) {
                require(handles.insert(self.planes.handles[index]), || format!("{pos:?} shares its state"))?;
            }
        }
        require(census == self.census, || "the census is wrong".into())
    }
}
