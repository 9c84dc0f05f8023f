//! The first stage of a picture: a [`Coat`] for each cell. The cells are shaded, and zones, bodies and blasts are then
//! painted over them.
//!
//! A *tile* is the canvas of one chunk. It is *fresh* if it has been shaded in this frame. Only fresh tiles take paint,
//! as the others still have theirs from an earlier frame, or are out of sight.

use super::{
    coat::{Coat, Edge, Medium},
    color::mix,
    haze::GasCell,
    lenses::CellLens,
    particles::FOAM_COLOR,
    shading::{Look, shade},
};
use crate::{
    registry::{EIGHTHS, EMPTY, Kind, Quantity},
    world::{CHUNK, Cell, ChunkLayout, Pos, World, shapes::Rect},
};

/// Falling liquid leaves a *trail* in the air behind it, which joins its drops into a stream. This is the longest, in
/// cells. It is less than a chunk, so a change to one chunk alters the shading of no other but the one above.
const LONGEST_TRAIL: i32 = 10;
/// A trail is this many times as long as the way that its drop falls in a tick.
const TRAIL_TICKS: i32 = 2;
/// The opacity of a trail at its drop, as a share of the drop's. It fades to nothing at its other end.
const TRAIL_OPACITY: f32 = 0.85;
/// How far toward foam a trail goes.
const TRAIL_FOAM: f32 = 0.2;

/// One value for each cell of a chunk, by row and then by column.
pub type Plane<T> = [[T; CHUNK]; CHUNK];

/// What has been painted for one chunk.
pub struct Tile {
    pub coats: Box<Plane<Coat>>,
    /// Its cells of gas. They are not shaded into `coats`, as they are drawn only as haze.
    pub gases: Vec<GasCell>,
    /// What mods have drawn over it, and any false colour. No light falls on that, and it casts no shadow.
    pub figures: Option<Box<Plane<Coat>>>,
    /// Whether it has a cell that is coloured by its pressure, which can change while no cell does.
    pub shows_pressure: bool,
}

/// The tiles of a world, by chunk. One that has never been in sight is `None`.
#[derive(Default)]
pub struct Canvas {
    pub tiles: Vec<Option<Tile>>,
    pub is_fresh: Vec<bool>,
    layout: Option<ChunkLayout>,
}

/// The row and the column of a cell in its chunk's [`Plane`].
#[inline]
pub fn place_in_tile(pos: Pos) -> (usize, usize) {
    (pos.y as usize % CHUNK, pos.x as usize % CHUNK)
}

impl Canvas {
    pub fn new(layout: ChunkLayout) -> Self {
        Self {
            tiles: (0..layout.count()).map(|_| None).collect(),
            is_fresh: vec![false; layout.count()],
            layout: Some(layout),
        }
    }

    #[inline]
    fn chunk_of(&self, pos: Pos) -> Option<usize> {
        self.layout.filter(|layout| layout.bounds().contains(pos)).map(|layout| layout.chunk_of(pos))
    }

    /// The tile of a cell, if that is fresh.
    #[inline]
    fn fresh_tile(&mut self, pos: Pos) -> Option<&mut Tile> {
        let chunk = self.chunk_of(pos).filter(|&chunk| self.is_fresh[chunk])?;
        self.tiles[chunk].as_mut()
    }

    pub fn has_fresh_tile_in(&self, area: Rect) -> bool {
        self.layout.is_some_and(|layout| layout.chunks_in(area).any(|chunk| self.is_fresh[chunk]))
    }

    /// The coat at a cell. It is clear where there is no tile.
    #[inline]
    pub fn coat(&self, pos: Pos) -> Coat {
        let (row, column) = place_in_tile(pos);
        let tile = self.chunk_of(pos).and_then(|chunk| self.tiles[chunk].as_ref());
        tile.map_or(Coat::default(), |tile| tile.coats[row][column])
    }

    /// Puts a coat in place of all that has been painted at a cell.
    pub fn replace(&mut self, pos: Pos, coat: Coat) {
        let (row, column) = place_in_tile(pos);
        if let Some(tile) = self.fresh_tile(pos) {
            tile.coats[row][column] = coat;
        }
    }

    /// Paints something over a cell.
    #[inline]
    pub fn lay(&mut self, pos: Pos, look: Look, medium: Medium, edge: Edge) {
        let (row, column) = place_in_tile(pos);
        if let Some(tile) = self.fresh_tile(pos) {
            tile.coats[row][column].lay(look, medium, edge);
        }
    }

    /// Paints a part of a figure over a cell.
    #[inline]
    pub fn lay_figure(&mut self, pos: Pos, look: Look) {
        let (row, column) = place_in_tile(pos);
        if let Some(tile) = self.fresh_tile(pos) {
            let figures = tile.figures.get_or_insert_with(|| Box::new([[Coat::default(); CHUNK]; CHUNK]));
            figures[row][column].lay(look, Medium::Air, Edge::Sharp);
        }
    }
}

/// The trail that a drop further down a column has left.
#[derive(Clone, Copy)]
struct Trail {
    look: Look,
    length: i32,
    /// The row in which it ends.
    end: i32,
}

impl Tile {
    pub fn new() -> Self {
        Self {
            coats: Box::new([[Coat::default(); CHUNK]; CHUNK]),
            gases: Vec::new(),
            figures: None,
            shows_pressure: false,
        }
    }

    /// Replaces all that has been painted with the cells of `chunk`. Proxy cells are left out, since their particles are
    /// drawn instead.
    pub fn shade(&mut self, world: &World, chunk: usize, lens: CellLens) {
        let area = world.chunks().area_of(chunk);
        self.gases.clear();
        self.figures = None;
        self.shows_pressure = false;
        let mut trails: [Option<Trail>; CHUNK] = [None; CHUNK];

        // It goes upward, and starts below the chunk, so that each drop is met before its trail.
        for y in (area.top..world.bounds().bottom.min(area.bottom + LONGEST_TRAIL)).rev() {
            let start = Pos::new(area.left, y);
            let cells = &world.grid().word(start)[..area.width() as usize];
            for (x, (&cell, trail)) in cells.iter().zip(&mut trails).enumerate() {
                let pos = start + [x as i32, 0];
                let is_own = y < area.bottom;
                let coat = if cell.material == EMPTY {
                    trail.map_or(Coat::default(), |trail| trail.coat_in_row(y))
                } else if cell.is_proxy() || (!is_own && cell.vy <= 0) {
                    *trail = None;
                    Coat::default()
                } else {
                    let look = lens.look(shade(world, pos, cell), world, pos);
                    *trail = Trail::of(world, cell, look, y);
                    if is_own { self.coat_of_cell(world, pos, cell, look) } else { Coat::default() }
                };
                if is_own {
                    self.coats[y as usize % CHUNK][x] = coat;
                }
            }
        }
    }

    #[inline]
    fn coat_of_cell(&mut self, world: &World, pos: Pos, cell: Cell, look: Look) -> Coat {
        let material = &world.registry()[cell.material];
        self.shows_pressure |= material.is_colored_by(Quantity::Pressure);
        if material.kind == Kind::Gas {
            self.gases.push(GasCell { pos, look });
            return Coat::default();
        }
        Coat::of(look, Medium::of(material, look.opacity), Edge::Sharp)
    }
}

impl Trail {
    /// The trail of a cell in the row `y`, if it is falling liquid.
    #[inline]
    fn of(world: &World, cell: Cell, mut look: Look, y: i32) -> Option<Self> {
        if cell.vy <= 0 || world.registry()[cell.material].kind != Kind::Liquid {
            return None;
        }
        let length = (TRAIL_TICKS * i32::from(cell.vy) / EIGHTHS).min(LONGEST_TRAIL);
        look.color = mix(look.color, FOAM_COLOR, TRAIL_FOAM * (1.0 - look.glow));
        Some(Self { look, length, end: y - length - 1 })
    }

    #[inline]
    fn coat_in_row(self, y: i32) -> Coat {
        if y <= self.end {
            return Coat::default();
        }
        let opacity = self.look.opacity * TRAIL_OPACITY * (y - self.end) as f32 / self.length as f32;
        Coat::of(Look { opacity, ..self.look }, Medium::Haze, Edge::Soft)
    }
}
