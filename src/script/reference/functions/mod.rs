//! Every member of the Lua API, with its Luau type and what it does. A test holds this to what the VM really has.
//!
//! A *member* is a function or a value in one of the API's tables. A *group* is a set of members that the documents
//! give under one heading.

mod body;
mod group;
mod player;
mod pressure;
mod silt;
mod world;
mod zone;

pub use self::group::Group;

/// Every group, in the order of the documents.
pub const GROUPS: &[Group] = &[
    silt::SILT,
    player::OFFERS,
    world::WORLD_AND_CELL,
    world::CELL,
    world::WORLD,
    body::BODIES_IN_WORLD,
    pressure::IN_WORLD_AND_CELL,
    pressure::IN_WORLD,
    player::IN_WORLD,
    player::DRAW,
    world::WORLD_IN_SCENES,
    player::IN_SCENES,
    zone::ZONE,
    body::BODY,
    body::JOINT,
];

/// The groups whose members `table` has.
pub fn groups_of(table: &str) -> impl Iterator<Item = &'static Group> {
    GROUPS.iter().filter(move |group| group.tables.contains(&table))
}

/// The names of all the members that `table` has anywhere.
pub fn members_of(table: &str) -> impl Iterator<Item = &'static str> {
    groups_of(table).flat_map(|group| group.members).map(|member| member.name)
}

/// The help for a mod that uses a member of which [`is_only_in_scenes`] holds.
pub const ONLY_IN_SCENES: &str =
    "only scenes, tests and the console have it; a button can start a scene with `world.open`";

/// Whether `name` is a member that a mod's own `world` lacks.
pub fn is_only_in_scenes(name: &str) -> bool {
    [world::WORLD_IN_SCENES, player::IN_SCENES].iter().flat_map(|group| group.members).any(|member| member.name == name)
}
