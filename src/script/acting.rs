//! Runs the hooks that answer something which the player does: a click, a stroke of the eraser, a tool or a button.
//!
//! They are hooks like any other: one that fails is reported, and switched off.

use super::{
    hooks::LuaHooks,
    offers::{self, OptionValues},
    player::ToolUse,
    vm::Reply,
};
use crate::{
    diagnostic::Diagnostic,
    registry::{MaterialId, StateValue},
    world::{Pos, World},
};

/// A cell's material and the values of its state fields.
#[derive(PartialEq)]
struct Identity {
    material: MaterialId,
    state: Vec<Option<StateValue>>,
}

impl Identity {
    fn at(world: &World, pos: Pos) -> Self {
        let fields = world.material(pos).state.0.iter();
        Self { material: world.id(pos), state: fields.map(|&(field, _)| world.field(pos, field)).collect() }
    }
}

impl LuaHooks<'_> {
    /// Uses a mod's tool.
    pub fn use_tool(&mut self, world: &mut World, usage: &ToolUse) -> Result<(), Diagnostic> {
        let host = self.host.borrow();
        let tool = offers::find(&host.offers.tools, &usage.id, "", "tool")?;
        let hook = if usage.is_release { tool.details.on_release } else { tool.details.on_use };
        let Some(hook) = hook else { return Ok(()) };
        let details = Reply::Record(vec![
            ("material".into(), usage.material.clone().map_or(Reply::Nil, Reply::Text)),
            ("shift".into(), Reply::Flag(usage.has_shift)),
            ("secondary".into(), Reply::Flag(usage.is_secondary)),
            ("from_x".into(), Reply::Number(usage.from.x.into())),
            ("from_y".into(), Reply::Number(usage.from.y.into())),
            ("options".into(), tool.options_reply(&usage.options)),
        ]);
        drop(host);
        self.refill();
        self.run_in(world, |round| {
            round.invoke(hook, None, [Reply::pair([usage.at.x, usage.at.y]), Reply::Number(usage.radius), details]);
        });
        Ok(())
    }

    /// Presses a mod's button.
    pub fn press(&mut self, world: &mut World, id: &str, values: &OptionValues) -> Result<(), Diagnostic> {
        let button = offers::find(&self.host.borrow().offers.buttons, id, "", "button")?.clone();
        self.refill();
        self.host.borrow_mut().player.is_pressing = true;
        self.run_in(world, |round| {
            round.invoke(button.details, None, [button.options_reply(values)]);
        });
        self.host.borrow_mut().player.is_pressing = false;
        Ok(())
    }

    /// Runs the `on_click` hooks of the cell at `at`, if it has any.
    pub fn click(&mut self, world: &mut World, at: Pos) {
        let material = world.id(at);
        self.refill();
        self.run_in(world, |round| round.run_for_cell(at, material, &round.registry[material].hooks.on_click));
    }

    /// Runs the `on_erase` hooks of `cells`, and takes out of that list the cells whose material or state those have
    /// changed.
    pub(super) fn run_erase_hooks(&mut self, world: &mut World, cells: &mut Vec<Pos>) {
        if cells.iter().all(|&at| world.material(at).hooks.on_erase.is_empty()) {
            return;
        }
        let before: Vec<(Pos, Identity)> = cells.iter().map(|&at| (at, Identity::at(world, at))).collect();
        self.refill();
        self.run_in(world, |round| {
            for &(at, Identity { material, .. }) in &before {
                round.run_for_cell(at, material, &round.registry[material].hooks.on_erase);
            }
        });
        *cells =
            before.into_iter().filter(|(at, before)| Identity::at(world, *at) == *before).map(|(at, _)| at).collect();
    }

    /// Starts the hooks' allowances anew. They are by the tick, and in a paused game no tick passes.
    fn refill(&self) {
        let mut host = self.host.borrow_mut();
        host.functions.refill_budgets();
        host.player.refill_messages();
    }
}
