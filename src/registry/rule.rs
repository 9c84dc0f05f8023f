//! A compiled pattern rule.
//!
//! A rule is written as two *pictures* of the cells around its centre, `@`. They are compiled into a list of cells to
//! test and a list of cells to write, each given by its offset from the centre:
//!
//! ```text
//! before    after     tests                 writes
//!   _         @       (0, −1) is `empty`    (0, −1) gets the cell from (0, 0)
//!   @         s                             (0,  0) gets a new cell of the product `s`
//! ```

use super::{conditions::Conditions, material_set::MaterialSet, product::Product, schema::Symmetry};
use crate::diagnostic::Name;

/// The x and y of a cell, counted from the `@` cell. As in the pictures, x grows to the right and y downward.
pub type Offset = [i32; 2];

/// A change to the cells around a centre, which happens where they look like a picture.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The full name, as `mod:name`.
    pub id: Name,
    /// The materials that the centre may be.
    pub of: MaterialSet,
    /// What the centre must be like.
    pub conditions: Conditions,
    /// The other cells that the rule looks at, each with the materials that it may be.
    pub tests: Vec<(Offset, MaterialSet)>,
    /// The cells that the rule changes, each with what it gets.
    pub writes: Vec<(Offset, Write)>,
    /// The distinct ways in which the pictures may be laid on the world.
    pub variants: Vec<Orientation>,
}

impl Rule {
    /// How many cells from `@` it looks or writes, along either axis.
    pub fn reach(&self) -> usize {
        let tested = self.tests.iter().map(|(offset, _)| offset);
        let written = self.writes.iter().map(|(offset, _)| offset);
        let distances = tested.chain(written).map(|[x, y]| x.unsigned_abs().max(y.unsigned_abs()));
        distances.max().unwrap_or(0) as usize
    }
}

/// What a rule puts into one cell.
#[derive(Clone, Debug)]
pub enum Write {
    /// The cell that stood at this offset, with its heat and state.
    From(Offset),
    /// A new cell of this product.
    New(Product),
}

/// A rotation or a reflection of a rule's pictures, given by where their axes point in the world.
#[derive(Clone, Copy, Debug)]
pub struct Orientation {
    x_axis: Offset,
    y_axis: Offset,
}

impl Orientation {
    const UPRIGHT: Self = Self { x_axis: [1, 0], y_axis: [0, 1] };
    const MIRRORED: Self = Self { x_axis: [-1, 0], y_axis: [0, 1] };
    const CLOCKWISE: Self = Self { x_axis: [0, 1], y_axis: [-1, 0] };
    const HALF_TURN: Self = Self { x_axis: [-1, 0], y_axis: [0, -1] };
    const ANTICLOCKWISE: Self = Self { x_axis: [0, -1], y_axis: [1, 0] };

    /// All the turns that `symmetry` allows.
    pub(super) fn all(symmetry: Symmetry) -> Vec<Self> {
        match symmetry {
            Symmetry::None => vec![Self::UPRIGHT],
            Symmetry::MirrorX => vec![Self::UPRIGHT, Self::MIRRORED],
            Symmetry::Rotate => vec![Self::UPRIGHT, Self::CLOCKWISE, Self::HALF_TURN, Self::ANTICLOCKWISE],
        }
    }

    /// Turns an offset in the picture into an offset in the world.
    pub fn apply(self, offset: Offset) -> Offset {
        let [x, y] = offset;
        [x * self.x_axis[0] + y * self.y_axis[0], x * self.x_axis[1] + y * self.y_axis[1]]
    }
}
