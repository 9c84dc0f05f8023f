//! The tools, and turning the pointer into commands with them.

mod bar;
mod icons;

use std::{collections::BTreeMap, ops::RangeInclusive};

use egui::{Color32, StrokeKind};

pub use self::icons::{Icon, icon_button};
use super::{
    Action,
    home::Preferences,
    input::{Gesture, is_exposed},
    theme,
    view::View,
};
use crate::{
    diagnostic::Name,
    game::{BrushShape, Command, Effect},
    registry::{EMPTY, StateDef},
    world::{Pos, World, shapes::Rect},
    zones::Stirring,
};

/// The share of a brush that one tick of pouring fills.
const POUR_RATE: f32 = 0.3;
/// °C a tick.
const HEAT_RATE: f32 = 25.0;
const MOST_RECENT: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Brush,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Eraser,
    Pick,
    Select,
    Sign,
    Heat,
    Cool,
    Spark,
    Blast,
    Stir,
    LiquidZone,
    SmokeZone,
    /// One of a mod's own.
    Mod,
}

impl Tool {
    /// Each with its name, its key and what it does.
    #[rustfmt::skip]
    pub const ALL: [(Self, &str, char, &str); 16] = [
        (Self::Brush, "Brush", 'b', "Paints; the right button erases"),
        (Self::Line, "Line", 'l', "Drag from one end to the other"),
        (Self::Rectangle, "Rectangle", 'r', "Drag from corner to corner"),
        (Self::Ellipse, "Ellipse", 'o', "Drag from corner to corner"),
        (Self::Fill, "Fill", 'f', "Replaces everything joined to the cell"),
        (Self::Eraser, "Eraser", 'e', "Empties cells, particles and smoke"),
        (Self::Pick, "Eyedropper", 'i', "Takes up the material under the pointer"),
        (Self::Select, "Select", 'm', "Drag, then copy, cut, or keep as a stamp"),
        (Self::Sign, "Sign", 't', "Click to write a label, or to change one; the right button removes it"),
        (Self::Heat, "Heat", 'h', "Warms, melts and lights things"),
        (Self::Cool, "Cool", 'c', "Chills and freezes things"),
        (Self::Spark, "Spark", 'k', "Charges conductors"),
        (Self::Blast, "Blast", 'x', "Click for an explosion"),
        (Self::Stir, "Stir and blow", 'g', "Drags the liquid and the air in zones"),
        (Self::LiquidZone, "Liquid zone", 'z', "Drag out a place where liquids slosh; drag one to move or resize it"),
        (Self::SmokeZone, "Smoke zone", 'v', "Drag out a place where smoke swirls; drag one to move or resize it"),
    ];

    pub fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Rectangle | Self::Ellipse | Self::Fill)
    }

    /// It acts all along the pointer's path.
    fn is_freehand(self) -> bool {
        matches!(self, Self::Brush | Self::Eraser | Self::Heat | Self::Cool | Self::Spark)
    }

    pub fn works_in_depth(self) -> bool {
        self.is_freehand() || matches!(self, Self::Blast | Self::Stir)
    }
}

pub struct Toolbox {
    pub tool: Tool,
    /// An id, so that it outlives a reload. The palette chooses the first.
    pub material: Option<Name>,
    /// Latest first.
    pub recent: Vec<Name>,
    /// What it gives new cells of the material, in place of their defaults.
    pub state: BTreeMap<Name, StateDef>,
    /// The one that [`Tool::Mod`] stands for, and whether it acts on a click only.
    pub mod_tool: Option<(Name, bool)>,
    /// The brush's width in cells.
    pub size: u32,
    pub is_square: bool,
    pub replaces: bool,
    pub selection: Option<Rect>,
    held: Option<Held>,
}

#[derive(Clone, Copy)]
struct Held {
    from: Pos,
    at: Pos,
    erases: bool,
    /// For stirring: where its pull has got to, which trails the pointer.
    spoon: [f32; 2],
}

impl Toolbox {
    pub const SIZES: RangeInclusive<u32> = 1..=99;

    pub fn new(settings: &Preferences) -> Self {
        let recent: Vec<Name> = settings.recent.iter().take(MOST_RECENT).map(|id| id.as_str().into()).collect();
        Self {
            tool: Tool::Brush,
            mod_tool: None,
            material: recent.first().cloned(),
            state: Default::default(),
            size: settings.brush_size.clamp(*Self::SIZES.start(), *Self::SIZES.end()),
            is_square: settings.square_brush,
            replaces: false,
            selection: None,
            held: None,
            recent,
        }
    }

    pub fn store(&self, settings: &mut Preferences) {
        (settings.brush_size, settings.square_brush) = (self.size, self.is_square);
        settings.recent = self.recent.iter().map(ToString::to_string).collect();
    }

    /// One step larger or smaller. Steps grow with the brush.
    pub fn resize(&mut self, larger: bool) {
        let step = 2 + self.size / 16 * 2;
        let size = if larger { self.size + step } else { self.size.saturating_sub(step) };
        self.size = size.clamp(*Self::SIZES.start(), *Self::SIZES.end());
    }

    pub fn choose(&mut self, tool: Tool) {
        (self.tool, self.held) = (tool, None);
        self.selection.take_if(|_| tool != Tool::Select);
    }

    pub fn choose_material(&mut self, id: Name) {
        self.recent.retain(|other| *other != id);
        self.recent.insert(0, id.clone());
        self.recent.truncate(MOST_RECENT);
        if self.material.replace(id.clone()) != Some(id) {
            self.state.clear();
        }
        if !self.tool.paints() {
            self.choose(Tool::Brush);
        }
    }

    fn apply(&self, shape: BrushShape, share: f32) -> Option<Command> {
        let replaces = self.replaces || self.tool == Tool::Fill;
        let effect = match self.tool {
            _ if self.held.is_some_and(|held| held.erases) => Effect::Erase,
            Tool::Eraser => Effect::Erase,
            Tool::Heat => Effect::Heat(HEAT_RATE),
            Tool::Cool => Effect::Heat(-HEAT_RATE / 3.0),
            Tool::Spark => Effect::Spark,
            _ => Effect::Paint { material: self.material.clone()?, state: self.state.clone(), replaces, share },
        };
        Some(Command::Apply(effect, shape))
    }

    /// What the tool does to a stroke of the brush.
    pub fn dab(&self, from: Pos, to: Pos, share: f32) -> Option<Command> {
        match self.tool {
            Tool::Blast => Some(Command::Blast { at: to, radius: self.blast_radius() }),
            _ => self.apply(BrushShape::Stroke { from, to, size: self.size, is_square: self.is_square }, share),
        }
    }

    fn blast_radius(&self) -> f32 {
        self.size as f32 + 6.0
    }

    fn stir_radius(&self) -> f32 {
        self.size as f32 / 2.0 + 8.0
    }

    pub fn follow(&mut self, gesture: Gesture, world: &World, view: &View, actions: &mut Vec<Action>) {
        let before = self.held.map(|held| held.at);
        let command = match (gesture, self.held) {
            (Gesture::Press { point, is_secondary }, _) => {
                let at = view.cell_at(point);
                self.held = Some(Held { from: at, at, erases: is_secondary, spoon: [at.x as f32, at.y as f32] });
                if self.tool == Tool::Pick && world.bounds().contains(at) {
                    if world.id(at) == EMPTY {
                        self.choose(Tool::Eraser)
                    } else {
                        self.choose_material(world.material(at).id.clone())
                    }
                    return;
                }
                actions.extend((self.tool.works_in_depth() || self.tool == Tool::Fill).then_some(Action::Checkpoint));
                match self.tool {
                    Tool::Fill => self.apply(BrushShape::Flood(at), 1.0),
                    tool if tool.is_freehand() || tool == Tool::Blast => self.dab(at, at, 1.0),
                    _ => None,
                }
            }
            (Gesture::Move(point), Some(held)) => {
                self.held = Some(Held { at: view.cell_at(point), ..held });
                self.dab(held.at, view.cell_at(point), 1.0).filter(|_| self.tool.is_freehand())
            }
            (Gesture::Release, Some(Held { from, at, .. })) => {
                let frame = Rect::between(from, at);
                let command = match self.tool {
                    Tool::Line => self.dab(from, at, 1.0),
                    Tool::Rectangle => self.apply(BrushShape::Rectangle(frame), 1.0),
                    Tool::Ellipse => self.apply(BrushShape::Ellipse(frame), 1.0),
                    _ => None,
                };
                self.selection =
                    Some(frame.within(world.bounds())).filter(|area| self.tool == Tool::Select && area.area() > 1);
                self.held = None;
                actions.extend(command.is_some().then_some(Action::Checkpoint));
                command
            }
            _ => None,
        };
        actions.extend(command.map(Action::Do));
        if let (Tool::Mod, Some((id, is_once)), Some(held)) =
            (self.tool, &self.mod_tool, self.held.filter(|held| before != Some(held.at)))
            && (before.is_none() || !is_once)
        {
            actions.extend(before.is_none().then_some(Action::Checkpoint));
            actions.push(Action::UseModTool(id.clone(), held.at, self.size as f32 / 2.0));
        }
    }

    /// What the tool does in each tick that it is held down.
    pub fn hold(&mut self) -> Vec<Command> {
        let radius = self.stir_radius();
        let Some(Held { at, spoon, .. }) = &mut self.held else { return Vec::new() };
        if self.tool == Tool::Stir {
            let [vx, vy] = [at.x as f32 - spoon[0], at.y as f32 - spoon[1]].map(|gap| (gap * 0.25).clamp(-6.0, 6.0));
            *spoon = [spoon[0] + vx, spoon[1] + vy];
            let stirring = Stirring { centre: *spoon, z: None, radius, velocity: [vx, vy, 0.0] };
            return vec![Command::Stir(stirring), Command::Blow(stirring)];
        }
        let at = *at;
        self.dab(at, at, POUR_RATE).filter(|_| self.tool.is_freehand()).into_iter().collect()
    }

    /// The brush under the pointer, and the shape that is being dragged out.
    pub fn show_outline(&self, context: &egui::Context, view: &View) {
        let (painter, scale) = (view.painter(context), view.points_per_cell);
        let erases = self.held.is_some_and(|held| held.erases) || self.tool == Tool::Eraser;
        let color = if erases { theme::ERROR } else { Color32::from_white_alpha(190) };
        let centre_of = |pos: Pos| view.point_of([pos.x as f32 + 0.5, pos.y as f32 + 0.5]);
        let dragged = self.held.map(|held| Rect::between(held.from, held.at));
        if let Some(rect) = dragged.or(self.selection).map(|frame| view.rect_of(frame)) {
            let fill = color.gamma_multiply(0.15);
            match (self.tool, self.held) {
                (Tool::Line, Some(held)) => {
                    _ = painter.line_segment(
                        [centre_of(held.from), centre_of(held.at)],
                        (self.size as f32 * scale, fill.gamma_multiply(2.0)),
                    )
                }
                (Tool::Rectangle, _) => _ = painter.rect(rect, 0.0, fill, (1.0, color), StrokeKind::Inside),
                (Tool::Select, _) => {
                    _ = painter.rect(
                        rect,
                        0.0,
                        theme::ACCENT.gamma_multiply(0.08),
                        (1.0, theme::ACCENT),
                        StrokeKind::Outside,
                    )
                }
                (Tool::Ellipse, _) => {
                    _ = painter.add(egui::epaint::EllipseShape {
                        center: rect.center(),
                        radius: rect.size() / 2.0,
                        fill,
                        stroke: (1.0, color).into(),
                    })
                }
                _ => {}
            }
        }
        let (radius, is_square) = match self.tool {
            Tool::Blast => (self.blast_radius(), false),
            Tool::Stir => (self.stir_radius(), false),
            tool if tool.is_freehand() || matches!(tool, Tool::Line | Tool::Mod) => {
                (self.size as f32 / 2.0, self.is_square)
            }
            _ => return,
        };
        let Some(point) = context.pointer_hover_pos().filter(|&point| is_exposed(context, point)) else { return };
        for (more, color) in [(1.0, Color32::from_black_alpha(140)), (0.0, color)] {
            let (centre, radius) = (centre_of(view.cell_at(point)), (radius * scale).max(2.0) + more);
            if is_square {
                painter.rect_stroke(
                    egui::Rect::from_center_size(centre, egui::Vec2::splat(2.0 * radius)),
                    0.0,
                    (1.0, color),
                    StrokeKind::Middle,
                );
            } else {
                painter.circle_stroke(centre, radius, (1.0, color));
            }
        }
    }
}
