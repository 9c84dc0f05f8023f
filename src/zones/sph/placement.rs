//! Gathers unplaced particles into groups, and puts down their proxy cells. [`proxies`](super::proxies) defines the
//! terms, and runs the passes.

use super::{bodies::PixelFinder, floating::raise_lighter_cell, materials::mover, pixel_lists::PixelLists};
use crate::{
    fluid::sph::{BATCH, Particle},
    registry::{EDGE, EMPTY, Kind, MaterialId},
    workers::Workers,
    world::{Contents, ContentsAt, PlainProxy, Pos, Proxies, Region, World, shapes::Rect},
};

/// One pixel of the search in pass 2.
struct SearchStep {
    /// Where it is, from the pixel that searches.
    offset: [i32; 2],
    /// The index in [`SEARCH`] of the pixel beside it through which it is reached.
    parent: usize,
}

const fn step(dx: i32, dy: i32, parent: usize) -> SearchStep {
    SearchStep { offset: [dx, dy], parent }
}

/// The pixels within three steps, nearest first. The search reaches one only if it has reached its parent, and never
/// reaches a solid or a powder, so it cannot cross a wall. These are their indices:
///
/// ```text
///             24
///         19  12  20
///     17   7   4   8  18
/// 22  10   2   0   3  11  23
///     15   5   1   6  16
///         13   9  14
///             21
/// ```
#[rustfmt::skip]
const SEARCH: [SearchStep; 25] = [
    step(0, 0, 0),
    step(0, 1, 0), step(-1, 0, 0), step(1, 0, 0), step(0, -1, 0),
    step(-1, 1, 1), step(1, 1, 1), step(-1, -1, 2), step(1, -1, 3),
    step(0, 2, 1), step(-2, 0, 2), step(2, 0, 3), step(0, -2, 4),
    step(-1, 2, 5), step(1, 2, 6), step(-2, 1, 10), step(2, 1, 11),
    step(-2, -1, 7), step(2, -1, 8), step(-1, -2, 12), step(1, -2, 12),
    step(0, 3, 9), step(-3, 0, 10), step(3, 0, 11), step(0, -3, 12),
];

/// How many steps from its pixel a search reaches.
const SEARCH_REACH: i32 = 3;

/// A particle in the group that is being made.
struct GroupMember {
    particle: usize,
    /// The pixel whose list it goes back to if the group cannot be placed.
    pixel: usize,
}

/// The pixel that a particle has come to.
#[derive(Clone, Copy)]
struct Arrival {
    pos: Pos,
    /// Its proxy cell, if it is a full group by itself and has plain contents.
    alone: Option<PlainProxy>,
}

/// The state of the passes.
pub struct Placement<'a> {
    pub world: &'a mut World,
    /// The `id` of each is an index into `lifted` while it is unplaced, and a [`ContentsAt`] afterwards.
    particles: &'a mut [Particle],
    /// The contents that the particles had when the solver ran.
    lifted: &'a [Contents],
    pub proxies: &'a mut Proxies,
    pub area: Rect,
    /// How many particles make a full group, which is the zone's depth.
    group_size: usize,
    /// Whether the lists and the search are in the opposite order in this tick.
    is_reversed: bool,
    unplaced: PixelLists<'a>,
    /// The group that is being made. Its members are out of `unplaced`, and it is empty between tries.
    group: Vec<GroupMember>,
}

impl<'a> Placement<'a> {
    /// Starts with no particle listed. `heads` is a buffer that is kept between ticks.
    pub fn new(
        world: &'a mut World,
        particles: &'a mut [Particle],
        lifted: &'a [Contents],
        proxies: &'a mut Proxies,
        region: Region,
        heads: &'a mut Vec<u32>,
    ) -> Self {
        Self {
            is_reversed: world.tick() % 2 == 1,
            unplaced: PixelLists::new(heads, region.area.area() as usize, particles.len()),
            group: Vec::new(),
            group_size: region.depth as usize,
            area: region.area,
            world,
            particles,
            lifted,
            proxies,
        }
    }

    /// Lists under its pixel every particle that cannot be placed at once. Returns the pixels that have any, each once.
    pub fn list_particles(&mut self, finder: &PixelFinder, workers: Workers) -> Vec<Pos> {
        let batches = workers.map(self.particles.chunks(BATCH), |batch| {
            Vec::from_iter(batch.iter().map(|particle| {
                let [vx, vy, _] = particle.velocity;
                let contents = &self.lifted[particle.id as usize];
                let alone = if self.group_size == 1 { PlainProxy::of(contents, [vx, vy]) } else { None };
                Arrival { pos: finder.pixel_of(particle.position), alone }
            }))
        });

        let count = self.particles.len();
        let mut occupied = Vec::new();
        for turn in 0..count {
            let particle = if self.is_reversed { count - 1 - turn } else { turn };
            let Arrival { pos, alone } = batches[particle / BATCH][particle % BATCH];
            let id = ContentsAt::Proxy(self.proxies.len()).id();
            if alone.is_some_and(|proxy| self.proxies.place_in_air(self.world, pos, proxy)) {
                self.particles[particle].id = id;
                continue;
            }
            let pixel = self.area.index_of(pos);
            if self.unplaced.first(pixel).is_none() {
                occupied.push(pos);
            }
            self.unplaced.push(pixel, particle);
        }
        // Only the order within a pixel is to change. The pixels still follow the order of the particles.
        if self.is_reversed {
            occupied.reverse();
        }
        occupied
    }

    /// Pass 1: tries to place one group, of the material of a pixel's first particle, from and in that pixel alone.
    #[inline]
    pub fn place_in_own_pixel(&mut self, pos: Pos) {
        if self.world.cell(pos).is_proxy() {
            return;
        }
        let Some(material) = self.first_material(pos) else { return };
        self.fill_group_from(pos, material);
        let is_air = self.world.id(pos) == EMPTY || raise_lighter_cell(self.world, pos, material);
        if is_air && self.is_group_full() {
            self.place_group(pos);
        } else {
            self.put_group_back();
        }
    }

    /// Pass 2: places groups near a pixel, until it has no unplaced particles or a search fails.
    pub fn place_nearby(&mut self, pos: Pos) {
        while let Some(material) = self.first_material(pos) {
            let Some(air) = self.search(pos, material) else {
                self.put_group_back();
                return;
            };
            self.place_group(air);
        }
    }

    /// Pass 3: tries to place a group in a pixel of air, of the material of the nearest unplaced particle.
    pub fn place_from_nearby(&mut self, air: Pos) -> bool {
        let mut in_zone = SEARCH.iter().map(|step| air + step.offset).filter(|&pos| self.area.contains(pos));
        let Some(material) = in_zone.find_map(|pos| self.first_material(pos)) else { return false };
        // The search starts in air, so that is the nearest.
        let is_found = self.search(air, material).is_some();
        if is_found {
            self.place_group(air);
        } else {
            self.put_group_back();
        }
        is_found
    }

    /// Pass 4: gives each unplaced particle of a pixel its own copy of its contents.
    pub fn carry_contents(&mut self, pos: Pos, carried: &mut Vec<Contents>) {
        while let Some(index) = self.unplaced.pop(self.area.index_of(pos)) {
            let particle = &mut self.particles[index];
            carried.push(self.lifted[particle.id as usize].clone());
            particle.id = ContentsAt::Carried(carried.len() - 1).id();
        }
    }

    /// Fills the group from the pixels around `centre`, nearest first. Returns the nearest air, or `None` if there is
    /// none within reach or the group could not be filled.
    fn search(&mut self, centre: Pos, material: MaterialId) -> Option<Pos> {
        // From a body's cell, or from the seal of a gap, a search would come out on both sides of the hull.
        if self.world.id(centre) == EDGE || self.world.layers.bodies.occupied.contains(centre) {
            return None;
        }
        if !self.could_find_air(centre) {
            return None;
        }
        let mirror = if self.is_reversed { -1 } else { 1 };
        let mut is_reached = [false; SEARCH.len()];
        let mut nearest_air = None;
        for (index, step) in SEARCH.iter().enumerate() {
            let pos = centre + [step.offset[0] * mirror, step.offset[1]];
            // The centre is always reached: particles can be in the pixel of a sinking grain or of a thin wall.
            is_reached[index] = index == 0 || (is_reached[step.parent] && self.is_searchable(pos));
            if !is_reached[index] {
                continue;
            }
            if nearest_air.is_none() && self.world.id(pos) == EMPTY {
                nearest_air = Some(pos);
            }
            self.fill_group_from(pos, material);
            if nearest_air.is_some() && self.is_group_full() {
                return nearest_air;
            }
        }
        None
    }

    /// Whether there may be air among the pixels of a search. Deep in a pool there is none, and this finds that out with no
    /// branch for each pixel.
    #[inline]
    fn could_find_air(&self, centre: Pos) -> bool {
        if !self.world.bounds().grown(-SEARCH_REACH).contains(centre) {
            return true;
        }
        let grid = self.world.grid();
        SEARCH.iter().fold(false, |any, step| any | (grid.cells()[grid.index(centre + step.offset)].material == EMPTY))
    }

    /// Returns whether a pixel is in the zone, and holds a liquid or a gas.
    #[inline]
    fn is_searchable(&self, pos: Pos) -> bool {
        self.area.contains(pos) && matches!(mover(self.world, self.world.id(pos)).kind, Kind::Liquid | Kind::Gas)
    }

    /// Returns the material of a pixel's first unplaced particle, if it has one.
    #[inline]
    pub fn first_material(&self, pos: Pos) -> Option<MaterialId> {
        let particle = self.unplaced.first(self.area.index_of(pos))?;
        Some(self.lifted[self.particles[particle].id as usize].cell.material)
    }

    #[inline]
    fn is_group_full(&self) -> bool {
        self.group.len() == self.group_size
    }

    /// Moves a pixel's unplaced particles of one material into the group, until that is full.
    #[inline]
    fn fill_group_from(&mut self, pos: Pos, material: MaterialId) {
        let pixel = self.area.index_of(pos);
        let has_material =
            |particle: usize| self.lifted[self.particles[particle].id as usize].cell.material == material;
        while !self.is_group_full()
            && let Some(particle) = self.unplaced.remove_first(pixel, has_material)
        {
            self.group.push(GroupMember { particle, pixel });
        }
    }

    /// Returns the group's members to the fronts of the lists that they came from.
    #[inline]
    fn put_group_back(&mut self) {
        while let Some(member) = self.group.pop() {
            self.unplaced.push(member.pixel, member.particle);
        }
    }

    /// Puts down the proxy cell of a full group. It has the contents of the first member, with the mean velocity and
    /// temperature of them all.
    #[inline]
    fn place_group(&mut self, at: Pos) {
        let first = &self.particles[self.group[0].particle];
        let mut contents = self.lifted[first.id as usize].clone();
        let id = ContentsAt::Proxy(self.proxies.len()).id();
        let mut velocity = [0.0; 2];
        // Temperatures are summed as differences from the first, so that equal ones are not changed by rounding.
        let mut warming = 0.0;
        for member in self.group.drain(..) {
            let particle = &mut self.particles[member.particle];
            velocity[0] += particle.velocity[0];
            velocity[1] += particle.velocity[1];
            warming += self.lifted[particle.id as usize].temperature - contents.temperature;
            particle.id = id;
        }
        if self.group_size > 1 {
            velocity = velocity.map(|sum| sum / self.group_size as f32);
            warming /= self.group_size as f32;
        }
        contents.cell.throw(velocity);
        contents.temperature += warming;
        self.proxies.place(self.world, at, contents);
    }
}
