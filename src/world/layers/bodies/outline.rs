//! The border of a set of cells, and the rectangles that fill it.

use crate::{
    geometry::{Bitmap, Vec2},
    world::{
        pos::{Pos, SIDES},
        shapes::Rect,
    },
};

/// A side of a cell that has no cell of the same set beyond it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    pub cell: Pos,
    /// The step from the cell across the face.
    step: [i8; 2],
}

impl Face {
    /// The face of `cell` that lies toward one of [`SIDES`].
    pub fn new(cell: Pos, side: [i32; 2]) -> Self {
        Self { cell, step: side.map(|component| component as i8) }
    }

    /// The step from the cell across the face.
    #[inline]
    pub fn side(self) -> [i32; 2] {
        self.step.map(i32::from)
    }

    /// The cell beyond the face.
    #[inline]
    pub fn outside(self) -> Pos {
        self.cell + self.side()
    }

    /// The unit vector that points out of the face.
    #[inline]
    pub fn normal(self) -> Vec2 {
        Vec2::from(self.step.map(f32::from))
    }

    #[inline]
    pub fn middle(self) -> Vec2 {
        self.cell.middle() + self.normal() * 0.5
    }

    /// The next face along the border, clockwise around the set. Cells that meet at a corner count as joined.
    fn next(self, solid: &Bitmap) -> Self {
        let [out_x, out_y] = self.side();
        let along = [-out_y, out_x];
        let ahead = self.cell + along;
        let across_corner = ahead + [out_x, out_y];
        if solid.contains(across_corner.x, across_corner.y) {
            Self::new(across_corner, [out_y, -out_x])
        } else if solid.contains(ahead.x, ahead.y) {
            Self::new(ahead, [out_x, out_y])
        } else {
            Self::new(self.cell, along)
        }
    }
}

/// Traces each closed loop of faces. `cells` are those of `solid` in reading order, so the outer loop comes first.
pub fn trace_outlines(cells: &[Pos], solid: &Bitmap, area: Rect) -> Vec<Box<[Face]>> {
    // Every loop has a face that looks up, so only those need to be tried and marked.
    const UP: [i32; 2] = SIDES[0];
    let mut traced = area.bitmap();
    let mut outlines = Vec::new();
    for &cell in cells {
        if solid.contains(cell.x, cell.y - 1) || traced.contains(cell.x, cell.y) {
            continue;
        }
        let start = Face::new(cell, UP);
        let mut outline = Vec::new();
        let mut face = start;
        loop {
            if face.side() == UP {
                traced.add(face.cell.x, face.cell.y);
            }
            outline.push(face);
            face = face.next(solid);
            if face == start {
                break;
            }
        }
        outlines.push(outline.into());
    }
    outlines
}

/// Covers a set with rectangles that do not overlap. Each is as wide as it can be, and then as tall.
pub fn cover_with_rectangles(set: &Bitmap) -> Vec<Rect> {
    let mut uncovered = set.clone();
    let mut rectangles = Vec::new();
    let mut next = uncovered.first_from(-i32::from(i16::MAX));
    while let Some([left, top]) = next {
        let mut rectangle = Rect::new(left, top, 1, 1);
        while uncovered.contains(rectangle.right, top) {
            rectangle.right += 1;
        }
        while (left..rectangle.right).all(|x| uncovered.contains(x, rectangle.bottom)) {
            rectangle.bottom += 1;
        }
        for y in top..rectangle.bottom {
            for x in left..rectangle.right {
                uncovered.remove(x, y);
            }
        }
        rectangles.push(rectangle);
        next = uncovered.first_from(top);
    }
    rectangles
}
