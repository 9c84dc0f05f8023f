//! Shows pressure: in false colour through its lens, and always as strain in the walls that are near to bursting.

use super::{
    canvas::Canvas,
    coat::{Edge, Medium},
    color::{Rgb, saturating},
    lenses::ramp,
    shading::Look,
};
use crate::world::{Pos, Purpose, Rng, World, bodies::Matter, pressure::BarrierKind, shapes::Rect};

const VACUUM_COLOR: Rgb = [60.0, 215.0, 235.0];
/// The atmospheres from that of the open air at which a cell has half of its false colour.
const HALF_COLORED: f32 = 0.15;
/// Where on the ramp the colours of high pressures start, and the atmospheres that take one half its length from there.
const RAMP_START: f32 = 0.15;
const HALF_RAMP: f32 = 4.0;

/// A wall shows its strain from this share of what it can bear.
const LEAST_STRAIN: f32 = 0.45;
const STRAIN_COLOR: Rgb = [255.0, 70.0, 50.0];
/// How much of that colour a wall has when it is about to give way.
const STRAIN_OPACITY: f32 = 0.6;
/// From this strain on, more and more of its cells show as cracks, up to this share of them.
const CRACKING_STRAIN: f32 = 0.75;
const MOST_CRACKED: f32 = 0.3;
const CRACK_COLOR: Rgb = [255.0, 236.0, 200.0];

/// Colours the gas and the loose matter of an area by their pressure.
pub fn paint_lens(canvas: &mut Canvas, world: &World, area: Rect) {
    for x in area.left..area.right {
        // Within a column of loose matter, each cell's pressure follows from that of the one before.
        let mut above: Option<f32> = None;
        for pos in (area.top..area.bottom).map(|y| Pos::new(x, y)) {
            if !world.matter_at(pos).is_loose() {
                above = None;
                continue;
            }
            let pressure = match above {
                Some(above) if world.matter_at(pos) != Matter::Gas => {
                    above + world.weight_of(pos) * world.down() as f32
                }
                _ => world.pressure(pos),
            };
            above = Some(pressure);
            let excess = pressure - 1.0;
            let color = if excess < 0.0 { VACUUM_COLOR } else { ramp(RAMP_START + saturating(excess, HALF_RAMP)) };
            canvas.lay(pos, Look::plain(color, saturating(excess.abs(), HALF_COLORED)), Medium::Air, Edge::Soft);
        }
    }
}

/// The cells of the walls that are under enough strain to show, each with its greatest strain.
pub fn find_strains(world: &World) -> Vec<(Pos, f32)> {
    let layer = &world.layers.pressure;
    let mut barriers = Vec::new();
    for (id, cavity) in layer.enclosed().filter(|(_, cavity)| !cavity.is_harmless()) {
        for &chunk in cavity.chunks.iter().filter(|&&chunk| layer.is_at_rim(chunk)) {
            world.find_barriers(id, chunk, LEAST_STRAIN, &mut barriers);
        }
    }
    let mut strains = Vec::new();
    for barrier in barriers {
        if let BarrierKind::Wall { strain } = barrier.kind {
            strains.extend(barrier.cells().map(|pos| (pos, strain)));
        }
    }
    strains.sort_unstable_by(|a, b| a.0.reading_order().cmp(&b.0.reading_order()).then(b.1.total_cmp(&a.1)));
    strains.dedup_by_key(|&mut (pos, _)| pos);
    strains
}

/// Reddens strained walls, and cracks them.
pub fn paint_strains(canvas: &mut Canvas, strains: &[(Pos, f32)]) {
    let rng = Rng::new(0, 0, Purpose::Pressure);
    for &(pos, strain) in strains {
        let share_from = |least: f32| ((strain - least) / (1.0 - least)).clamp(0.0, 1.0);
        let is_cracked = rng.at(pos).unit() < MOST_CRACKED * share_from(CRACKING_STRAIN);
        let reddening = Look::plain(STRAIN_COLOR, STRAIN_OPACITY * share_from(LEAST_STRAIN));
        canvas.lay_figure(pos, if is_cracked { Look::plain(CRACK_COLOR, 1.0) } else { reddening });
    }
}
