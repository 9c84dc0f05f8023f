//! A smoke zone, as it is saved.

use serde::{Deserialize, Serialize};

use super::{Region, smoke::SmokeZone};
use crate::{
    fluid::smoke::{Air, Lattice, SMOKE_KINDS, Settings},
    registry::{EDGE, MaterialId},
    world::codec::{Checked, Decoder, check_range, require},
};

/// Bounds that no real air comes near, and that keep the solver's sums finite.
const MOST_IN_FIELD: f64 = 1e7;
const MOST_AT_EXIT: f64 = 1e3;

/// A value for each cell of the air's grid and of the ring around it, in reading order, layer by layer.
type FieldRecord = Vec<f32>;

#[derive(Serialize, Deserialize)]
pub struct SmokeRecord {
    cell_size: u32,
    vorticity: f32,
    buoyancy: f32,
    viscosity: f32,
    diffusion: f32,
    /// The wall at each pixel of the zone and of the ring around it.
    insets: Vec<u8>,
    /// The velocity along each axis, then the heat, then the pressure.
    fields: Vec<FieldRecord>,
    /// Each of the smokes, if it is in use.
    smokes: Vec<Option<DensityRecord>>,
    idle: Option<u32>,
    has_slept: bool,
    divergence: f32,
}

/// One smoke.
#[derive(Serialize, Deserialize)]
struct DensityRecord {
    material: MaterialId,
    field: FieldRecord,
    /// What is waiting at each exit.
    remainders: Vec<f64>,
}

/// The index in a field of each value of a [`FieldRecord`].
fn saved_indices(lattice: &Lattice) -> impl Iterator<Item = usize> {
    let [width, height, layers] = lattice.counts.map(|count| count as i32);
    let rows = (0..layers).flat_map(move |z| (-1..=height).map(move |y| [y, z]));
    rows.flat_map(move |[y, z]| (-1..=width).map(move |x| lattice.index([x, y, z])))
}

fn save_field(lattice: &Lattice, field: &[f32]) -> FieldRecord {
    saved_indices(lattice).map(|index| field[index]).collect()
}

fn load_field(lattice: &Lattice, record: &[f32]) -> Checked<Vec<f32>> {
    require(record.len() == saved_indices(lattice).count(), "the size of a field")?;
    check_range(record, -MOST_IN_FIELD..=MOST_IN_FIELD)?;
    let mut field = lattice.field();
    for (index, &value) in saved_indices(lattice).zip(record) {
        field[index] = value;
    }
    Ok(field)
}

impl SmokeRecord {
    pub fn of(smoke_zone: &SmokeZone) -> Self {
        let SmokeZone { air, smokes, exits, idle, has_slept, solver: _ } = smoke_zone;
        let Settings { cell_size, vorticity, buoyancy, viscosity, diffusion } = air.settings;
        let mut fields: Vec<FieldRecord> = air.velocity.iter().map(|field| save_field(&air.lattice, field)).collect();
        fields.push(save_field(&air.lattice, &air.heat));
        fields.push(saved_indices(&air.lattice).map(|index| air.pressure_in(index)).collect());
        let mut densities = Vec::new();
        for (smoke, material) in smokes.iter().enumerate() {
            densities.push(material.map(|material| DensityRecord {
                material,
                field: save_field(&air.lattice, &air.smokes[smoke]),
                remainders: exits.iter().map(|exit| exit.remainders[smoke]).collect(),
            }));
        }
        Self {
            cell_size,
            vorticity,
            buoyancy,
            viscosity,
            diffusion,
            insets: air.obstacles.insets().to_vec(),
            fields,
            smokes: densities,
            idle: *idle,
            has_slept: *has_slept,
            divergence: air.divergence,
        }
    }

    /// `cells_left` is how many more cells of smoke grid the limit allows.
    pub fn load(self, decoder: &Decoder, region: Region, cells_left: &mut usize) -> Checked<SmokeZone> {
        let settings = self.checked_settings()?;
        let cells = Air::counts(region.size(), settings.cell_size).iter().product();
        *cells_left = cells_left.checked_sub(cells).ok_or("its smoke zones are past the limit")?;
        require(self.smokes.len() == SMOKE_KINDS && self.idle.is_none_or(|idle| idle < u32::MAX / 2), "a smoke zone")?;

        let mut smoke_zone = SmokeZone::new(region.size(), settings);
        smoke_zone.idle = self.idle;
        smoke_zone.has_slept = self.has_slept;
        self.load_air(&mut smoke_zone.air, region)?;
        for (smoke, record) in self.smokes.into_iter().enumerate() {
            let Some(DensityRecord { material, field, remainders }) = record else { continue };
            decoder.check_material(material)?;
            require(material > EDGE && remainders.iter().all(|share| share.abs() <= MOST_AT_EXIT), "a smoke")?;
            smoke_zone.smokes[smoke] = Some(material);
            smoke_zone.air.smokes[smoke] = load_field(&smoke_zone.air.lattice, &field)?;
            for (exit, share) in smoke_zone.exits.iter_mut().zip(remainders) {
                exit.remainders[smoke] = share;
            }
        }
        Ok(smoke_zone)
    }

    fn checked_settings(&self) -> Checked<Settings> {
        let Self { cell_size, vorticity, buoyancy, viscosity, diffusion, .. } = *self;
        check_range(&[cell_size as f32], Settings::CELL_SIZE)?;
        check_range(&[vorticity], Settings::VORTICITY)?;
        check_range(&[buoyancy], Settings::BUOYANCY)?;
        check_range(&[viscosity, diffusion], Settings::DIFFUSIVITY)?;
        Ok(Settings { cell_size, vorticity, buoyancy, viscosity, diffusion })
    }

    /// Loads the walls, and every field but the smokes.
    fn load_air(&self, air: &mut Air, region: Region) -> Checked<()> {
        let [velocity @ .., heat, pressure] = &self.fields[..] else { return require(false, "a smoke zone") };
        require(
            velocity.len() == air.lattice.axes && self.insets.len() == air.obstacles.insets().len(),
            "a smoke zone",
        )?;
        for (pos, &inset) in region.area.grown(1).cells().zip(&self.insets) {
            air.obstacles.set(pos - region.area.corner(), inset);
        }
        air.apply_obstacle_changes();

        for (field, record) in air.velocity.iter_mut().zip(velocity) {
            *field = load_field(&air.lattice, record)?;
        }
        air.heat = load_field(&air.lattice, heat)?;
        // The solver keeps the pressures of the even cells and of the odd ones apart.
        let pressure = load_field(&air.lattice, pressure)?;
        air.pressure = [0, 1].map(|colour| pressure.iter().copied().skip(colour).step_by(2).collect());
        air.divergence = self.divergence;
        Ok(())
    }
}
