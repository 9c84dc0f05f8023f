//! Turns the pointer into changes to zones, while a tool for zones is in hand.

use super::drag::{Drag, Grab, new_fluid};
use crate::{
    app::{action::Action, input::Gesture, tools::Tool, view::View},
    game::Command,
    world::{World, ZoneId},
};

/// The least width and height of a dragged zone, in cells. A smaller drag is taken for a click.
const SMALLEST_SIDE: i32 = 4;

/// The selected zone, and the one that is being dragged.
#[derive(Default)]
pub struct ZoneEditor {
    pub selected: Option<ZoneId>,
    pub(super) drag: Option<Drag>,
}

impl ZoneEditor {
    /// Follows one gesture, unless `tool` is not for zones.
    ///
    /// The left button selects and drags the zone under it, or makes one where there is none. The right one removes it.
    pub fn follow(&mut self, gesture: Gesture, tool: Tool, world: &World, view: &View, actions: &mut Vec<Action>) {
        let Some(fluid) = new_fluid(tool, world) else { return };
        match gesture {
            Gesture::Press { point, is_secondary } => {
                let at = view.cell_at(point);
                let grab = Grab::at(point, tool, world, view);
                self.selected = grab.map(|grab| grab.zone.id);
                self.drag = None;
                match grab {
                    Some(grab) if is_secondary => actions.push(Action::Edit(Command::RemoveZone(grab.zone.id))),
                    None if is_secondary => {}
                    Some(grab) => self.drag = Some(Drag::changing(grab, at)),
                    None => self.drag = Some(Drag::making(fluid, at)),
                }
            }
            Gesture::Move(point) => {
                if let Some(drag) = &mut self.drag {
                    drag.to = view.cell_at(point);
                }
            }
            Gesture::Release => self.release(world, actions),
        }
    }

    /// Gives up the drag, if there is one.
    pub fn end_drag(&mut self) {
        self.drag = None;
    }

    /// Ends the drag, and places and selects its zone unless it was only a click.
    fn release(&mut self, world: &World, actions: &mut Vec<Action>) {
        let Some(drag) = self.drag.take() else { return };
        let spec = drag.result(world);
        let shorter_side = spec.area.width().min(spec.area.height());
        if drag.to == drag.from || shorter_side < SMALLEST_SIDE {
            return;
        }
        actions.push(Action::Edit(Command::PlaceZone(drag.zone, spec)));
        // A new zone does not exist until the action is done, but the id that it will get is known.
        self.selected = Some(drag.zone.unwrap_or(world.layers.zones.next_id()));
    }
}
