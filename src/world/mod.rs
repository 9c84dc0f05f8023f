//! All simulated state, and every way to write it that keeps it consistent. There is no physics here: `sim` has that.
//!
//! A [`World`] is a [`Grid`] of cells, and a set of [`Layers`] for every other kind of state.

mod activity;
mod cell;
mod cell_row;
mod chunks;
pub mod codec;
mod coloring;
mod contents;
mod cues;
mod edit;
pub mod figures;
mod grid;
mod ids;
mod layer;
mod layers;
mod mask;
mod matter;
mod noises;
mod pos;
mod proxy;
pub mod rays;
mod remap;
mod rng;
mod settings;
pub mod shapes;
mod snapshot;
pub mod stamp;
mod turning;
mod validate;

use std::sync::Arc;

use self::shapes::Rect;
pub use self::{
    activity::{Activity, Stage},
    cell::{Cell, CellFlags},
    cell_row::{CellRow, MaterialRow, ROW},
    chunks::{CHUNK, ChunkLayout},
    coloring::Colored,
    contents::{Contents, Extra},
    cues::{Cue, Cues, RecentCues},
    grid::{Grid, columns},
    ids::{Renumbering, UsedIds},
    layer::{Erasure, Layer, Section},
    layers::{
        Layers,
        blasts::{Detonation, Ray, Shock},
        bodies,
        events::Event,
        pressure,
        zones::{
            AirBlast, ContentsAt, Fluid, PendingMatter, Region, Rest, SmokeZone, SphZone, Tiling, Undisturbed, Zone,
            ZoneId,
        },
    },
    mask::{Mask, Rows, cells_of},
    noises::{Clip, Noise, Noises, Playable, Request},
    pos::{NEIGHBOURS, Pos, SIDES},
    proxy::{Lifting, PlainProxy, Proxies, ProxyFate},
    rng::{Purpose, Rng},
    settings::{Sky, WorldSettings},
    snapshot::{Header, WorldSnapshot},
};
use crate::{
    bits,
    registry::{
        EMPTY, FieldId, Material, MaterialId, MaterialSet, ROOM_TEMPERATURE, Registry, StateValue, TickHook, Traits,
    },
    simd::{self, with_simd},
};

/// With fewer cells of a word wanted than this, looking each one up is quicker than looking up all 64 at once.
const CELLS_WORTH_VECTORISING: u32 = 20;

/// Everything that is simulated.
#[derive(Clone, Debug)]
pub struct World {
    settings: WorldSettings,
    registry: Arc<Registry>,
    tick: u64,
    lineage: u64,
    /// How many pushes have been rounded. See [`World::push`].
    rounded_pushes: u32,
    grid: Grid,
    /// Every kind of state other than cells.
    pub layers: Layers,
    /// Which cells each stage must visit.
    pub activity: Activity,
    /// The cells whose hooks are to run in this tick.
    pub hook_queue: HookQueue,
    /// The stream behind `math.random`.
    pub script_rng: Rng,
    /// What has happened since the cues were last taken. It is not state.
    cues: Cues,
}

/// The places of the cells whose hooks are to run in this tick. It is made afresh in each tick, and so is not state.
/// A cell that is moved is listed again, so the flag on the cell says whether an entry still stands.
#[derive(Clone, Debug, Default)]
pub struct HookQueue {
    /// The cells with [`CellFlags::NEW`], which wait for `on_create`.
    pub created: Vec<Pos>,
    /// The cells with [`CellFlags::DUE`], which wait for `on_tick`.
    pub due: Vec<Pos>,
}

impl World {
    /// Makes an empty world. The settings must have been checked.
    pub fn new(settings: WorldSettings, registry: Arc<Registry>) -> Self {
        let layout = settings.chunks();
        let mut activity = Activity::new(layout, settings.sleep);
        let air = &registry[EMPTY];
        if !air.reactions.is_empty() || !air.rules.is_empty() {
            activity.touch_all();
        }
        Self {
            lineage: activity.identity(),
            grid: Grid::new(layout, registry.materials.len()),
            layers: Layers::new(layout),
            activity,
            hook_queue: HookQueue::default(),
            script_rng: Rng::new(settings.seed, 0, Purpose::Script),
            cues: Cues::default(),
            tick: 0,
            rounded_pushes: 0,
            settings,
            registry,
        }
    }

    /// Empties the world, and keeps its settings and its tick. What is left counts as another world.
    pub fn clear(&mut self) {
        let mut layers = std::mem::replace(&mut self.layers, Layers::new(self.settings.chunks()));
        for layer in layers.each_mut() {
            layer.clear();
        }
        *self = Self { tick: self.tick, layers, ..Self::new(self.settings, self.registry.clone()) };
    }

    #[inline]
    pub fn settings(&self) -> &WorldSettings {
        &self.settings
    }

    /// The materials, reactions and rules that the world runs by. [`World::adopt`] changes them.
    #[inline]
    pub fn registry(&self) -> &Arc<Registry> {
        &self.registry
    }

    /// How many ticks have run.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// A number that is the same for all moments of one world, and for no other world in this process.
    pub fn lineage(&self) -> u64 {
        self.lineage
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Changes the settings, and wakes everything. They must have been checked, and the size and `sleep` must stay.
    pub fn configure(&mut self, settings: WorldSettings) {
        assert!(settings.chunks() == self.chunks() && settings.sleep == self.settings.sleep);
        let old = std::mem::replace(&mut self.settings, settings);
        if settings == (WorldSettings { sky: settings.sky, ..old }) && settings.sky != old.sky {
            return;
        }
        // Other edges may be open now.
        self.layers.pressure.is_stale = self.layers.pressure.is_surveyed();
        self.activity.touch_all();
    }

    /// Counts a tick as done.
    pub fn end_tick(&mut self) {
        self.tick += 1;
    }

    /// Reports something for the picture to show.
    pub fn cue(&mut self, cue: Cue) {
        self.cues.push(self.tick, cue);
    }

    /// Reports something that can be heard.
    #[inline]
    pub fn make_noise(&mut self, noise: Noise) {
        self.cues.noises.add(noise);
    }

    /// Reports a sound that a script has asked for.
    pub fn request_sound(&mut self, request: Request) {
        self.cues.noises.request(request);
    }

    /// Takes the cues that have been reported since this was last called.
    pub fn take_cues(&mut self) -> Cues {
        std::mem::take(&mut self.cues)
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.settings.width, self.settings.height)
    }

    /// How the world is cut into chunks.
    pub fn chunks(&self) -> ChunkLayout {
        self.settings.chunks()
    }

    /// Makes an empty mask of this world's size.
    pub fn mask(&self) -> Mask {
        Mask::new(self.chunks())
    }

    /// This tick's random stream for one purpose.
    pub fn rng(&self, purpose: Purpose) -> Rng {
        Rng::new(self.settings.seed, self.tick, purpose)
    }

    /// Returns 1 if things fall toward greater y, -1 if toward lesser y, and 0 without gravity.
    pub fn down(&self) -> i32 {
        i32::from(self.settings.gravity > 0.0) - i32::from(self.settings.gravity < 0.0)
    }

    /// The place of a cell in the grid's planes, or `None` outside the world.
    #[inline]
    fn index(&self, pos: Pos) -> Option<usize> {
        // A negative coordinate becomes a huge one, so one comparison checks both ends.
        let is_inside = (pos.x as u32) < self.settings.width as u32 && (pos.y as u32) < self.settings.height as u32;
        is_inside.then(|| self.grid.index(pos))
    }

    /// The cell at `pos`. Outside the world it is `edge`.
    #[inline]
    pub fn cell(&self, pos: Pos) -> Cell {
        self.index(pos).map_or(Cell::EDGE, |index| self.grid.cells()[index])
    }

    /// The id of the material at `pos`.
    #[inline]
    pub fn id(&self, pos: Pos) -> MaterialId {
        self.cell(pos).material
    }

    /// The definition of the material at `pos`.
    #[inline]
    pub fn material(&self, pos: Pos) -> &Material {
        &self.registry[self.id(pos)]
    }

    /// The temperature at `pos`, in °C.
    #[inline]
    pub fn temperature(&self, pos: Pos) -> f32 {
        self.index(pos).map_or(ROOM_TEMPERATURE, |index| self.grid.temperatures()[index])
    }

    /// The named state, tint and latent heat at `pos`, if the cell has any.
    #[inline]
    pub fn extra(&self, pos: Pos) -> Option<&Extra> {
        self.grid.extra(self.index(pos)?)
    }

    /// The value of a state field at `pos`, or `None` unless the cell's material declares the field.
    #[inline]
    pub fn field(&self, pos: Pos, field: FieldId) -> Option<StateValue> {
        self.material(pos).state.get(field)?;
        self.extra(pos)?.state.get(field)
    }

    /// Whether the cell at `pos` is charged in this tick.
    #[inline]
    pub fn is_charged(&self, pos: Pos) -> bool {
        self.layers.charge.charged().contains(pos)
    }

    /// Whether any of the eight cells around `pos` is of a material in `set`.
    pub fn is_near(&self, pos: Pos, set: &MaterialSet) -> bool {
        NEIGHBOURS.iter().any(|&offset| set.contains(self.id(pos + offset)))
    }

    /// Whether the cell at `pos` has the neighbour and the charge that a hook waits for.
    #[inline]
    pub fn suits(&self, hook: &TickHook, pos: Pos) -> bool {
        hook.charged.is_none_or(|wanted| self.is_charged(pos) == wanted)
            && hook.near.as_ref().is_none_or(|near| self.is_near(pos, near))
    }

    /// Whether any cell has one of these traits.
    pub fn has_any(&self, traits: Traits) -> bool {
        let mut present = Traits::empty();
        for (&count, &material_traits) in self.census().iter().zip(self.registry.tables.traits.iter()) {
            present |= if count > 0 { material_traits } else { Traits::empty() };
        }
        present.intersects(traits)
    }

    /// Narrows a mask's `word`, whose first cell is `start`, to the cells whose material has one of these traits.
    #[inline(always)]
    pub fn having(&self, traits: Traits, start: Pos, word: u64) -> u64 {
        let cells = self.grid.word(start);
        let table = &self.registry.tables.traits;
        if word.count_ones() < CELLS_WORTH_VECTORISING {
            return bits::filter(word, |bit| table[cells[bit].material].has(traits));
        }
        word & with_simd!(simd => CellRow::test_word(
            simd,
            cells,
            #[inline(always)]
            |row| simd::having(row.materials.look_up([table.bytes()])[0], traits.bits()),
        ))
    }

    /// How many cells there are of each material, by its number.
    pub fn census(&self) -> &[u32] {
        self.grid.census()
    }

    /// Shares the grid out among jobs that write to it in parallel. See [`columns`].
    pub fn lend_columns(&mut self, lefts: &[i32]) -> Vec<columns::GridSlice<'_>> {
        columns::lend(&mut self.grid, lefts)
    }

    /// How many chunks have anything to do: in a stage, in the air of a smoke zone, as the origin of a shock, or under
    /// a body that is awake.
    pub fn awake_chunks(&self) -> usize {
        let mut awake: Vec<usize> = self.activity.awake_chunks().collect();
        for (zone, smoke_zone) in self.layers.zones.smoke_zones() {
            if smoke_zone.idle.is_some() {
                awake.extend(self.chunks().chunks_in(zone.area));
            }
        }
        for shock in &self.layers.blasts.shocks {
            awake.extend(self.chunks().chunks_in(Rect::between(shock.centre, shock.centre)));
        }
        for body in self.layers.bodies.list.iter().filter(|body| !body.is_asleep()) {
            awake.extend(self.chunks().chunks_in(body.layout.area));
        }
        awake.sort_unstable();
        awake.dedup();
        awake.len()
    }
}
