//! The first stage of a picture: a [`Coat`] for each cell. The cells are shaded, and zones, bodies and blasts are then
//! painted over them.
//!
//! A chunk's [`Tile`] is *fresh* if it has been shaded in this frame. Only fresh tiles take paint,
//! as the others still have theirs from an earlier frame, or are out of sight.

use super::{
    coat::{Coat, Edge, Medium},
    shading::Look,
    tile::Tile,
};
use crate::world::{CHUNK, ChunkLayout, Pos, shapes::Rect};

/// One value for each cell of a chunk, by row and then by column.
pub type Plane<T> = [[T; CHUNK]; CHUNK];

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

    /// The fresh tiles that overlap `area`, each with the cells that they share.
    pub fn fresh_tiles_in(&mut self, area: Rect) -> Vec<(Rect, &mut Tile)> {
        let Some(layout) = self.layout else { return Vec::new() };
        let is_wanted = |chunk: usize| self.is_fresh[chunk] && layout.area_of(chunk).overlaps(area);
        let tiles = self.tiles.iter_mut().enumerate().filter(|&(chunk, _)| is_wanted(chunk));
        tiles.filter_map(|(chunk, tile)| Some((layout.area_of(chunk).within(area), tile.as_mut()?))).collect()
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
        if let Some(tile) = self.fresh_tile(pos) {
            tile.lay(pos, look, medium, edge);
        }
    }

    /// Paints a part of a figure over a cell.
    #[inline]
    pub fn lay_figure(&mut self, pos: Pos, look: Look) {
        if let Some(tile) = self.fresh_tile(pos) {
            tile.lay_figure(pos, look);
        }
    }
}
