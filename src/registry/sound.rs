//! The *families* of sound. Each material sounds like one of them, and a script can play any.

use super::read::choice;

choice! {
    /// A family of sound. `assets/sounds.ron` says how each is made.
    Sound listed in ALL {
        Silent,
        Sand,
        Gravel,
        Water,
        Mud,
        Fire,
        Hiss,
        Stone,
        Wood,
        Metal,
        Glass,
        Soft,
        Spark,
        Blast,
        Click,
        Beep,
        Chime,
    }
}

impl Sound {
    /// The name of each family, in their order.
    pub const NAMES: [&str; Self::ALL.len()] = [
        "silent", "sand", "gravel", "water", "mud", "fire", "hiss", "stone", "wood", "metal", "glass", "soft", "spark",
        "blast", "click", "beep", "chime",
    ];
}
