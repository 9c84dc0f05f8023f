//! How particles meet walls, which are pixels that may change on any tick.
//!
//! # A wall acts twice
//!
//! **It stands in for liquid.** A particle beside a wall has no neighbours on that side, so its density would read
//! low, and the liquid would pack against the wall to make up for it. So a wall adds to the density of a particle that
//! is within a pixel of it, and repels it along the exact gradient of what it adds. Any other force would feed in
//! energy, which keeps a pool trembling and holds the liquid in a narrow pipe below its level. The wall's density also
//! sets the friction of thick liquids. [`coverage`] works it out, from the voxels around the particle.
//!
//! **It stops any move into it.** Pressure alone would leak under enough load. So a particle moves one axis at a time,
//! and a move that would end in a wall is refused, and that part of its velocity is reflected. A substep moves it less
//! than a pixel, so it can neither skip a wall one pixel thick, nor slip between two pixels that meet at a corner.
//!
//! # Tiles
//!
//! The walls are kept in square *tiles*. A tile holds its *patch*: its own pixels, and an *apron* around them that
//! takes in every wall that can affect a particle in it. So a tile never needs to look at another.
//!
//! ```text
//! |<------------------ patch: 20 pixels ------------------>|
//! | apron: 2 |<--------- tile: 16 pixels ------>| apron: 2 |
//! ```
//!
//! Each tick, the patches are read for the tiles that have a particle and for the eight around each, which is further
//! than a particle can go. No tile is kept where the patch is all open. Away from the walls, a particle skips both
//! their density and the test for collisions.
//!
//! # Depth
//!
//! A 3D zone has three kinds of wall:
//!
//! ```text
//!  front, z = 0   ====================      Seen from above.
//!                   ##                      =  the ends of the zone
//!                   ##        ++            #  a full wall, whose inset is 0
//!                   ##                      +  a thin wall, whose inset is 1
//!  back, z = 3    ====================
//! ```

mod coverage;
mod tile;
mod tile_map;

pub use self::{
    coverage::Coverage,
    tile::{APRON, PATCH, Patch, TILE},
    tile_map::Walls,
};
