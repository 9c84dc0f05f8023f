//! The plain numeric fields of a material, and their defaults, which depend on its kind.

use super::{
    read::Field,
    schema::{Kind, MaterialDef},
    sound::Sound,
};

/// A powder with at least this friction rattles rather than rustles.
const COARSE_FRICTION: f32 = 0.55;
/// A liquid with at least this viscosity plops rather than splashes.
const THICK_VISCOSITY: f32 = 0.5;
/// A gas that is made at least this hot, in °C, is taken for a flame.
const FLAME_TEMPERATURE: f32 = 400.0;

/// The temperature of `empty`, and of new cells by default, in °C.
pub const ROOM_TEMPERATURE: f32 = 20.0;
/// The density of `empty`, in kg/m³. Whatever is lighter rises.
pub const AIR_DENSITY: f32 = 1.2;

/// Declares [`Numbers`] and [`DEFAULTS`] from one list, so that the compiler, `silt.get` and the reference page agree.
/// Each field has the name that it has in [`MaterialDef`], and its defaults for a solid, a powder, a liquid and a gas.
macro_rules! numbers {
    ($($(#[$meta:meta])* $field:ident: $defaults:expr,)*) => {
        /// The plain numeric fields of a material, with the defaults filled in.
        #[derive(Clone, Debug)]
        pub struct Numbers {
            $($(#[$meta])* pub $field: f32,)*
        }

        impl Numbers {
            /// Takes each number from `def`, or else from the defaults of its kind.
            pub(super) fn of(def: &MaterialDef) -> Self {
                let kind = def.kind.or_else_use(Kind::Solid) as usize;
                Self { $($field: def.$field.or_else_use($defaults[kind]),)* }
            }

            /// Each number with the name of its field.
            pub fn by_name(&self) -> impl Iterator<Item = (&'static str, f32)> {
                [$((stringify!($field), self.$field)),*].into_iter()
            }
        }

        /// The name of each field, with its defaults in the order of [`Kind::ALL`].
        const DEFAULTS: &[(&str, [f32; 4])] = &[$((stringify!($field), $defaults)),*];
    };
}

numbers! {
    /// The density in kg/m³, which decides what sinks through what.
    density: [2500.0, 1600.0, 1000.0, 0.6],
    /// The top speed in cells a tick, down or, if the material is lighter than air, up.
    fall_speed: [6.0, 6.0, 6.0, 1.0],
    /// How many cells a liquid or a gas moves sideways in a tick.
    dispersion: [5.0, 5.0, 5.0, 2.0],
    /// The share of ticks, from 0 to 1, in which it does not flow sideways.
    viscosity: [0.0; 4],
    /// How steeply a powder piles, or how well a solid grips, from 0 to 1.
    friction: [0.3; 4],
    /// The share of its speed that a body keeps in an impact.
    bounce: [0.0; 4],
    /// How fast its surface runs round it for a body, in cells a tick clockwise.
    belt: [0.0; 4],
    /// The temperature of a newly drawn cell, in °C.
    temperature: [ROOM_TEMPERATURE; 4],
    /// How readily heat passes through it, from 0 for a perfect insulator to 1.
    heat_conductivity: [0.2; 4],
    /// The heat that warms a cell by one degree. Water's is 4.2.
    heat_capacity: [1.0; 4],
    /// How many times as fast as in air things burn beside it. At 0 it is no use to a fire.
    feeds_fire: [0.0; 4],
    /// How well it withstands a blast, from 0 to 1, which is blast-proof.
    hardness: [0.3, 0.0, 0.0, 0.0],
    /// How many times as much a new cell of a gas holds as a cell of open air does.
    expands: [1.0; 4],
    /// How far a smoke zone's air carries it, from 0 to 1.
    wind: [0.0, 0.0, 0.0, 1.0],
    /// The share of a deep zone's depth that it fills, from 0 to 1.
    thickness: [1.0; 4],
}

/// A material's `strength`, in atmospheres. Its default follows `hardness`, and is infinite for what no blast breaks.
pub(super) fn strength_of(def: &MaterialDef) -> f32 {
    const AT_NO_HARDNESS: f32 = 0.5;
    const GAIN_AT_HALF_HARDNESS: f32 = 3.0;
    let hardness = Numbers::of(def).hardness;
    def.strength.or_else_use(AT_NO_HARDNESS + GAIN_AT_HALF_HARDNESS * hardness / (1.0 - hardness))
}

/// The default of a plain numeric field in words, such as "6, 1 for a gas". A powder's default comes first, and
/// then each kind that differs from it. Returns `None` for any other field.
pub fn default_of(field: &str) -> Option<String> {
    let (_, defaults) = DEFAULTS.iter().find(|(name, _)| *name == field)?;
    let usual = defaults[Kind::Powder as usize];
    let mut text = usual.to_string();
    for (kind, &default) in Kind::ALL.iter().zip(defaults) {
        if default != usual {
            text += &format!(", {default} for a {}", kind.name());
        }
    }
    Some(text)
}

/// The `sound` of a material, or else the family that its other fields suggest.
pub(super) fn sound_of(def: &MaterialDef) -> Sound {
    let numbers = Numbers::of(def);
    let suggested = match def.kind.or_else_use(Kind::Solid) {
        Kind::Powder if numbers.friction >= COARSE_FRICTION => Sound::Gravel,
        Kind::Powder => Sound::Sand,
        Kind::Liquid if numbers.viscosity >= THICK_VISCOSITY => Sound::Mud,
        Kind::Liquid => Sound::Water,
        Kind::Gas if numbers.temperature >= FLAME_TEMPERATURE => Sound::Fire,
        Kind::Gas => Sound::Silent,
        Kind::Solid if def.conducts.or_else_use(false) => Sound::Metal,
        Kind::Solid if def.burn.is_some() => Sound::Wood,
        Kind::Solid => Sound::Stone,
    };
    def.sound.or_else_use(suggested)
}
