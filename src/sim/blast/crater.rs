//! The crater of a large blast: loose matter is thrown out of a bowl, to land on the rim and beyond.
//!
//! Packed cells that are thrown only once knock into one another and mostly stay put. So the digging is done in several
//! *sweeps*, each of which throws again whatever is still in the bowl. Every cell is thrown away from the middle, on the
//! arc that takes it to a place outside the bowl with the least speed. Nothing is moved here: the cells fly as any do.
//!
//! ```text
//!       ╭───╮       ╭───╮
//!   ▁▁▄▆▄    ╲  ✱  ╱    ▄▆▄▁▁    ✱ is the centre
//!   ██████▄           ▄██████
//!   ████████▆▄▄▄▄▄▄▄▆████████
//! ```

use super::rays;
use crate::{
    registry::Kind,
    world::{CellFlags, Mask, Pos, Purpose, Rng, Shock, World},
};

/// How far the bowl reaches to each side of the centre, as a share of the blast's radius.
const WIDTH_SHARE: f32 = 0.9;
/// How far it reaches below the centre, as a share of the blast's radius.
const DEPTH_SHARE: f32 = 0.43;
/// The cells that are added to that depth. They stand for the reach of the blasts at the bottom of a heap.
const EXTRA_DEPTH: f32 = 12.0;
/// How far the bowl reaches above the centre, as a share of the blast's radius. A buried charge lifts this much ground.
const HEIGHT_SHARE: f32 = 1.4;
/// How many sweeps there are. It is the same for any size, so that the cost is in step with the bowl's area.
const SWEEPS: u16 = 14;
/// The cells of radius for each tick between two sweeps. A deeper bowl takes longer to empty.
const RADIUS_PER_TICK: f32 = 14.0;
/// The least distance from the middle at which a cell is meant to land, in half widths of the bowl.
const NEAREST_LANDING: f32 = 1.15;
/// Up to this many half widths are added at random. Small additions are the likeliest, which builds the rim.
const LANDING_SPREAD: f32 = 0.9;
/// How far above the ground a cell is aimed, in half widths, so that it clears the rim.
const CLEARANCE: f32 = 0.45;
/// How many times as fast as its arc needs a cell is thrown, to make up for what it loses in collisions.
const OVERTHROW: f32 = 1.75;
/// A cell that flies above the ground at this speed outward, in cells a tick, is not thrown again.
const ESCAPE_SPEED: f32 = 1.0;
/// The key that forks the random stream for digging, apart from that of the rays.
const DIGGING_STREAM: u64 = 1;

/// The place that a large blast empties: half an ellipse below its centre, and half a taller one above. Its sizes are in cells.
pub struct Bowl {
    half_width: f32,
    depth: f32,
    height: f32,
    /// See [`World::down`].
    down: i32,
}

impl Bowl {
    pub fn new(world: &World, radius: f32) -> Self {
        Self {
            half_width: WIDTH_SHARE * radius,
            depth: DEPTH_SHARE * radius + EXTRA_DEPTH,
            height: HEIGHT_SHARE * radius,
            down: world.down(),
        }
    }

    /// Whether it holds the cell at this offset from the centre.
    #[inline]
    pub fn contains(&self, offset: [i32; 2]) -> bool {
        let [x, y] = offset;
        let half_height = if y * self.down > 0 { self.depth } else { self.height };
        (x as f32 / self.half_width).powi(2) + (y as f32 / half_height).powi(2) <= 1.0
    }

    /// How far above the centre the ground is at one `side` of the bowl, in cells. It is negative if it is below.
    fn ground_height(&self, world: &World, centre: Pos, side: i32) -> f32 {
        let x = side * self.half_width as i32;
        for height in -self.depth as i32..self.height as i32 {
            let pos = world.bounds().nearest_cell(centre + [x, -height * self.down]);
            if world.material(pos).kind == Kind::Gas || world.cell(pos).has(CellFlags::FLYING) {
                return height as f32;
            }
        }
        self.height
    }
}

/// Whether a shock has sweeps left. Without gravity there is no ground to dig.
pub fn is_digging(world: &World, shock: &Shock) -> bool {
    world.down() != 0 && shock.age <= SWEEPS * ticks_between_sweeps(shock)
}

fn ticks_between_sweeps(shock: &Shock) -> u16 {
    1 + (shock.radius / RADIUS_PER_TICK) as u16
}

/// Makes a sweep if one is due, no farther out than `front` cells. `spare` is a buffer, whose contents do not matter.
pub fn dig(world: &mut World, shock: &Shock, front: f32, spare: &mut Mask) {
    if !shock.age.is_multiple_of(ticks_between_sweeps(shock)) {
        return;
    }
    let centre = shock.centre;
    let bowl = Bowl::new(world, shock.radius);
    let ground_heights = [-1, 1].map(|side| bowl.ground_height(world, centre, side));
    let sweep_rng = world.rng(Purpose::Shock).fork(DIGGING_STREAM);

    for pos in rays::loose_cells(world, centre, front.min(bowl.height), |offset| bowl.contains(offset), spare) {
        let mut rng = sweep_rng.at(pos);
        let [x, y] = pos - centre;
        let goes_right = if x == 0 { rng.chance(0.5) } else { x > 0 };
        let side = if goes_right { 1.0 } else { -1.0 };
        let cover = ground_heights[usize::from(goes_right)] + (y * bowl.down) as f32;
        let cell = world.cell(pos);
        let is_on_its_way = cell.has(CellFlags::FLYING) && cover < 0.0 && cell.velocity()[0] * side >= ESCAPE_SPEED;
        if world.material(pos).kind == Kind::Gas || is_on_its_way {
            continue;
        }
        let [outward, upward] = launch_velocity(world, &bowl, x.abs() as f32, cover, &mut rng);
        world.set_velocity(pos, [side * outward, -bowl.down as f32 * upward]);
    }
}

/// The speeds outward and upward, in cells a tick, for a cell that is `from_middle` cells to one side of the centre
/// and `cover` cells below the ground.
fn launch_velocity(world: &World, bowl: &Bowl, from_middle: f32, cover: f32, rng: &mut Rng) -> [f32; 2] {
    let landing = bowl.half_width * (NEAREST_LANDING + LANDING_SPREAD * rng.unit().powi(3));
    let run = landing - from_middle;
    let rise = cover.max(0.0) + CLEARANCE * bowl.half_width;
    // The slowest arc to a point starts halfway between the straight line to it and the vertical.
    let chord = (run * run + rise * rise).sqrt();
    let gravity = world.settings().gravity.abs();
    let scale = OVERTHROW * (gravity / (2.0 * chord)).sqrt();
    [run * scale, (chord + rise) * scale]
}
