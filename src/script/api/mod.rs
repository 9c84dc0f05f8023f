//! The `silt`, `world`, `cell` and `draw` tables that scripts call.
//!
//! A *native* is a Lua function that is written in Rust. It is given an [`Access`](super::Access), from which it reads
//! its arguments and reaches the world. Each file of natives lists them in a table, by their Lua names. Each mod gets
//! Lua tables of its own, so that a name such as `"slime"` means what it does in that mod.
//!
//! The files lie in layers, and each imports only from those below it:
//!
//! | layer | files |
//! |---|---|
//! | the Lua tables | `builder` |
//! | natives that build on others | `cell`, `drawing`, `figures`, `bodies`, `joints`, `zones` |
//! | natives | `carrying`, `local`, `offering`, `player`, `pressure`, `reaching`, `settings`, `signs`, `silt`, `text_picture`, `zone_readings` |
//! | what natives share | `body_defs`, `definitions`, `guards`, `offer_defs`, `pen`, `world_def`, `zone_costs`, `zone_defs` |

mod bodies;
mod body_defs;
mod builder;
mod carrying;
mod cell;
mod definitions;
mod drawing;
mod figures;
mod guards;
mod joints;
mod local;
mod offer_defs;
mod offering;
mod pen;
mod player;
mod pressure;
mod reaching;
mod settings;
mod signs;
mod silt;
mod text_picture;
mod world_def;
mod zone_costs;
mod zone_defs;
mod zone_readings;
mod zones;

pub use self::{
    body_defs::{BodyDef, JointDef, JointOptionsDef},
    builder::Builder,
    offer_defs::{ButtonDef, ControlDef, GeneratorDef, SettingDef, ToolDef, ToolUseDef, ViewDef, read_option_values},
    world_def::{ConfigureDef, WorldDef},
    zone_defs::{SmokeZoneDef, SphZoneDef},
};
