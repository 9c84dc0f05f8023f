//! How particles meet walls, which are pixels that may change on any tick.
//!
//! # A wall acts twice
//!
//! **It stands in for liquid.** A particle beside a wall has no neighbours on that side, so its density would read
//! low, and the liquid would pack against the wall to make up for it. So each voxel of wall counts as a particle at
//! rest. It adds to the density, and repels as if it had the same pressure as the particle that feels it. Its density
//! also sets the friction of thick liquids.
//!
//! **It stops any move into it.** Pressure alone would leak under enough load. So a particle moves one axis at a time,
//! and a move that would end in a wall is refused, and that part of its velocity is reflected. A substep moves it less
//! than a pixel, so it can neither skip a wall one pixel thick, nor slip between two pixels that meet at a corner.
//!
//! # The baked field
//!
//! Walls do not move during a tick, so their density and repulsion depend only on where a particle is. These are
//! summed once (*baked*) at the centre of each pixel (a *node*), and a particle interpolates between the four nodes
//! around it. A wall then costs the same whatever its shape, and takes no part in the neighbour search.
//!
//! The field is kept in square *tiles*. A tile is baked from its *patch*: its own pixels, and an *apron* around them
//! that takes in every wall that can affect its nodes. So a tile never needs to look at another.
//!
//! ```text
//! |<------------------ patch: 24 pixels ------------------>|
//! | apron: 4 |<--------- tile: 16 pixels ------>| apron: 4 |
//!          |<------------- 18 nodes -------------->|
//! ```
//!
//! Each tick, the patches are read for the tiles that have a particle and for the eight around each, which is further
//! than a particle can go. A tile is baked again only if its patch has changed. None is kept where the patch is all
//! open, and those baked from equal patches in one tick are shared. Away from the field, a particle skips both the
//! interpolation and the test for collisions.
//!
//! # Depth
//!
//! The field is 2D even in a 3D zone, which has three kinds of wall:
//!
//! ```text
//!  front, z = 0   ====================      Seen from above.
//!                   ##                      =  the ends of the zone
//!                   ##        ++            #  a full wall, whose inset is 0
//!                   ##                      +  a thin wall, whose inset is 1
//!  back, z = 3    ====================
//! ```
//!
//! - A full wall is the same at every z, so each of its pixels is baked as a column of voxels with no end.
//! - A thin wall is baked in the same way, but into lanes of its own, along with its inset. A particle scales these by
//!   how much of its kernel lies within the wall's span of z. That is the difference of two half-spaces, which are
//!   looked up in one table. Where unlike insets are near each other, their mean is used.
//! - The front and the back are half-spaces too. They fill only the part of the kernel that other walls leave free,
//!   so that a corner is not counted twice.

mod half_space;
mod tile;
mod tile_map;

pub use self::{
    tile::{PATCH, Patch},
    tile_map::{WallSample, Walls},
};
