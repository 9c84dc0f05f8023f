//! A *pen* is what a script draws with: a material, and the temperature, state and tint that its new cells start with.
//!
//! A script gives it as two arguments, of which the second may be left out:
//! `"water", { temperature = 90, state = { salt = 1 } }`.

use crate::{
    diagnostic::Diagnostic,
    limits,
    registry::{Color, EMPTY, MaterialId, State},
    script::{access::Access, meter, vm::Arg},
    world::{CellFlags, Pos, World},
};

/// Erasing looks through all pending matter, which has left a zone and is not yet a cell. This many entries of it
/// cost one step.
const PENDING_MATTER_PER_STEP: i64 = 16;

/// A material, and what its new cells start with.
pub struct Pen {
    /// It is `None` for a material of an absent optional mod, and the pen then draws nothing.
    material: Option<MaterialId>,
    /// The temperature in °C, if it is not to be the material's own.
    temperature: Option<f32>,
    /// The state fields that are not to have their defaults.
    state: State,
    tint: Option<Color>,
}

impl Pen {
    /// Makes a pen with no options.
    pub fn plain(material: Option<MaterialId>) -> Self {
        Self { material, temperature: None, state: State::default(), tint: None }
    }

    /// Reads the material from the argument `material_argument`, and the options from the next.
    #[inline]
    pub fn read(access: &mut Access, material_argument: usize) -> Result<Self, Diagnostic> {
        let mut pen = Self::plain(access.material(material_argument)?);
        let options_argument = material_argument + 1;
        match (pen.material, access.call.arg(options_argument)) {
            // The options of an absent material cannot be checked, as its state fields are unknown.
            (None, _) | (_, Arg::Nil) => {}
            (Some(material), Arg::Table(options)) => {
                options.each(|key, value| pen.read_option(access, material, key, value))?;
            }
            _ => return Err(access.wrong_argument(options_argument, "a table of `temperature`, `state` and `tint`")),
        }
        Ok(pen)
    }

    /// Reads one table that has the `material` beside the options.
    pub fn read_whole_cell(access: &mut Access, argument: usize) -> Result<Self, Diagnostic> {
        let Arg::Table(fields) = access.call.arg(argument) else {
            return Err(access.wrong_argument(argument, "a table such as `world.take` returns"));
        };
        let mut named = None;
        fields.each(|key, value| {
            if let (Arg::Text("material"), Arg::Text(name)) = (key, value) {
                named = Some(access.drawable_material(name)?);
            }
            Ok(())
        })?;
        let mut pen = Self::plain(named.ok_or_else(|| Diagnostic::error("the cell needs a `material`, as a string"))?);
        if let Some(material) = pen.material {
            fields.each(|key, value| match key {
                Arg::Text("material") => Ok(()),
                _ => pen.read_option(access, material, key, value),
            })?;
        }
        Ok(pen)
    }

    /// Reads one entry of the table of options.
    fn read_option(
        &mut self,
        access: &mut Access,
        material: MaterialId,
        key: Arg,
        value: Arg,
    ) -> Result<(), Diagnostic> {
        match (key, value) {
            (Arg::Text("temperature"), Arg::Number(degrees)) if degrees.is_finite() => {
                self.temperature = Some(degrees.clamp(limits::COLDEST, limits::HOTTEST) as f32);
                Ok(())
            }
            (Arg::Text("temperature"), _) => Err(wrong_option("temperature", "a finite number", value)),
            (Arg::Text("state"), Arg::Table(fields)) => fields.each(|name, given| {
                let Arg::Text(name) = name else {
                    return Err(wrong_option("state", "a table of named fields", value));
                };
                let (field, checked) = access.field_value(material, name, given)?;
                self.state.set(field, checked);
                Ok(())
            }),
            (Arg::Text("state"), _) => Err(wrong_option("state", "a table", value)),
            (Arg::Text("tint"), _) => {
                self.tint = Some(read_color("tint", value)?);
                Ok(())
            }
            _ => Err(unknown_option(key)),
        }
    }

    /// Whether its material is `empty`.
    #[inline]
    pub fn is_eraser(&self) -> bool {
        self.material == Some(EMPTY)
    }

    /// Draws one cell. Drawing `empty` also takes away whatever else is there, such as smoke or pending matter.
    #[inline]
    pub fn draw_or_erase(&self, world: &mut World, pos: Pos) -> Result<(), Diagnostic> {
        if self.is_eraser() {
            meter::charge(world.layers.zones.pending.len() as i64 / PENDING_MATTER_PER_STEP)?;
            world.erase(&[pos]);
        } else {
            self.draw(world, [pos]);
        }
        Ok(())
    }

    /// Draws a new cell at each of `cells`. The caller charges for them.
    #[inline]
    pub fn draw(&self, world: &mut World, cells: impl IntoIterator<Item = Pos>) {
        let Some(material) = self.material else { return };
        for pos in cells {
            world.draw(pos, material);
            self.apply_options(world, pos);
        }
    }

    /// Makes one cell as if it had moved there, in place of any that is there.
    pub fn put(&self, world: &mut World, pos: Pos) {
        let Some(material) = self.material else { return };
        world.release_proxy(pos);
        world.set(pos, material);
        // It is an old cell, whose `on_create` hooks have run.
        world.set_flag(pos, CellFlags::NEW, false);
        self.apply_options(world, pos);
    }

    #[inline]
    fn apply_options(&self, world: &mut World, pos: Pos) {
        if let Some(temperature) = self.temperature {
            world.set_temperature(pos, temperature);
        }
        for &(field, value) in &self.state.0 {
            world.set_field(pos, field, value);
        }
        if self.tint.is_some() {
            world.set_tint(pos, self.tint);
        }
    }
}

/// Reads a colour that is written as `"#rrggbb"` or its kin, or as the number `0xRRGGBB`. An error calls it `name`.
pub fn read_color(name: &str, value: Arg) -> Result<Color, Diagnostic> {
    const WHITE: f64 = 0xFF_FFFF as f64;
    match value {
        Arg::Text(text) => Color::parse(text),
        Arg::Number(number) if (0.0..=WHITE).contains(&number) && number.fract() == 0.0 => {
            let [_, red, green, blue] = (number as u32).to_be_bytes();
            Ok(Color([red, green, blue, Color::OPAQUE]))
        }
        _ => Err(wrong_option(name, "a colour, such as \"#ff8800\" or 0xFF8800", value)),
    }
}

fn wrong_option(name: &str, expected: &str, found: Arg) -> Diagnostic {
    Diagnostic::error(format!("`{name}` must be {expected}, but is {}", found.describe()))
}

fn unknown_option(key: Arg) -> Diagnostic {
    let name = if let Arg::Text(name) = key { name.into() } else { key.describe() };
    Diagnostic::error(format!("`{name}` is not an option"))
        .help("the options are `temperature`, `state` and `tint`")
        .suggest(&name, ["temperature", "state", "tint"])
}
