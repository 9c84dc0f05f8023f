//! Makes gas and light powders rise through proxy cells. Motion leaves proxy cells alone, so it cannot do that.

use super::materials::mover;
use crate::{
    registry::{EMPTY, Kind, MaterialId, Mover},
    world::{Pos, Proxies, Purpose, World, shapes::Rect},
};

/// The furthest that lighter matter is raised out of a liquid's way, in cells.
const MAX_RAISE_HEIGHT: i32 = 16;
/// The most proxy cells that it is raised past. A bubble that is deeper stays, and rises by itself.
const MAX_PROXIES_PASSED: usize = 3;
/// The chance in each tick that a proxy cell sinks through a lighter powder.
const SINKING_CHANCE: f32 = 0.5;

/// Moves a gas or a floating powder out of a pixel that `liquid` has risen into, to the first air straight above it.
/// Only lighter matter and a few proxy cells may be in between. Returns whether `pos` is now air.
#[cold]
pub fn raise_lighter_cell(world: &mut World, pos: Pos, liquid: MaterialId) -> bool {
    let mut proxies_passed = 0;
    for height in 0..=MAX_RAISE_HEIGHT {
        let at = pos + [0, -height * world.down()];
        let cell = world.cell(at);
        proxies_passed += usize::from(cell.is_proxy());
        let is_lighter = mover(world, liquid).displaces(mover(world, cell.material));
        let is_passable = is_lighter || (at != pos && cell.is_proxy());
        if !is_passable || proxies_passed > MAX_PROXIES_PASSED {
            return false;
        }
        if cell.material == EMPTY {
            world.swap(pos, at);
            return true;
        }
    }
    false
}

/// Lets proxy cells sink through a lighter powder under them, as liquid cells do. One that sinks becomes an ordinary
/// cell, of which the zone then makes new particles. Returns whether any could have sunk, whatever its luck.
pub fn float_powders(world: &mut World, proxies: &Proxies, area: Rect) -> bool {
    let is_present_powder = |(&count, mover): (&u32, &Mover)| count > 0 && mover.kind == Kind::Powder;
    if !world.census().iter().zip(&world.registry().tables.movers).any(is_present_powder) {
        return false;
    }
    let mut could_sink = false;
    let rng = world.rng(Purpose::Zones);
    let down = world.down();
    for pos in proxies.places() {
        let below = pos + [0, down];
        let under = mover(world, world.id(below));
        if under.kind == Kind::Powder && area.contains(below) && mover(world, world.id(pos)).displaces(under) {
            could_sink = true;
            if rng.at(below).chance(SINKING_CHANCE) {
                world.swap(pos, below);
            }
        }
    }
    could_sink
}
