//! What the motion stage needs to know of a material.
//!
//! # What displaces what
//!
//! Whether a moving cell can take another's place depends on both kinds, both densities and the way that it moves.
//! All of that is folded into one comparison, `resistance < weight`, so that it needs no branch.
//!
//! The *weight* of a material is its density, negated if it rises. Its *class* says whether it is a powder and whether
//! it rises. The cell in the way has a *resistance* to each of the four classes:
//!
//! ```text
//!                              the moving cell
//!                      sinks, and is         rises, and is
//! the cell in the way  no powder   powder    no powder   powder
//!   solid                 ∞          ∞          ∞          ∞
//!   powder             density       ∞       −density      ∞
//!   liquid or gas      density    density    −density   −density
//!   `empty`              −∞         −∞         −∞         −∞
//! ```
//!
//! So what sinks passes through anything lighter, and, because both signs are turned, what rises passes through
//! anything heavier. Nothing passes through a solid, and no powder through another.

use crate::registry::{material::Material, numbers::AIR_DENSITY, schema::Kind};

/// Speeds are kept in eighths of a cell a tick, so that 16 cells, less one eighth, fit a signed byte.
pub const EIGHTHS: i32 = 8;

/// The bit of a class that is set for a powder.
const CLASS_POWDER: u8 = 1;
/// The bit of a class that is set for what rises.
const CLASS_RISES: u8 = 1 << 1;
/// All the bits of a class.
const CLASS_MASK: u8 = CLASS_POWDER | CLASS_RISES;

/// Chances are kept in 256ths, to be compared with one random byte. This one is a certainty.
const CERTAIN: f32 = 256.0;

/// For some values of `friction`, the cells that a heap widens by for each cell of height. They give slopes of 17°,
/// of 34° as for sand, of 45° as for gravel, and of 63°. Between them the width changes evenly.
const RUN_AT_FRICTION: [[f32; 2]; 4] = [[0.0, 3.3], [0.3, 1.48], [0.65, 1.0], [1.0, 0.5]];
/// How freely a thrown grain rolls on at a friction of 0.
const MAX_ROLL_CHANCE: f32 = 0.97;
/// How much that falls for each unit of friction.
const ROLL_LOSS_PER_FRICTION: f32 = 1.9;

/// How one material moves, and how it yields to others.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    /// For each class, what the weight of a moving cell must exceed for it to take this cell's place.
    resistance: [f32; 4],
    /// The density in kg/m³, negated for what rises.
    pub(super) weight: f32,
    /// Which of another cell's resistances applies to it: [`CLASS_POWDER`] and [`CLASS_RISES`], each set or not.
    class: u8,
    pub kind: Kind,
    /// This is 1 if it sinks in air, -1 if it rises, and 0 if it hangs.
    pub direction: i8,
    /// Its top speed down or up, in eighths of a cell a tick.
    pub top_speed: u8,
    /// Its top speed sideways, in eighths of a cell a tick.
    pub dispersion: u8,
    /// The chance, in 256ths, that it flows sideways in a tick.
    pub flow: u16,
    /// How much a heap of it widens for each cell of height, in 256ths of a cell.
    pub mean_run: u16,
    /// How freely a thrown grain rolls on over the ground, in 256ths.
    pub roll: u16,
}

impl Mover {
    /// Works out how `material` moves.
    pub(super) fn of(material: &Material) -> Self {
        let numbers = &material.numbers;
        let rises = numbers.density < AIR_DENSITY;
        let mut class = 0;
        if material.kind == Kind::Powder {
            class |= CLASS_POWDER;
        }
        if rises {
            class |= CLASS_RISES;
        }

        let roll_chance = MAX_ROLL_CHANCE - numbers.friction * ROLL_LOSS_PER_FRICTION;
        Self {
            resistance: std::array::from_fn(|class| resistance_to(class as u8, material)),
            weight: if rises { -numbers.density } else { numbers.density },
            class,
            kind: material.kind,
            direction: if rises { -1 } else { i8::from(numbers.density > AIR_DENSITY) },
            top_speed: to_eighths(numbers.fall_speed),
            dispersion: to_eighths(numbers.dispersion),
            flow: to_256ths(1.0 - numbers.viscosity),
            mean_run: (run_at(numbers.friction) * CERTAIN) as u16,
            roll: to_256ths(roll_chance),
        }
    }

    /// The material's density, in kg/m³.
    #[inline(always)]
    pub fn density(&self) -> f32 {
        if self.direction < 0 { -self.weight } else { self.weight }
    }

    /// Whether it sinks, or rises, through `other`.
    #[inline]
    pub fn displaces(&self, other: &Mover) -> bool {
        self.resistance_from(other) < self.weight
    }

    /// How strongly the difference in density drives it through `other`, which it displaces, from 0 to 1.
    pub fn drive_through(&self, other: &Mover) -> f32 {
        let resistance = self.resistance_from(other);
        let greater_density = self.weight.abs().max(resistance.abs());
        ((self.weight - resistance) / greater_density).min(1.0)
    }

    /// The resistance that it meets in `other`.
    #[inline(always)]
    fn resistance_from(&self, other: &Mover) -> f32 {
        // The mask changes no class. It shows the compiler that the index is in bounds.
        other.resistance[usize::from(self.class & CLASS_MASK)]
    }

    /// Its resistance to what sinks, if that is no powder.
    pub(super) fn resistance_to_sinking(&self) -> f32 {
        self.resistance[0]
    }

    /// The widest step that a heap of it has, in cells.
    pub fn longest_run(&self) -> u32 {
        u32::from(self.mean_run).div_ceil(CERTAIN as u32)
    }
}

/// Reads [`RUN_AT_FRICTION`] at any friction from 0 to 1.
fn run_at(friction: f32) -> f32 {
    for &[[low_friction, low_run], [high_friction, high_run]] in RUN_AT_FRICTION.array_windows() {
        if friction <= high_friction {
            return low_run + (high_run - low_run) * (friction - low_friction) / (high_friction - low_friction);
        }
    }
    RUN_AT_FRICTION[RUN_AT_FRICTION.len() - 1][1]
}

/// The resistance of `material` to a moving cell of `class`, as the table at the top of this file gives it.
fn resistance_to(class: u8, material: &Material) -> f32 {
    let both_are_powders = material.kind == Kind::Powder && class & CLASS_POWDER != 0;
    if material.kind == Kind::Solid || both_are_powders {
        f32::INFINITY
    } else if &*material.id == "empty" {
        f32::NEG_INFINITY
    } else if class & CLASS_RISES != 0 {
        -material.numbers.density
    } else {
        material.numbers.density
    }
}

/// Turns a chance into 256ths. It rounds up, so that a small chance does not become none.
fn to_256ths(chance: f32) -> u16 {
    (chance.clamp(0.0, 1.0) * CERTAIN).ceil() as u16
}

/// Turns cells a tick into eighths that fit a signed byte. It rounds up, so that a low speed does not become none.
fn to_eighths(speed: f32) -> u8 {
    (speed * EIGHTHS as f32).ceil().min(f32::from(i8::MAX)) as u8
}
