//! Carries a world over to a new registry, by name, losing nothing.

use std::{collections::BTreeSet, sync::Arc};

use super::{
    World,
    cell::{Cell, CellFlags},
    contents::Extra,
    ids::{IdHolder, Renumbering, UsedIds},
    pos::Pos,
};
use crate::{
    diagnostic::Diagnostic,
    registry::{EDGE, FieldId, Kind, Material, MaterialId, Registry},
};

impl World {
    /// Swaps `registry` in and wakes everything. Returns warnings about state that had to be reset.
    /// On an error the world is untouched.
    pub fn adopt(&mut self, mut registry: Registry) -> Result<Vec<Diagnostic>, Diagnostic> {
        let used = self.used_ids();
        let renumbering = renumbering_into(&mut registry, &self.registry, &used)?;
        let mut migration =
            Migration { old: &self.registry, new: &registry, renumbering, tick: self.tick, resets: BTreeSet::new() };

        let crumbs: Vec<(Pos, Cell)> = self.layers.bodies.crumbs.cells().map(|pos| (pos, self.cell(pos))).collect();
        self.grid.rewrite_all(registry.materials.len(), |cell, extra| migration.migrate(cell, extra));
        // That may have stopped a crumb, which is a solid that moves.
        for (pos, before) in crumbs {
            self.grid.update(self.grid.index(pos), |cell| [cell.vx, cell.vy] = [before.vx, before.vy]);
        }
        for layer in self.layers.each_mut() {
            layer.visit_ids(&mut |holder| match holder {
                IdHolder::Contents(contents) => {
                    if let Some(extra) = migration.migrate(&mut contents.cell, contents.extra.as_deref_mut()) {
                        contents.extra = Some(Box::new(extra));
                    }
                }
                other => migration.renumbering.apply(other),
            });
        }

        let warnings = migration.warnings();
        self.registry = Arc::new(registry);
        self.activity.touch_all();
        Ok(warnings)
    }

    fn used_ids(&mut self) -> UsedIds {
        let mut used = UsedIds::new(&self.registry);
        for (is_used, &count) in used.materials.iter_mut().zip(self.grid.census()) {
            *is_used |= count > 0;
        }
        for extra in self.grid.extras() {
            used.note_state(&extra.state);
        }
        for layer in self.layers.each_mut() {
            layer.visit_ids(&mut |holder| used.note(holder));
        }
        used
    }
}

/// Finds the number in `new` of everything in `old`. Whatever is in use and missing from `new` is added to it:
/// a material as an inert stand-in.
fn renumbering_into(new: &mut Registry, old: &Registry, used: &UsedIds) -> Result<Renumbering, Diagnostic> {
    let mut materials = Vec::new();
    for (material, &is_used) in old.materials.iter().zip(&used.materials) {
        let id = if is_used { new.adopt(material) } else { Some(EDGE) };
        materials.push(id.ok_or_else(|| {
            Diagnostic::error("the mods' materials and the missing ones in the world are past the limit of 65536")
        })?);
    }
    let mut fields = Vec::new();
    for (name, &is_used) in old.field_names().zip(&used.fields) {
        fields.push(if is_used { new.adopt_field(name) } else { FieldId(0) });
    }
    Ok(Renumbering { materials, fields })
}

/// The move of a world's cells from one registry to another.
struct Migration<'a> {
    old: &'a Registry,
    new: &'a Registry,
    renumbering: Renumbering,
    tick: u64,
    /// The state fields whose type has changed, and whose values were therefore reset.
    resets: BTreeSet<(MaterialId, FieldId)>,
}

impl Migration<'_> {
    /// Moves one cell. Returns an extra for it if it had none, and its material now has state.
    fn migrate(&mut self, cell: &mut Cell, extra: Option<&mut Extra>) -> Option<Extra> {
        let old_material = &self.old[cell.material];
        cell.material = self.renumbering.material(cell.material);
        let material = &self.new[cell.material];
        refit(cell, old_material, material, self.tick);
        let Some(Extra { state, .. }) = extra else {
            return (!material.state.is_empty()).then(|| Extra { state: material.state.clone(), ..Extra::default() });
        };
        self.renumbering.apply_to_state(state);
        // Fields that the material no longer declares stay, unseen, in case they come back.
        for &(field, default) in &material.state.0 {
            match state.get(field) {
                Some(value) if value.same_type(default) => {}
                Some(_) => {
                    self.resets.insert((cell.material, field));
                    state.set(field, default);
                }
                None => state.set(field, default),
            }
        }
        None
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for &(material, field) in &self.resets {
            let field = self.new.field_name(field);
            let id = &self.new[material].id;
            warnings.push(Diagnostic::warning(format!(
                "the state field `{field}` of `{id}` changed its type, and was reset"
            )));
        }
        warnings
    }
}

/// Makes a cell's flags and clock mean something under its material's new definition.
fn refit(cell: &mut Cell, old: &Material, new: &Material, tick: u64) {
    // A solid that was a crumb may keep a velocity that nothing uses, and a world must open exactly as it was saved.
    let was_loose = old.kind != Kind::Solid || cell.flags.intersects(CellFlags::MOVED | CellFlags::FLYING);
    if new.kind == Kind::Solid && was_loose {
        cell.stop();
    }
    if new.missing {
        return;
    }
    if new.burn.is_none() {
        cell.flags.remove(CellFlags::BURNING);
    }
    // A clock that now runs at another rate starts again.
    match (cell.clock_shift(old), cell.clock_shift(new)) {
        (Some(old_shift), Some(new_shift)) if old_shift == new_shift => {}
        (_, Some(shift)) => cell.clock = (tick >> shift) as u16,
        (Some(_), None) => cell.clock = 0,
        (None, None) => {}
    }
}

#[cfg(test)]
mod tests {
    use crate::{Game, Options, world::Pos};

    #[test]
    fn a_fixed_cell_that_has_kept_the_velocity_of_a_crumb_opens_as_it_was_saved() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("world.silt");
        let mut game = Game::new(Options::default().threads(1)).unwrap();
        game.eval("world.fill(5, 5, 1, 1, 'stone')").unwrap();
        game.edit(|world, _| world.set_crumb_velocity(Pos::new(5, 5), [0, 1]));
        let hash = game.hash();
        game.save(&path).unwrap();
        game.open(&path).unwrap();
        assert_eq!(game.hash(), hash);
    }
}
