//! A linked list of particles for each pixel of a zone, all kept in two flat arrays.
//!
//! A pixel is named by its place in the zone in reading order, and a particle by its index. A *link* is a particle's
//! index plus one, or [`END`].

/// The link at the end of a list, which is also the head of an empty one.
const END: u32 = 0;

/// The lists. They must all be emptied before this is dropped, so that the heads can be used again with no clearing.
pub struct PixelLists<'a> {
    /// For each pixel, the link to its first particle.
    heads: &'a mut [u32],
    /// For each particle, the link to the next one in its list.
    links: Vec<u32>,
}

impl<'a> PixelLists<'a> {
    /// Makes empty lists. `heads` is a buffer that is kept between ticks.
    pub fn new(heads: &'a mut Vec<u32>, pixel_count: usize, particle_count: usize) -> Self {
        if heads.len() != pixel_count {
            *heads = vec![END; pixel_count];
        }
        Self { heads, links: vec![END; particle_count] }
    }

    /// Returns the particle at the front of a pixel's list.
    #[inline]
    pub fn first(&self, pixel: usize) -> Option<usize> {
        follow(self.heads[pixel])
    }

    /// Adds a particle, which must be in no list, at the front of a pixel's.
    #[inline]
    pub fn push(&mut self, pixel: usize, particle: usize) {
        self.links[particle] = self.heads[pixel];
        self.heads[pixel] = particle as u32 + 1;
    }

    /// Removes the particle at the front of a pixel's list.
    #[inline]
    pub fn pop(&mut self, pixel: usize) -> Option<usize> {
        self.remove_first(pixel, |_| true)
    }

    /// Removes the first particle in a pixel's list that `is_wanted`.
    #[inline]
    pub fn remove_first(&mut self, pixel: usize, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let mut previous = None;
        let mut particle = self.first(pixel)?;
        while !is_wanted(particle) {
            previous = Some(particle);
            particle = follow(self.links[particle])?;
        }
        let next = self.links[particle];
        match previous {
            Some(previous) => self.links[previous] = next,
            None => self.heads[pixel] = next,
        }
        Some(particle)
    }
}

/// Returns the particle that a link leads to, or `None` for [`END`].
#[inline]
fn follow(link: u32) -> Option<usize> {
    Some(link.checked_sub(1)? as usize)
}
