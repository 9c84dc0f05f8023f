//! A smoke zone's tick: the cells act on the air, the air moves, and it acts on the cells.

mod breeze;
mod matter;
mod sources;

pub use self::matter::release;
use super::{Stirring, inset, sph::Shape};
use crate::{
    fluid::{
        OPEN, Vector, length,
        smoke::{Conditions, Settings},
    },
    registry::{AIR_DENSITY, EDGE, Kind},
    workers::ThreadPool,
    world::{Fluid, Mask, Pos, SmokeZone, Stage, World, ZoneId, shapes::Rect},
};

/// With fewer grid cells than this, waking the threads costs more than it saves.
const CELLS_WORTH_SHARING: usize = 8_000;
/// Air with nothing in it starts to calm after this many ticks, and stops below this many cells a tick.
const IDLE_TICKS: u32 = 240;
const STILL: f32 = 0.004;
/// °C of difference that air may have and still count as empty.
const TEPID: f32 = 2.0;

pub fn make(
    world: &mut World,
    shape: Shape,
    settings: Settings,
    old: Option<(Shape, Box<SmokeZone>)>,
) -> Box<SmokeZone> {
    let (area, depth) = shape;
    let old = match old {
        Some((old_shape, mut smoke_zone))
            if old_shape == shape && smoke_zone.air.settings.cell_size == settings.cell_size =>
        {
            smoke_zone.air.settings = settings;
            return smoke_zone;
        }
        other => other,
    };
    let mut smoke_zone = Box::new(SmokeZone::new([area.width() as u32, area.height() as u32, depth], settings));
    read_walls(world, &mut smoke_zone, shape, area.grown(1).cells());
    world.activity.next(Stage::Zones).add_rect(area);
    if let Some(((old_area, _), old)) = old {
        release(world, &old, old_area, Some((&mut smoke_zone, area)));
    }
    smoke_zone
}

/// Solids, powders and liquids block the air, but for fans and what it is carrying along.
fn read_walls(world: &mut World, smoke_zone: &mut SmokeZone, (area, depth): Shape, pixels: impl Iterator<Item = Pos>) {
    for pos in pixels {
        let (cell, material) = (world.cell(pos), world.material(pos));
        let is_airborne = material.kind != Kind::Solid && material.numbers.wind > 0.0 && cell.vy != 0;
        let is_way_out = cell.material == EDGE && world.settings().has_open_edges;
        let blocks = !is_way_out && material.kind != Kind::Gas && !is_airborne && material.blows.is_none();
        smoke_zone.air.obstacles.set(pos - area.corner(), if blocks { inset(material, depth) } else { OPEN });
    }
    for (pixel, densities) in smoke_zone.air.apply_obstacle_changes() {
        matter::set_free(world, smoke_zone, area.corner() + pixel, densities);
    }
}

pub fn step(world: &mut World, smoke_zone: &mut SmokeZone, (area, depth): Shape, awake: &Mask, pool: &ThreadPool) {
    read_walls(world, smoke_zone, (area, depth), awake.cells_in(area.grown(1)));
    let riders = sources::act_on_air(world, smoke_zone, (area, depth), awake);
    let Some(idle) = smoke_zone.idle else { return };

    let mut conditions = Conditions {
        gravity: world.settings().gravity,
        is_calming: idle > IDLE_TICKS,
        tick: world.tick(),
        ..Default::default()
    };
    for (smoke, material) in
        smoke_zone.smokes.iter().enumerate().filter_map(|(smoke, it)| Some((smoke, &world.registry()[(*it)?])))
    {
        let lightness = (1.0 - material.numbers.density / AIR_DENSITY).clamp(-1.0, 1.0);
        conditions.lightness[smoke] = if material.missing { 0.0 } else { lightness };
        conditions.decay[smoke] = material.lifetime.as_ref().map_or(0.0, |lifetime| lifetime.span.mean_ticks().recip());
    }
    let SmokeZone { air, solver, .. } = smoke_zone;
    let (mut is_warm, mut is_still) = (false, false);
    pool.run(air.lattice.active.len() >= CELLS_WORTH_SHARING, |workers| {
        air.step(solver, &conditions, workers);
        is_warm = air.peak_heat(workers) > TEPID;
        is_still = conditions.is_calming && air.peak_speed(workers) < STILL;
    });
    matter::let_out(world, smoke_zone, area, &conditions);
    // Riders that slept with the air have not been listed, and join in from the next tick.
    if std::mem::replace(&mut smoke_zone.has_slept, false) {
        world.activity.next(Stage::Zones).add_rect(area);
    } else {
        breeze::act_on_cells(world, smoke_zone, area, &riders);
    }

    let is_busy = is_warm || smoke_zone.smokes.iter().any(Option::is_some);
    smoke_zone.idle = if is_busy { Some(0) } else { (!is_still).then_some(idle + 1) };
    if smoke_zone.idle.is_none() {
        smoke_zone.has_slept = true;
        smoke_zone.air.stop();
    }
}

/// Moves the air of one zone, or of all.
pub fn blow(world: &mut World, only: Option<ZoneId>, Stirring { centre, z, radius, velocity }: Stirring) {
    for zone in world.layers.zones.list.iter_mut().filter(|zone| only.is_none_or(|id| id == zone.id)) {
        let Fluid::Smoke(smoke_zone) = &mut zone.fluid else { continue };
        for (cell, offset) in cells_near(smoke_zone, zone.area, (centre, z), radius) {
            let grip = (3.0 - 3.0 * length(offset) / radius.max(0.5)).clamp(0.0, 1.0);
            smoke_zone.air.push(cell, |axis, own| own + (velocity[axis] - own) * grip);
            smoke_zone.idle = Some(0);
        }
    }
}

/// The grid cells within `radius` of a point, each with the offset of its nearest part.
fn cells_near(
    smoke_zone: &SmokeZone,
    area: Rect,
    ([x, y], z): ([f32; 2], Option<f32>),
    radius: f32,
) -> Vec<(usize, Vector)> {
    let (lattice, side) = (&smoke_zone.air.lattice, smoke_zone.air.settings.cell_size as f32);
    let layer_depth = smoke_zone.air.obstacles.size[2] as f32 / lattice.counts[2] as f32;
    let span = |axis: usize, centre: Option<f32>, side: f32| {
        let offset = move |cell: i32| {
            centre.map_or(0.0, |centre| centre.clamp(cell as f32 * side, (cell + 1) as f32 * side - 0.01) - centre)
        };
        let reached = (0..lattice.counts[axis] as i32).map(move |cell| (cell, offset(cell)));
        reached.filter(|(_, offset)| offset.abs() <= radius).collect::<Vec<_>>()
    };
    let (xs, ys) = (span(0, Some(x - area.left as f32), side), span(1, Some(y - area.top as f32), side));
    let mut cells = Vec::new();
    for ((z, dz), &(y, dy)) in span(2, z, layer_depth).into_iter().flat_map(|z| ys.iter().map(move |y| (z, y))) {
        cells.extend(
            xs.iter()
                .map(|&(x, dx)| (lattice.index([x, y, z]), [dx, dy, dz]))
                .filter(|&(_, offset)| length(offset) <= radius),
        );
    }
    cells
}

/// The wind at a pixel, halfway into the depth. It is nothing outside a smoke zone.
pub fn air_at(world: &World, pos: Pos) -> [f32; 2] {
    let found = world.layers.zones.smoke_zones().find(|(zone, _)| zone.area.contains(pos));
    let [vx, vy, _] = found.map_or([0.0; 3], |(zone, smoke_zone)| breeze::wind(smoke_zone, pos - zone.corner()));
    [vx, vy]
}
