//! The cells of a body in its own coordinates, and all that follows from them alone.

use std::{f32::consts::PI, sync::Arc};

use super::outline::{Face, cover_with_rectangles, trace_outlines};
use crate::{
    geometry::{Bitmap, Vec2},
    world::{
        pos::Pos,
        shapes::{Rect, side_steps},
    },
};

/// How far from a body a cell may be, along each axis, and still be *near* it.
pub const NEAR: i32 = 2;
/// The least width of a shape that can count as a disc, in cells.
const SMALLEST_DISC: i32 = 5;
/// In a disc, the middles of the cells of the rim differ by no more than this in their distance from its centre.
const DISC_ROUGHNESS: f32 = 1.1;
/// How far apart two cells can be and yet be turned to lie side by side: by a corner, or by a knight's move. Each
/// offset stands for its opposite too.
const TURNED_NEIGHBOURS: [[i32; 2]; 6] = [[1, 1], [-1, 1], [2, 1], [-2, 1], [1, 2], [-1, 2]];

/// The form of a body. It does not change as the body moves, so snapshots share it.
#[derive(Debug)]
pub struct BodyShape {
    /// The cells, in reading order. There is at least one.
    pub cells: Box<[Pos]>,
    /// The same cells, as a set.
    pub solid: Arc<Bitmap>,
    /// What [`Bitmap::rank`] needs to find a cell among them.
    ranks: Box<[u32]>,
    /// The cells, and all that are [`NEAR`] them.
    pub near: Arc<Bitmap>,
    /// The smallest rectangle that holds the cells.
    pub area: Rect,
    /// The closed loops of its faces: the outer one, and then one around each hole.
    pub outlines: Vec<Box<[Face]>>,
    /// What collides: rectangles that cover the cells, unless it is a disc.
    pub rectangles: Vec<Rect>,
    pub disc: Option<Disc>,
    /// The pairs of free cells that a thin part keeps apart, and that turning could put side by side.
    pub parted_pairs: Vec<[Pos; 2]>,
}

/// The circle that stands for a round body, so that it rolls.
#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub centre: Vec2,
    pub radius: f32,
}

impl BodyShape {
    /// Works out the shape of `cells`, which must be in reading order, and neither empty nor repeated.
    pub fn new(cells: Box<[Pos]>) -> Self {
        let area = Rect::holding(cells.iter().copied()).expect("a body has a cell");
        let mut solid = area.bitmap();
        let mut near = area.grown(NEAR).bitmap();
        for cell in &cells {
            solid.add(cell.x, cell.y);
            near.add(cell.x, cell.y);
        }
        let outlines = trace_outlines(&cells, &solid, area);
        for face in outlines.iter().flatten() {
            for cell in Rect::between(face.cell, face.cell).grown(NEAR).cells() {
                near.add(cell.x, cell.y);
            }
        }
        let mut shape = Self {
            rectangles: cover_with_rectangles(&solid),
            ranks: solid.count_before_words(),
            solid: Arc::new(solid),
            near: Arc::new(near),
            disc: None,
            parted_pairs: Vec::new(),
            cells,
            area,
            outlines,
        };
        shape.disc = shape.fit_disc();
        shape.parted_pairs = shape.find_parted_pairs();
        shape
    }

    #[inline]
    pub fn contains(&self, cell: Pos) -> bool {
        self.solid.contains(cell.x, cell.y)
    }

    /// Whether a cell is one of its own, or [`NEAR`] one.
    #[inline]
    pub fn is_near(&self, cell: Pos) -> bool {
        self.near.contains(cell.x, cell.y)
    }

    /// The place of a cell in [`cells`](Self::cells).
    #[inline]
    pub fn index_of(&self, cell: Pos) -> Option<usize> {
        self.solid.rank(cell.x, cell.y, &self.ranks)
    }

    /// The faces of all its outlines.
    pub fn faces(&self) -> impl Iterator<Item = Face> + Clone {
        self.outlines.iter().flat_map(|outline| outline.iter().copied())
    }

    /// The cell whose middle is nearest to a local point.
    pub fn nearest_cell(&self, point: Vec2) -> Pos {
        let under = Pos::containing(point);
        if self.contains(under) {
            return under;
        }
        let distance = |cell: &Pos| cell.middle().distance_squared(point);
        self.faces().map(|face| face.cell).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(self.cells[0])
    }

    /// How far it reaches from a local point, in cells.
    pub fn radius_about(&self, centre: Vec2) -> f32 {
        let mut farthest: f32 = 0.0;
        for rectangle in &self.rectangles {
            farthest = farthest.max(((rectangle.middle() - centre).abs() + rectangle.half_size()).length_squared());
        }
        farthest.sqrt()
    }

    /// The face that is met first on the way from the free cell `from` to `to`, if the way is not clear.
    #[inline]
    pub fn first_face_between(&self, from: Pos, to: Pos) -> Option<Face> {
        let mut cell = from;
        for [dx, dy] in side_steps(to - from, true) {
            cell = cell + [dx, dy];
            if self.contains(cell) {
                return Some(Face::new(cell, [-dx, -dy]));
            }
        }
        None
    }

    /// The memory that it holds, in bytes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.cells)
            + self.solid.bytes()
            + size_of_val(&*self.ranks)
            + self.near.bytes()
            + self.faces().count() * size_of::<Face>()
            + size_of_val(&self.rectangles[..])
            + size_of_val(&self.parted_pairs[..])
    }

    /// Finds the circle that it is, if it is round and has no hole.
    fn fit_disc(&self) -> Option<Disc> {
        let area = self.area;
        let is_square = area.width() == area.height() && area.width() >= SMALLEST_DISC;
        if !is_square || self.outlines.len() > 1 || self.contains(area.corner()) {
            return None;
        }
        let centre = area.middle();
        let distances = self.faces().map(|face| face.cell.middle().distance(centre));
        let farthest = distances.clone().fold(0.0, f32::max);
        if farthest - distances.fold(f32::MAX, f32::min) > DISC_ROUGHNESS {
            return None;
        }
        // The circle of equal area would let the outermost cells sink into the ground, so this is a little larger.
        let radius_by_area = (self.cells.len() as f32 / PI).sqrt();
        let radius = radius_by_area.max((radius_by_area + farthest + 0.5) / 2.0);
        // It is no wider than its cells are, or it would jam in a tube that it was drawn to fit.
        Some(Disc { centre, radius: radius.min(area.half_size().x) })
    }

    fn find_parted_pairs(&self) -> Vec<[Pos; 2]> {
        let mut pairs = Vec::new();
        for face in self.faces() {
            let from = face.outside();
            for [dx, dy] in TURNED_NEIGHBOURS.into_iter().flat_map(|[dx, dy]| [[dx, dy], [-dx, -dy]]) {
                let to = from + [dx, dy];
                if !self.contains(to) && !self.has_way_within_rectangle(from, to) {
                    pairs.push(if from.reading_order() < to.reading_order() { [from, to] } else { [to, from] });
                }
            }
        }
        pairs.sort_unstable_by_key(|pair| pair.map(Pos::reading_order));
        pairs.dedup();
        pairs.shrink_to_fit();
        pairs
    }

    /// Whether free cells lead from `from` to `to` by steps that each come nearer.
    fn has_way_within_rectangle(&self, from: Pos, to: Pos) -> bool {
        if self.contains(from) {
            return false;
        }
        let [dx, dy] = to - from;
        from == to
            || (dx != 0 && self.has_way_within_rectangle(from + [dx.signum(), 0], to))
            || (dy != 0 && self.has_way_within_rectangle(from + [0, dy.signum()], to))
    }
}
