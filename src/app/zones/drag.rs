//! The geometry of dragging a zone.
//!
//! Making, moving and resizing are all one thing: some of a rectangle's sides follow the pointer. To move a zone, all
//! four do. To make one, the right and bottom sides of a single cell do.

use egui::{CursorIcon, Pos2};

use crate::{
    app::{tools::Tool, view::View},
    fluid::{smoke, sph},
    world::{Pos, World, Zone, ZoneId, shapes::Rect},
    zones::{FluidSettings, ZoneSpec},
};

/// How many points from a border the pointer can be and still take hold of it.
pub const GRAB_DISTANCE: f32 = 7.0;

/// Which of a zone's sides follow the pointer.
#[derive(Clone, Copy, PartialEq)]
pub struct Sides {
    left: bool,
    top: bool,
    right: bool,
    bottom: bool,
}

impl Sides {
    const NONE: Self = Self { left: false, top: false, right: false, bottom: false };
    const ALL: Self = Self { left: true, top: true, right: true, bottom: true };
    const BOTTOM_RIGHT: Self = Self { right: true, bottom: true, ..Self::NONE };

    /// The sides of `rect` that a drag from `point` would move: those that it is near, or else all of them.
    fn grabbed_at(point: Pos2, rect: egui::Rect) -> Self {
        let near = Self {
            left: point.x - rect.left() < GRAB_DISTANCE,
            top: point.y - rect.top() < GRAB_DISTANCE,
            right: rect.right() - point.x < GRAB_DISTANCE,
            bottom: rect.bottom() - point.y < GRAB_DISTANCE,
        };
        if near == Self::NONE { Self::ALL } else { near }
    }

    /// The pointer's shape, which shows how these sides would move.
    pub fn cursor(self) -> CursorIcon {
        if self == Self::ALL {
            CursorIcon::Move
        } else if (self.left && self.top) || (self.right && self.bottom) {
            CursorIcon::ResizeNwSe
        } else if !self.top && !self.bottom {
            CursorIcon::ResizeHorizontal
        } else if !self.left && !self.right {
            CursorIcon::ResizeVertical
        } else {
            CursorIcon::ResizeNeSw
        }
    }
}

/// What a press at some point would take hold of.
#[derive(Clone, Copy)]
pub struct Grab<'a> {
    pub zone: &'a Zone,
    pub sides: Sides,
}

impl<'a> Grab<'a> {
    /// Finds the first zone under a point that `tool` can edit.
    pub fn at(point: Pos2, tool: Tool, world: &'a World, view: &View) -> Option<Self> {
        for zone in &world.layers.zones.list {
            let rect = view.rect_of(zone.area);
            if can_edit(tool, zone) && rect.expand(GRAB_DISTANCE).contains(point) {
                return Some(Self { zone, sides: Sides::grabbed_at(point, rect) });
            }
        }
        None
    }
}

/// Whether `tool` is the one for zones of this kind.
pub fn can_edit(tool: Tool, zone: &Zone) -> bool {
    match tool {
        Tool::LiquidZone => zone.sph().is_some(),
        Tool::SmokeZone => zone.smoke().is_some(),
        _ => false,
    }
}

/// The settings of a zone that `tool` makes, if it is one that makes zones.
pub fn new_fluid(tool: Tool, world: &World) -> Option<FluidSettings> {
    match tool {
        Tool::LiquidZone => Some(FluidSettings::Sph(sph::Settings::under_gravity(world.settings().gravity))),
        Tool::SmokeZone => Some(FluidSettings::Smoke(smoke::Settings::default())),
        _ => None,
    }
}

/// A zone that is being made, moved or resized. The world does not change until the button is released.
pub struct Drag {
    /// The zone that is being changed. It is `None` for one that is being made.
    pub zone: Option<ZoneId>,
    /// The zone as it was when the drag began.
    original: ZoneSpec,
    sides: Sides,
    /// The cell where the button went down.
    pub from: Pos,
    /// The cell that the pointer is over now.
    pub to: Pos,
}

impl Drag {
    /// Starts to make a flat zone from one cell.
    pub fn making(fluid: FluidSettings, at: Pos) -> Self {
        let original = ZoneSpec { area: Rect::between(at, at), depth: 1, fluid };
        Self { zone: None, original, sides: Sides::BOTTOM_RIGHT, from: at, to: at }
    }

    /// Starts to move or resize a zone.
    pub fn changing(grab: Grab, at: Pos) -> Self {
        Self { zone: Some(grab.zone.id), original: ZoneSpec::of(grab.zone), sides: grab.sides, from: at, to: at }
    }

    /// The zone as it would be if the drag ended now.
    pub fn result(&self, world: &World) -> ZoneSpec {
        let area = self.original.area;
        let bounds = world.bounds();
        let [mut dx, mut dy] = self.to - self.from;
        // A zone that is moved stops at the world's edge, and so keeps its size. An undo in mid-drag may leave a world
        // that is smaller than the zone, in which case the limits cross, and `clamp` would panic.
        if self.sides == Sides::ALL {
            dx = dx.min(bounds.right - area.right).max(-area.left);
            dy = dy.min(bounds.bottom - area.bottom).max(-area.top);
        }

        // These are the outermost cells of the zone. One side may be dragged past the other.
        let left = area.left + if self.sides.left { dx } else { 0 };
        let top = area.top + if self.sides.top { dy } else { 0 };
        let right = area.right - 1 + if self.sides.right { dx } else { 0 };
        let bottom = area.bottom - 1 + if self.sides.bottom { dy } else { 0 };
        let area = Rect::between(Pos::new(left, top), Pos::new(right, bottom)).within(bounds);
        ZoneSpec { area, ..self.original }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Options};

    #[test]
    fn a_zone_that_is_moved_in_a_world_which_has_shrunk_is_cut_to_fit() {
        let mut game = Game::new(Options::default().threads(1)).unwrap();
        game.eval("world.new { width = 200, height = 112 }").unwrap();
        game.eval("world.smoke_zone { x = 10, y = 10, w = 180, h = 90 }").unwrap();
        let grab = Grab { zone: &game.world().layers.zones.list[0], sides: Sides::ALL };
        let drag = Drag::changing(grab, Pos::new(50, 50));
        game.eval("world.new { width = 64, height = 36 }").unwrap();
        assert_eq!(drag.result(game.world()).area, game.world().bounds());
    }
}
