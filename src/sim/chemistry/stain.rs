//! Staining. A *dye* is a cell whose material `stains`. It tints its four side neighbours, and two dyes mix.
//!
//! Colours are mixed as pigments are, by the geometric mean of each channel. So blue and yellow make green, where an
//! ordinary mean would give grey.

use crate::{
    registry::{Color, EDGE},
    world::{Pos, World},
};

/// Two colours that differ by no more than this in any channel count as the same, so that staining comes to an end.
const SAME_COLOR_GAP: u8 = 3;
/// A channel counts as at least this much when it is mixed, since a 0 could never be mixed out again.
const DARKEST_CHANNEL: u8 = 8;

/// The colour that the dye at `dye` draws the cell at `pos` toward, unless it has nothing to change there.
pub fn goal(world: &World, dye: Pos, pos: Pos) -> Option<Color> {
    let material = world.material(pos);
    // A colour that follows a quantity can change with no cell waking, so it takes no part.
    if world.id(pos) <= EDGE || material.color_by.is_some() {
        return None;
    }
    let goal = if material.stains > 0.0 { world.color(dye) } else { world.stained_color(pos, world.color(dye)) };
    let [goal_channels, channels] = [goal, world.color(pos)].map(pigment_of);
    let differs = (0..3).any(|channel| goal_channels[channel].abs_diff(channels[channel]) > SAME_COLOR_GAP);
    differs.then_some(goal)
}

/// Takes the cell at `pos` halfway to the colour of the dye beside it. If it is a dye too, the two meet there.
pub fn apply(world: &mut World, dye: Pos, pos: Pos) {
    let Some(goal) = goal(world, dye, pos) else { return };
    let before = world.color(pos);
    world.set_tint(pos, Some(mixed(before, goal)));
    if world.material(pos).stains > 0.0 {
        world.set_tint(dye, Some(mixed(goal, before)));
    }
}

/// The red, green and blue of a colour, as they are mixed.
fn pigment_of(color: Color) -> [u8; 3] {
    std::array::from_fn(|channel| color.0[channel].max(DARKEST_CHANNEL))
}

/// Equal parts of two colours, with the opacity of the first.
fn mixed(first: Color, second: Color) -> Color {
    let [a, b] = [first, second].map(pigment_of);
    let [red, green, blue] =
        std::array::from_fn(|channel| ((f32::from(a[channel]) * f32::from(b[channel])).sqrt() + 0.5) as u8);
    Color([red, green, blue, first.opacity()])
}
