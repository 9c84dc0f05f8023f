//! The colour and the title by which the player knows a zone.

use egui::{Color32, RichText};

use crate::zones::{FluidSettings, ZoneSpec};

const LIQUID_COLOR: Color32 = Color32::from_rgb(96, 178, 255);
const SMOKE_COLOR: Color32 = Color32::from_rgb(206, 160, 255);

pub fn color_of(spec: &ZoneSpec) -> Color32 {
    match spec.fluid {
        FluidSettings::Sph(_) => LIQUID_COLOR,
        FluidSettings::Smoke(_) => SMOKE_COLOR,
    }
}

/// A zone's kind, and its depth if it is deep, in its colour.
pub fn title_of(spec: &ZoneSpec) -> RichText {
    let kind = match spec.fluid {
        FluidSettings::Sph(_) => "Liquid zone",
        FluidSettings::Smoke(_) => "Smoke zone",
    };
    let title = if spec.depth > 1 { format!("{kind}, {} deep", spec.depth) } else { kind.into() };
    RichText::new(title).color(color_of(spec))
}
