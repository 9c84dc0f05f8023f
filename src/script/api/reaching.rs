//! The natives of `world` that act at a distance: rays, and pulls.

use super::guards::{
    Effect::{Reads, Writes},
    Native,
};
use crate::{
    diagnostic::Diagnostic,
    geometry::Vec2,
    limits,
    registry::{EDGE, EMPTY, MaterialSet},
    script::{access::Access, meter, vm::Reply},
    world::{Pos, World, rays},
};

/// The steps that it costs to find the normal where a ray hits.
const NORMAL_STEPS: i64 = 100;

pub const FUNCTIONS: &[Native] = &[("ray", ray, Reads), ("pull", pull, Writes)];

/// `world.ray(x, y, dx, dy, reach, match)` returns the first cell along a line that matches, and the normal there.
fn ray(access: &mut Access) -> Result<Reply, Diagnostic> {
    let start = access.pos(1)?;
    let [dx, dy] = [access.number(3)?, access.number(4)?];
    let longer = dx.abs().max(dy.abs());
    if longer == 0.0 {
        return Err(Diagnostic::error("a ray needs a direction, but `dx` and `dy` are both 0"));
    }
    let direction = Vec2::new((dx / longer) as f32, (dy / longer) as f32).normalize();
    let reach = access.number(5)?.min(limits::RAY_REACH);
    let hit =
        access.matching(6, |set, world| rays::cast(start, direction, reach, |pos| set.contains(world.id(pos))))?;
    let Some(rays::Hit { pos, normal }) = hit else {
        meter::charge(reach.max(0.0) as i64)?;
        return Ok(Reply::Nil);
    };
    let [gone_x, gone_y] = pos - start;
    meter::charge(i64::from(gone_x.abs() + gone_y.abs()) + NORMAL_STEPS)?;
    Ok(Reply::Four([pos.x as f32, pos.y as f32, normal.x, normal.y]))
}

/// `world.pull(x, y, radius, strength, match)` pushes all that can move toward a cell.
fn pull(access: &mut Access) -> Result<Reply, Diagnostic> {
    let centre = access.pos(1)?;
    let radius = access.number_in(3, 0.0, limits::PULL_RADIUS)?;
    let strength = access.number_in(4, -limits::PULL_STRENGTH, limits::PULL_STRENGTH)? as f32;
    meter::charge((4.0 * radius * radius) as i64 * meter::CELL_WRITE)?;
    if access.is_given(5) {
        access.matching(5, |set, world| pull_cells(world, centre, radius, strength, Some(set)))?;
    } else {
        pull_cells(access.world(), centre, radius, strength, None);
    }
    Ok(Reply::Nothing)
}

fn pull_cells(world: &mut World, centre: Pos, radius: f64, strength: f32, only: Option<&MaterialSet>) {
    for dy in -(radius as i32)..=radius as i32 {
        let half_width = (radius * radius - f64::from(dy * dy)).sqrt() as i32;
        for dx in -half_width..=half_width {
            let pos = centre + [dx, dy];
            let material = world.id(pos);
            if material != EMPTY && material != EDGE && pos != centre && only.is_none_or(|set| set.contains(material)) {
                let outward = Vec2::new(dx as f32, dy as f32);
                world.push(pos, (outward * (-strength / outward.length())).into());
            }
        }
    }
}
