//! What a mod offers the player: settings and tools.

use crate::{diagnostic::Name, registry::FunctionId};

/// A value that the player sets in the mod list.
pub struct Setting {
    pub owner: Name,
    pub name: Name,
    /// Its present value. A flag is 0 or 1.
    pub value: f64,
    /// The least value, the most and the step. A flag has none.
    pub range: Option<[f64; 3]>,
}

impl Setting {
    /// Its full id, as `mod:name`.
    pub fn id(&self) -> String {
        format!("{}:{}", self.owner, self.name)
    }
}

/// A tool in the palette.
pub struct Tool {
    pub id: Name,
    pub description: Name,
    /// Whether it acts on a click only, and not along a drag.
    pub is_once: bool,
    pub function: FunctionId,
}
