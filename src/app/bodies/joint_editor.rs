//! The joint tool: it places joints, and selects or removes those that are there.

use egui::{Align2, Color32, Pos2, vec2};

use crate::{
    app::{action::Action, input::Gesture, theme, view::View},
    game::Command,
    world::{
        Pos, World,
        bodies::{Joint, JointId, JointKind},
    },
};

/// The speed of a new motor, in radians a tick. It is a turn in about a second and a half.
const MOTOR_SPEED: f32 = 0.07;
/// A press within this many points of a joint is on it.
const HANDLE_RADIUS: f32 = 7.0;
/// A drag that is shorter than this, in points, is a click.
const SHORTEST_DRAG: f32 = 6.0;

/// One of the things that the tool can place.
struct Fitting {
    name: &'static str,
    kind: JointKind,
    speed: Option<f32>,
    how_to_place: &'static str,
}

const AT_A_POINT: &str = "Click a piece to fix it to the background, or drag from it to the piece that it hangs on.";
const END_TO_END: &str = "Drag from one end to the other.";

const FITTINGS: [Fitting; 6] = [
    Fitting { name: "Hinge", kind: JointKind::Hinge, speed: None, how_to_place: AT_A_POINT },
    Fitting { name: "Motor", kind: JointKind::Hinge, speed: Some(MOTOR_SPEED), how_to_place: AT_A_POINT },
    Fitting { name: "Spring", kind: JointKind::Spring, speed: None, how_to_place: END_TO_END },
    Fitting { name: "Rope", kind: JointKind::Rope, speed: None, how_to_place: END_TO_END },
    Fitting {
        name: "Slider",
        kind: JointKind::Slider,
        speed: None,
        how_to_place: "Drag from a piece along its track.",
    },
    Fitting { name: "Weld", kind: JointKind::Weld, speed: None, how_to_place: AT_A_POINT },
];

/// The state of the joint tool.
#[derive(Default)]
pub struct JointEditor {
    pub selected: Option<JointId>,
    /// The place in [`FITTINGS`] of what a drag makes.
    fitting: usize,
    drag: Option<Drag>,
}

struct Drag {
    from: Pos,
    /// Where the pointer is now, in points.
    to: Pos2,
    /// The joint that was under the press. If that ends as a click, it is selected.
    pressed_joint: Option<JointId>,
}

impl JointEditor {
    /// The left button selects the joint under it, or places one. The right one removes it.
    pub fn follow(&mut self, gesture: Gesture, world: &World, view: &View, actions: &mut Vec<Action>) {
        match gesture {
            Gesture::Press { point, is_secondary: true } => {
                actions.extend(joint_under(point, world, view).map(|id| Action::Edit(Command::RemoveJoint(id))));
            }
            Gesture::Press { point, .. } => {
                self.drag =
                    Some(Drag { from: view.cell_at(point), to: point, pressed_joint: joint_under(point, world, view) });
            }
            Gesture::Move(point) => {
                if let Some(drag) = &mut self.drag {
                    drag.to = point;
                }
            }
            Gesture::Release => self.release(world, view, actions),
        }
    }

    /// Gives up the drag, if there is one.
    pub fn end_drag(&mut self) {
        self.drag = None;
    }

    fn release(&mut self, world: &World, view: &View, actions: &mut Vec<Action>) {
        let Some(Drag { from, to, pressed_joint }) = self.drag.take() else { return };
        let is_click = view.centre_of(from).distance(to) < SHORTEST_DRAG.max(view.points_per_cell);
        if is_click && pressed_joint.is_some() {
            self.selected = pressed_joint;
            return;
        }
        let Fitting { kind, speed, .. } = FITTINGS[self.fitting];
        let drag = [from, if is_click { from } else { view.cell_at(to) }].map(|cell| world.bounds().nearest_cell(cell));
        actions.push(Action::Edit(Command::Join { kind, drag, speed }));
        // A new joint does not exist until the action is done, but the id that it will get is known.
        self.selected = Some(world.layers.bodies.next_joint_id());
    }

    /// Marks every joint, and shows the drag and the choice of what to place.
    pub fn show(&mut self, context: &egui::Context, world: &World, view: &View) {
        let painter = view.painter(context);
        for joint in &world.layers.bodies.joints {
            let color = if self.selected == Some(joint.id) { theme::ACCENT } else { Color32::from_white_alpha(150) };
            let [first, second] = ends_on_screen(joint, world, view);
            for end in [first, second] {
                painter.circle_stroke(end, HANDLE_RADIUS - 2.0, (1.5, color));
            }
            // A hinge between two bodies shows which the second is.
            if let Some(base) = joint.ends[1].body().and_then(|id| world.layers.bodies.get(id))
                && !joint.kind.spans()
            {
                let centre = view.point_of(base.state.pose.position.into());
                painter.extend(egui::Shape::dashed_line(&[second, centre], (1.0, color), 3.0, 3.0));
            }
        }
        if let Some(drag) = &self.drag {
            painter.line_segment([view.centre_of(drag.from), drag.to], (1.5, theme::ACCENT));
            painter.circle_filled(view.centre_of(drag.from), 3.0, theme::ACCENT);
        }
        self.show_fittings(context, view);
    }

    fn show_fittings(&mut self, context: &egui::Context, view: &View) {
        let corner = view.canvas.left_top() + vec2(theme::CARD_MARGIN, theme::CARD_MARGIN);
        theme::floating("fittings", Align2::LEFT_TOP, corner).show(context, |ui| {
            theme::card().show(ui, |ui| {
                ui.horizontal(|ui| {
                    for (index, fitting) in FITTINGS.iter().enumerate() {
                        ui.selectable_value(&mut self.fitting, index, fitting.name);
                    }
                });
                ui.label(theme::faint(FITTINGS[self.fitting].how_to_place).size(theme::DETAIL_TEXT));
            });
        });
    }
}

fn ends_on_screen(joint: &Joint, world: &World, view: &View) -> [Pos2; 2] {
    joint.ends.map(|end| view.point_of(world.layers.bodies.point_of(&end).into()))
}

/// The joint that is nearest to a point, if one is near enough. The whole length of a rope or a spring counts.
fn joint_under(point: Pos2, world: &World, view: &View) -> Option<JointId> {
    let distance_to = |joint: &Joint| {
        let [first, second] = ends_on_screen(joint, world, view);
        let span = second - first;
        let along = ((point - first).dot(span) / span.length_sq().max(1.0)).clamp(0.0, 1.0);
        point.distance(first + span * along)
    };
    let near = world.layers.bodies.joints.iter().filter(|joint| distance_to(joint) <= HANDLE_RADIUS);
    near.min_by(|a, b| distance_to(a).total_cmp(&distance_to(b))).map(|joint| joint.id)
}
