//! The cells of rectangles, lines and strokes.

use super::Pos;

/// `right` and `bottom` are one past the last cell.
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

    /// With `a` and `b` for opposite corner cells.
    pub fn between(a: Pos, b: Pos) -> Self {
        Self::new(a.x, a.y, 1, 1).around(Self::new(b.x, b.y, 1, 1))
    }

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

    /// The smallest that holds both.
    pub fn around(self, other: Rect) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn grown(self, by: i32) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    pub fn within(self, other: Rect) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn area(self) -> i64 {
        let side = |from: i32, to: i32| (i64::from(to) - i64::from(from)).max(0);
        side(self.left, self.right) * side(self.top, self.bottom)
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| Pos::new(x, y)))
    }
}

/// The thinnest line, with both ends: its cells may touch only at their corners.
pub fn line(from: Pos, to: Pos) -> impl ExactSizeIterator<Item = Pos> {
    let offset = to - from;
    let steps = offset[0].abs().max(offset[1].abs());
    let along = move |step: i32| {
        offset.map(|delta| (f64::from(delta) * f64::from(step) / f64::from(steps.max(1))).round() as i32)
    };
    (0..steps + 1).map(move |step| from + along(step))
}

/// Steps along one axis at a time that lead to `offset`. They cannot slip between two cells that
/// touch at a corner. `x_first` settles ties.
#[inline]
pub fn side_steps([dx, dy]: [i32; 2], x_first: bool) -> impl Iterator<Item = [i32; 2]> {
    let (width, height) = (dx.abs(), dy.abs());
    let (mut x, mut y) = (0, 0);
    (0..width + height).map(move |_| {
        if (2 * x + 1) * height < (2 * y + 1) * width + i32::from(x_first) && x < width {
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
        (x * dy - y * dx).abs() <= f64::from(side) / 2.0 * (dx.abs() + dy.abs())
    })
}

/// The cells of `bounds` in the ellipse that fills `frame`.
pub fn ellipse(frame: Rect, bounds: Rect) -> impl Iterator<Item = Pos> {
    let share = |at: i32, from: i32, to: i32| f64::from(2 * at + 1 - from - to) / f64::from(to - from);
    frame.within(bounds).cells().filter(move |pos| {
        share(pos.x, frame.left, frame.right).powi(2) + share(pos.y, frame.top, frame.bottom).powi(2) <= 1.0
    })
}
