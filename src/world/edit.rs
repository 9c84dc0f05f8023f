//! Every way to write a cell from one thread. Each wakes what it must, and does nothing outside the world.

use super::{
    World,
    activity::Stage,
    cell::{Cell, CellFlags},
    coloring::carried_tint,
    contents::{Contents, Extra},
    layer::{Erased, Erasure},
    layers::{events::Event, zones::PendingMatter},
    pos::Pos,
    rng::Purpose,
};
use crate::{
    limits,
    registry::{Color, EDGE, EIGHTHS, EMPTY, FieldId, Kind, MaterialId, ROOM_TEMPERATURE, StateValue},
};

impl World {
    /// A copy of the whole cell at `pos`.
    pub fn contents(&self, pos: Pos) -> Contents {
        Contents {
            cell: self.cell(pos),
            temperature: self.temperature(pos),
            extra: self.extra(pos).cloned().map(Box::new),
        }
    }

    /// A new cell of a material, as it would be made at `pos` in this tick.
    #[inline]
    pub fn fresh(&self, pos: Pos, id: MaterialId) -> Contents {
        let material = &self.registry[id];
        let mut cell = Cell { material: id, ..Cell::EMPTY };
        if id != EMPTY {
            let random_byte = self.rng(Purpose::Shade).at(pos).peek() as u8;
            cell.shade = material.appearance.shade_at(pos.x as usize, pos.y as usize, random_byte);
            cell.clock = material.lifetime.as_ref().map_or(0, |lifetime| lifetime.span.clock(self.tick));
            cell.flags.set(CellFlags::NEW, !material.hooks.on_create.is_empty());
        }
        let mut extra = None;
        if !material.state.is_empty() {
            extra = Some(Box::new(Extra { state: material.state.clone(), ..Extra::default() }));
        }
        Contents { cell, temperature: material.numbers.temperature, extra }
    }

    /// Puts down a whole cell in place of what is at `pos`. If it was a proxy, it becomes an ordinary cell.
    #[inline]
    pub fn put(&mut self, pos: Pos, mut contents: Contents) {
        let Some(index) = self.index(pos) else { return };
        if contents.cell.material == EDGE {
            return;
        }
        contents.cell.release_proxy();
        let cell = contents.cell;
        self.grid.put(index, contents);
        self.note_arrival(pos, cell);
    }

    /// Puts down a second cell like one that is still in the world. Its `on_create` hooks will run.
    pub fn put_copy(&mut self, pos: Pos, mut contents: Contents) {
        contents.cell.flags.remove(CellFlags::DUE);
        if !self.registry[contents.cell.material].hooks.on_create.is_empty() {
            contents.cell.flags |= CellFlags::NEW;
        }
        self.put(pos, contents);
    }

    /// Wakes a cell that has come to `pos`, and lets the hooks that it waits for find it there.
    #[inline(always)]
    fn note_arrival(&mut self, pos: Pos, cell: Cell) {
        self.activity.touch(pos);
        if cell.has(CellFlags::NEW) {
            self.hook_queue.created.push(pos);
        }
        if cell.has(CellFlags::DUE) {
            self.hook_queue.due.push(pos);
        }
    }

    /// Makes a new cell, with its material's own temperature and state.
    pub fn set(&mut self, pos: Pos, material: MaterialId) {
        if material != EMPTY || self.id(pos) != EMPTY {
            self.put(pos, self.fresh(pos, material));
        }
    }

    /// Makes a new cell as a brush does. Unlike [`set`](Self::set), it pushes aside the particles of another
    /// material that are in the way, unless it draws air.
    #[inline]
    pub fn draw(&mut self, pos: Pos, material: MaterialId) {
        self.note_edit(pos);
        let displaces_particles = self.cell(pos).is_proxy() && material != EMPTY && material != self.id(pos);
        if displaces_particles && self.layers.zones.pending.len() < limits::PENDING_MATTER {
            let mut contents = self.lift(pos);
            contents.cell.stop();
            self.layers.zones.pending.push(PendingMatter::new(pos, contents, 1.0));
        }
        self.set(pos, material);
    }

    /// Notes that a cell is about to be drawn or erased, which leaves the pressure there as it was.
    #[inline]
    fn note_edit(&mut self, pos: Pos) {
        if self.layers.pressure.is_surveyed() && self.bounds().contains(pos) {
            self.layers.pressure.note_edit(pos, self.id(pos) == EMPTY);
        }
    }

    /// Empties cells, and takes away whatever matter any layer holds there.
    pub fn erase(&mut self, cells: &[Pos]) {
        self.erase_with(cells, Erasure::Matter);
    }

    /// Empties cells, and has every layer drop as much there as `erasure` says.
    pub fn erase_with(&mut self, cells: &[Pos], erasure: Erasure) {
        let bounds = self.bounds();
        let cells: Vec<Pos> = cells.iter().copied().filter(|&pos| bounds.contains(pos)).collect();
        for &pos in &cells {
            self.note_edit(pos);
            self.set(pos, EMPTY);
        }
        let erased = Erased::new(&cells, erasure, self.chunks());
        for layer in self.layers.each_mut() {
            layer.erase(&erased);
        }
    }

    /// Takes out the cell at `pos`, which must be in the world, and leaves air.
    #[inline]
    pub fn lift(&mut self, pos: Pos) -> Contents {
        debug_assert!(self.bounds().contains(pos));
        self.activity.touch(pos);
        self.grid.take(self.grid.index(pos))
    }

    /// Turns a cell into another material, as a reaction does. It keeps its temperature, its speed and the state
    /// fields that both materials have, and its `on_change` hooks hear of it.
    pub fn transform(&mut self, pos: Pos, material: MaterialId) {
        let old = self.cell(pos);
        let old_state = self.index(pos).and_then(|index| self.grid.extra(index)).map(|extra| &extra.state);
        let mut new = self.fresh(pos, material);
        if old.material != EMPTY && material != EMPTY {
            new.temperature = self.temperature(pos);
            if let (Some(extra), Some(old_state)) = (&mut new.extra, old_state) {
                extra.state = extra.state.filled_from(old_state);
            }
            if self.registry[material].kind != Kind::Solid {
                new.cell.vx = old.vx;
                new.cell.vy = old.vy;
                new.cell.flags |= old.flags & CellFlags::FLYING;
            }
        }
        let old_material = &self.registry[old.material];
        if old_material.keeps_tint
            && material != EMPTY
            && let Some(tint) = self.extra(pos).and_then(|extra| extra.tint)
        {
            let change = [(old_material, old.shade), (&self.registry[material], new.cell.shade)];
            new.extra.get_or_insert_default().tint = Some(carried_tint(tint, change));
        }
        if old.material != material && !old_material.hooks.on_change.is_empty() {
            let state = old_state.map(|state| old_material.state.filled_from(state)).unwrap_or_default();
            self.layers.events.push(Event::Changed { at: pos, from: old.material, state });
        }
        self.put(pos, new);
        // A liquid that becomes another stays with its particles.
        if old.is_proxy() && self.registry[material].kind == Kind::Liquid {
            self.make_proxy(pos);
        }
    }

    /// Exchanges two cells. A proxy that is moved becomes an ordinary cell.
    #[inline]
    pub fn swap(&mut self, a: Pos, b: Pos) {
        let (Some(a_index), Some(b_index)) = (self.index(a), self.index(b)) else { return };
        self.grid.update(a_index, Cell::release_proxy);
        self.grid.update(b_index, Cell::release_proxy);
        self.grid.swap(a_index, b_index);
        self.note_arrival(a, self.grid.cells()[a_index]);
        self.note_arrival(b, self.grid.cells()[b_index]);
    }

    /// Touches a cell that is about to be changed, and returns its index. Air cannot be changed, and gives `None`.
    #[inline(always)]
    pub(super) fn begin_edit(&mut self, pos: Pos) -> Option<usize> {
        let index = self.index(pos)?;
        if self.grid.cells()[index].material == EMPTY {
            return None;
        }
        self.activity.touch(pos);
        Some(index)
    }

    /// Sets a cell's temperature, in °C and within the limits. Air stays at room temperature.
    pub fn set_temperature(&mut self, pos: Pos, temperature: f32) {
        let temperature = temperature.clamp(limits::COLDEST as f32, limits::HOTTEST as f32);
        if temperature != self.temperature(pos)
            && let Some(index) = self.begin_edit(pos)
        {
            self.grid.set_temperature(index, temperature);
        }
    }

    /// Exchanges the temperatures of two cells, neither of which may be air. It wakes nothing: the caller must wake the
    /// stages that heed temperature.
    #[inline]
    pub fn swap_temperatures(&mut self, a: Pos, b: Pos) {
        let (Some(a_index), Some(b_index)) = (self.index(a), self.index(b)) else { return };
        let a_temperature = self.grid.temperatures()[a_index];
        self.grid.set_temperature(a_index, self.grid.temperatures()[b_index]);
        self.grid.set_temperature(b_index, a_temperature);
    }

    /// Throws a cell that is not solid, or a crumb. The velocity is in cells a tick.
    #[inline]
    pub fn set_velocity(&mut self, pos: Pos, velocity: [f32; 2]) {
        if self.material(pos).kind != Kind::Solid {
            if let Some(index) = self.begin_edit(pos) {
                self.grid.update(index, |cell| cell.throw(velocity));
            }
        } else if self.layers.bodies.crumbs.contains(pos) {
            let mut thrown = Cell::EMPTY;
            thrown.throw(velocity);
            self.set_crumb_velocity(pos, [thrown.vx, thrown.vy]);
        }
    }

    /// Takes away the speed of a cell that is not flying, if it has any.
    pub fn stop(&mut self, pos: Pos) {
        if self.cell(pos).velocity() != [0.0; 2]
            && let Some(index) = self.begin_edit(pos)
        {
            self.grid.update(index, Cell::stop);
        }
    }

    /// Adds to the velocity of a cell that is not fixed, in cells a tick. A body's cell shares the push with its body.
    ///
    /// A cell keeps its velocity in whole eighths, and plain rounding would lose every small push. So the part of an
    /// eighth is rounded up in that share of the pushes, which are spread as evenly as they can be.
    #[inline]
    pub fn push(&mut self, pos: Pos, change: [f32; 2]) {
        /// 2³² divided by the golden ratio, and by the plastic number for the other axis.
        const EVEN_STEPS: [u32; 2] = [0x9e37_79b9, 0xc13f_a9a9];
        if self.material(pos).kind == Kind::Solid {
            self.push_body(pos, change);
        }
        self.rounded_pushes = self.rounded_pushes.wrapping_add(1);
        let mut velocity = self.cell(pos).velocity();
        for axis in 0..2 {
            let threshold = (self.rounded_pushes.wrapping_mul(EVEN_STEPS[axis]) >> u16::BITS) as f32 / 65_536.0;
            // The cast rounds down, with no call of `floor`, which the oldest x86-64 has no instruction for.
            let eighths = (change[axis].abs() * EIGHTHS as f32 + threshold) as i32;
            velocity[axis] += (eighths as f32).copysign(change[axis]) / EIGHTHS as f32;
        }
        self.set_velocity(pos, velocity);
    }

    fn extra_mut(&mut self, pos: Pos) -> Option<&mut Extra> {
        let index = self.begin_edit(pos)?;
        Some(self.grid.extra_mut(index))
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

    /// Sets how far a cell is through a change of phase. See [`Extra::latent`].
    pub fn set_latent(&mut self, pos: Pos, latent: f32) {
        if let Some(extra) = self.extra_mut(pos) {
            extra.latent.set(latent);
            self.set_flag(pos, CellFlags::LATENT, latent != 0.0);
        }
    }

    /// Sets or clears one flag, and wakes nothing. Returns whether the flag changed.
    #[inline]
    pub fn set_flag(&mut self, pos: Pos, flag: CellFlags, is_on: bool) -> bool {
        let Some(index) = self.index(pos) else { return false };
        if self.grid.cells()[index].has(flag) == is_on {
            return false;
        }
        self.grid.update(index, |cell| cell.flags.toggle(flag));
        true
    }

    /// Lights or puts out a cell that can burn, and leaves its temperature alone. A cell with no lifetime that is
    /// lit again burns only for the time that it had left.
    pub fn set_burning(&mut self, pos: Pos, is_burning: bool) {
        let cell = self.cell(pos);
        if cell.has(CellFlags::BURNING) == is_burning {
            return;
        }
        let material = self.material(pos);
        let Some(burn) = &material.burn else { return };
        let burn_clock = burn.span.clock(self.tick);
        let clock = match &material.lifetime {
            Some(_) if is_burning => burn_clock,
            Some(lifetime) => lifetime.span.clock(self.tick),
            // This turns the time at which it was lit into how long it has burned, and back again.
            None => burn_clock.wrapping_sub(cell.clock),
        };
        if let Some(index) = self.begin_edit(pos) {
            self.grid.update(index, |cell| {
                cell.flags.toggle(CellFlags::BURNING);
                cell.clock = clock;
            });
        }
    }

    /// Lights a cell that can burn, and heats it to the temperature of its flame.
    pub fn ignite(&mut self, pos: Pos) {
        let Some(burn) = &self.material(pos).burn else { return };
        let temperature = burn.temperature.max(self.temperature(pos));
        self.set_burning(pos, true);
        self.set_temperature(pos, temperature);
    }

    /// Brings the end of a cell's burn nearer, by this many counts of its clock.
    pub fn hasten_burn(&mut self, pos: Pos, counts: u16) {
        if self.cell(pos).has(CellFlags::BURNING)
            && let Some(index) = self.begin_edit(pos)
        {
            self.grid.update(index, |cell| cell.clock = cell.clock.wrapping_sub(counts));
        }
    }

    /// Puts out a burning cell. It also cools the cell, which would otherwise catch again at once.
    pub fn extinguish(&mut self, pos: Pos) {
        let Some(burn) = &self.material(pos).burn else { return };
        if self.cell(pos).has(CellFlags::BURNING) {
            self.set_temperature(pos, ROOM_TEMPERATURE.min(burn.at - 1.0));
            self.set_burning(pos, false);
        }
    }

    /// Charges a cell that is not air, for the next tick.
    #[inline]
    pub fn spark(&mut self, pos: Pos) {
        if self.id(pos) > EDGE {
            self.layers.charge.sparks_mut().add(pos);
            self.activity.next(Stage::Charge).add(pos);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Options};

    #[test]
    fn past_the_limit_on_pending_matter_particles_that_are_drawn_over_are_replaced() {
        let mut game = Game::new(Options::default().threads(1)).unwrap();
        let scene =
            "world.new { width = 16, height = 16 } world.fill(0, 0, 16, 16, 'water') world.sph_zone {} world.step(1)";
        game.eval(scene).unwrap();
        let mut world = game.snapshot().to_world();
        let wall = world.registry().resolve("base:wall", "").unwrap().unwrap();
        let mut proxies = (0..16).map(|x| Pos::new(x, 8)).filter(|&pos| world.cell(pos).is_proxy());
        let [first, second] = [proxies.next().unwrap(), proxies.next().unwrap()];

        let filler = PendingMatter::new(first, world.fresh(first, wall), 1.0);
        world.layers.zones.pending = vec![filler; limits::PENDING_MATTER - 1];
        for pos in [first, second] {
            world.draw(pos, wall);
            assert_eq!((world.id(pos), world.layers.zones.pending.len()), (wall, limits::PENDING_MATTER));
        }
    }
}
