//! A *directional* material acts toward one side, as a fan does. Each way that it can face is a material of its own,
//! called a *form*.

use super::ids::MaterialId;

/// The forms that a material takes in a stamp that is flipped or rotated. Where it has none, it stays as it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forms {
    /// What it becomes when left and right are exchanged.
    pub mirrored: Option<MaterialId>,
    /// What it becomes after a quarter turn clockwise.
    pub turned: Option<MaterialId>,
}
