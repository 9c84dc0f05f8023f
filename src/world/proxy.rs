//! The seam for matter that stands in the grid while something else moves it.
//!
//! A *proxy cell* stands for such matter: today, for the particles of an SPH zone. Motion leaves it alone, and every
//! other stage and every script treats it as the cell that it looks like. So heat, fire, reactions and hooks work on
//! particles without knowing of them.
//!
//! The owner of the matter keeps its cells in a [`Proxies`], which is the only way to make one. In each tick it
//!
//! 1. [reads back](Proxies::read_back) what the other stages did to the cells;
//! 2. [lifts](Proxies::lift_all) them out of the grid, and moves the matter;
//! 3. [places](Proxies::place) them where the matter now is.
//!
//! Anything else that moves or replaces a proxy cell makes it an ordinary one, and its owner lets the matter go.

use std::num::NonZeroU64;

use super::{
    World,
    cell::{Cell, CellFlags},
    contents::Contents,
    mask::Mask,
    pos::Pos,
};
use crate::registry::{EIGHTHS, EMPTY};

/// One proxy cell, as its owner last saw it.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct ProxyCell {
    pub at: Pos,
    /// The velocity that the cell had, in eighths of a cell a tick, so that a push shows as a difference.
    pub velocity: [i8; 2],
}

/// A proxy cell that is ready to be put down, and has no extra and waits for no hook.
#[derive(Clone, Copy)]
pub struct PlainProxy {
    /// Its [`Cell::bits`], which are copied as one word.
    cell: NonZeroU64,
    temperature: f32,
}

impl PlainProxy {
    /// The proxy cell for some `contents` that move at a `velocity`, if they are plain.
    #[inline]
    pub fn of(contents: &Contents, velocity: [f32; 2]) -> Option<Self> {
        let mut cell = contents.cell;
        cell.throw(velocity);
        cell.flags |= CellFlags::MOVED;
        let is_plain = contents.extra.is_none() && !cell.has(CellFlags::NEW | CellFlags::DUE);
        is_plain.then_some(Self { cell: NonZeroU64::new(cell.bits())?, temperature: contents.temperature })
    }
}

/// The proxy cells of one owner, which names each by its index.
#[derive(Clone, Debug, Default)]
pub struct Proxies(pub(super) Vec<ProxyCell>);

/// What has become of a proxy cell since its owner last looked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProxyFate {
    /// It is still there. It has a new index, and has been pushed by this many cells a tick.
    Kept { index: u32, push: [f32; 2] },
    /// It has been used up, moved, or turned into something that its owner cannot hold.
    Lost { at: Pos },
}

/// What [`Proxies::lift_some`] has done with a proxy cell.
pub enum Lifting {
    /// It is still there, with a new index.
    Stays {
        index: usize,
    },
    Lifted(Contents),
}

impl Proxies {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Makes room for exactly this many more.
    pub fn reserve_exact(&mut self, more: usize) {
        self.0.reserve_exact(more);
    }

    /// Where the cell with this index is.
    #[inline]
    pub fn place_of(&self, index: usize) -> Pos {
        self.0[index].at
    }

    /// Where the cells are, in the order of their indices.
    pub fn places(&self) -> impl Iterator<Item = Pos> {
        self.0.iter().map(|proxy| proxy.at)
    }

    /// The same, in batches of this many.
    pub fn batches(&self, length: usize) -> impl Iterator<Item = impl Iterator<Item = Pos> + Send> {
        self.0.chunks(length).map(|batch| batch.iter().map(|proxy| proxy.at))
    }

    /// The memory that it holds, in bytes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// Forgets the cells that are no longer proxies, or that the owner can no longer hold. Returns the fate of each
    /// by its old index, or `None` if nothing has happened to any. The owner must [release](World::release_proxy)
    /// those that are lost.
    pub fn read_back(&mut self, world: &World, can_hold: impl Fn(Cell) -> bool) -> Option<Vec<ProxyFate>> {
        let is_as_it_was = |proxy: &ProxyCell| {
            let cell = world.cell(proxy.at);
            cell.is_proxy() & can_hold(cell) & ([cell.vx, cell.vy] == proxy.velocity)
        };
        if self.0.iter().all(is_as_it_was) {
            return None;
        }
        let mut fates = Vec::with_capacity(self.len());
        let mut kept = 0;
        for index in 0..self.len() {
            let ProxyCell { at, velocity: before } = self.0[index];
            let cell = world.cell(at);
            if !cell.is_proxy() || !can_hold(cell) {
                fates.push(ProxyFate::Lost { at });
                continue;
            }
            let velocity = [cell.vx, cell.vy];
            let push = [0, 1].map(|axis| (f32::from(velocity[axis]) - f32::from(before[axis])) / EIGHTHS as f32);
            fates.push(ProxyFate::Kept { index: kept as u32, push });
            self.0[kept] = ProxyCell { at, velocity };
            kept += 1;
        }
        self.0.truncate(kept);
        Some(fates)
    }

    /// Takes all the cells out of the grid, and adds their contents to `lifted` in the order of their indices.
    pub fn lift_all(&mut self, world: &mut World, lifted: &mut Vec<Contents>) {
        lifted.extend(self.0.drain(..).map(|proxy| world.lift(proxy.at)));
    }

    /// Takes the cells at `places` out of the grid, and returns what has become of each cell by its old index.
    pub fn lift_some(&mut self, world: &mut World, places: &Mask) -> Vec<Lifting> {
        let mut fates = Vec::with_capacity(self.len());
        for proxy in std::mem::take(&mut self.0) {
            if places.contains(proxy.at) && world.cell(proxy.at).is_proxy() {
                fates.push(Lifting::Lifted(world.lift(proxy.at)));
            } else {
                fates.push(Lifting::Stays { index: self.len() });
                self.0.push(proxy);
            }
        }
        fates
    }

    /// Puts down a proxy cell, which takes the next index. `at` must be in the world.
    #[inline]
    pub fn place(&mut self, world: &mut World, at: Pos, contents: Contents) {
        world.put(at, contents);
        self.claim(world, at);
    }

    /// Does what [`place`](Self::place) does if there is air at `at`, and returns whether there was.
    #[inline(always)]
    pub fn place_in_air(&mut self, world: &mut World, at: Pos, proxy: PlainProxy) -> bool {
        let index = world.grid.index(at);
        if world.grid.cells()[index].material != EMPTY {
            return false;
        }
        let cell: Cell = bytemuck::cast(proxy.cell.get());
        world.grid.put(index, Contents { cell, temperature: proxy.temperature, extra: None });
        world.activity.touch(at);
        self.0.push(ProxyCell { at, velocity: [cell.vx, cell.vy] });
        true
    }

    /// Moves the cell with this index to `to`, which must be air.
    pub fn shift(&mut self, world: &mut World, index: usize, to: Pos) {
        let contents = world.lift(self.0[index].at);
        world.put(to, contents);
        world.make_proxy(to);
        self.0[index].at = to;
    }

    /// Makes a proxy of the cell that is at `at`, which takes the next index. `at` must be in the world.
    #[inline]
    pub fn claim(&mut self, world: &mut World, at: Pos) {
        self.preview_claim(world, at);
        world.make_proxy(at);
    }

    /// Lists a cell as [`claim`](Self::claim) would, and leaves the cell as it is. It is for a copy that is only read.
    #[inline]
    pub fn preview_claim(&mut self, world: &World, at: Pos) {
        let cell = world.grid.cells()[world.grid.index(at)];
        self.0.push(ProxyCell { at, velocity: [cell.vx, cell.vy] });
    }
}

impl World {
    /// Marks a cell as a proxy. `pos` must be in the world.
    #[inline]
    pub(super) fn make_proxy(&mut self, pos: Pos) {
        self.grid.update(self.grid.index(pos), |cell| cell.flags |= CellFlags::MOVED | CellFlags::FLYING);
        self.activity.note_change(pos);
    }

    /// Makes the proxy at `pos`, if there is one, an ordinary cell. Its owner will find it lost.
    pub fn release_proxy(&mut self, pos: Pos) {
        if self.cell(pos).is_proxy()
            && let Some(index) = self.begin_edit(pos)
        {
            self.grid.update(index, Cell::release_proxy);
        }
    }
}
