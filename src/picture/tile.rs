//! A *tile* is the canvas of one chunk. This shades the chunk's cells into it.

use super::{
    canvas::Plane,
    coat::{Coat, Edge, Medium},
    color::mix,
    haze::GasCell,
    lenses::CellLens,
    particles::FOAM_COLOR,
    shading::{Look, Surface, shade},
    swatches::Swatches,
};
use crate::{
    registry::{EIGHTHS, EMPTY, Kind, Quantity},
    world::{CHUNK, Pos, World, cells_of, shapes::Rect},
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
    /// Its cells of gas, in reading order. They are not shaded into `coats`, as they are drawn only as haze.
    pub gases: Vec<GasCell>,
    /// What mods have drawn over it, and any false colour. No light falls on that, and it casts no shadow.
    pub figures: Option<Box<Plane<Coat>>>,
    /// Whether it has a cell that is coloured by its pressure, which can change while no cell does.
    pub shows_pressure: bool,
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
            let temperatures = &grid.temperatures()[grid.index(start)..][..width];
            let mut coats = [Coat::default(); CHUNK];
            // These have a bit for each cell of the row.
            let (mut unusual, mut drops) = (0u64, 0u64);
            for x in 0..width {
                let (cell, has_air_above) = (cells[x], cells_above[x].material == EMPTY);
                coats[x] = swatches.coat(cell, Surface::of(cell, has_air_above));
                let is_false_color = (lens != CellLens::Natural) & (cell.material != EMPTY);
                unusual |= u64::from(is_false_color | !swatches.is_plain(cell, temperatures[x])) << x;
                drops |= u64::from(swatches.is_liquid(cell) & (cell.vy > 0) & has_air_above & !cell.is_proxy()) << x;
            }
            if y < area.bottom {
                for pos in cells_of(start, unusual) {
                    coats[pos.x as usize % CHUNK] = self.coat_of_cell(world, pos, lens);
                }
                self.coats[y as usize % CHUNK] = coats;
            }
            for drop in cells_of(start, drops) {
                self.paint_trail(world, area, drop, lens);
            }
        }
    }

    #[inline]
    fn coat_of_cell(&mut self, world: &World, pos: Pos, lens: CellLens) -> Coat {
        let cell = world.cell(pos);
        if cell.is_proxy() {
            return Coat::default();
        }
        let material = &world.registry()[cell.material];
        let look = lens.look(shade(world, pos, cell), world, pos);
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
