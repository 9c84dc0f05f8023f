//! The colour of a cell, before heat, fire and light change it.
//!
//! A cell's *own colour* is the one of its material's that its shade picks. A `color_by` replaces that, and a *tint*
//! replaces both. The *grain* of a material is how its cells differ in brightness, which a stain leaves to be seen.

use super::{Cell, Extra, Pos, World};
use crate::{
    geometry::Vec2,
    registry::{Color, Material, Quantity, StateValue},
};

/// All that a cell's colour can depend on.
#[derive(Clone, Copy)]
pub struct Colored<'a> {
    pub cell: Cell,
    /// The temperature in °C.
    pub temperature: f32,
    pub extra: Option<&'a Extra>,
    /// Where it is in the grid. It is `None` for a cell that is being carried, as by a particle.
    pub pos: Option<Pos>,
}

impl World {
    /// The colour of the cell at `pos`.
    pub fn color(&self, pos: Pos) -> Color {
        let (cell, temperature, extra) = (self.cell(pos), self.temperature(pos), self.extra(pos));
        self.color_of(Colored { cell, temperature, extra, pos: Some(pos) })
    }

    /// The colour of a cell that need not be in the grid.
    #[inline]
    pub fn color_of(&self, colored: Colored) -> Color {
        if let Some(tint) = colored.extra.and_then(|extra| extra.tint) {
            return tint;
        }
        let material = &self.registry[colored.cell.material];
        match &material.color_by {
            Some(scale) => scale.color_at(self.quantity_of(colored, scale.quantity)),
            None => material.appearance.color(colored.cell.shade),
        }
    }

    fn quantity_of(&self, colored: Colored, quantity: Quantity) -> f32 {
        match quantity {
            Quantity::Temperature => colored.temperature,
            Quantity::Charged => f32::from(colored.pos.is_some_and(|pos| self.is_charged(pos))),
            Quantity::Pressure => colored.pos.map_or(1.0, |pos| self.pressure(pos)),
            Quantity::Speed => {
                Vec2::from(colored.pos.map_or(colored.cell.velocity(), |pos| self.velocity(pos))).length()
            }
            Quantity::Field(field) => match colored.extra.and_then(|extra| extra.state.get(field)) {
                Some(StateValue::Number(number)) => number,
                Some(StateValue::Flag(flag)) => f32::from(flag),
                _ => 0.0,
            },
        }
    }

    /// The tint that the cell at `pos` has when it is stained right through with `dye`. It keeps its grain and its
    /// opacity, so that painted brick is still brick, and glass can still be seen through.
    pub fn stained_color(&self, pos: Pos, dye: Color) -> Color {
        let appearance = &self.material(pos).appearance;
        let shade = self.cell(pos).shade;
        let grain = appearance.grain(shade);
        let [red, green, blue, _] = dye.0.map(|channel| (f32::from(channel) * grain + 0.5) as u8);
        Color([red, green, blue, appearance.color(shade).opacity()])
    }
}

/// The tint that a cell of `old` has once it has become one of `new`, given its shade before and after. One that was
/// only as opaque as the cell itself stays so, which is how dyed sand melts into glass that can be seen through.
pub(super) fn carried_tint(tint: Color, [old, new]: [(&Material, u8); 2]) -> Color {
    let [old_opacity, new_opacity] = [old, new].map(|(material, shade)| material.appearance.color(shade).opacity());
    let [red, green, blue, opacity] = tint.0;
    Color([red, green, blue, if opacity == old_opacity { new_opacity } else { opacity }])
}
