//! The colour of one cell: its material's, changed by what is happening to it.

use super::{Rgb, mix, to_rgb};
use crate::{
    registry::{EMPTY, Kind},
    world::{Cell, CellFlags, Contents, Extra, Pos, World},
};

#[derive(Clone, Copy)]
pub struct Look {
    pub color: Rgb,
    pub opacity: f32,
    /// From 0 to 1.
    pub glow: f32,
}

/// The colour of a hot body, by °C.
const INCANDESCENCE: [(f32, Rgb); 5] = [
    (450.0, [110.0, 18.0, 10.0]),
    (750.0, [205.0, 44.0, 14.0]),
    (1100.0, [255.0, 122.0, 28.0]),
    (1500.0, [255.0, 206.0, 104.0]),
    (2400.0, [255.0, 250.0, 235.0]),
];
const EMBERS: [Rgb; 2] = [[214.0, 52.0, 12.0], [255.0, 186.0, 58.0]];
const CHARGE: Rgb = [255.0, 244.0, 150.0];
const WHITE: Rgb = [255.0; 3];

#[inline]
pub fn shade(world: &World, pos: Pos, cell: Cell) -> Look {
    let (material, index) = (&world.registry()[cell.material], world.grid().index(pos));
    let extra = if cell.has(CellFlags::EXTRA) { world.extra(pos) } else { None };
    let mut look = shade_anywhere(world, cell, world.grid().temperatures()[index], extra);
    // Light catches upper surfaces, and spray.
    let is_surface = || world.grid().cells()[index - world.grid().stride()].material == EMPTY;
    if material.kind == Kind::Liquid && !cell.is_proxy() && (cell.has(CellFlags::FLYING) || is_surface()) {
        look.color = mix(look.color, WHITE, 0.22);
    }
    if matches!(material.kind, Kind::Solid | Kind::Powder) && is_surface() {
        look.color = mix(look.color, WHITE, 0.08);
    }
    if (material.conducts || material.powers) && world.is_charged(pos) {
        look.blend(CHARGE, if material.powers { 0.1 } else { 0.5 }, 0.3);
    }
    look
}

pub fn shade_contents(world: &World, contents: &Contents) -> Look {
    shade_anywhere(world, contents.cell, contents.temperature, contents.extra.as_deref())
}

#[inline]
fn shade_anywhere(world: &World, cell: Cell, temperature: f32, extra: Option<&Extra>) -> Look {
    let material = &world.registry()[cell.material];
    let color = extra.and_then(|extra| extra.tint).unwrap_or(material.appearance.color(cell.shade));
    let mut look =
        Look { color: to_rgb(color.0), opacity: f32::from(color.0[3]) / 255.0, glow: material.appearance.glow };
    if material.kind == Kind::Gas {
        if let Some(lifetime) = material.lifetime.as_ref().filter(|_| !cell.has(CellFlags::BURNING)) {
            look.fade(lifetime.span.share_used(cell.clock, world.tick(), cell.shade));
        }
    } else {
        look.heat(temperature);
    }
    if cell.has(CellFlags::BURNING) {
        let flicker = (u64::from(cell.shade) * 37 + world.tick() * 9) as u8;
        look.blend(mix(EMBERS[0], EMBERS[1], f32::from(flicker.abs_diff(128)) / 128.0), 0.85, 0.8);
    }
    look
}

impl Look {
    fn blend(&mut self, color: Rgb, share: f32, glow: f32) {
        self.color = mix(self.color, color, share);
        self.opacity += (1.0 - self.opacity) * share;
        self.glow = self.glow.max(glow);
    }

    /// A gas thins out toward the end of its life, and a glowing one cools to red as it does.
    fn fade(&mut self, used: f32) {
        self.opacity *= 1.0 - used * used * used * 0.9;
        let [red, green, blue] = self.color;
        if self.glow > 0.0 && red > blue {
            self.color = [red * (1.0 - 0.1 * used), green * (1.0 - 0.75 * used), blue * (1.0 - used).powi(2)];
        }
    }

    /// What has a glow of its own already looks as hot as its maker wants.
    #[inline]
    fn heat(&mut self, temperature: f32) {
        let (first, last) = (INCANDESCENCE[0], INCANDESCENCE[INCANDESCENCE.len() - 1]);
        if temperature > first.0 {
            let between = INCANDESCENCE.windows(2).find(|pair| temperature < pair[1].0);
            let color = between
                .map_or(last.1, |pair| mix(pair[0].1, pair[1].1, (temperature - pair[0].0) / (pair[1].0 - pair[0].0)));
            let share = ((temperature - first.0) / 700.0).min(0.9) * (1.0 - self.glow * 2.0).max(0.0);
            self.blend(color, share, share * 0.7);
        }
    }
}
