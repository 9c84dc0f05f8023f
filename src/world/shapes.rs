//! The cells of rectangles, lines and strokes.

use super::pos::Pos;
use crate::geometry::{Bitmap, Vec2};

/// A rectangle of cells. `right` and `bottom` are one past the last cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl std::fmt::Display for Rect {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}, {} ({}×{})", self.left, self.top, self.width(), self.height())
    }
}

impl Rect {
    pub const EVERYWHERE: Self = Self { left: i32::MIN, top: i32::MIN, right: i32::MAX, bottom: i32::MAX };

    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { left: x, top: y, right: x.saturating_add(width), bottom: y.saturating_add(height) }
    }

    /// The rectangle that has `a` and `b` for opposite corner cells.
    pub fn between(a: Pos, b: Pos) -> Self {
        Self::new(a.x, a.y, 1, 1).around(Self::new(b.x, b.y, 1, 1))
    }

    /// The smallest rectangle that holds some cells, or `None` if there are none.
    pub fn holding(mut cells: impl Iterator<Item = Pos>) -> Option<Self> {
        let first = cells.next()?;
        Some(cells.fold(Self::between(first, first), Self::including))
    }

    /// The smallest rectangle that holds this one and a cell.
    #[inline]
    pub fn including(self, pos: Pos) -> Self {
        self.around(Self { left: pos.x, top: pos.y, right: pos.x + 1, bottom: pos.y + 1 })
    }

    /// The point in its middle.
    #[inline]
    pub fn middle(self) -> Vec2 {
        Vec2::new((self.left + self.right) as f32, (self.top + self.bottom) as f32) / 2.0
    }

    /// Half its width and half its height.
    #[inline]
    pub fn half_size(self) -> Vec2 {
        Vec2::new(self.width() as f32, self.height() as f32) / 2.0
    }

    /// Makes an empty set for its cells.
    pub fn bitmap(self) -> Bitmap {
        Bitmap::new([self.left, self.top], [self.width(), self.height()])
    }

    /// Its top left cell.
    pub fn corner(self) -> Pos {
        Pos::new(self.left, self.top)
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        (self.left..self.right).contains(&pos.x) && (self.top..self.bottom).contains(&pos.y)
    }

    /// The place of one of its cells, in reading order.
    #[inline]
    pub fn index_of(self, pos: Pos) -> usize {
        ((pos.y - self.top) * self.width() + pos.x - self.left) as usize
    }

    /// Whether the two have a cell in common.
    pub fn overlaps(self, other: Rect) -> bool {
        self.within(other).area() > 0
    }

    /// The cell of this rectangle, which must have one, that is nearest to `pos`.
    pub fn nearest_cell(self, pos: Pos) -> Pos {
        Pos::new(pos.x.clamp(self.left, self.right - 1), pos.y.clamp(self.top, self.bottom - 1))
    }

    /// The smallest rectangle that holds both.
    pub fn around(self, other: Rect) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The same rectangle, with `by` more cells on every side.
    pub fn grown(self, by: i32) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    /// The part of it that is in `other`, which may have no cells.
    pub fn within(self, other: Rect) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// How many cells it has.
    pub fn area(self) -> i64 {
        let side = |from: i32, to: i32| (i64::from(to) - i64::from(from)).max(0);
        side(self.left, self.right) * side(self.top, self.bottom)
    }

    /// Its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| Pos::new(x, y)))
    }
}

/// The thinnest line, with both ends: its cells may touch only at their corners.
pub fn line(from: Pos, to: Pos) -> impl ExactSizeIterator<Item = Pos> {
    let [dx, dy] = to - from;
    (0..dx.abs().max(dy.abs()) + 1).map(move |step| along_line(from, to, step))
}

/// Those cells of a [`line`] that are in `bounds`. It does not walk the rest, however long the line is.
pub fn line_within(from: Pos, to: Pos, bounds: Rect) -> impl Iterator<Item = Pos> {
    let [dx, dy] = to - from;
    // Each step goes one cell along the longer axis, so that axis says which steps can be inside.
    let (delta, low, high) = if dx.abs() >= dy.abs() {
        (dx, bounds.left - from.x, bounds.right - from.x)
    } else {
        (dy, bounds.top - from.y, bounds.bottom - from.y)
    };
    let (first, last) = if delta >= 0 { (low, high) } else { (-high, -low) };
    let steps = first.max(0)..=last.min(delta.abs());
    steps.map(move |step| along_line(from, to, step)).filter(move |&pos| bounds.contains(pos))
}

/// The cell of a [`line`] that is so many steps from its start.
#[inline]
fn along_line(from: Pos, to: Pos, step: i32) -> Pos {
    let offset = to - from;
    let steps = offset[0].abs().max(offset[1].abs()).max(1);
    from + offset.map(|delta| (f64::from(delta) * f64::from(step) / f64::from(steps)).round() as i32)
}

/// Steps along one axis at a time that lead to `offset`. They cannot slip between two cells that
/// touch at a corner. `x_first` settles ties.
#[inline]
pub fn side_steps([dx, dy]: [i32; 2], x_first: bool) -> impl Iterator<Item = [i32; 2]> {
    let (width, height) = (dx.abs(), dy.abs());
    let (mut x, mut y) = (0, 0);
    (0..width + height).map(move |_| {
        // It steps along the axis on which the straight line next crosses the border of a cell.
        let crosses_x_next = (2 * x + 1) * height < (2 * y + 1) * width + i32::from(x_first);
        if crosses_x_next && x < width {
            x += 1;
            [dx.signum(), 0]
        } else {
            y += 1;
            [0, dy.signum()]
        }
    })
}

/// The cells of `bounds` within `radius` of the line from `from` to `to`; a disc if the two are one.
pub fn stroke(from: Pos, to: Pos, radius: f64, bounds: Rect) -> impl Iterator<Item = Pos> {
    let reach = radius.min(1e8) as i32;
    let area = Rect {
        left: from.x.min(to.x) - reach,
        top: from.y.min(to.y) - reach,
        right: from.x.max(to.x) + reach + 1,
        bottom: from.y.max(to.y) + reach + 1,
    };
    let [dx, dy] = (to - from).map(f64::from);
    area.within(bounds).cells().filter(move |&pos| {
        let [x, y] = (pos - from).map(f64::from);
        // This is how far along the line its nearest point is, from 0 to 1.
        let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1.0)).clamp(0.0, 1.0);
        (x - along * dx).powi(2) + (y - along * dy).powi(2) <= radius * radius
    })
}

/// The cells of `bounds` that a square of `side` passes over on its way from `from` to `to`.
pub fn square_stroke(from: Pos, to: Pos, side: i32, bounds: Rect) -> impl Iterator<Item = Pos> {
    let [dx, dy] = (to - from).map(f64::from);
    let (before, after) = (side / 2, (side - 1) / 2);
    let ends = Rect::between(from, to);
    let area = Rect {
        left: ends.left - before,
        top: ends.top - before,
        right: ends.right + after,
        bottom: ends.bottom + after,
    };
    let off_centre = f64::from(before - after) / 2.0;
    area.within(bounds).cells().filter(move |&pos| {
        let [x, y] = (pos - from).map(|offset| f64::from(offset) + off_centre);
        // The cell's distance from the line must be within the square's reach across it. Both are times the line's length.
        (x * dy - y * dx).abs() <= f64::from(side) / 2.0 * (dx.abs() + dy.abs())
    })
}

/// The cells of `bounds` in the ellipse that fills `frame`.
pub fn ellipse(frame: Rect, bounds: Rect) -> impl Iterator<Item = Pos> {
    // This gives the middle of a cell as a share of the way from the centre to the rim, from -1 to 1.
    let share = |at: i32, from: i32, to: i32| f64::from(2 * at + 1 - from - to) / f64::from(to - from);
    frame.within(bounds).cells().filter(move |pos| {
        share(pos.x, frame.left, frame.right).powi(2) + share(pos.y, frame.top, frame.bottom).powi(2) <= 1.0
    })
}
