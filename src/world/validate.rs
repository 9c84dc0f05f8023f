//! Checks everything that the world promises about itself. It is slow, and meant for tests.

use super::{Cell, Holder, Planes, Pos, World};
use crate::registry::{EDGE, EMPTY, ROOM_TEMPERATURE};

fn require(holds: bool, broken: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(broken()) }
}

impl World {
    /// Returns a description of the first invariant that does not hold.
    pub fn validate(&self) -> Result<(), String> {
        let mut census = vec![0; self.registry.materials.len()];
        let mut handles = rustc_hash::FxHashSet::default();
        let mut seats = self.mask();
        for (_, tank) in self.zones.tanks() {
            require(tank.readings.len() == tank.particles.len(), || "a particle has no reading".into())?;
            for particle in &tank.particles {
                let is_held = match Holder::of(particle) {
                    Holder::Seat(index) => index < tank.seats.len(),
                    Holder::Carried(index) => index < tank.carried.len(),
                };
                require(is_held, || "a particle has no contents".into())?;
            }
            for seat in &tank.seats {
                seats.add(seat.at);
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
            census[usize::from(cell.material)] += 1;
            let temperature = self.temperature(pos);
            require(temperature.is_finite(), || format!("{pos:?} is at {temperature} °C"))?;
            if cell.material == EMPTY {
                require(cell == Cell::EMPTY && temperature == ROOM_TEMPERATURE, || format!("air at {pos:?} is used"))?;
            }
            require(!cell.is_seated() || seats.contains(pos), || format!("no zone owns {pos:?}"))?;
            if cell.has(Cell::EXTRA) {
                require(handles.insert(self.planes.handles[index]), || format!("{pos:?} shares its state"))?;
            }
        }
        require(census == self.census, || "the census is wrong".into())
    }
}
