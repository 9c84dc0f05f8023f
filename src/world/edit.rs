//! Every way to write a cell from one thread. Each keeps the census, the extras and the sleep
//! masks true, and does nothing outside the world.

use super::{Cell, CellFlags, Event, Extra, PendingMatter, Pos, Purpose, World};
use crate::{
    limits,
    registry::{Color, EDGE, EMPTY, FieldId, Kind, MaterialId, ROOM_TEMPERATURE, StateValue},
};

/// All that a cell is, lifted out of the world.
#[derive(Clone, Debug)]
pub struct Contents {
    pub cell: Cell,
    pub temperature: f32,
    pub extra: Option<Box<Extra>>,
}

impl World {
    pub fn contents(&self, pos: Pos) -> Contents {
        Contents {
            cell: self.cell(pos),
            temperature: self.temperature(pos),
            extra: self.extra(pos).cloned().map(Box::new),
        }
    }

    /// Puts down a cell that has been lifted from where something else now goes.
    #[inline]
    pub fn put(&mut self, pos: Pos, Contents { mut cell, temperature, extra }: Contents) {
        let Some(index) = self.index(pos).filter(|_| cell.material != EDGE) else { return };
        let old = self.planes.cells[index];
        if old.has(CellFlags::EXTRA) {
            self.extras.remove(self.planes.handles[index]);
        }
        cell.flags &= !CellFlags::EXTRA;
        cell.release_proxy();
        if let Some(extra) = extra {
            cell.flags |= CellFlags::EXTRA;
            self.planes.handles[index] = self.extras.insert(*extra);
        }
        self.tally(old.material, cell.material);
        self.planes.cells[index] = cell;
        self.planes.temperatures[index] = temperature;
        self.arrived(pos, cell);
    }

    /// Puts back a cell exactly as it was, seated or not.
    pub fn restore(&mut self, pos: Pos, cell: Cell, temperature: f32, extra: Option<Extra>) {
        if cell.material != EMPTY {
            self.put(pos, Contents { cell, temperature, extra: extra.map(Box::new) });
            let index = self.planes.index(pos);
            self.planes.cells[index].flags |= cell.flags & CellFlags::MOVED;
        }
    }

    /// Puts down a second cell like one that is still in the world.
    pub fn put_copy(&mut self, pos: Pos, mut contents: Contents) {
        let is_announced = !self.registry[contents.cell.material].hooks.on_create.is_empty();
        contents.cell.flags =
            contents.cell.flags & !CellFlags::DUE | if is_announced { CellFlags::NEW } else { CellFlags::empty() };
        self.put(pos, contents);
    }

    #[inline(always)]
    fn arrived(&mut self, pos: Pos, cell: Cell) {
        self.activity.touch(pos);
        if cell.has(CellFlags::NEW) {
            self.created.push(pos);
        }
        if cell.has(CellFlags::DUE) {
            self.due.push(pos);
        }
    }

    #[inline]
    pub fn fresh(&self, pos: Pos, id: MaterialId) -> Contents {
        let material = &self.registry[id];
        let cell = Cell {
            material: id,
            clock: material.lifetime.as_ref().map_or(0, |lifetime| lifetime.span.clock(self.tick)),
            shade: material.appearance.shade_at(
                pos.x as usize,
                pos.y as usize,
                self.rng(Purpose::Shade).at(pos).peek() as u8,
            ),
            flags: if material.hooks.on_create.is_empty() { CellFlags::empty() } else { CellFlags::NEW },
            ..Cell::EMPTY
        };
        Contents {
            cell: if id == EMPTY { Cell::EMPTY } else { cell },
            temperature: material.numbers.temperature,
            extra: (!material.state.is_empty())
                .then(|| Box::new(Extra { state: material.state.clone(), ..Extra::default() })),
        }
    }

    /// Draws a new cell, with its material's own temperature and state.
    pub fn set(&mut self, pos: Pos, material: MaterialId) {
        if material != EMPTY || self.id(pos) != EMPTY {
            self.put(pos, self.fresh(pos, material));
        }
    }

    /// As [`set`](Self::set), but particles that are in the way are pushed aside, unless this erases.
    #[inline]
    pub fn draw(&mut self, pos: Pos, material: MaterialId) {
        let has_room = self.zones.pending.len() < limits::PENDING_MATTER;
        if self.cell(pos).is_proxy() && material != EMPTY && material != self.id(pos) && has_room {
            let mut contents = self.lift(pos);
            contents.cell.stop();
            self.zones.pending.push(PendingMatter::new(pos, contents, 1.0));
        }
        self.set(pos, material);
    }

    /// Takes a cell that is in the world out of it, and leaves `empty`.
    #[inline]
    pub fn lift(&mut self, pos: Pos) -> Contents {
        let index = self.planes.index(pos);
        let cell = std::mem::replace(&mut self.planes.cells[index], Cell::EMPTY);
        self.tally(cell.material, EMPTY);
        self.activity.touch(pos);
        Contents {
            cell,
            temperature: std::mem::replace(&mut self.planes.temperatures[index], ROOM_TEMPERATURE),
            extra: cell.has(CellFlags::EXTRA).then(|| Box::new(self.extras.remove(self.planes.handles[index]))),
        }
    }

    /// Puts down a cell that stands for particles. Moving it in any way makes it an ordinary one again.
    #[inline]
    pub fn put_proxy(&mut self, pos: Pos, contents: Contents) {
        self.put(pos, contents);
        self.make_proxy(pos);
    }

    #[inline]
    pub fn make_proxy(&mut self, pos: Pos) {
        let index = self.planes.index(pos);
        self.planes.cells[index].flags |= CellFlags::MOVED | CellFlags::FLYING;
        self.activity.note_change(pos);
    }

    pub fn release_proxy(&mut self, pos: Pos) {
        if let Some(index) = self.cell(pos).is_proxy().then(|| self.edit(pos)).flatten() {
            self.planes.cells[index].release_proxy();
        }
    }

    /// Turns a cell into another material, as the engine does: it keeps its temperature, its speed
    /// and the state that both have, and its `on_change` hooks hear of it.
    pub fn transform(&mut self, pos: Pos, material: MaterialId) {
        let old = self.cell(pos);
        let mut new = self.fresh(pos, material);
        let old_state = self.extra(pos).map(|extra| &extra.state);
        if old.material != EMPTY && material != EMPTY {
            new.temperature = self.temperature(pos);
            if let (Some(extra), Some(old_state)) = (&mut new.extra, old_state) {
                extra.state = extra.state.filled_from(old_state);
            }
            if self.registry[material].kind != Kind::Solid {
                (new.cell.vx, new.cell.vy) = (old.vx, old.vy);
                new.cell.flags |= old.flags & CellFlags::FLYING;
            }
        }
        let was = &self.registry[old.material];
        if old.material != material && !was.hooks.on_change.is_empty() {
            let state = old_state.map(|state| was.state.filled_from(state)).unwrap_or_default();
            self.events.push(Event::Changed { at: pos, from: old.material, state });
        }
        self.put(pos, new);
        if old.is_proxy() && self.registry[material].kind == Kind::Liquid {
            self.make_proxy(pos);
        }
    }

    pub fn swap(&mut self, a: Pos, b: Pos) {
        let (Some(i), Some(j)) = (self.index(a), self.index(b)) else { return };
        [i, j].into_iter().for_each(|index| self.planes.cells[index].release_proxy());
        self.planes.cells.swap(i, j);
        self.planes.temperatures.swap(i, j);
        self.planes.handles.swap(i, j);
        self.arrived(a, self.planes.cells[i]);
        self.arrived(b, self.planes.cells[j]);
    }

    /// The index of a cell that is neither `empty` nor outside, which is touched.
    #[inline(always)]
    fn edit(&mut self, pos: Pos) -> Option<usize> {
        let index = self.index(pos).filter(|&index| self.planes.cells[index].material != EMPTY)?;
        self.activity.touch(pos);
        Some(index)
    }

    pub fn set_temperature(&mut self, pos: Pos, temperature: f32) {
        let temperature = temperature.clamp(limits::COLDEST as f32, limits::HOTTEST as f32);
        if temperature != self.temperature(pos)
            && let Some(index) = self.edit(pos)
        {
            self.planes.temperatures[index] = temperature;
        }
    }

    /// Throws a cell that is not solid. The velocity is in cells a tick.
    pub fn set_velocity(&mut self, pos: Pos, velocity: [f32; 2]) {
        if self.material(pos).kind != Kind::Solid
            && let Some(index) = self.edit(pos)
        {
            self.planes.cells[index].throw(velocity);
        }
    }

    pub fn push(&mut self, pos: Pos, [dx, dy]: [f32; 2]) {
        let [vx, vy] = self.cell(pos).velocity();
        self.set_velocity(pos, [vx + dx, vy + dy]);
    }

    fn extra_mut(&mut self, pos: Pos) -> Option<&mut Extra> {
        let index = self.edit(pos)?;
        if !self.planes.cells[index].has(CellFlags::EXTRA) {
            self.planes.cells[index].flags |= CellFlags::EXTRA;
            self.planes.handles[index] = self.extras.insert(Extra::default());
        }
        Some(&mut self.extras.slots[self.planes.handles[index] as usize])
    }

    pub fn set_field(&mut self, pos: Pos, field: FieldId, value: StateValue) {
        if self.field(pos, field) != Some(value)
            && let Some(extra) = self.extra_mut(pos)
        {
            extra.state.set(field, value);
        }
    }

    pub fn set_tint(&mut self, pos: Pos, tint: Option<Color>) {
        if self.extra(pos).and_then(|extra| extra.tint) != tint
            && let Some(extra) = self.extra_mut(pos)
        {
            extra.tint = tint;
        }
    }

    pub fn set_latent(&mut self, pos: Pos, latent: f32) {
        if let Some(extra) = self.extra_mut(pos) {
            extra.latent = latent;
            self.set_flag(pos, CellFlags::LATENT, latent != 0.0);
        }
    }

    /// Wakes nothing. Returns whether the flag changed.
    pub fn set_flag(&mut self, pos: Pos, flag: CellFlags, on: bool) -> bool {
        let Some(index) = self.index(pos).filter(|&index| self.planes.cells[index].has(flag) != on) else {
            return false;
        };
        self.planes.cells[index].flags ^= flag;
        true
    }

    /// Lights or puts out a cell that can burn, leaving its temperature alone. One that is lit
    /// again burns only for the time that it had left.
    pub fn set_burning(&mut self, pos: Pos, burning: bool) {
        if self.cell(pos).has(CellFlags::BURNING) == burning {
            return;
        }
        let (material, clock) = (self.material(pos), self.cell(pos).clock);
        let Some(now) = material.burn.as_ref().map(|burn| burn.span.clock(self.tick)) else { return };
        let clock = match (&material.lifetime, burning) {
            (Some(_), true) => now,
            (Some(lifetime), false) => lifetime.span.clock(self.tick),
            (None, _) => now.wrapping_sub(clock),
        };
        if let Some(index) = self.edit(pos) {
            self.planes.cells[index].flags ^= CellFlags::BURNING;
            self.planes.cells[index].clock = clock;
        }
    }

    pub fn ignite(&mut self, pos: Pos) {
        if let Some(heat) = self.material(pos).burn.as_ref().map(|burn| burn.temperature) {
            self.set_burning(pos, true);
            self.set_temperature(pos, heat.max(self.temperature(pos)));
        }
    }

    /// Also cools the cell, which would otherwise catch again at once.
    pub fn extinguish(&mut self, pos: Pos) {
        if let Some(burn) = self.material(pos).burn.as_ref().filter(|_| self.cell(pos).has(CellFlags::BURNING)) {
            self.set_temperature(pos, ROOM_TEMPERATURE.min(burn.at - 1.0));
            self.set_burning(pos, false);
        }
    }

    /// Charges a cell for the next tick.
    pub fn spark(&mut self, pos: Pos) {
        if self.id(pos) > EDGE {
            self.sparks.add(pos);
            self.activity.next(super::Stage::Charge).add(pos);
        }
    }
}
