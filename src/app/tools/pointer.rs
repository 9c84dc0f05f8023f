//! Turns presses, moves and releases in the flat view into what the tool in hand does.

use super::{
    tool::Tool,
    toolbox::{Drag, FULL_COVERAGE, Toolbox},
};
use crate::{
    app::{action::Action, input::Gesture, view::View},
    bodies::Selection,
    game::{BrushShape, Command},
    registry::EMPTY,
    world::{Pos, World, shapes::Rect},
    zones::Stirring,
};

/// The share of the brush that one tick of pouring fills.
const POURING_COVERAGE: f32 = 0.3;
/// The share of its distance from the pointer that stirring makes up in a tick.
const STIR_CATCH_UP: f32 = 0.25;
/// The atmospheres by which the pump changes a pressure in a tick.
const PUMPING_RATE: f32 = 0.025;
/// The fastest that stirring moves along each axis, in cells a tick.
const MAX_STIR_SPEED: f32 = 6.0;

impl Toolbox {
    /// Follows one gesture, and asks for what the tool does about it.
    pub fn follow(&mut self, gesture: Gesture, world: &World, view: &View, actions: &mut Vec<Action>) {
        let drag_before = self.drag;
        let command = match gesture {
            Gesture::Press { point, is_secondary } => self.press(view.cell_at(point), is_secondary, world, actions),
            Gesture::Move(point) => self.move_to(view.cell_at(point), world, actions),
            Gesture::Release => self.release(world, actions),
        };
        if let Some(command) = command {
            actions.push(Action::Do(command));
        }
        self.use_mod_tool(drag_before, actions);
    }

    /// Gives up the drag, if there is one.
    pub fn end_drag(&mut self) {
        self.drag = None;
    }

    /// Starts a drag, and returns what the tool does at once. For a tool that acts from now on, it starts a step to
    /// undo.
    fn press(&mut self, at: Pos, erases: bool, world: &World, actions: &mut Vec<Action>) -> Option<Command> {
        self.drag = Some(Drag { from: at, at, erases, stir_centre: [at.x as f32, at.y as f32] });
        if self.tool == Tool::Pick && world.bounds().contains(at) {
            self.pick_material(world, at);
            return None;
        }
        if self.tool.works_in_depth() || matches!(self.tool, Tool::Fill | Tool::Pump) {
            actions.push(Action::Checkpoint);
        }
        if let Some(target) = self.click_target(at, world) {
            actions.push(Action::Click(target));
            // A brush that has clicked paints nothing until it is pressed again.
            if self.tool == Tool::Brush {
                self.drag = None;
                return None;
            }
        }
        if self.tool == Tool::Fill {
            self.shape_command(BrushShape::Flood(at), FULL_COVERAGE)
        } else if self.tool == Tool::Pump {
            self.drag.map(pumping)
        } else if self.tool.is_freehand() || self.tool == Tool::Blast {
            self.stroke_command(at, at, FULL_COVERAGE)
        } else {
            None
        }
    }

    /// Takes up the material of a cell, or the eraser if the cell is empty.
    fn pick_material(&mut self, world: &World, at: Pos) {
        if world.id(at) == EMPTY {
            self.choose(Tool::Eraser);
        } else {
            self.choose_material(world.material(at).id.clone());
        }
    }

    /// Moves the drag, if there is one, and returns what a freehand tool does on the way.
    fn move_to(&mut self, to: Pos, world: &World, actions: &mut Vec<Action>) -> Option<Command> {
        let drag = self.drag.as_mut()?;
        let from = drag.at;
        drag.at = to;
        // A spark that is dragged onto something clicks it once, as it arrives.
        if self.tool == Tool::Spark && self.click_target(from, world).is_none() {
            actions.extend(self.click_target(to, world).map(Action::Click));
        }
        if !self.tool.is_freehand() {
            return None;
        }
        self.stroke_command(from, to, FULL_COVERAGE)
    }

    /// Ends the drag, if there is one. It returns what the tool does to the shape that was dragged out, and starts a
    /// step to undo for that.
    fn release(&mut self, world: &World, actions: &mut Vec<Action>) -> Option<Command> {
        let drag = self.drag?;
        let dragged = Rect::between(drag.from, drag.at);
        let is_click = dragged.width().min(dragged.height()) <= 1;
        let selection = if is_click { Selection::PieceAt(drag.from) } else { Selection::Area(dragged) };
        // The command is made while the drag lasts, since the drag says whether it erases.
        let command = match self.tool {
            Tool::Line => self.stroke_command(drag.from, drag.at, FULL_COVERAGE),
            Tool::Rectangle => self.shape_command(BrushShape::Rectangle(dragged), FULL_COVERAGE),
            Tool::Ellipse => self.shape_command(BrushShape::Ellipse(dragged), FULL_COVERAGE),
            Tool::Loosen => Some(Command::Loosen(selection)),
            Tool::Freeze => Some(Command::Freeze(selection)),
            _ => None,
        };
        self.drag = None;

        // A click covers one cell, and so clears the selection.
        let area = dragged.within(world.bounds());
        self.selection = if self.tool == Tool::Select && area.area() > 1 { Some(area) } else { None };

        if command.is_some() {
            actions.push(Action::Checkpoint);
        }
        command
    }

    /// What the tool does in the next tick, if it is held down. Each call moves stirring on by a tick.
    pub fn next_tick_commands(&mut self) -> Vec<Command> {
        let stir_radius = self.stir_radius();
        let Some(drag) = &mut self.drag else { return Vec::new() };
        if self.tool == Tool::Stir {
            let stirring = advance_stirring(drag, stir_radius);
            return vec![Command::Stir(stirring), Command::Blow(stirring)];
        }
        if self.tool == Tool::Pump {
            return vec![pumping(*drag)];
        }
        if !self.tool.is_freehand() {
            return Vec::new();
        }
        let at = drag.at;
        Vec::from_iter(self.stroke_command(at, at, POURING_COVERAGE))
    }
}

/// What the pump does in one tick of a drag.
fn pumping(drag: Drag) -> Command {
    Command::Pump { at: drag.at, atmospheres: if drag.erases { -PUMPING_RATE } else { PUMPING_RATE } }
}

/// Moves the centre of stirring towards the pointer, and returns the stirring that this movement makes.
fn advance_stirring(drag: &mut Drag, radius: f32) -> Stirring {
    let [x, y] = drag.stir_centre;
    let velocity_x = stir_velocity(drag.at.x as f32 - x);
    let velocity_y = stir_velocity(drag.at.y as f32 - y);
    drag.stir_centre = [x + velocity_x, y + velocity_y];
    Stirring { centre: drag.stir_centre, z: None, radius, velocity: [velocity_x, velocity_y, 0.0] }
}

/// The cells a tick that stirring moves along an axis on which the pointer is `gap` cells ahead of it.
fn stir_velocity(gap: f32) -> f32 {
    (gap * STIR_CATCH_UP).clamp(-MAX_STIR_SPEED, MAX_STIR_SPEED)
}
