//! Finds definitions whose fields are each valid but contradict one another.

use super::{
    Direction, MaterialId, MaterialSet,
    material::Material,
    node::Node,
    reaction::Reaction,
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
        for product in hotter.into.materials().map(|product| &materials[product.index()]) {
            if let Some(colder) = &product.colder
                && colder.than > hotter.than
                && colder.into.may_give(MaterialId::from_index(id))
            {
                let (from, to, hot, cold) = (&material.id, &product.id, hotter.than, colder.than);
                let message = format!("`{from}` and `{to}` will flicker between {hot} and {cold} °C");
                let help = format!("`{to}` turns back when colder than {cold}: make that {hot} or less");
                report.push(Diagnostic::warning(message).at(&written.place).help(help));
            }
        }
    }
}

fn never(reaction: &Reaction, reason: &str, place: &Place) -> Diagnostic {
    Diagnostic::warning(format!("`{}` can never happen: {reason}", reaction.id)).at(place)
}

/// A match that is empty only for want of an optional mod is as it should be, and a chance that
/// a patch or a script makes 0 is a way of switching off.
pub(super) fn dead_reaction(
    node: &Node,
    def: &ReactionDef,
    reaction: &Reaction,
    materials: &[Material],
    report: &mut Report,
) {
    if let Some(chance) = def.chance.as_ref().filter(|it| {
        it.value == 0.0 && it.place.owner() == node.place.owner() && it.place.source.path.ends_with(".ron")
    }) {
        report.push(never(reaction, "its `chance` is 0", &chance.place));
    }
    for (terms, set) in [(&def.a, Some(&reaction.a)), (&def.b, reaction.b.as_ref()), (&def.c, reaction.c.as_ref())] {
        let excludes = |terms: &&super::At<super::values::MatchDef>| terms.iter().any(|term| term.starts_with('!'));
        if let Some(terms) =
            terms.as_ref().filter(excludes).filter(|_| set.is_some_and(|set| set.iter().next().is_none()))
        {
            report.push(never(reaction, "this match excludes all that it names", &terms.place));
        }
    }
    let all = |holds: &dyn Fn(&Material) -> bool| {
        reaction.a.iter().next().is_some() && reaction.a.iter().all(|id| holds(&materials[id.index()]))
    };
    if let Some(least) =
        def.min_temp.as_ref().filter(|least| all(&|it| it.hotter.as_ref().is_some_and(|it| it.than < least.value)))
    {
        report.push(never(reaction, "`hotter` turns `a` into something else before it is this hot", &least.place));
    }
    if let Some(most) =
        def.max_temp.as_ref().filter(|most| all(&|it| it.colder.as_ref().is_some_and(|it| it.than > most.value)))
    {
        report.push(never(reaction, "`colder` turns `a` into something else before it is this cold", &most.place));
    }
}

/// Warns of a reaction whose every meeting a later one of the same mod takes first, for certain.
pub(super) fn shadowed_reactions(
    reactions: &[Reaction],
    places: &[Place],
    materials: &[Material],
    report: &mut Report,
) {
    /// Only so many of a material's reactions are compared, so that loading stays linear.
    const COMPARED: usize = 32;
    let covers = |wide: &MaterialSet, narrow: &MaterialSet| narrow.iter().all(|id| wide.contains(id));
    for (number, reaction) in reactions.iter().enumerate() {
        let Some(first) =
            reaction.a.iter().next().filter(|_| reaction.b.as_ref().is_none_or(|b| b.iter().next().is_some()))
        else {
            continue;
        };
        let later = materials[first.index()]
            .reactions
            .iter()
            .take(COMPARED)
            .map(|&other| other as usize)
            .take_while(|&other| other > number);
        let mut rivals =
            later.filter(|&other| places[other].owner() == places[number].owner()).map(|other| &reactions[other]);
        let winner = rivals.find(|Reaction { a, b, c, conditions: it, direction, .. }| {
            let is_certain = it.chance >= 1.0
                && it.min_temp.is_infinite()
                && it.max_temp.is_infinite()
                && it.charged.is_none()
                && it.when.is_empty();
            let has_partner = b
                .as_ref()
                .is_none_or(|b| *direction == Direction::Any && reaction.b.as_ref().is_some_and(|own| covers(b, own)));
            is_certain && c.is_none() && has_partner && covers(a, &reaction.a)
        });
        report.extend(winner.map(|winner| {
            never(reaction, &format!("`{}` is tried first, and always fits", winner.id), &places[number])
        }));
    }
}
