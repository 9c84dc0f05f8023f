//! The player's choice of tool, material and brush, and the commands that those make.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::tool::Tool;
use crate::{
    app::preferences::Preferences,
    diagnostic::Name,
    game::{BrushShape, Command, Effect},
    registry::{Color, Kind, MaterialId, Registry, StateDef},
    script::offers::{self, Offer, OptionValues},
    world::{
        Pos,
        shapes::Rect,
        stamp::{self, Turn},
    },
};

/// The *coverage* of a stroke is the share of its cells that painting fills. This one fills them all.
pub const FULL_COVERAGE: f32 = 1.0;
/// The °C that the heat tool adds each time that it acts, which is once a tick while it is held.
const HEATING: f32 = 25.0;
/// The °C that the cool tool takes away, likewise.
const COOLING: f32 = HEATING / 3.0;
/// How many cells a blast's radius is more than the brush's width.
const BLAST_EXTRA_RADIUS: f32 = 6.0;
/// How many cells beyond the brush stirring reaches.
const STIR_EXTRA_RADIUS: f32 = 8.0;
/// The colour that the paint tool starts with.
const FIRST_COLOR: Color = Color([226, 74, 92, Color::OPAQUE]);
/// How many materials are remembered as recent.
const RECENT_COUNT: usize = 8;

/// The tool in hand, its settings, and the drag that it is in.
pub struct Toolbox {
    pub tool: Tool,
    /// The material to paint with. It is an id, so that it outlives a reload. The palette chooses the first.
    pub material: Option<Name>,
    /// The materials that were chosen last, latest first.
    pub recent: Vec<Name>,
    /// The values of state fields that new cells of the material get, in place of their defaults.
    pub state: BTreeMap<Name, StateDef>,
    /// The tool that [`Tool::Mod`] stands for.
    pub mod_tool: Option<Offer<offers::Tool>>,
    /// The values that the player has given the options of mods' tools, by the tool's id.
    pub(super) options: BTreeMap<Name, OptionValues>,
    /// The colour of the paint tool.
    pub color: Color,
    /// Whether Shift is down.
    pub has_shift: bool,
    /// The brush's width in cells.
    pub size: u32,
    pub is_square: bool,
    /// Whether painting replaces whatever is there.
    pub replaces: bool,
    /// Whether solids are pinned where they are painted.
    pub pins: bool,
    /// The cells that the select tool has dragged out.
    pub selection: Option<Rect>,
    pub(super) drag: Option<Drag>,
}

/// A press of a button on the canvas that has not been released yet.
#[derive(Clone, Copy)]
pub(super) struct Drag {
    /// The cell where the button went down.
    pub from: Pos,
    /// The cell that the pointer is over now.
    pub at: Pos,
    /// Whether it is the right button, which erases.
    pub erases: bool,
    /// Where stirring acts, in cells. It trails the pointer.
    pub stir_centre: [f32; 2],
}

impl Toolbox {
    /// The widths that the brush can have, in cells.
    pub const SIZES: RangeInclusive<u32> = 1..=99;

    /// The brush as the player last left it.
    pub fn new(preferences: &Preferences) -> Self {
        let recent: Vec<Name> = preferences.recent.iter().take(RECENT_COUNT).map(|id| id.as_str().into()).collect();
        Self {
            tool: Tool::Brush,
            material: recent.first().cloned(),
            recent,
            state: BTreeMap::new(),
            mod_tool: None,
            options: BTreeMap::new(),
            color: FIRST_COLOR,
            has_shift: false,
            size: Self::clamp_size(preferences.brush_size),
            is_square: preferences.square_brush,
            replaces: false,
            pins: false,
            selection: None,
            drag: None,
        }
    }

    /// Copies into the preferences what [`Toolbox::new`] reads from them.
    pub fn store(&self, preferences: &mut Preferences) {
        preferences.brush_size = self.size;
        preferences.square_brush = self.is_square;
        preferences.recent = self.recent.iter().map(ToString::to_string).collect();
    }

    /// Makes the brush one step larger or smaller. A step is 2 cells, and 2 more for each 16 of the brush's width.
    pub fn resize(&mut self, larger: bool) {
        let step = 2 + self.size / 16 * 2;
        let size = if larger { self.size + step } else { self.size.saturating_sub(step) };
        self.size = Self::clamp_size(size);
    }

    fn clamp_size(size: u32) -> u32 {
        size.clamp(*Self::SIZES.start(), *Self::SIZES.end())
    }

    /// Takes up a tool, which ends any drag. Only the select tool keeps the selection.
    pub fn choose(&mut self, tool: Tool) {
        self.tool = tool;
        self.drag = None;
        if tool != Tool::Select {
            self.selection = None;
        }
    }

    /// Chooses a material, and takes up the brush unless the tool in hand paints.
    pub fn choose_material(&mut self, id: Name) {
        self.recent.retain(|other| *other != id);
        self.recent.insert(0, id.clone());
        self.recent.truncate(RECENT_COUNT);
        if self.material.as_ref() != Some(&id) {
            self.state.clear();
        }
        self.material = Some(id);
        if !self.tool.paints() {
            self.choose(Tool::Brush);
        }
    }

    /// The brush's material, unless its mod is missing.
    pub(super) fn material_id(&self, registry: &Registry) -> Option<MaterialId> {
        registry.find(self.material.as_ref()?)
    }

    /// Takes up the form that the brush's material has after `turn`. The palette shows only some forms, and this is
    /// the way to the rest.
    pub fn turn_material(&mut self, turn: Turn, registry: &Registry) {
        let Some(id) = self.material_id(registry) else { return };
        self.material = Some(registry[stamp::form_after(registry, id, turn)].id.clone());
    }

    /// Whether the eraser is in hand, or the right button is down.
    pub(super) fn is_erasing(&self) -> bool {
        self.tool == Tool::Eraser || self.drag.is_some_and(|drag| drag.erases)
    }

    /// Whether a freehand stroke with a solid is under way.
    pub fn is_drawing_solid(&self, registry: &Registry) -> bool {
        let is_solid = self.material_id(registry).is_some_and(|id| registry[id].kind == Kind::Solid);
        self.tool == Tool::Brush && self.drag.is_some() && !self.is_erasing() && is_solid
    }

    /// The command that uses the tool on a shape. There is none if it would paint, and no material is chosen.
    pub(super) fn shape_command(&self, shape: BrushShape, coverage: f32) -> Option<Command> {
        if self.tool == Tool::Paint {
            return Some(Command::Apply(Effect::Tint((!self.is_erasing()).then_some(self.color)), shape));
        }
        if self.is_erasing() {
            return Some(Command::Apply(Effect::Erase, shape));
        }
        let effect = match self.tool {
            Tool::Heat => Effect::Heat(HEATING),
            Tool::Cool => Effect::Heat(-COOLING),
            Tool::Spark => Effect::Spark,
            _ => Effect::Paint {
                material: self.material.clone()?,
                state: self.state.clone(),
                replaces: self.replaces || self.tool == Tool::Fill,
                share: coverage,
                pins: self.pins,
            },
        };
        Some(Command::Apply(effect, shape))
    }

    /// The command that uses the tool along a straight stroke of the brush. A blast goes off at the stroke's end.
    pub fn stroke_command(&self, from: Pos, to: Pos, coverage: f32) -> Option<Command> {
        if self.tool == Tool::Blast {
            return Some(Command::Blast { at: to, radius: self.blast_radius() });
        }
        let stroke = BrushShape::Stroke { from, to, size: self.size, is_square: self.is_square };
        self.shape_command(stroke, coverage)
    }

    /// Half the brush's width, in cells.
    pub fn brush_radius(&self) -> f32 {
        self.size as f32 / 2.0
    }

    /// The radius of a blast, in cells.
    pub(super) fn blast_radius(&self) -> f32 {
        self.size as f32 + BLAST_EXTRA_RADIUS
    }

    /// How far stirring reaches in the flat view, in cells.
    pub(super) fn stir_radius(&self) -> f32 {
        self.brush_radius() + STIR_EXTRA_RADIUS
    }
}
