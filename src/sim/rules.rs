//! Pattern rules. All are matched against the world as it stood when the stage began.
//!
//! Each awake cell is the *centre* of at most one plan in a tick. A plan *uses* the cells that it writes, moves or
//! copies. Plans are applied one at a time, and one is dropped if an earlier one has used any of its cells.

use smallvec::SmallVec;

use super::{
    definitions::{draw_product, has_pressure_for, meets_conditions},
    planning,
};
use crate::{
    bits,
    registry::{EDGE, Orientation, Rule, Traits, Write},
    workers::Workers,
    world::{Contents, Mask, Pos, Purpose, Rng, Stage, World},
};

/// The key that forks a centre's random stream for drawing products, apart from the draws that chose the rule.
const PRODUCT_STREAM: u64 = 1;

/// A rule that has matched, and waits to be applied.
struct Plan {
    /// The rule's index in the registry.
    rule: u32,
    placement: Placement,
}

/// How a rule's pictures are laid on the world.
#[derive(Clone, Copy)]
struct Placement {
    centre: Pos,
    orientation: Orientation,
}

impl Placement {
    /// The cell of the world that lies under an offset in the pictures.
    #[inline]
    fn locate(self, offset: [i32; 2]) -> Pos {
        self.centre + self.orientation.apply(offset)
    }
}

/// A cell that a rule moves or copies, as it was before the rule wrote anything.
struct Transfer {
    /// Its offset in the picture before.
    source: [i32; 2],
    /// Its offset in the picture after.
    target: [i32; 2],
    contents: Contents,
}

/// Runs the rules for one tick. `awake` and `used` are buffers, whose contents do not matter.
pub fn step(world: &mut World, awake: &mut Mask, used: &mut Mask, workers: Workers) {
    world.activity.take(Stage::Rules, awake);
    if !world.has_any(Traits::RULED) {
        return;
    }
    // A change has woken its neighbours, but a rule may see it from further away. Each round adds a cell's distance.
    for _ in 1..world.registry().tables.rule_reach {
        used.clear();
        used.add_grown(awake);
        std::mem::swap(awake, used);
    }

    let rng = world.rng(Purpose::Rules);
    let plans = planning::make_plans(
        world,
        Stage::Rules,
        awake,
        workers,
        #[inline(always)]
        |world, start, word, plans| {
            let mut still_awake = 0;
            for x in bits::ones(world.having(Traits::RULED, start, word)) {
                let centre = start + [x as i32, 0];
                let could_act = plan_cell(world, centre, rng.at(centre), plans);
                still_awake |= u64::from(could_act) << x;
            }
            still_awake
        },
    );

    used.clear();
    let registry = world.registry().clone();
    for Plan { rule, placement } in plans.into_iter().flatten() {
        let rule = &registry.rules[rule as usize];
        if cells_used(rule, placement).any(|pos| used.contains(pos)) {
            continue;
        }
        for pos in cells_used(rule, placement) {
            used.add(pos);
        }
        apply(world, rule, placement, rng.at(placement.centre).fork(PRODUCT_STREAM));
    }
}

/// Adds a plan for the first of a cell's rules that matches and wins its chance. Returns whether any rule matched.
fn plan_cell(world: &World, centre: Pos, mut rng: Rng, plans: &mut Vec<Plan>) -> bool {
    let mut could_act = false;
    for &number in &world.material(centre).rules {
        let rule = &world.registry().rules[number as usize];
        if !meets_conditions(world, centre, &rule.conditions) {
            continue;
        }
        let mut matching = SmallVec::<[Orientation; 4]>::new();
        for &orientation in &rule.variants {
            if matches(world, rule, Placement { centre, orientation }) {
                matching.push(orientation);
            }
        }
        let Some(orientation) = rng.pick(matching.iter().copied()) else { continue };
        could_act = true;
        if rng.chance(rule.conditions.chance) && has_pressure_for(world, centre, &rule.conditions) {
            plans.push(Plan { rule: number, placement: Placement { centre, orientation } });
            break;
        }
    }
    could_act
}

/// Whether the world looks like the rule's picture, and none of the cells that it would use is the edge or a stand-in.
fn matches(world: &World, rule: &Rule, placement: Placement) -> bool {
    let can_change = |pos: Pos| world.id(pos) != EDGE && !world.material(pos).missing;
    rule.tests.iter().all(|(offset, materials)| materials.contains(world.id(placement.locate(*offset))))
        && cells_used(rule, placement).all(can_change)
}

/// The cells that a rule writes, moves or copies. A cell may be given more than once.
fn cells_used(rule: &Rule, placement: Placement) -> impl Iterator<Item = Pos> {
    let offsets = rule.writes.iter().flat_map(|(target, write)| match write {
        Write::From(source) => [Some(*target), Some(*source)],
        Write::New(_) => [Some(*target), None],
    });
    offsets.flatten().map(move |offset| placement.locate(offset))
}

/// Makes the changes of one rule. It reads all that it needs before it writes, as one write's target may be another's
/// source.
fn apply(world: &mut World, rule: &Rule, placement: Placement, mut rng: Rng) {
    let mut transfers = SmallVec::<[Transfer; 4]>::new();
    let mut products = SmallVec::<[_; 4]>::new();
    for &(target, ref write) in &rule.writes {
        match write {
            &Write::From(source) => {
                transfers.push(Transfer { source, target, contents: world.contents(placement.locate(source)) });
            }
            Write::New(product) => {
                if let Some(material) = draw_product(world, product, &mut rng, [placement.centre]) {
                    products.push((target, material));
                }
            }
        }
    }

    for (target, material) in products {
        // Where a cell has been moved away there is nothing left to transform, so the product is a new cell.
        let is_vacated = transfers.iter().any(|transfer| transfer.source == target);
        if is_vacated {
            world.set(placement.locate(target), material);
        } else {
            world.transform(placement.locate(target), material);
        }
    }

    // A cell whose old place is overwritten moves to its first target. In every other case the target gets a copy.
    let mut moved_sources = SmallVec::<[[i32; 2]; 4]>::new();
    for Transfer { source, target, contents } in transfers {
        let is_overwritten = rule.writes.iter().any(|(written, _)| *written == source);
        if is_overwritten && !moved_sources.contains(&source) {
            moved_sources.push(source);
            world.put(placement.locate(target), contents);
        } else {
            world.put_copy(placement.locate(target), contents);
        }
    }
}
