//! Which moving walls could be at each place during a tick.

use glam::IVec2;
use smallvec::SmallVec;

use super::wall::MovingWall;
use crate::geometry::Vec2;

/// How far beyond its range a wall can affect a particle, in pixels. It allows for the particle's travel between sorts.
const MARGIN: f32 = 5.0;
/// The side of the squares for which walls are listed, in pixels.
const SQUARE: f32 = 8.0;

/// A list of walls for each square of a box that holds them all.
#[derive(Default)]
pub struct Reach {
    /// The column and the row of the box's first square.
    first: IVec2,
    /// The box's width and height, in squares.
    size: IVec2,
    /// For each square in reading order, its index in `lists`.
    list_numbers: Vec<u32>,
    /// The first list is empty, and is that of most squares.
    lists: Vec<SmallVec<[u16; 4]>>,
}

/// The column and the row of the square that a point is in. Those left of the world or above it are in the first.
#[inline]
fn square_of(point: Vec2) -> IVec2 {
    (point / SQUARE).as_ivec2().max(IVec2::ZERO)
}

impl Reach {
    pub fn of(walls: &[MovingWall]) -> Self {
        let corners = |wall: &MovingWall| [square_of(wall.range[0] - MARGIN), square_of(wall.range[1] + MARGIN)];
        let Some([first, last]) = walls.iter().map(corners).reduce(|[a, b], [c, d]| [a.min(c), b.max(d)]) else {
            return Self::default();
        };
        let size = (last - first + 1).max(IVec2::ZERO);
        let mut list_numbers = vec![0; size.element_product() as usize];
        let mut lists = vec![SmallVec::new()];
        for (index, wall) in walls.iter().enumerate() {
            let [top_left, bottom_right] = corners(wall).map(|corner| corner - first);
            for row in top_left.y..=bottom_right.y {
                for column in top_left.x..=bottom_right.x {
                    let number = &mut list_numbers[(row * size.x + column) as usize];
                    if *number == 0 {
                        *number = lists.len() as u32;
                        lists.push(SmallVec::new());
                    }
                    lists[*number as usize].push(index as u16);
                }
            }
        }
        Self { first, size, list_numbers, lists }
    }

    /// The indices of the walls that could be at a point.
    #[inline]
    pub fn walls_at(&self, point: Vec2) -> &[u16] {
        let square = square_of(point) - self.first;
        if square.cmplt(IVec2::ZERO).any() || square.cmpge(self.size).any() {
            return &[];
        }
        &self.lists[self.list_numbers[(square.y * self.size.x + square.x) as usize] as usize]
    }
}
