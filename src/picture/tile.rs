//! A *tile* is the canvas of one chunk. This shades the chunk's cells into it.

use super::{
    canvas::{Plane, place_in_tile},
    coat::{Coat, Edge, Medium},
    color::mix,
    haze::{GasCell, Gases},
    lenses::CellLens,
    particles::FOAM_COLOR,
    shading::{Look, Surface, shade},
    swatches::{Swatches, is_eventful},
};
use crate::{
    registry::{EIGHTHS, EMPTY, Kind, Quantity},
    world::{CHUNK, Cell, Pos, World, cells_of, shapes::Rect},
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

/// What has been painted for one chunk.
pub struct Tile {
    pub coats: Box<Plane<Coat>>,
    /// Its cells of gas. They are not shaded into `coats`, as they are drawn only as haze.
    pub gases: Gases,
    /// What mods have drawn over it, and any false colour. No light falls on that, and it casts no shadow.
    pub figures: Option<Box<Plane<Coat>>>,
    /// Whether it has a cell that is coloured by its pressure, which can change while no cell does.
    pub shows_pressure: bool,
}

impl Tile {
    pub fn new() -> Self {
        Self {
            coats: Box::new([[Coat::default(); CHUNK]; CHUNK]),
            gases: Gases::default(),
            figures: None,
            shows_pressure: false,
        }
    }

    /// Paints something over one of its cells.
    #[inline(always)]
    pub fn lay(&mut self, pos: Pos, look: Look, medium: Medium, edge: Edge) {
        let (row, column) = place_in_tile(pos);
        self.coats[row][column].lay(look, medium, edge);
    }

    /// Paints a part of a figure over one of its cells.
    pub fn lay_figure(&mut self, pos: Pos, look: Look) {
        let (row, column) = place_in_tile(pos);
        let figures = self.figures.get_or_insert_with(|| Box::new([[Coat::default(); CHUNK]; CHUNK]));
        figures[row][column].lay(look, Medium::Air, Edge::Sharp);
    }

    /// Replaces all that has been painted with the cells of `chunk`. Proxy cells are left out, since their particles are
    /// drawn instead.
    #[inline(always)]
    pub fn shade(&mut self, world: &World, chunk: usize, lens: CellLens, swatches: &Swatches) {
        let (area, grid) = (world.chunks().area_of(chunk), world.grid());
        self.gases.clear();
        self.figures = None;
        self.shows_pressure = false;
        let width = area.width() as usize;

        // It goes on below the chunk, for the drops whose trails reach up into it.
        for y in area.top..world.bounds().bottom.min(area.bottom + LONGEST_TRAIL) {
            let start = Pos::new(area.left, y);
            let (cells, cells_above) = (&grid.word(start)[..width], &grid.word(start + [0, -1])[..width]);
            if y < area.bottom {
                self.shade_row(world, start, [cells, cells_above], lens, swatches);
            }
            // These have a bit for each cell of the row.
            let mut falling = 0u64;
            for x in 0..width {
                falling |= u64::from((cells[x].vy > 0) & (cells_above[x].material == EMPTY)) << x;
            }
            for pos in cells_of(start, falling) {
                let cell = cells[pos.x as usize % CHUNK];
                if swatches.is_liquid(cell) && !cell.is_proxy() {
                    self.paint_trail(world, area, pos, lens);
                }
            }
        }
    }

    /// Shades the row of `cells` that begins at `start`.
    #[inline(always)]
    fn shade_row(
        &mut self,
        world: &World,
        start: Pos,
        [cells, cells_above]: [&[Cell]; 2],
        lens: CellLens,
        swatches: &Swatches,
    ) {
        let (row, width) = (start.y as usize % CHUNK, cells.len());
        let temperatures = &world.grid().temperatures()[world.grid().index(start)..][..width];
        let (mut surfaces, mut unusual) = ([0; CHUNK], 0u64);
        for x in 0..width {
            surfaces[x] = Surface::number_of(cells[x], cells_above[x].material == EMPTY);
            let is_false_color = (lens != CellLens::Natural) & (cells[x].material != EMPTY);
            unusual |= u64::from(is_false_color | is_eventful(cells[x], temperatures[x])) << x;
        }
        for (x, coat) in self.coats[row][..width].iter_mut().enumerate() {
            *coat = swatches.coat(cells[x], surfaces[x]);
            unusual |= u64::from(!swatches.can_be_plain(cells[x])) << x;
        }
        for pos in cells_of(start, unusual) {
            self.coats[row][pos.x as usize % CHUNK] = self.coat_of_cell(world, pos, lens);
        }
    }

    #[inline(always)]
    fn coat_of_cell(&mut self, world: &World, pos: Pos, lens: CellLens) -> Coat {
        let cell = world.cell(pos);
        if cell.is_proxy() {
            return Coat::default();
        }
        let material = &world.registry()[cell.material];
        let natural = shade(world, pos, cell);
        let look = if lens == CellLens::Natural { natural } else { lens.look(natural, world, pos) };
        self.shows_pressure |= material.is_colored_by(Quantity::Pressure);
        if material.kind == Kind::Gas {
            self.gases.push(GasCell { pos, look });
            return Coat::default();
        }
        Coat::of(look, Medium::of(material, look.opacity), Edge::Sharp)
    }

    /// Paints as much of the trail of the falling liquid at `drop` as is within `area`.
    #[inline]
    fn paint_trail(&mut self, world: &World, area: Rect, drop: Pos, lens: CellLens) {
        let cell = world.cell(drop);
        let length = (TRAIL_TICKS * i32::from(cell.vy) / EIGHTHS).min(LONGEST_TRAIL);
        // Most drops are slow, or else too far below the chunk to reach it.
        if length == 0 || drop.y - length >= area.bottom {
            return;
        }
        let mut look = lens.look(shade(world, drop, cell), world, drop);
        look.color = mix(look.color, FOAM_COLOR, TRAIL_FOAM * (1.0 - look.glow));
        for behind in 0..length {
            let pos = drop + [0, -1 - behind];
            if pos.y < area.top || world.id(pos) != EMPTY {
                break;
            }
            if pos.y < area.bottom {
                let opacity = look.opacity * TRAIL_OPACITY * (length - behind) as f32 / length as f32;
                self.coats[pos.y as usize % CHUNK][pos.x as usize % CHUNK] =
                    Coat::of(Look { opacity, ..look }, Medium::Haze, Edge::Soft);
            }
        }
    }
}
