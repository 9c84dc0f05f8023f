//! Every size that the game refuses to go past. `docs/limits.md` lists them for users.

const MIB: usize = 1 << 20;

pub const WORLD_SIDE: i32 = 8_192;
pub const WORLD_CELLS: i64 = 1 << 24;
pub const BLAST_RADIUS: f64 = 256.0;
/// Ids are 16 bits, and the engine's own materials count too.
pub const MATERIALS: usize = 65_535;
pub const REACTIONS_AND_RULES: usize = 262_144;
pub const STATE_FIELDS: usize = 64;
pub const RULE_SIDE: usize = 5;
/// Cells that anything moves in one tick. The motion stage's parallel schedule relies on it.
pub const SPEED: i32 = 16;
pub const COLDEST: f64 = -273.15;
pub const HOTTEST: f64 = 100_000.0;

pub const ZONES: usize = 64;
pub const ZONE_DEPTH: u32 = 128;
/// In all zones together.
pub const PARTICLES: usize = 2_000_000;
/// Cells that wait for room to land. Past this, what is drawn over is replaced rather than pushed aside.
pub const PENDING_MATTER: usize = 1 << 20;
pub const SMOKE_CELLS: usize = 8 << 20;

/// The most signs in a world.
pub const SIGNS: usize = 4_096;
/// The most characters on a sign.
pub const SIGN_LENGTH: usize = 500;

pub const MODS: usize = 2_048;
pub const SOURCE_BYTES: usize = 32 * MIB;
pub const NESTING: usize = 64;
pub const IMAGE_SIDE: u32 = 4_096;

pub const HISTORY_BYTES: usize = 512 * MIB;
/// Packed or unpacked. The largest world with the most that its zones can hold is well under it.
pub const SAVE_BYTES: u64 = 2 << 30;

pub const LUA_MEMORY: usize = 512 * MIB;
pub const STORAGE_BYTES: usize = 16 * MIB;
/// Different functions, coroutines and metatables in storage that undo can bring back, between two reloads.
pub const STORED_FUNCTIONS: usize = 65_536;
/// Lua budgets are in steps: a loop iteration or a call is one step.
pub const HOOK_STEPS_PER_TICK: i64 = 60_000_000;
pub const LOAD_STEPS: i64 = 120_000_000;
pub const SCRIPT_STEPS: i64 = 1_000_000_000;
