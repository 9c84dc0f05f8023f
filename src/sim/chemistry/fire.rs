//! Burning. Fire spreads by heat alone: a burning cell stays hot, and throws off hot flames.
//!
//! An *oxidiser* is a material that `feeds_fire`. It serves a burning neighbour as air does, but hastens the burn, and
//! is used up.
//!
//! A *side* here is an index into [`SIDES`], and a set of sides has a bit for each.

use super::editor::Editor;
use crate::{
    bits,
    registry::{Burn, EMPTY, FireRole, Kind, Material, Sound},
    world::{CellFlags, Noise, Pos, Rng, SIDES, World},
};

/// The chance that a burning cell with an empty neighbour throws a flame in one tick.
const FLAME_CHANCE: f32 = 0.35;
/// The chance that it gives off smoke instead.
const SMOKE_CHANCE: f32 = 0.012;
/// The chance that a burning cell uses up the oxidiser that feeds it in one tick.
const USE_UP_CHANCE: f32 = 0.2;

const ALL_SIDES: u64 = 0b1111;
/// The set of the one side toward lesser y.
const TOP_SIDE: u64 = 0b0001;
/// The set of the left and the right side.
const LEFT_AND_RIGHT_SIDES: u64 = 0b0110;
/// The set of the one side toward greater y.
const BOTTOM_SIDE: u64 = 0b1000;

/// What becomes of a cell that burns, or is catching, in this tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FireAction {
    /// It burns on, and nothing changes. This needs no plan.
    BurnOn,
    /// It catches, or has been cooled and heats up again.
    Ignite,
    /// It does as for `Ignite`, and throws a flame into the empty neighbour on this side.
    Flame { side: u8 },
    /// It does as for `Ignite`, and gives off smoke into the empty neighbour on this side.
    Smoke { side: u8 },
    /// It does as for `Ignite`, and burns faster for the oxidiser on this side.
    Feed { side: u8 },
    /// The liquid on this side puts it out.
    Douse { side: u8 },
    /// It goes out for want of air.
    Smother,
    /// Its time is up, and it becomes what is left of it.
    BurnOut,
}

/// Decides what the cell at `at` does about fire in this tick. It is `None` if the cell neither burns nor catches.
#[inline(always)]
pub fn decide(world: &World, at: Pos, burn: &Burn, tick_rng: Rng) -> Option<FireAction> {
    let grid = world.grid();
    let movers = &world.registry().tables.movers;
    let index = grid.index(at);
    let cell = grid.cells()[index];
    let temperature = grid.temperatures()[index];
    let is_burning = cell.has(CellFlags::BURNING);
    if !is_burning && temperature < burn.at {
        return None;
    }

    let neighbours = [index - grid.stride(), index - 1, index + 1, index + grid.stride()];
    let material_on = |side: usize| grid.cells()[neighbours[side]].material;
    let mut by_role = 0;
    for side in 0..SIDES.len() {
        by_role |= u64::from(world.registry().tables.fire_roles[material_on(side)].bits()) << side;
    }
    let sides_of = |role: FireRole| (by_role >> role.bits().trailing_zeros()) & ALL_SIDES;
    let (empty_sides, oxidiser_sides) = (sides_of(FireRole::AIR), sides_of(FireRole::OXIDISER));

    // What would put out a burning cell also keeps a hot one from catching.
    if burn.needs_air {
        let wet_sides = sides_of(FireRole::DOUSER) & dousing_sides(world, movers[cell.material.index()].kind);
        if let Some(side) = bits::ones(wet_sides).find(|&side| grid.temperatures()[neighbours[side]] < burn.at) {
            return is_burning.then_some(FireAction::Douse { side: side as u8 });
        }
        // Its own flames do not smother it.
        let is_own_flame = |side: usize| burn.flame.as_ref().is_some_and(|flame| flame.may_give(material_on(side)));
        if empty_sides | oxidiser_sides == 0 && !(0..SIDES.len()).any(is_own_flame) {
            return is_burning.then_some(FireAction::Smother);
        }
    }

    let mut rng = tick_rng.at(at);
    let draw = rng.unit();
    let action = if is_burning && burn.span.ends(cell.clock, world.tick(), cell.shade) {
        FireAction::BurnOut
    } else if oxidiser_sides != 0 {
        FireAction::Feed { side: pick_side(oxidiser_sides, &mut rng) }
    } else if (draw < SMOKE_CHANCE + FLAME_CHANCE) & (empty_sides != 0) {
        let side = pick_side(empty_sides, &mut rng);
        if draw < SMOKE_CHANCE { FireAction::Smoke { side } } else { FireAction::Flame { side } }
    } else if !is_burning || temperature < burn.temperature {
        FireAction::Ignite
    } else {
        FireAction::BurnOn
    };
    Some(action)
}

/// Draws one of a set of `sides`, which must not be empty.
#[inline(always)]
fn pick_side(sides: u64, rng: &mut Rng) -> u8 {
    let choice = rng.below(sides.count_ones().into()) as usize;
    bits::ones(sides).nth(choice).unwrap_or(0) as u8
}

/// The sides from which a liquid puts out a burning cell of this kind. What floats on a liquid is not put out by it, so
/// the underside never counts. A burning liquid is put out only from above.
#[inline(always)]
fn dousing_sides(world: &World, kind: Kind) -> u64 {
    let above = if world.down() < 0 { BOTTOM_SIDE } else { TOP_SIDE };
    if kind == Kind::Liquid { above } else { above | LEFT_AND_RIGHT_SIDES }
}

/// Does to the cell at `at` what [`decide`] has chosen.
pub fn apply(editor: &mut Editor, at: Pos, material: &Material, action: FireAction, rng: &mut Rng) {
    let Some(burn) = &material.burn else { return };
    let neighbour_on = |side: u8| at + SIDES[usize::from(side)];
    match action {
        FireAction::Smother => editor.world.set_burning(at, false),
        FireAction::Douse { side } => {
            editor.world.set_burning(at, false);
            equalise_temperatures(editor.world, at, neighbour_on(side));
            editor.world.make_noise(Noise::new(at, Sound::Hiss, 1.0));
        }
        FireAction::BurnOut => editor.produce(at, &burn.into, at, rng),
        FireAction::BurnOn | FireAction::Ignite => keep_alight(editor.world, at, burn),
        FireAction::Feed { side } => {
            keep_alight(editor.world, at, burn);
            feed(editor, at, burn, neighbour_on(side), rng);
        }
        FireAction::Flame { side } | FireAction::Smoke { side } => {
            keep_alight(editor.world, at, burn);
            let is_flame = matches!(action, FireAction::Flame { .. });
            let product = if is_flame { &burn.flame } else { &burn.smoke };
            let outlet = neighbour_on(side);
            if let Some(product) = product
                && editor.world.id(outlet) == EMPTY
            {
                editor.produce(outlet, product, at, rng);
                if is_flame {
                    editor.world.set_temperature(outlet, burn.temperature);
                }
            }
        }
    }
}

/// Hastens the burn of the cell at `at`, and may use up the `oxidiser`, which becomes a flame or else air.
fn feed(editor: &mut Editor, at: Pos, burn: &Burn, oxidiser: Pos, rng: &mut Rng) {
    let speed = editor.world.material(oxidiser).numbers.feeds_fire;
    // An earlier plan may have used it up.
    if speed == 0.0 {
        return;
    }
    // The clock counts this tick by itself. A part of a count is that chance of a whole one.
    let extra_ticks = (speed - 1.0).max(0.0);
    let extra_counts = extra_ticks / (1u64 << burn.span.shift) as f32;
    editor.world.hasten_burn(at, (extra_counts + rng.unit()) as u16);
    warm_fuel_around(editor.world, at, extra_ticks);
    if !rng.chance(USE_UP_CHANCE) {
        return;
    }
    if let Some(flame) = &burn.flame {
        editor.produce(oxidiser, flame, at, rng);
        editor.world.set_temperature(oxidiser, burn.temperature);
    } else {
        editor.world.transform(oxidiser, EMPTY);
    }
}

/// Gives each neighbour that can burn the heat that `extra_ticks` more of conduction from `at` would. A hastened burn
/// then passes on as much heat as a slow one. Without that it would be over before it had lit anything.
fn warm_fuel_around(world: &mut World, at: Pos, extra_ticks: f32) {
    let [own_conductance, _] = world.registry().tables.thermals[world.id(at)];
    for side in SIDES {
        let fuel = at + side;
        let difference = world.temperature(at) - world.temperature(fuel);
        if difference <= 0.0 || world.material(fuel).burn.is_none() {
            continue;
        }
        let [conductance, inverse_capacity] = world.registry().tables.thermals[world.id(fuel)];
        let share = (own_conductance.min(conductance) * inverse_capacity * extra_ticks).min(1.0);
        world.set_temperature(fuel, world.temperature(fuel) + difference * share);
    }
}

/// Sees to it that a cell is burning, and at least as hot as its flame.
#[inline(always)]
fn keep_alight(world: &mut World, at: Pos, burn: &Burn) {
    if !world.cell(at).has(CellFlags::BURNING) || world.temperature(at) < burn.temperature {
        world.ignite(at);
    }
}

/// Brings two cells to the temperature that they would end at together.
fn equalise_temperatures(world: &mut World, a: Pos, b: Pos) {
    let capacity_a = world.material(a).numbers.heat_capacity;
    let capacity_b = world.material(b).numbers.heat_capacity;
    let total_heat = world.temperature(a) * capacity_a + world.temperature(b) * capacity_b;
    let temperature = total_heat / (capacity_a + capacity_b);
    world.set_temperature(a, temperature);
    world.set_temperature(b, temperature);
}
