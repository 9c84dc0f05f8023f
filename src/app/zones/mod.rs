//! Zones in the window: their outlines, dragging them out, moving and resizing them, and raw particles.

mod panel;

use egui::{Align2, Color32, CursorIcon, FontId, Painter, Pos2, StrokeKind, vec2};

use super::{
    Action,
    input::{Gesture, is_exposed},
    theme,
    tools::Tool,
    view::View,
};
use crate::{
    fluid::{smoke, sph},
    game::Command,
    picture::{CellLens, LiquidLens, particle_looks},
    world::{Pos, World, Zone, ZoneId, shapes::Rect},
    zones::{FluidSettings, ZoneSpec},
};

/// Points from a border within which the pointer takes hold of it.
const HANDLE: f32 = 7.0;
/// Cells. A smaller drag is taken for a click.
const SMALLEST: i32 = 4;
const COLORS: [Color32; 2] = [Color32::from_rgb(96, 178, 255), Color32::from_rgb(206, 160, 255)];

#[derive(Default)]
pub struct ZoneEditor {
    pub selected: Option<ZoneId>,
    drag: Option<Drag>,
}

struct Drag {
    /// `None` for one that is being made.
    zone: Option<ZoneId>,
    spec: ZoneSpec,
    from: Pos,
    to: Pos,
    /// Whether its left, top, right and bottom follow the pointer.
    sides: [bool; 4],
}

impl Drag {
    fn result(&self, world: &World) -> ZoneSpec {
        let (Rect { left, top, right, bottom }, mut offset, bounds) =
            (self.spec.area, self.to - self.from, world.bounds());
        if self.sides == [true; 4] {
            offset = [offset[0].clamp(-left, bounds.right - right), offset[1].clamp(-top, bounds.bottom - bottom)];
        }
        let [left, top, right, bottom] = std::array::from_fn(|side| {
            [left, top, right - 1, bottom - 1][side] + offset[side % 2] * i32::from(self.sides[side])
        });
        ZoneSpec { area: Rect::between(Pos::new(left, top), Pos::new(right, bottom)).within(bounds), ..self.spec }
    }
}

fn color_of(fluid: &FluidSettings) -> Color32 {
    COLORS[usize::from(matches!(fluid, FluidSettings::Smoke(_)))]
}

fn title(spec: &ZoneSpec) -> String {
    let name = if let FluidSettings::Sph(_) = spec.fluid { "Liquid zone" } else { "Smoke zone" };
    if spec.depth > 1 { format!("{name}, {} deep", spec.depth) } else { name.into() }
}

fn new_sort(tool: Tool, world: &World) -> Option<FluidSettings> {
    match tool {
        Tool::LiquidZone => Some(FluidSettings::Sph(sph::Settings::under_gravity(world.settings().gravity))),
        Tool::SmokeZone => Some(FluidSettings::Smoke(smoke::Settings::default())),
        _ => None,
    }
}

/// The zone of this sort that is under a point, and which of its sides a drag from there would move.
fn grab<'a>(world: &'a World, view: &View, fluid: &FluidSettings, point: Pos2) -> Option<(&'a Zone, [bool; 4])> {
    let mut zones = world.layers.zones.list.iter().filter(|zone| ZoneSpec::of(zone).fluid.name() == fluid.name());
    let zone = zones.find(|zone| view.rect_of(zone.area).expand(HANDLE).contains(point))?;
    let rect = view.rect_of(zone.area);
    let sides = [point.x - rect.left(), point.y - rect.top(), rect.right() - point.x, rect.bottom() - point.y]
        .map(|gap| gap < HANDLE);
    Some((zone, if sides == [false; 4] { [true; 4] } else { sides }))
}

impl ZoneEditor {
    /// Does nothing unless `tool` is for zones.
    pub fn follow(&mut self, gesture: Gesture, tool: Tool, world: &World, view: &View, actions: &mut Vec<Action>) {
        let Some(fluid) = new_sort(tool, world) else { return };
        match gesture {
            Gesture::Press { point, is_secondary } => {
                let (at, grabbed) = (view.cell_at(point), grab(world, view, &fluid, point));
                self.selected = grabbed.map(|(zone, _)| zone.id);
                let fresh = (ZoneSpec { area: Rect::between(at, at), depth: 1, fluid }, [false, false, true, true]);
                let (spec, sides) = grabbed.map_or(fresh, |(zone, sides)| (ZoneSpec::of(zone), sides));
                self.drag = (!is_secondary).then_some(Drag { zone: self.selected, spec, from: at, to: at, sides });
                if let Some(id) = self.selected.filter(|_| is_secondary) {
                    actions.push(Action::Edit(Command::RemoveZone(id)));
                }
            }
            Gesture::Move(point) => self.drag.iter_mut().for_each(|drag| drag.to = view.cell_at(point)),
            Gesture::Release => {
                let Some(drag) = self.drag.take() else { return };
                let spec = drag.result(world);
                if drag.to != drag.from && spec.area.width().min(spec.area.height()) >= SMALLEST {
                    actions.push(Action::Edit(Command::PlaceZone(drag.zone, spec)));
                    self.selected = drag.zone.or(Some(world.layers.zones.next_id()));
                }
            }
        }
    }

    pub fn show_outlines(&mut self, context: &egui::Context, tool: Tool, world: &World, view: &View) {
        let painter = view.painter(context);
        let mut tabs: Vec<egui::Rect> = Vec::new();
        for zone in &world.layers.zones.list {
            let (spec, rect) = (ZoneSpec::of(zone), view.rect_of(zone.area));
            let is_editable = new_sort(tool, world).is_some_and(|fluid| fluid.name() == spec.fluid.name());
            let color = color_of(&spec.fluid).gamma_multiply(if is_editable || self.selected == Some(zone.id) {
                1.0
            } else {
                0.35
            });
            painter.rect_stroke(rect, 0.0, (1.0, color), StrokeKind::Inside);
            for corner in [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()]
                .into_iter()
                .filter(|_| is_editable)
            {
                painter.rect_filled(egui::Rect::from_center_size(corner, vec2(HANDLE, HANDLE)), 1.0, color);
            }
            let mut corner = (rect.left_top() - vec2(0.0, 22.0)).max(view.canvas.left_top());
            while let Some(taken) = tabs.iter().find(|tab| tab.expand(4.0).contains(corner + vec2(5.0, 5.0))) {
                corner.x = taken.right() + 6.0;
            }
            if view.canvas.contains(corner + vec2(100.0, 22.0)) && view.canvas.intersects(rect) {
                let tab = egui::Area::new(egui::Id::new(("zone", zone.id))).fixed_pos(corner).fade_in(false).show(
                    context,
                    |ui| {
                        let name = egui::RichText::new(title(&spec)).size(12.0).color(color_of(&spec.fluid));
                        ui.add(egui::Button::new(name).small().fill(theme::PANEL).wrap_mode(egui::TextWrapMode::Extend))
                            .on_hover_text("Show its settings")
                            .clicked()
                    },
                );
                tabs.push(tab.response.rect);
                if tab.inner {
                    self.selected = Some(zone.id).filter(|&id| self.selected != Some(id));
                }
            }
        }
        if let Some(drag) = &self.drag {
            let spec = drag.result(world);
            let color = if spec.checked(world, drag.zone).is_ok() { color_of(&spec.fluid) } else { theme::ERROR };
            let rect = view.rect_of(spec.area);
            painter.rect(rect, 0.0, color.gamma_multiply(0.12), (1.5, color), StrokeKind::Inside);
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                format!("{} × {}", spec.area.width(), spec.area.height()),
                FontId::proportional(13.0),
                color,
            );
        }
        let hover = context.pointer_hover_pos().filter(|&point| is_exposed(context, point));
        if let Some((_, sides)) =
            new_sort(tool, world).zip(hover).and_then(|(fluid, point)| grab(world, view, &fluid, point))
        {
            context.set_cursor_icon(match sides {
                [true, true, true, true] => CursorIcon::Move,
                [true, true, ..] | [.., true, true] => CursorIcon::ResizeNwSe,
                [_, false, _, false] => CursorIcon::ResizeHorizontal,
                [false, _, false, _] => CursorIcon::ResizeVertical,
                _ => CursorIcon::ResizeNeSw,
            });
        }
    }
}

/// As dots, in place of the surface.
pub fn show_particles(painter: &Painter, world: &World, view: &View, lens: LiquidLens) {
    /// egui's meshes are drawn with 16-bit indices.
    const DOTS_PER_MESH: usize = 8_000;
    let side = (view.points_per_cell * 0.72).max(1.2);
    for (_, sph_zone) in world.layers.zones.sph_zones().filter(|_| lens != LiquidLens::Surface) {
        let dots = sph_zone
            .particles
            .iter()
            .zip(&sph_zone.readings)
            .zip(particle_looks(world, sph_zone, CellLens::Natural))
            .map(|((particle, reading), look)| {
                let [red, green, blue] = lens.color(look.color, particle, reading).map(|channel| channel as u8);
                (view.point_of([particle.position[0], particle.position[1]]), Color32::from_rgb(red, green, blue))
            });
        for batch in dots.filter(|&(point, _)| view.canvas.contains(point)).collect::<Vec<_>>().chunks(DOTS_PER_MESH) {
            let mut mesh = egui::Mesh::default();
            batch.iter().for_each(|&(point, color)| {
                mesh.add_colored_rect(egui::Rect::from_center_size(point, vec2(side, side)), color)
            });
            painter.add(mesh);
        }
    }
}
