//! The pressure of standing liquid on a body.
//!
//! Each face is *wet*, *dry*, or *covered* by something solid. An *arc* is a stretch of an outline along which the
//! liquid is joined: it is wet, but for a bubble or a cover under which liquid seeps. At each end of an arc the
//! pressure follows from the level there, and along it the pressure grows with depth.
//!
//! ```text
//!        #       #
//!   ~~~~a#       #a~~~~     a  the outer arc, which lifts the boat
//!   ~~~~a#b~~~~~b#a~~~~     b  the arc of its bilge, which weighs it down
//!   ~~~~a#bbbbbbb#a~~~~
//!   ~~~~a#########a~~~~
//!   ~~~~~aaaaaaaaa~~~~~
//! ```
//!
//! Nothing here knows of volume, or of what is inside a hull. Archimedes' law comes out of the sum.

use super::{
    Probe,
    level::{self, Level, is_standing_liquid},
};
use crate::{
    geometry::Twist,
    world::{
        Pos, World,
        bodies::{Body, Matter, mass_of},
    },
};

/// An arc goes on past this many dry faces in a row.
const LARGEST_BUBBLE: usize = 2;
/// The levels at the two ends of an arc count as one if they differ by less than this many cells. A pool at rest may
/// have a step in it, which must not drive a boat along.
const LEVEL_TOLERANCE: f32 = 1.5;
/// A dry face beyond the end of an arc still has its pressure if it is less than this far under the level, in cells.
/// It is dry only because the raster is not quite where the body is.
const WATERLINE_TOLERANCE: f32 = 2.0;

/// A face is part of a deck if the cosine of its normal's angle from straight up is more than this.
const DECK_COSINE: f32 = 0.9;
/// In a tight tank the level rises faster than a body sinks. No more than this many times as fast is allowed for.
const MOST_LEVEL_GAIN: f32 = 4.0;
/// A flat surface is followed for this many times the body's width, so that it takes in all that the body has displaced.
const WIDTHS_FOLLOWED: usize = 2;

/// One outline, and the pressures that have been found on it. An index may go round it more than once.
struct Outline<'a> {
    world: &'a World,
    probes: &'a [Probe],
    /// The depth of the body's centre of mass. See [`level`].
    centre_depth: f32,
    /// How much deeper the body is than its raster, in cells.
    lag: f32,
    /// How many columns a flat surface is followed for.
    reach: usize,
    /// The pressure on each face, as the mass of liquid that stands over one cell.
    heads: Vec<f32>,
    /// Whether the arc that is being pressed ends under trapped gas. Its liquid may then be higher than that end, as it is
    /// over a diving bell, and has less pressure than the gas.
    is_under_trapped_gas: bool,
}

/// Sums the pressure on the faces of one outline, which `probes` has in their order.
pub fn on_outline(world: &World, body: &Body, probes: &[Probe]) -> Twist {
    let wet: Vec<usize> = (0..probes.len()).filter(|&index| is_standing_liquid(world, probes[index].pos)).collect();
    if wet.is_empty() || world.down() == 0 {
        return Twist::ZERO;
    }
    let centre_depth = body.state.pose.position.y * world.down() as f32;
    let centre = Pos::containing(body.state.weight.centre);
    let lag = body.frame().point_to_world(centre.middle()).y - body.layout.raster.to_world(centre).middle().y;
    let reach = WIDTHS_FOLLOWED * body.layout.area.width() as usize;
    let heads = vec![0.0; probes.len()];
    let mut outline = Outline {
        world,
        probes,
        centre_depth,
        lag: lag * world.down() as f32,
        reach,
        heads,
        is_under_trapped_gas: false,
    };
    // Each break is the last wet face of one arc, and the first of the next.
    let next_wet = wet[1..].iter().copied().chain([wet[0] + probes.len()]);
    let is_break =
        |&(last, first): &(usize, usize)| (last + 1..first).filter(|&at| outline.is_dry(at)).count() > LARGEST_BUBBLE;
    let breaks: Vec<(usize, usize)> = wet.iter().copied().zip(next_wet).filter(is_break).collect();
    if breaks.is_empty() {
        outline.press_all_round(&wet, body);
    }
    for (number, &(_, first)) in breaks.iter().enumerate() {
        let last = breaks.get(number + 1).map_or(breaks[0].0 + probes.len(), |next| next.0);
        outline.press_arc(first, last);
    }
    let mut force = Twist::ZERO;
    for (probe, head) in probes.iter().zip(outline.heads) {
        force += Twist::acting_at(probe.normal * -head, probe.arm);
    }
    force * world.settings().gravity.abs()
}

impl Outline<'_> {
    fn probe(&self, index: usize) -> &Probe {
        &self.probes[index % self.probes.len()]
    }

    fn is_dry(&self, index: usize) -> bool {
        let probe = self.probe(index);
        probe.matter <= Matter::Liquid && !is_standing_liquid(self.world, probe.pos)
    }

    fn depth(&self, index: usize) -> f32 {
        self.centre_depth + self.probe(index).arm.y * self.world.down() as f32
    }

    /// The mass of a cell of the liquid at a wet face.
    fn density(&self, index: usize) -> f32 {
        mass_of(self.world.material(self.probe(index).pos))
    }

    /// Raises the pressure on a face to `head`.
    fn press(&mut self, index: usize, head: f32) {
        let count = self.heads.len();
        self.heads[index % count] = if self.is_under_trapped_gas { head } else { self.heads[index % count].max(head) };
    }

    /// Presses on an outline that has no break. The same pressure all round adds up to nothing, so the liquid need only
    /// be followed to the top of the body.
    fn press_all_round(&mut self, wet: &[usize], body: &Body) {
        let Some(&highest) = wet.iter().min_by(|&&a, &&b| self.depth(a).total_cmp(&self.depth(b))) else { return };
        let top = level::climb(self.world, self.probe(highest).pos, body.layout.area.height() + 1);
        // This allows for the liquid being held under a ceiling that is level with the body's own top.
        let level = level::depth_of_top(self.world, top) - WATERLINE_TOLERANCE;
        self.press_between(highest, highest + self.probes.len(), [Some(level); 2]);
    }

    /// Presses on the arc from the wet face `first` to the wet face `last`, and a little beyond both.
    fn press_arc(&mut self, first: usize, last: usize) {
        let [start, end] = self.levels_at_ends(first, last);
        // An end that is shut in by solids has no level of its own, and takes that of the other.
        let trusts_start = start.is_free || (!end.is_free && start.depth <= end.depth);
        let trusts_end = end.is_free || !trusts_start;
        let is_trapped = |index: usize| self.world.is_trapped_gas(self.probe(index).pos);
        self.is_under_trapped_gas = is_trapped(first + self.probes.len() - 1) || is_trapped(last + 1);
        let heads =
            self.press_between(first, last, [trusts_start.then_some(start.depth), trusts_end.then_some(end.depth)]);
        self.is_under_trapped_gas = false;
        self.press_beyond(first, self.probes.len() - 1, heads[0]);
        self.press_beyond(last, 1, heads[1]);
    }

    /// The levels at the two ends of an arc, as they would be if the raster were just where the body is.
    ///
    /// A raster displaces liquid a whole row at a time. The level would jump with it, and keep the body bobbing.
    fn levels_at_ends(&self, first: usize, last: usize) -> [Level; 2] {
        let levels = [first, last].map(|index| level::level_over(self.world, self.probe(index).pos, self.reach));
        let [[left, right], [other_left, other_right]] = levels.map(|level| level.columns);
        let shared_columns = (right.min(other_right) - left.max(other_left) + 1).max(0);
        let surface_width = (right - left + 1) + (other_right - other_left + 1) - shared_columns;
        let waterline_width: f32 = (first..=last).map(|index| self.probe(index).normal.y).sum();
        let ratio = (waterline_width * self.world.down() as f32 / surface_width as f32).clamp(-1.0, MOST_LEVEL_GAIN);
        levels.map(|level| Level { depth: level.depth - self.lag * ratio, ..level })
    }

    /// Presses on the faces from `first` to `last`, given the level at one of them or both. Returns their two heads.
    fn press_between(&mut self, first: usize, last: usize, levels: [Option<f32>; 2]) -> [f32; 2] {
        // These are counted from the head at the first face, through whatever liquids lie along the way.
        let mut gains = vec![0.0];
        let mut density = self.density(first);
        for index in first + 1..=last {
            if is_standing_liquid(self.world, self.probe(index).pos) {
                density = self.density(index);
            }
            gains.push(gains[gains.len() - 1] + density * (self.depth(index) - self.depth(index - 1)));
        }
        let whole_gain = gains[last - first];
        let by_start = levels[0].map(|level| self.density(first) * (self.depth(first) - level));
        let by_end = levels[1].map(|level| density * (self.depth(last) - level) - whole_gain);
        let [by_start, by_end] = [by_start.or(by_end), by_end.or(by_start)].map(Option::unwrap_or_default);
        // Where the two ends disagree, as in a wave or across a dam, the difference is spread along the arc.
        let tolerance = LEVEL_TOLERANCE * density;
        let difference = by_end - by_start;
        let slope = difference - difference.clamp(-tolerance, tolerance);
        let mean = (by_start + by_end) / 2.0;
        for (index, gain) in (first..).zip(gains) {
            let share_of_way = (index - first) as f32 / (last - first).max(1) as f32;
            self.press(index, mean + gain + slope * (share_of_way - 0.5));
        }
        [mean - slope / 2.0, mean + whole_gain + slope / 2.0]
    }

    /// Carries the pressure on from the `end` of an arc, where it is `head`, for as long as the faces are under the level.
    fn press_beyond(&mut self, end: usize, step: usize, head: f32) {
        let density = self.density(end);
        for index in (1..self.probes.len()).map(|count| end + count * step) {
            let head_here = head + density * (self.depth(index) - self.depth(end));
            let is_too_deep = self.is_dry(index) && head_here > density * WATERLINE_TOLERANCE;
            // A puddle on a deck does not weigh on the rest of it.
            let is_deck = self.probe(index).normal.y * (self.world.down() as f32) < -DECK_COSINE;
            if head_here <= 0.0 || is_too_deep || is_deck || is_standing_liquid(self.world, self.probe(index).pos) {
                return;
            }
            self.press(index, head_here);
        }
    }
}
