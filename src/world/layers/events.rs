//! An *event* is something that a Lua hook is waiting to hear of. The native stages queue events, and call no Lua.

use serde::{Deserialize, Serialize};

use crate::{
    registry::{FunctionId, MaterialId, State},
    world::{
        chunks::ChunkLayout,
        codec::{Checked, Decoder, Encoder, StateRecord},
        ids::IdHolder,
        layer::{Erased, Layer, MatterCount, Placement, Section},
        mask::Mask,
        pos::Pos,
        shapes::Rect,
    },
};

/// Something that a hook is waiting to hear of.
#[derive(Clone, Debug)]
pub enum Event {
    /// A cell has turned into another material. This is for `on_change`, and has the state that the cell had.
    Changed { at: Pos, from: MaterialId, state: State },
    /// A cell that was not charged now is. This is for `on_charge`.
    Charged { at: Pos },
    /// A cell of this material has been struck at a speed, in cells a tick. This is for `on_impact`.
    Struck { at: Pos, material: MaterialId, speed: f32 },
    /// A reaction has happened. This is for its own function, and has the offset of the other cell.
    Reacted { at: Pos, partner: [i32; 2], function: FunctionId },
}

/// The layer of events, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Events(Vec<Event>);

/// An [`Event::Changed`], as it is saved. Only a script can raise an event that outlasts its tick, and it can raise
/// no other kind.
#[derive(Serialize, Deserialize)]
struct ChangeRecord {
    at: Pos,
    from: MaterialId,
    state: StateRecord,
}

impl Events {
    pub fn push(&mut self, event: Event) {
        self.0.push(event);
    }

    /// Takes all the events, to deliver them.
    pub fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.0)
    }
}

impl Layer for Events {
    fn new(_layout: ChunkLayout) -> Self {
        Self::default()
    }

    fn section(&self) -> Section {
        Section { tag: *b"EVNT", version: 1 }
    }

    fn is_unused(&self) -> bool {
        self.0.is_empty()
    }

    fn save(&self, encoder: &mut Encoder) {
        let mut changes = Vec::new();
        for event in &self.0 {
            if let Event::Changed { at, from, state } = event {
                changes.push(ChangeRecord { at: *at, from: *from, state: StateRecord::of(state) });
            }
        }
        encoder.write(&changes);
    }

    fn load(&mut self, decoder: &mut Decoder, _version: u32) -> Checked<()> {
        for ChangeRecord { at, from, state } in decoder.read::<Vec<ChangeRecord>>()? {
            decoder.check_place(at)?;
            decoder.check_material(from)?;
            self.push(Event::Changed { at, from, state: decoder.state(state)? });
        }
        Ok(())
    }

    fn visit_ids(&mut self, visit: &mut dyn FnMut(IdHolder)) {
        for event in &mut self.0 {
            if let Event::Changed { from, state, .. } = event {
                visit(IdHolder::Material(from));
                visit(IdHolder::State(state));
            }
        }
    }

    /// Events are not matter.
    fn count_matter(&self, _count: &mut MatterCount) {}

    /// What happened to a cell did not happen to its copy.
    fn copy_from(&mut self, _source: &Self, _placement: &Placement) {}

    /// Erasing a cell does not undo what happened to it.
    fn erase(&mut self, _erased: &Erased) {}

    fn clear(&mut self) {
        self.0.clear();
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    fn validate(&self, bounds: Rect, _proxies: &mut Mask) -> Result<(), String> {
        for event in &self.0 {
            if !matches!(event, Event::Changed { at, .. } if bounds.contains(*at)) {
                return Err(format!("{event:?} has outlasted its tick, and could not be saved"));
            }
        }
        Ok(())
    }
}
