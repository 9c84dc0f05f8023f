//! The scripts, as a tick sees them.

use crate::world::{Pos, World};

/// What a tick calls between its native stages. Each method borrows the world, and may change anything in it.
pub trait Hooks {
    /// Delivers the events that scripts have raised since the last tick's native stages. An event names a cell by its
    /// place, so this runs before anything moves.
    fn deliver_events(&mut self, world: &mut World);

    /// Tells `cells` that the player is about to erase them. Those that are to stay are taken out of the list.
    fn announce_erasing(&mut self, world: &mut World, cells: &mut Vec<Pos>);

    /// Delivers the events of this tick's native stages, and runs the hooks that are due.
    fn run_hooks(&mut self, world: &mut World);
}
