//! Every size that the game refuses to go past. `docs/limits.md` lists them for users.

use crate::platform::IS_WEB;

/// The bytes in a mebibyte.
const MIB: usize = 1 << 20;

// The world and its materials.

/// The greatest width or height of a world, in cells.
pub const WORLD_SIDE: i32 = 8_192;
/// The most cells in a world.
pub const WORLD_CELLS: i64 = 1 << 24;
/// The greatest radius of a blast, in cells.
pub const BLAST_RADIUS: f64 = 256.0;
/// The farthest that a script's ray goes, in cells.
pub const RAY_REACH: f64 = 32_768.0;
/// The greatest radius of a script's pull, in cells, and its greatest strength, in cells a tick.
pub const PULL_RADIUS: f64 = 512.0;
pub const PULL_STRENGTH: f64 = 16.0;
/// The farthest that a shock travels, in cells.
pub const SHOCK_REACH: i32 = 3 * BLAST_RADIUS as i32;
/// The most shocks that travel at once. Past this, the weakest is dropped.
pub const SHOCKS: usize = 64;
/// The most separate groups of blasts that are added up at once. Past this, the weakest is dropped.
pub const DETONATIONS: usize = 256;
/// The most materials. Their ids are 16 bits, and the engine's own materials count too.
pub const MATERIALS: usize = 65_535;
/// The most reactions and rules together.
pub const REACTIONS_AND_RULES: usize = 262_144;
/// The most state fields that one material may declare.
pub const STATE_FIELDS: usize = 64;
/// The greatest width or height of a rule's picture, in cells.
pub const RULE_SIDE: usize = 5;
/// The most cells that anything moves in one tick. The motion stage's parallel schedule relies on it.
pub const SPEED: i32 = 16;
/// The lowest temperature, in °C, which is absolute zero.
pub const COLDEST: f64 = -273.15;
/// The highest temperature, in °C.
pub const HOTTEST: f64 = 100_000.0;
/// The most signs in a world.
pub const SIGNS: usize = 4_096;
/// The most characters on a sign.
pub const SIGN_LENGTH: usize = 500;

// Bodies.

/// The most bodies in a world.
pub const BODIES: usize = 4_096;
/// The most cells in one body. No search for what holds a piece up goes farther than this.
pub const BODY_CELLS: usize = 1 << 17;
/// The most cells in all bodies together.
pub const ALL_BODY_CELLS: usize = 1 << 20;
/// The most joints in a world.
pub const JOINTS: usize = 4_096;

// Pressure.

/// The highest pressure, in atmospheres, and the most that a gas `expands`.
pub const PRESSURE: f64 = 1_000.0;
/// The most places at which gas from reactions waits for a cavity. Any more goes to the last of them.
pub const GAS_RELEASES: usize = 4_096;

// Zones.

/// The most zones in a world.
pub const ZONES: usize = 64;
/// The greatest depth of a zone, in pixels.
pub const ZONE_DEPTH: u32 = 128;
/// The most particles in all SPH zones together.
pub const PARTICLES: usize = 2_000_000;
/// The most cells' worth of matter that has left a zone and waits for a place to land. Past this, what is drawn over
/// is replaced rather than pushed aside.
pub const PENDING_MATTER: usize = 1 << 20;
/// The most cells in the grids of all smoke zones together.
pub const SMOKE_CELLS: usize = 8 << 20;

// Mods and their files.

/// The most mods, with the built-in ones.
pub const MODS: usize = 2_048;
/// The most errors, and the most warnings, that loading reports for one mod. The rest are counted.
pub const DIAGNOSTICS: usize = 30;
/// The greatest size of one file of a mod, or of a scene or a test.
pub const SOURCE_BYTES: usize = 32 * MIB;
/// The greatest size of a zip of mods, and of all that it unpacks to.
pub const PACK_BYTES: usize = 128 * MIB;
/// The most files and folders in such a zip.
pub const PACK_ENTRIES: usize = 16_384;
/// The longest path in such a zip.
pub const PACK_PATH_BYTES: usize = 1_024;
/// The most levels of anything that nests, such as RON values, Lua tables in a definition, a chain of `extends` or
/// the folders in a mod.
pub const NESTING: usize = 64;
/// The greatest width or height of an image, in pixels.
pub const IMAGE_SIDE: u32 = 4_096;
/// The most samples in a sound, for each of its channels.
pub const SOUND_SAMPLES: usize = 1 << 23;
/// The memory at which no more images are decoded, and the same for sounds. What is not in use is forgotten first.
pub const MEDIA_BYTES: usize = if IS_WEB { 512 * MIB } else { 1_024 * MIB };

// What mods show the player.

/// The most settings, controls, tools, buttons, views or generators that one mod may offer, of each kind.
pub const OFFERS: usize = 4_096;
/// The most characters of a message, a description or any other text that a mod shows.
pub const TEXT_LENGTH: usize = 1_000;
/// The most messages that one mod may say in a second.
pub const MESSAGES: usize = 30;
/// The most figures that one hook may draw in a picture.
pub const FIGURES: usize = 65_536;
/// The most cells that those may cover, beyond covering all that can be seen once.
pub const FIGURE_CELLS: i64 = 1 << 22;
/// The greatest volume of a sound that a script plays, and the most that its pitch is multiplied or divided by.
pub const SOUND_VOLUME: f64 = 2.0;
pub const SOUND_PITCH: f64 = 16.0;
/// The most calls of `world.sound` that are heard in a tick, and the most different sounds that they start.
pub const SOUND_REQUESTS: usize = 1_024;
pub const SOUNDS_PER_TICK: usize = 16;
/// The most notes that play at once.
pub const VOICES: usize = 128;
/// The most ticks that `run --wav` records, which is 20 minutes.
pub const TAPE_TICKS: u64 = 72_000;

// Snapshots.

/// The most memory that undo and rewind may hold. A browser gives the game 2 GiB in all.
pub const HISTORY_BYTES: usize = if IS_WEB { 256 * MIB } else { 512 * MIB };
/// The greatest size of a save, packed or unpacked. The largest world, with the most that its zones can hold, is well
/// under it.
pub const SAVE_BYTES: u64 = if IS_WEB { 512 << 20 } else { 2 << 30 };

// Lua. Its budgets are in steps, and a loop iteration or a call is one step.

/// The most memory that the Lua VM may hold, for all mods together.
pub const LUA_MEMORY: usize = 512 * MIB;
/// The greatest size of one mod's storage.
pub const STORAGE_BYTES: usize = 16 * MIB;
/// The most different functions, coroutines and metatables in storage that undo can bring back, between two reloads.
pub const STORED_FUNCTIONS: usize = 65_536;
/// The most Lua steps that one hook may take in a tick, over all its calls.
pub const HOOK_STEPS_PER_TICK: i64 = 60_000_000;
/// The most Lua steps that loading one mod may take.
pub const LOAD_STEPS: i64 = 120_000_000;
/// The most Lua steps that a scene, a test or a line at the console may take.
pub const SCRIPT_STEPS: i64 = 1_000_000_000;

// Time.

/// The ticks in a second of play, at the usual speed.
pub const TICKS_PER_SECOND: u64 = 60;
