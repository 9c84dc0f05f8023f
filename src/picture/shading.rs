//! The look of one cell: its material's, changed by what is happening to it.

use super::{
    color::{Rgb, WHITE, mix, to_rgb},
    noise::billow,
};
use crate::{
    registry::{Color, EMPTY, Kind, Material, Quantity},
    world::{Cell, CellFlags, Colored, Contents, Pos, World},
};

/// How far toward white the light takes the calm surface of a liquid, and the foam of one that is ruffled.
const LIQUID_HIGHLIGHT: f32 = 0.28;
const FOAM_HIGHLIGHT: f32 = 0.55;
/// How far toward white it takes the upper surface of a solid or a powder.
pub const SOLID_HIGHLIGHT: f32 = 0.08;

const CHARGE_COLOR: Rgb = [255.0, 244.0, 150.0];
/// How far toward [`CHARGE_COLOR`] a charged conductor goes.
const CONDUCTOR_TINT: f32 = 0.5;
/// How far toward it a source of power goes.
const POWER_SOURCE_TINT: f32 = 0.1;
const CHARGE_GLOW: f32 = 0.3;

/// The two colours that a burning cell flickers between.
const EMBER_COLORS: [Rgb; 2] = [[214.0, 52.0, 12.0], [255.0, 186.0, 58.0]];
/// How far toward those a burning cell goes.
const EMBER_TINT: f32 = 0.85;
const EMBER_GLOW: f32 = 0.8;
/// How far a flicker goes in a tick, in 256ths of its cycle.
const FLICKER_PER_TICK: u64 = 9;
/// How far apart the flickers of two successive shades are, in the same units, so that cells do not flicker as one.
const FLICKER_PER_SHADE: u64 = 37;

/// The share of its opacity that a gas has lost at the end of its life.
const MOST_THINNING: f32 = 0.9;
/// The share of its red that a flame has lost by then.
const RED_LOST: f32 = 0.1;
/// The share of its green that a flame has lost by then. It loses all its blue.
const GREEN_LOST: f32 = 0.75;

/// The colour of a body that is hot enough to shine, at one temperature.
struct HeatStop {
    /// The temperature, in °C.
    temperature: f32,
    color: Rgb,
}

/// The temperature above which a body shines, in °C.
pub const SHINING_TEMPERATURE: f32 = 450.0;
/// The colours of a hot body, from that temperature on.
const INCANDESCENCE: [HeatStop; 5] = [
    HeatStop { temperature: SHINING_TEMPERATURE, color: [110.0, 18.0, 10.0] },
    HeatStop { temperature: 750.0, color: [205.0, 44.0, 14.0] },
    HeatStop { temperature: 1100.0, color: [255.0, 122.0, 28.0] },
    HeatStop { temperature: 1500.0, color: [255.0, 206.0, 104.0] },
    HeatStop { temperature: 2400.0, color: [255.0, 250.0, 235.0] },
];
/// The °C past the first stop over which those colours would wholly replace a body's own.
const INCANDESCENCE_RANGE: f32 = 700.0;
/// The furthest toward them that a body goes.
const MOST_INCANDESCENCE: f32 = 0.9;
/// How much a body would glow that had gone all the way.
const INCANDESCENT_GLOW: f32 = 0.7;
/// A material with this much glow of its own does not change with heat at all.
const SELF_LIT_GLOW: f32 = 0.5;

/// How strong the streaks in such a liquid are. In the dullest, each channel is its own square over the second number.
const CURRENT_CONTRAST: f32 = 1.7;
const DULLING: f32 = 300.0;

/// How a cell or a particle appears.
#[derive(Clone, Copy)]
pub struct Look {
    pub color: Rgb,
    /// How much it hides of what is behind it, from 0 to 1.
    pub opacity: f32,
    /// How much light it gives off, from 0 to 1.
    pub glow: f32,
}

/// What lies over a cell, as far as its look goes.
#[derive(Clone, Copy)]
pub enum Surface {
    Covered,
    /// There is air above it.
    Calm,
    /// There is air above it, and it is flying or running along.
    Ruffled,
}

impl Surface {
    pub const ALL: [Self; 3] = [Self::Covered, Self::Calm, Self::Ruffled];

    /// The index in [`Surface::ALL`] of a cell's surface.
    #[inline(always)]
    pub fn number_of(cell: Cell, has_air_above: bool) -> u8 {
        let is_ruffled = (cell.vx != 0) | cell.has(CellFlags::FLYING);
        u8::from(has_air_above) + u8::from(has_air_above & is_ruffled)
    }
}

/// The natural look of `cell`, which is in the grid at `pos`.
#[inline(always)]
pub fn shade(world: &World, pos: Pos, cell: Cell) -> Look {
    let (mut look, kind) = (shade_unlit(world, pos, cell), world.registry()[cell.material].kind);
    // The liquid of a zone has a surface of its own.
    if kind == Kind::Gas || (kind == Kind::Liquid && cell.is_proxy()) {
        return look;
    }
    if kind == Kind::Liquid && look.glow >= SELF_LIT_GLOW {
        look.show_currents(pos);
    }
    look.at(Surface::ALL[usize::from(Surface::number_of(cell, world.id(pos + [0, -1]) == EMPTY))], kind)
}

/// The same, without the light that falls on a cell which has air above it.
#[inline(always)]
pub fn shade_unlit(world: &World, pos: Pos, cell: Cell) -> Look {
    let material = &world.registry()[cell.material];
    let extra = if cell.has(CellFlags::EXTRA) { world.extra(pos) } else { None };
    let temperature = world.grid().temperatures()[world.grid().index(pos)];
    let mut look = shade_anywhere(world, Colored { cell, temperature, extra, pos: Some(pos) });
    // A material with a scale of its own looks just as its maker has said.
    if (material.conducts || material.powers) && world.is_charged(pos) && material.color_by.is_none() {
        let tint = if material.powers { POWER_SOURCE_TINT } else { CONDUCTOR_TINT };
        look.light_up(CHARGE_COLOR, tint, CHARGE_GLOW);
    }
    look
}

/// The natural look of a cell that is not in the grid, as when a particle carries it.
pub fn shade_contents(world: &World, contents: &Contents) -> Look {
    let Contents { cell, temperature, ref extra } = *contents;
    shade_anywhere(world, Colored { cell, temperature, extra: extra.as_deref(), pos: None })
}

/// The part of a cell's look that it has outside the grid too.
#[inline(always)]
fn shade_anywhere(world: &World, colored: Colored) -> Look {
    let Colored { cell, temperature, .. } = colored;
    let material = &world.registry()[cell.material];
    let mut look = Look::of(world.color_of(colored), material);

    let is_burning = cell.has(CellFlags::BURNING);
    if material.kind != Kind::Gas {
        if !material.is_colored_by(Quantity::Temperature) {
            look.show_heat(temperature);
        }
    } else if !is_burning && let Some(lifetime) = &material.lifetime {
        look.show_age(lifetime.span.share_used(cell.clock, world.tick(), cell.shade));
    }
    if is_burning {
        look.light_up(ember_color(cell, world.tick()), EMBER_TINT, EMBER_GLOW);
    }
    look
}

/// The colour of a burning cell, which goes back and forth between the two [`EMBER_COLORS`].
#[inline]
fn ember_color(cell: Cell, tick: u64) -> Rgb {
    // The phase wraps round at 256, so its distance from 128 is a triangle wave.
    let phase = (u64::from(cell.shade) * FLICKER_PER_SHADE + tick * FLICKER_PER_TICK) as u8;
    mix(EMBER_COLORS[0], EMBER_COLORS[1], f32::from(phase.abs_diff(128)) / 128.0)
}

/// The colour of a body that is at least as hot as the first stop of [`INCANDESCENCE`].
fn incandescent_color(temperature: f32) -> Rgb {
    for stops in INCANDESCENCE.windows(2) {
        let (cooler, hotter) = (&stops[0], &stops[1]);
        if temperature < hotter.temperature {
            let share = (temperature - cooler.temperature) / (hotter.temperature - cooler.temperature);
            return mix(cooler.color, hotter.color, share);
        }
    }
    INCANDESCENCE[INCANDESCENCE.len() - 1].color
}

impl Look {
    /// The look of a cell of `material` that has this colour, and to which nothing is happening.
    #[inline]
    pub fn of(color: Color, material: &Material) -> Self {
        Self { color: to_rgb(color.0), opacity: f32::from(color.opacity()) / 255.0, glow: material.appearance.glow }
    }

    /// Its look at a surface of matter of this `kind`. What glows has no foam.
    #[inline]
    pub fn at(self, surface: Surface, kind: Kind) -> Self {
        let highlight = match (surface, kind) {
            (Surface::Covered, _) | (_, Kind::Gas) => return self,
            (Surface::Ruffled, Kind::Liquid) if self.glow == 0.0 => FOAM_HIGHLIGHT,
            (_, Kind::Liquid) => LIQUID_HIGHLIGHT,
            (_, Kind::Solid | Kind::Powder) => SOLID_HIGHLIGHT,
        };
        Self { color: mix(self.color, WHITE, highlight), ..self }
    }

    /// A look with no glow.
    #[inline]
    pub fn plain(color: Rgb, opacity: f32) -> Self {
        Self { color, opacity, glow: 0.0 }
    }

    /// Takes the look `share` of the way to an opaque `color`, and gives it at least so much `glow`.
    fn light_up(&mut self, color: Rgb, share: f32, glow: f32) {
        self.color = mix(self.color, color, share);
        self.opacity += (1.0 - self.opacity) * share;
        self.glow = self.glow.max(glow);
    }

    /// Thins a gas out toward the end of its life, of which it has used the share `age`. A flame, which is a glowing
    /// gas that is more red than blue, also cools to red.
    #[inline(always)]
    fn show_age(&mut self, age: f32) {
        self.opacity *= 1.0 - age * age * age * MOST_THINNING;
        let [red, green, blue] = self.color;
        if self.glow > 0.0 && red > blue {
            self.color = [red * (1.0 - RED_LOST * age), green * (1.0 - GREEN_LOST * age), blue * (1.0 - age).powi(2)];
        }
    }

    /// Gives a liquid that glows, such as lava, bright and dull streaks by where it is. The weaker channels change most,
    /// so that orange goes toward red and toward yellow.
    fn show_currents(&mut self, pos: Pos) {
        let dullness = CURRENT_CONTRAST * billow(pos.x / 2, pos.y);
        let [red, green, blue] = self.color;
        self.color = mix(self.color, [red * red / DULLING, green * green / DULLING, blue * blue / DULLING], dullness);
    }

    /// Makes a hot body shine. What has a glow of its own already looks as hot as its maker wants, and changes less.
    #[inline]
    fn show_heat(&mut self, temperature: f32) {
        if temperature > SHINING_TEMPERATURE {
            let hotness = ((temperature - SHINING_TEMPERATURE) / INCANDESCENCE_RANGE).min(MOST_INCANDESCENCE);
            let share = hotness * (1.0 - self.glow / SELF_LIT_GLOW).max(0.0);
            self.light_up(incandescent_color(temperature), share, share * INCANDESCENT_GLOW);
        }
    }
}
