//! Carries a world over to a new registry, by name, losing nothing.

use std::{collections::BTreeSet, sync::Arc};

use super::{Cell, CellFlags, Event, Extra, World};
use crate::{
    diagnostic::Diagnostic,
    registry::{EDGE, Kind, Material, MaterialId, Registry, State, StateValue},
};

impl World {
    /// Swaps `registry` in and wakes everything. Returns warnings about state that had to be reset.
    /// On an error the world is untouched.
    pub fn adopt(&mut self, mut registry: Registry) -> Result<Vec<Diagnostic>, Diagnostic> {
        let ids = self.renumber(&mut registry)?;
        let old = self.registry.clone();
        let changed = self.events.iter_mut().filter_map(|event| match event {
            Event::Changed { from, state, .. } => {
                *from = ids[from.index()];
                Some(state)
            }
            _ => None,
        });
        let (mut loose, smokes) = self.zones.matter_mut();
        smokes.into_iter().for_each(|smoke| *smoke = ids[smoke.index()]);
        let extras =
            self.extras.slots.iter_mut().chain(loose.iter_mut().filter_map(|contents| contents.extra.as_deref_mut()));
        for state in extras.map(|extra| &mut extra.state).chain(changed) {
            for (field, value) in &mut state.0 {
                *field = registry.adopt_field(old.field_name(*field));
                if let StateValue::Material(id) = value {
                    *id = ids[id.index()];
                }
            }
        }

        let mut resets = BTreeSet::new();
        let carry_over = |cell: &mut Cell| {
            let was = &old[cell.material];
            cell.material = ids[cell.material.index()];
            refit(cell, was, &registry[cell.material], self.tick);
            Some(&registry[cell.material]).filter(|material| !material.state.is_empty())
        };
        let mut complete = |extra: &mut Extra, is: &Material| {
            complete(&mut extra.state, is, |field| {
                _ = resets.insert((is.id.clone(), registry.field_name(field).clone()))
            });
        };
        for (cell, handle) in
            self.planes.cells.iter_mut().zip(&mut self.planes.handles).filter(|(cell, _)| cell.material > EDGE)
        {
            if let Some(stateful) = carry_over(cell) {
                if !cell.has(CellFlags::EXTRA) {
                    cell.flags |= CellFlags::EXTRA;
                    *handle = self.extras.insert(Extra::default());
                }
                complete(&mut self.extras.slots[*handle as usize], stateful);
            }
        }
        for contents in loose {
            if let Some(stateful) = carry_over(&mut contents.cell) {
                complete(contents.extra.get_or_insert_default(), stateful);
            }
        }

        let census = std::mem::replace(&mut self.census, vec![0; registry.materials.len()]);
        self.registry = Arc::new(registry);
        census.into_iter().zip(ids).for_each(|(count, id)| self.census[id.index()] += count);
        self.activity.touched.fill();
        let warn = |(id, field)| {
            Diagnostic::warning(format!("the state field `{field}` of `{id}` changed its type, and was reset"))
        };
        Ok(resets.into_iter().map(warn).collect())
    }

    /// Each material's number in `registry`, which gains stand-ins for those still in use that it lacks.
    fn renumber(&mut self, registry: &mut Registry) -> Result<Vec<MaterialId>, Diagnostic> {
        let mut used: Vec<bool> = self.census.iter().map(|&count| count > 0).collect();
        used[EDGE.index()] = true;
        let (loose, smokes) = self.zones.matter_mut();
        smokes
            .into_iter()
            .map(|smoke| *smoke)
            .chain(loose.iter().map(|it| it.cell.material))
            .for_each(|id| used[id.index()] = true);
        let extras = self.extras.slots.iter().chain(loose.iter().filter_map(|contents| contents.extra.as_deref()));
        for (_, value) in extras.flat_map(|extra| &extra.state.0) {
            if let StateValue::Material(id) = value {
                used[id.index()] = true;
            }
        }
        let renumber = |(material, used): (&Material, bool)| match used {
            true => registry.adopt(material),
            false => Some(registry.find(&material.id).unwrap_or(EDGE)),
        };
        let ids: Option<_> = self.registry.materials.iter().zip(used).map(renumber).collect();
        ids.ok_or_else(|| {
            Diagnostic::error("the mods' materials and the missing ones in the world are past the limit of 65536")
        })
    }
}

/// Makes a cell's flags and clock mean something under its material's new definition.
fn refit(cell: &mut Cell, was: &Material, is: &Material, tick: u64) {
    if is.kind == Kind::Solid {
        cell.stop();
    }
    if is.missing {
        return;
    }
    if is.burn.is_none() {
        cell.flags &= !CellFlags::BURNING;
    }
    let burning = usize::from(cell.has(CellFlags::BURNING));
    match (was.clock_shifts[burning], is.clock_shifts[burning]) {
        (Some(old), Some(new)) if old == new => {}
        (_, Some(shift)) => cell.clock = (tick >> shift) as u16,
        (Some(_), None) => cell.clock = 0,
        (None, None) => {}
    }
}

/// Adds the fields that `material` has gained, and resets those whose type changed. Fields that it
/// no longer declares stay, unseen, in case they come back.
fn complete(state: &mut State, material: &Material, mut reset: impl FnMut(crate::registry::FieldId)) {
    for &(field, default) in &material.state.0 {
        match state.get(field) {
            Some(value) if value.same_type(default) => continue,
            Some(_) => reset(field),
            None => {}
        }
        state.set(field, default);
    }
}
