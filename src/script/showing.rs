//! Runs the hooks that only show things: `on_draw` and `describe`.
//!
//! They run for every frame, of which a slow machine has fewer than a fast one, so they must leave no trace. While one
//! runs, the natives that write are refused, the storage that it can reach is frozen, and `math.random` draws from a
//! stream of its own.

use std::{collections::BTreeSet, mem};

use super::{
    faults,
    hooks::{LuaHooks, Round},
    host::{Host, internal},
    offers,
    player::plain_text,
    vm::{Failure, Reply},
};
use crate::{
    diagnostic::Name,
    registry::FunctionId,
    world::{Pos, Purpose, World, figures::Drawing, shapes::Rect},
};

/// What one hook has drawn so far, toward its limits.
#[derive(Clone, Copy)]
pub struct Sketch {
    /// The hook that is drawing.
    pub hook: FunctionId,
    pub figures: usize,
    /// The cells that its figures cover, counting each as often as it is covered.
    pub cells: i64,
}

impl LuaHooks<'_> {
    /// Runs every `silt.on_draw`, and then the `on_draw` of the view whose id is `view`, if there is one, for a picture
    /// of `bounds`.
    pub fn draw(&mut self, world: &mut World, view: Option<&str>, bounds: Rect) -> Drawing {
        let mut hooks = self.host.borrow().offers.draw_hooks.clone();
        if let Some(Ok(view)) = view.map(|id| offers::find(&self.host.borrow().offers.views, id, "", "view").cloned()) {
            hooks.push(view.details);
        }
        self.host.borrow_mut().drawing = Drawing { bounds: bounds.within(world.bounds()), figures: Vec::new() };
        self.run_in(world, |round| {
            for hook in hooks {
                let mut host = round.host.borrow_mut();
                let scope = host.functions.get(hook).1.scope;
                let draw = host.scopes[scope].draw.map_or(Reply::Nil, Reply::Pinned);
                host.sketch = Some(Sketch { hook, figures: 0, cells: 0 });
                drop(host);
                round.only_reading(hook, || round.invoke(hook, None, [draw]));
                round.host.borrow_mut().sketch = None;
            }
        });
        mem::take(&mut self.host.borrow_mut().drawing)
    }

    /// What the `describe` hooks of the cell at `at` say of it, one to a line. It is empty if they say nothing.
    pub fn describe(&mut self, world: &mut World, at: Pos) -> Name {
        let hooks = world.material(at).hooks.describe.clone();
        let mut lines = Vec::new();
        self.run_in(world, |round| {
            for hook in hooks {
                round.only_reading(hook, || round.invoke_for_text(hook, at, &mut lines));
            }
        });
        plain_text(&lines.join("\n"))
    }
}

impl Round<'_> {
    /// Has `call` call a hook, on a full budget, in such a way that it can change nothing.
    fn only_reading<T>(&self, hook: FunctionId, call: impl FnOnce() -> T) {
        let mut host = self.host.borrow_mut();
        let (_, site) = host.functions.get(hook);
        if !site.is_on {
            return;
        }
        // The same function may be a hook of the tick too, whose budget must not depend on the frames.
        let budget = site.take_budget();
        let scope = site.scope;
        let frozen = match host.storage.freeze(&reachable_mods(&host, scope)) {
            Ok(frozen) => frozen,
            Err(error) => return host.warn(internal(error)),
        };
        let stream = host.world.rng(Purpose::Drawing);
        let world_stream = mem::replace(&mut host.world.script_rng, stream);
        host.is_showing = true;
        drop(host);

        call();

        let mut host = self.host.borrow_mut();
        let has_written_buffer = host.storage.thaw(frozen).unwrap_or(false);
        if has_written_buffer && host.functions.get(hook).1.is_on {
            let message = Some("the hook has written to a buffer in `silt.storage`".to_owned());
            let failure = Failure { message, trace: Vec::new(), out_of_memory: false };
            faults::switch_off(&mut host, self.caller, hook, &failure, None);
        }
        host.is_showing = false;
        host.world.script_rng = world_stream;
        host.functions.get(hook).1.put_back_budget(budget);
    }
}

/// The mods whose storage the code of a scope can reach: its own, and those that it can `require` from, however
/// indirectly.
fn reachable_mods(host: &Host, scope: usize) -> BTreeSet<Name> {
    let mut reached = BTreeSet::new();
    let mut waiting = vec![host.scopes[scope].owner.clone()];
    while let Some(name) = waiting.pop() {
        if reached.insert(name.clone()) {
            waiting.extend_from_slice(host.draft.dependencies_of(&name));
        }
    }
    reached
}
