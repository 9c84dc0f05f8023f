//! Makes the two documents that describe the modding API.
//!
//! The *stubs* are Luau type declarations, from which an editor completes and checks a mod's code. `siltworks new`
//! writes them into a new mod, and `docs/silt.d.luau` is a copy. The *page* is `docs/reference.md`, which only a test
//! makes. Both take their fields from the schema's `record!` declarations, and their functions from `functions`.

mod fields;
mod functions;
#[cfg(test)]
mod page;
mod stubs;
#[cfg(test)]
mod tests;

pub use self::{
    functions::{ONLY_IN_SCENES, is_only_in_scenes, members_of},
    stubs::stubs,
};
