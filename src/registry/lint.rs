//! Finds definitions whose fields are each valid but contradict one another.

use super::{
    MaterialId,
    material::Material,
    node::Node,
    read::{Field, Report},
    schema::{MaterialDef, ReactionDef},
};
use crate::diagnostic::{Diagnostic, Place};

/// Which of two clashing fields to blame: one that another mod patched in, if there is one.
pub(super) fn culprit<'a>(owner: &str, [first, second]: [&'a Place; 2]) -> &'a Place {
    if **second.owner() == *owner { first } else { second }
}

pub(super) fn material(node: &Node, def: &MaterialDef, report: &mut Report) {
    if node.get("kind").is_none() {
        let error = Diagnostic::error("a material needs `kind`, or `extends`").at(&node.place);
        report.push(error.help("the kinds are Solid, Powder, Liquid and Gas"));
    }
    if let (Some(hotter), Some(colder)) = (&def.hotter, &def.colder)
        && let (Some(hot), Some(cold)) = (&hotter.than, &colder.than)
        && cold.value > hot.value
    {
        let message =
            format!("`colder` than {} overlaps `hotter` than {}: no temperature is left for it", cold.value, hot.value);
        report.push(Diagnostic::error(message).at(culprit(node.place.owner(), [&cold.place, &hot.place])));
    }
    if let Some(lifetime) = &def.lifetime
        && let (Some(ticks), Some(spread)) = (lifetime.ticks.value(), &lifetime.spread)
        && spread.value > ticks
    {
        let message = format!("a `spread` of {} is more than the {ticks} `ticks`", spread.value);
        report.push(Diagnostic::warning(message).at(&spread.place).help("some cells will last a single tick"));
    }
}

pub(super) fn reaction(node: &Node, def: &ReactionDef, report: &mut Report) {
    for (field, needed) in [("b_into", "b"), ("b_temp", "b"), ("direction", "b"), ("c_into", "c")] {
        if let (Some(given), None) = (node.get(field), node.get(needed)) {
            report.push(Diagnostic::error(format!("`{field}` needs `{needed}`")).at(&given.place));
        }
    }
    for terms in [&def.a, &def.b, &def.c].into_iter().flatten().filter(|terms| terms.is_empty()) {
        report.push(Diagnostic::error("a match needs at least one term").at(&terms.place));
    }
}

/// Warns where heating makes something that is at once cold enough to change back.
pub(super) fn flicker(defs: &[MaterialDef], materials: &[Material], report: &mut Report) {
    for (id, (def, material)) in defs.iter().zip(materials).enumerate() {
        let (Some(hotter), Some(written)) = (&material.hotter, &def.hotter) else { continue };
        for product in hotter.into.materials().map(|product| &materials[usize::from(product)]) {
            if let Some(colder) = &product.colder
                && colder.than > hotter.than
                && colder.into.may_give(id as MaterialId)
            {
                let (from, to, hot, cold) = (&material.id, &product.id, hotter.than, colder.than);
                let message = format!("`{from}` and `{to}` will flicker between {hot} and {cold} °C");
                let help = format!("`{to}` turns back when colder than {cold}: make that {hot} or less");
                report.push(Diagnostic::warning(message).at(&written.place).help(help));
            }
        }
    }
}
