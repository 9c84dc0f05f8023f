//! A material's `color_by`: a scale of colours that shows some quantity of each cell.

use super::{ids::FieldId, values::Color};

/// What a [`ColorScale`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// It is in °C.
    Temperature,
    /// It is 1 in a charged cell, and otherwise 0.
    Charged,
    /// It is in atmospheres.
    Pressure,
    /// It is in cells a tick.
    Speed,
    /// It is a state field that holds a number, or a flag, which counts as 0 or 1.
    Field(FieldId),
}

impl Quantity {
    /// The quantities that every cell has, by the names that mods write.
    pub const NAMED: [(&str, Self); 4] = [
        ("temperature", Self::Temperature),
        ("charged", Self::Charged),
        ("pressure", Self::Pressure),
        ("speed", Self::Speed),
    ];
}

/// Colours that are spaced evenly over a range of values.
#[derive(Clone, Debug)]
pub struct ColorScale {
    pub quantity: Quantity,
    /// The value that has the first colour.
    pub from: f32,
    /// The value that has the last colour. It is never the same as `from`.
    pub to: f32,
    /// There are two at least.
    pub colors: Vec<Color>,
}

impl ColorScale {
    /// The colour of a value. One that is beyond an end of the scale has the colour of that end.
    pub fn color_at(&self, value: f32) -> Color {
        let gaps = self.colors.len() - 1;
        let place = ((value - self.from) / (self.to - self.from)).clamp(0.0, 1.0) * gaps as f32;
        let index = (place as usize).min(gaps - 1);
        let (Color(before), Color(after)) = (self.colors[index], self.colors[index + 1]);
        let share = place - index as f32;
        Color(std::array::from_fn(|channel| {
            (f32::from(before[channel]) * (1.0 - share) + f32::from(after[channel]) * share + 0.5) as u8
        }))
    }
}
