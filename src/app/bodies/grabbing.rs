//! The tool that picks a body up. It is pulled toward the pointer, and flies on when it is let go.

use crate::{
    app::{action::Action, input::Gesture, theme, view::View},
    bodies,
    game::Command,
    world::{
        World,
        bodies::{Hand, Matter},
    },
};

/// The radius of the dot on the point that is held, in points.
const GRIP_RADIUS: f32 = 3.5;

/// The player's hold on a body, if they have one.
#[derive(Default)]
pub struct Grabber {
    hand: Option<Hand>,
}

impl Grabber {
    pub fn follow(&mut self, gesture: Gesture, world: &World, view: &View, actions: &mut Vec<Action>) {
        match gesture {
            Gesture::Press { point, .. } => {
                let cell = view.cell_at(point);
                self.hand =
                    bodies::grip_near(world, cell).map(|(body, anchor)| Hand { body, anchor, target: cell.middle() });
                if self.hand.is_some() {
                    actions.push(Action::Checkpoint);
                } else if world.bounds().contains(cell) && world.matter_at(cell) == Matter::Fixed {
                    let is_anchored = world.material(cell).anchored;
                    let reason = if is_anchored {
                        "That is anchored, and never moves."
                    } else {
                        "That is fixed: loosen it first (S)."
                    };
                    actions.push(Action::Notify(reason));
                }
            }
            Gesture::Move(point) => {
                if let Some(hand) = &mut self.hand {
                    hand.target = world.bounds().nearest_cell(view.cell_at(point)).middle();
                }
            }
            Gesture::Release => self.let_go(),
        }
    }

    pub fn let_go(&mut self) {
        self.hand = None;
    }

    /// What the tool does in the next tick.
    pub fn tick_command(&self) -> Option<Command> {
        self.hand.map(Command::Pull)
    }

    /// Paints a line from the point that is held to the pointer.
    pub fn show(&self, context: &egui::Context, world: &World, view: &View) {
        let Some(hand) = self.hand else { return };
        let Some(body) = world.layers.bodies.get(hand.body) else { return };
        let grip = view.point_of(body.frame().point_to_world(hand.anchor).into());
        let painter = view.painter(context);
        painter.line_segment([grip, view.point_of(hand.target.into())], (1.5, theme::ACCENT));
        painter.circle_filled(grip, GRIP_RADIUS, theme::ACCENT);
    }
}
