//! What a smoke zone holds.

use super::scratch::Scratch;
use crate::{
    fluid::smoke::{Air, SMOKE_KINDS, Settings, Solver},
    registry::MaterialId,
    world::{layer::MatterCount, shapes::Rect},
};

/// The air of a smoke zone. Cells of smoke dissolve in it, and become cells again where they leave.
#[derive(Clone, Debug)]
pub struct SmokeZone {
    pub air: Air,
    /// The material of each of the air's smokes that is in use.
    pub smokes: [Option<MaterialId>; SMOKE_KINDS],
    /// The places around the zone where smoke gathers as it leaves.
    pub exits: Vec<Exit>,
    /// How many ticks have passed since there was smoke, heat or a push. It is `None` while the air is still and sleeps.
    pub idle: Option<u32>,
    /// Whether the air has yet to run a tick since it last slept.
    pub has_slept: bool,
    pub solver: Scratch<Solver>,
}

/// A place just outside the air's grid, through the whole depth.
#[derive(Clone, Debug)]
pub struct Exit {
    /// Its x and y in the air's grid.
    pub column: [i32; 2],
    /// For each smoke, what has left here and is not yet a whole cell, in cells.
    pub remainders: [f64; SMOKE_KINDS],
}

impl Exit {
    fn at(x: i32, y: i32) -> Self {
        Self { column: [x, y], remainders: [0.0; SMOKE_KINDS] }
    }
}

impl SmokeZone {
    /// Makes still air of a width, height and depth in pixels. It is solid until its obstacles have been set.
    pub fn new(size: [u32; 3], settings: Settings) -> Self {
        let air = Air::new(size, settings);
        let [width, height, _] = air.lattice.counts.map(|count| count as i32);
        let mut exits = Vec::new();
        for x in 0..width {
            exits.extend([Exit::at(x, -1), Exit::at(x, height)]);
        }
        for y in 0..height {
            exits.extend([Exit::at(-1, y), Exit::at(width, y)]);
        }
        Self { air, exits, smokes: [None; SMOKE_KINDS], idle: None, has_slept: true, solver: Scratch::default() }
    }

    /// Reports the smoke in the air and at its exits. `area` is the zone's.
    pub(super) fn count_matter(&self, area: Rect, count: &mut MatterCount) {
        let air = &self.air;
        for (smoke, material) in self.smokes.iter().enumerate() {
            let Some(material) = material.filter(|&material| count.wants(material)) else { continue };
            for exit in &self.exits {
                if exit.remainders[smoke] != 0.0 {
                    count.add(area.corner() + air.obstacles.exit_of(exit.column), material, exit.remainders[smoke]);
                }
            }
            if count.area.within(area) == area {
                count.add(area.corner(), material, air.mass(smoke));
                continue;
            }
            for (cell, &density) in air.smokes[smoke].iter().enumerate() {
                if density != 0.0 {
                    let pos = area.corner() + air.obstacles.pixel_of(&air.lattice, cell);
                    count.add(pos, material, f64::from(density) * air.cell_volume());
                }
            }
        }
    }

    /// The memory that a clone holds, in bytes.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.air.bytes() + size_of_val(&self.exits[..])
    }
}
