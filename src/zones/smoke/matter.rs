//! Smoke between cells and the field.

use smallvec::SmallVec;

use super::{Shape, sources::column};
use crate::{
    fluid::smoke::{Conditions, SMOKE_KINDS},
    registry::{EMPTY, MaterialId, ROOM_TEMPERATURE},
    world::{PendingMatter, Pos, SmokeZone, World, shapes::Rect},
    zones::landing,
};

/// In cells. With less than this of a smoke left, the rest is set free and another may have its place.
const TRACE: f64 = 0.01;
/// Ticks between looks at whether a smoke is used up.
const STOCKTAKING: u64 = 16;

/// The number that a smoke has in the field. It is given one if it has none and one is free.
fn number_of(smoke_zone: &mut SmokeZone, material: MaterialId) -> Option<usize> {
    let find = |wanted: Option<MaterialId>| smoke_zone.smokes.iter().position(|&it| it == wanted);
    let smoke = find(Some(material)).or_else(|| find(None))?;
    if smoke_zone.smokes[smoke].replace(material).is_none() {
        smoke_zone.air.smokes[smoke] = smoke_zone.air.lattice.field();
    }
    Some(smoke)
}

/// Returns whether the cell could be taken into the field.
pub fn dissolve(world: &mut World, smoke_zone: &mut SmokeZone, (area, depth): Shape, pos: Pos) -> bool {
    let cells: SmallVec<[usize; 4]> = column(smoke_zone, pos - area.corner(), world.material(pos), depth).collect();
    let Some(smoke) = cells.first().and_then(|_| number_of(smoke_zone, world.id(pos))) else { return false };
    let density = (smoke_zone.air.cell_volume() * cells.len() as f64).recip() as f32;
    let warmth = world.temperature(pos) - ROOM_TEMPERATURE;
    for cell in cells {
        smoke_zone.air.smokes[smoke][cell] += density;
        let heat = &mut smoke_zone.air.heat[cell];
        // The air that it takes the place of is that which is not yet as hot as it.
        *heat = (*heat + warmth * density).clamp(heat.min(warmth), heat.max(warmth));
    }
    smoke_zone.idle = Some(0);
    world.set(pos, EMPTY);
    true
}

fn push_stray(world: &mut World, pos: Pos, material: MaterialId, share: f64) {
    if share > 0.0 {
        let mut contents = world.fresh(pos, material);
        contents.cell.flags = crate::world::CellFlags::empty();
        world.layers.zones.pending.push(PendingMatter::new(pos, contents, share));
    }
}

/// Makes strays of what was in one grid cell.
pub fn set_free(world: &mut World, smoke_zone: &SmokeZone, pos: Pos, densities: [f32; SMOKE_KINDS]) {
    for (material, density) in
        smoke_zone.smokes.iter().zip(densities).filter_map(|(material, density)| Some(((*material)?, density)))
    {
        push_stray(world, pos, material, f64::from(density) * smoke_zone.air.cell_volume());
    }
}

/// Gathers what has crossed the border, and makes a cell wherever there is enough for one.
pub fn let_out(world: &mut World, smoke_zone: &mut SmokeZone, area: Rect, conditions: &Conditions) {
    for smoke in 0..SMOKE_KINDS {
        let Some(material) = smoke_zone.smokes[smoke] else { continue };
        let (volume, air, mut outside) = (smoke_zone.air.cell_volume(), &mut smoke_zone.air, 0.0);
        let (lattice, layers) = (&air.lattice, air.lattice.counts[2] as i32);
        for exit in &mut smoke_zone.exits {
            let ([x, y], remainder) = (exit.column, &mut exit.remainders[smoke]);
            let arrived: f32 =
                (0..layers).map(|z| std::mem::take(&mut air.smokes[smoke][lattice.index([x, y, z])])).sum();
            *remainder = *remainder * f64::from(1.0 - conditions.decay[smoke]) + f64::from(arrived) * volume;
            if *remainder >= 1.0 {
                push_stray(world, area.corner() + air.obstacles.exit_of(exit.column), material, remainder.floor());
                *remainder = remainder.fract();
            }
            outside += *remainder;
        }

        let definition = &world.registry()[material];
        let has_changed = !definition.is_smoke() && !definition.missing;
        let fades = conditions.decay[smoke] > 0.0;
        let is_spent = world.tick().is_multiple_of(STOCKTAKING)
            && smoke_zone.air.mass(smoke) + if fades { outside } else { 0.0 } < TRACE;
        if has_changed || is_spent && !fades {
            release_smoke(world, smoke_zone, area, smoke, None);
            landing::land(world, landing::ANYWHERE);
        }
        if has_changed || is_spent {
            (smoke_zone.smokes[smoke], smoke_zone.air.smokes[smoke]) = (None, Vec::new());
            smoke_zone.exits.iter_mut().for_each(|exit| exit.remainders[smoke] = 0.0);
        }
    }
}

/// Hands all that a room holds to `heir` where that covers it, and makes strays of the rest.
pub fn release(world: &mut World, smoke_zone: &SmokeZone, area: Rect, mut heir: Option<(&mut SmokeZone, Rect)>) {
    for smoke in 0..SMOKE_KINDS {
        release_smoke(world, smoke_zone, area, smoke, heir.as_mut().map(|(heir, area)| (&mut **heir, *area)));
    }
    let Some((heir, new_area)) = heir.filter(|_| smoke_zone.idle.is_some()) else { return };
    heir.idle = smoke_zone.idle;
    let (lattice, depth) = (heir.air.lattice.clone(), smoke_zone.air.obstacles.size[2] as f32);
    for cell in lattice.cells() {
        let index = lattice.index(cell);
        let [x, y] = (new_area.corner() + heir.air.obstacles.pixel_of(&lattice, index)) - area.corner();
        let old = smoke_zone.air.sample([
            x as f32 + 0.5,
            y as f32 + 0.5,
            (cell[2] as f32 + 0.5) / lattice.counts[2] as f32 * depth,
        ]);
        heir.air.heat[index] = old.heat * heir.air.obstacles.cells[index];
        heir.air.push(index, |axis, _| old.velocity[axis]);
    }
}

fn release_smoke(
    world: &mut World,
    smoke_zone: &SmokeZone,
    area: Rect,
    smoke: usize,
    mut heir: Option<(&mut SmokeZone, Rect)>,
) {
    let (Some(material), air) = (smoke_zone.smokes[smoke], &smoke_zone.air) else { return };
    for exit in &smoke_zone.exits {
        push_stray(world, area.corner() + air.obstacles.exit_of(exit.column), material, exit.remainders[smoke]);
    }
    let [wide, high, layers] = air.lattice.counts.map(|count| count as i32);
    for (x, y) in (0..high).flat_map(|y| (0..wide).map(move |x| (x, y))) {
        let mut homeless = None;
        for (z, cell) in
            (0..layers).map(|z| (z, air.lattice.index([x, y, z]))).filter(|&(_, cell)| air.smokes[smoke][cell] > 0.0)
        {
            let (pos, amount) = (
                area.corner() + air.obstacles.pixel_of(&air.lattice, cell),
                f64::from(air.smokes[smoke][cell]) * air.cell_volume(),
            );
            let is_inherited = heir
                .as_mut()
                .is_some_and(|(heir, area)| inherit(heir, pos - area.corner(), [z, layers], material, amount));
            if !is_inherited {
                homeless.get_or_insert((pos, 0.0)).1 += amount;
            }
        }
        homeless.into_iter().for_each(|(pos, amount)| push_stray(world, pos, material, amount));
    }
}

/// Adds smoke that was in layer `z` of `layers` to the same part of another room's depth.
fn inherit(heir: &mut SmokeZone, pixel: [i32; 2], [z, layers]: [i32; 2], material: MaterialId, amount: f64) -> bool {
    let own_layers = heir.air.lattice.counts[2] as i32;
    let span = z * own_layers / layers..((z + 1) * own_layers + layers - 1) / layers;
    let cells: SmallVec<[usize; 4]> =
        span.filter_map(|layer| heir.air.obstacles.cell_of(&heir.air.lattice, pixel, layer)).collect();
    let Some(smoke) = cells.first().and_then(|_| number_of(heir, material)) else { return false };
    let density = (amount / (heir.air.cell_volume() * cells.len() as f64)) as f32;
    cells.into_iter().for_each(|cell| heir.air.smokes[smoke][cell] += density);
    true
}
