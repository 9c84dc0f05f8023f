//! Places in the world. x grows to the right, and y downward.

use crate::geometry::Vec2;

/// The coordinates of a cell. They may lie outside the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Pos {
    pub x: i32,
    pub y: i32,
}

/// The offsets of the four cells that share a side with a cell: up, left, right and down.
pub const SIDES: [[i32; 2]; 4] = [[0, -1], [-1, 0], [1, 0], [0, 1]];
/// The offsets of the eight cells around a cell, in reading order.
pub const NEIGHBOURS: [[i32; 2]; 8] = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

impl Pos {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The point in the middle of the cell.
    #[inline]
    pub fn middle(self) -> Vec2 {
        Vec2::new(self.x as f32 + 0.5, self.y as f32 + 0.5)
    }

    /// The cell that a point of the plane is in.
    #[inline]
    pub fn containing(point: Vec2) -> Self {
        // The cast saturates, and the limit leaves room to add an offset to the result.
        const FARTHEST: f32 = 1e9;
        let floor = |value: f32| value as i32 - i32::from((value as i32) as f32 > value);
        Self::new(floor(point.x.clamp(-FARTHEST, FARTHEST)), floor(point.y.clamp(-FARTHEST, FARTHEST)))
    }

    /// A key that sorts cells row by row, and each row from left to right.
    #[inline]
    pub fn reading_order(self) -> i64 {
        (i64::from(self.y) << i32::BITS) + i64::from(self.x)
    }

    /// The cell that a point is in, whatever its depth.
    #[inline]
    pub fn under(point: [f32; 3]) -> Self {
        // `f32::floor` is a library call on processors without SSE4.1, and this runs for every particle.
        let floor = |value: f32| value as i32 - i32::from(value < 0.0);
        Self::new(floor(point[0]), floor(point[1]))
    }
}

impl std::ops::Add<[i32; 2]> for Pos {
    type Output = Self;
    #[inline]
    fn add(self, [dx, dy]: [i32; 2]) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }
}

impl std::ops::Sub for Pos {
    type Output = [i32; 2];
    fn sub(self, other: Self) -> [i32; 2] {
        [self.x - other.x, self.y - other.y]
    }
}
