//! Places the proxy cells of a zone, after the solver has moved its particles.
//!
//! A proxy cell counts as one cell of matter, so it must stand for exactly `depth` particles of one material: a
//! *group*. Groups are made afresh in every tick. Particles do not lie evenly, so some pixels have more than a group
//! and some have less. If each pixel used only its own, a pool would have holes for air to be in, and many particles
//! would have no cell. So every particle is listed under its pixel as *unplaced*, and three passes follow.
//!
//! 1. **Own pixel.** Each pixel that has a full group of its own gets a proxy cell for it. A gas or a floating powder
//!    that is in the way is raised to the air above, if that is near.
//! 2. **Nearby.** Each pixel that still has unplaced particles searches the pixels around it, for the rest of a group
//!    and for air to put the cell in. It does so again until it has no particles left, or a search fails.
//! 3. **Carrying.** Each particle that is still unplaced carries its own contents until the next tick.
//!
//! This is a row of five pixels in a zone of depth 2:
//!
//! ```text
//!                   unplaced particles     proxy cells
//! at first          2   3   1   0   1      .   .   .   .   .
//! after pass 1      0   1   1   0   1      P   P   .   .   .
//! after pass 2      0   0   0   0   1      P   P   P   .   .      The last particle carries its contents.
//! ```
//!
//! Pass 1 ends before pass 2 begins, so that no pixel is taken from the particles that fill it. Placing moves no
//! particle: a proxy cell may be up to three steps from the pixel whose search placed it.
//!
//! On odd ticks each pixel's list is in the opposite order, so that no particle is always the one left over. The search
//! is mirrored too, so that it favours neither left nor right.

use super::{
    floating::{float_powders, raise_lighter_cell},
    materials::mover,
    pixel_lists::PixelLists,
};
use crate::{
    fluid::sph::Particle,
    registry::{EMPTY, Kind, MaterialId},
    world::{Contents, ContentsAt, Pos, Proxies, Region, SphZone, World, shapes::Rect},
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

/// A particle in the group that is being made.
struct GroupMember {
    particle: usize,
    /// The pixel whose list it goes back to if the group cannot be placed.
    pixel: usize,
}

/// The state of the three passes.
struct Placement<'a> {
    world: &'a mut World,
    /// The `id` of each is an index into `lifted` while it is unplaced, and a [`ContentsAt`] afterwards.
    particles: &'a mut [Particle],
    /// The contents that the particles had when the solver ran.
    lifted: &'a [Contents],
    proxies: &'a mut Proxies,
    area: Rect,
    /// How many particles make a full group, which is the zone's depth.
    group_size: usize,
    /// Whether the lists and the search are in the opposite order in this tick.
    is_reversed: bool,
    unplaced: PixelLists<'a>,
    /// The group that is being made. Its members are out of `unplaced`, and it is empty between tries.
    group: Vec<GroupMember>,
}

/// Gives every particle a proxy cell, or else contents to carry. They must all be inside the zone.
/// Their ids are indices into `lifted`, and become [`ContentsAt`]s.
pub fn place_proxies(world: &mut World, sph_zone: &mut SphZone, region: Region, lifted: &[Contents]) {
    let SphZone { particles, proxies, carried, heads, .. } = sph_zone;
    let mut placement = Placement {
        is_reversed: world.tick() % 2 == 1,
        unplaced: PixelLists::new(heads, region.area.area() as usize, particles.len()),
        group: Vec::new(),
        group_size: region.depth as usize,
        area: region.area,
        world,
        particles,
        lifted,
        proxies,
    };

    let mut unfinished_pixels = Vec::new();
    for pos in placement.list_particles() {
        placement.place_in_own_pixel(pos);
        if placement.first_material(pos).is_some() {
            unfinished_pixels.push(pos);
        }
    }
    for &pos in &unfinished_pixels {
        placement.place_nearby(pos);
    }
    for &pos in &unfinished_pixels {
        placement.carry_contents(pos, carried);
    }
    float_powders(world, proxies, region.area);
}

impl Placement<'_> {
    /// Lists every particle under its pixel. Returns the pixels that have any, each once.
    fn list_particles(&mut self) -> Vec<Pos> {
        let count = self.particles.len();
        let mut occupied = Vec::with_capacity(count / self.group_size);
        for turn in 0..count {
            let particle = if self.is_reversed { count - 1 - turn } else { turn };
            let pos = Pos::under(self.particles[particle].position);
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
    fn place_in_own_pixel(&mut self, pos: Pos) {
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
    fn place_nearby(&mut self, pos: Pos) {
        while let Some(material) = self.first_material(pos) {
            let Some(air) = self.search(pos, material) else {
                self.put_group_back();
                return;
            };
            self.place_group(air);
        }
    }

    /// Pass 3: gives each unplaced particle of a pixel its own copy of its contents.
    fn carry_contents(&mut self, pos: Pos, carried: &mut Vec<Contents>) {
        while let Some(index) = self.unplaced.pop(self.area.index_of(pos)) {
            let particle = &mut self.particles[index];
            carried.push(self.lifted[particle.id as usize].clone());
            particle.id = ContentsAt::Carried(carried.len() - 1).id();
        }
    }

    /// Fills the group from the pixels around `centre`, nearest first. Returns the nearest air, or `None` if there is
    /// none within reach or the group could not be filled.
    fn search(&mut self, centre: Pos, material: MaterialId) -> Option<Pos> {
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

    /// Returns whether a pixel is in the zone, and holds a liquid or a gas.
    #[inline]
    fn is_searchable(&self, pos: Pos) -> bool {
        self.area.contains(pos) && matches!(mover(self.world, self.world.id(pos)).kind, Kind::Liquid | Kind::Gas)
    }

    /// Returns the material of a pixel's first unplaced particle, if it has one.
    #[inline]
    fn first_material(&self, pos: Pos) -> Option<MaterialId> {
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
