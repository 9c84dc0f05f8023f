//! A material's picture in the palette: its icon, or else its colours in a shape that tells its kind.

use egui::{Color32, ColorImage, TextureHandle, TextureId, TextureOptions};
use rustc_hash::FxHashMap;

use crate::{
    diagnostic::Name,
    registry::{Kind, Material},
    world::{Pos, Purpose, Rng},
};

/// By [`Kind`]: a block, a heap, a drop and a cloud. Each row is ten bits.
const SHAPES: [[u16; 10]; 4] = [
    [0x000, 0x1FE, 0x1FE, 0x1FE, 0x1FE, 0x1FE, 0x1FE, 0x1FE, 0x1FE, 0x000],
    [0x000, 0x020, 0x000, 0x030, 0x078, 0x0FC, 0x1FC, 0x1FE, 0x3FF, 0x000],
    [0x000, 0x030, 0x030, 0x078, 0x0FC, 0x1FE, 0x1FE, 0x1FE, 0x0FC, 0x078],
    [0x000, 0x000, 0x060, 0x0F6, 0x1FF, 0x3FF, 0x3FF, 0x1FE, 0x000, 0x000],
];

/// Made when first shown.
#[derive(Default)]
pub struct Swatches(FxHashMap<Name, TextureHandle>);

impl Swatches {
    pub fn get(&mut self, context: &egui::Context, material: &Material) -> TextureId {
        let load = || context.load_texture(&*material.id, picture(material), TextureOptions::NEAREST);
        self.0.entry(material.id.clone()).or_insert_with(load).id()
    }
}

fn picture(material: &Material) -> ColorImage {
    const LARGEST_ICON: u32 = 64;
    if let Some(icon) = &material.appearance.icon {
        let icon = image::imageops::thumbnail(&**icon, icon.width().min(LARGEST_ICON), icon.height().min(LARGEST_ICON));
        return ColorImage::from_rgba_unmultiplied([icon.width() as usize, icon.height() as usize], &icon);
    }
    let shape = SHAPES[material.kind as usize];
    let rng = Rng::new(material.id_hash, 0, Purpose::Shade);
    let pixel = |index: usize| {
        let (x, y) = (index % 10, index / 10);
        let shade = material.appearance.shade_at(x, y, rng.at(Pos::new(x as i32, y as i32)).peek() as u8);
        let [r, g, b, a] = material.appearance.color(shade).0;
        // Thin gases and dark solids would be lost against the panel, so the top edge is lit.
        let color = Color32::from_rgba_unmultiplied(r, g, b, a.max(if material.kind == Kind::Gas { 190 } else { 150 }));
        match [shape[y], shape[y.saturating_sub(1)]].map(|row| row >> (9 - x) & 1 == 1) {
            [false, _] => Color32::TRANSPARENT,
            [true, false] => color.lerp_to_gamma(Color32::WHITE, 0.2),
            [true, true] => color,
        }
    };
    ColorImage { size: [10, 10], pixels: (0..100).map(pixel).collect() }
}
