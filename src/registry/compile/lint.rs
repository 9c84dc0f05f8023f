//! Finds definitions whose fields are each valid but contradict one another, or another definition.

use crate::{
    diagnostic::{Diagnostic, Place},
    registry::{
        ids::MaterialId,
        material::Material,
        material_set::MaterialSet,
        node::Node,
        reaction::Reaction,
        read::{At, Field, Report},
        schema::{Direction, MaterialDef, ReactionDef},
        values::MatchDef,
    },
};

/// The fields of a reaction that mean nothing without another, each with that other field.
const DEPENDENT_FIELDS: [(&str, &str); 4] = [("b_into", "b"), ("b_temp", "b"), ("direction", "b"), ("c_into", "c")];
/// A reaction is compared with no more than this many that might shadow it, so that loading stays linear.
const MAX_COMPARED_REACTIONS: usize = 32;

/// Which of two clashing fields to blame, in a definition of the mod `owner`. It is one that another mod patched in,
/// if there is one, and otherwise the first.
pub(super) fn place_to_blame<'a>(owner: &str, first: &'a Place, second: &'a Place) -> &'a Place {
    if **second.owner() == *owner { first } else { second }
}

/// Checks the fields of one material against each other. `def` is what was read from `node`.
pub(super) fn check_material(node: &Node, def: &MaterialDef, report: &mut Report) {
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
        let place = place_to_blame(node.place.owner(), &cold.place, &hot.place);
        report.push(Diagnostic::error(message).at(place));
    }
    if let Some(lifetime) = &def.lifetime
        && let (Some(ticks), Some(spread)) = (lifetime.ticks.value(), &lifetime.spread)
        && spread.value > ticks
    {
        let message = format!("a `spread` of {} is more than the {ticks} `ticks`", spread.value);
        report.push(Diagnostic::warning(message).at(&spread.place).help("some cells will last a single tick"));
    }
}

/// Warns where heating makes something that is at once cold enough to change back. `defs` and `materials` are in step.
pub(super) fn check_flicker(defs: &[MaterialDef], materials: &[Material], report: &mut Report) {
    for (index, (def, material)) in defs.iter().zip(materials).enumerate() {
        let (Some(hotter), Some(written)) = (&material.hotter, &def.hotter) else { continue };
        for product in hotter.into.materials() {
            let product = &materials[product.index()];
            if let Some(colder) = &product.colder
                && colder.than > hotter.than
                && colder.into.may_give(MaterialId::from_index(index))
            {
                let hot = hotter.than;
                let cold = colder.than;
                let message =
                    format!("`{}` and `{}` will flicker between {hot} and {cold} °C", material.id, product.id);
                let help = format!("`{}` turns back when colder than {cold}: make that {hot} or less", product.id);
                report.push(Diagnostic::warning(message).at(&written.place).help(help));
            }
        }
    }
}

/// Checks the fields of one reaction against each other. `def` is what was read from `node`.
pub(super) fn check_reaction(node: &Node, def: &ReactionDef, report: &mut Report) {
    for (field, needed) in DEPENDENT_FIELDS {
        if let Some(given) = node.get(field)
            && node.get(needed).is_none()
        {
            report.push(Diagnostic::error(format!("`{field}` needs `{needed}`")).at(&given.place));
        }
    }
    for terms in [&def.a, &def.b, &def.c].into_iter().flatten() {
        if terms.is_empty() {
            report.push(Diagnostic::error("a match needs at least one term").at(&terms.place));
        }
    }
}

/// Warns of a reaction that its own fields, or those of the materials in `a`, keep from ever happening.
pub(super) fn check_reaction_can_happen(
    node: &Node,
    def: &ReactionDef,
    reaction: &Reaction,
    materials: &[Material],
    report: &mut Report,
) {
    // A chance that a script, or another mod's patch, makes 0 is a way of switching the reaction off.
    if let Some(chance) = &def.chance
        && chance.value == 0.0
        && chance.place.owner() == node.place.owner()
        && chance.place.source.path.ends_with(".ron")
    {
        report.push(never_happens(reaction, "its `chance` is 0", &chance.place));
    }

    for (terms, set) in [(&def.a, Some(&reaction.a)), (&def.b, reaction.b.as_ref()), (&def.c, reaction.c.as_ref())] {
        if let (Some(terms), Some(set)) = (terms, set)
            && is_emptied_by_exclusion(terms, set)
        {
            report.push(never_happens(reaction, "this match excludes all that it names", &terms.place));
        }
    }

    if reaction.a.is_empty() {
        return;
    }
    if let Some(min_temp) = &def.min_temp
        && reaction.a.iter().all(|id| changes_before_heated_to(&materials[id.index()], min_temp.value))
    {
        let reason = "`hotter` turns `a` into something else before it is this hot";
        report.push(never_happens(reaction, reason, &min_temp.place));
    }
    if let Some(max_temp) = &def.max_temp
        && reaction.a.iter().all(|id| changes_before_cooled_to(&materials[id.index()], max_temp.value))
    {
        let reason = "`colder` turns `a` into something else before it is this cold";
        report.push(never_happens(reaction, reason, &max_temp.place));
    }
}

/// Whether a match that has a `!` term came out as an empty `set`. A match with none is not suspect, because one that
/// is empty only for want of an optional mod is as it should be.
fn is_emptied_by_exclusion(terms: &At<MatchDef>, set: &MaterialSet) -> bool {
    set.is_empty() && terms.iter().any(|term| term.starts_with('!'))
}

fn changes_before_heated_to(material: &Material, temperature: f32) -> bool {
    material.hotter.as_ref().is_some_and(|hotter| hotter.than < temperature)
}

fn changes_before_cooled_to(material: &Material, temperature: f32) -> bool {
    material.colder.as_ref().is_some_and(|colder| colder.than > temperature)
}

/// Warns of each reaction that a later one of the same mod shadows: the later one is tried first, and is certain to
/// happen wherever this one could. `places` has the place of each reaction, and `materials` list their reactions.
pub(super) fn check_shadowed_reactions(
    reactions: &[Reaction],
    places: &[Place],
    materials: &[Material],
    report: &mut Report,
) {
    for (number, (reaction, place)) in reactions.iter().zip(places).enumerate() {
        // Whatever shadows it covers all of its `a`, so it is in the list of any one of those materials.
        let Some(material) = reaction.a.iter().next() else { continue };
        if reaction.b.as_ref().is_some_and(MaterialSet::is_empty) {
            continue;
        }
        for &other_number in materials[material.index()].reactions.iter().take(MAX_COMPARED_REACTIONS) {
            let other_number = other_number as usize;
            // The list has the last loaded first, so none of the rest is tried before this reaction.
            if other_number <= number {
                break;
            }
            let other = &reactions[other_number];
            if places[other_number].owner() == place.owner() && always_fits_where(other, reaction) {
                let reason = format!("`{}` is tried first, and always fits", other.id);
                report.push(never_happens(reaction, &reason, place));
                break;
            }
        }
    }
}

/// Whether `wide` is certain to happen to every cell that `narrow` could happen to.
fn always_fits_where(wide: &Reaction, narrow: &Reaction) -> bool {
    let finds_partner = match (&wide.b, &narrow.b) {
        (None, _) => true,
        (Some(wide_b), Some(narrow_b)) => wide.direction == Direction::Any && narrow_b.is_subset_of(wide_b),
        (Some(_), None) => false,
    };
    wide.conditions.always_hold() && wide.c.is_none() && finds_partner && narrow.a.is_subset_of(&wide.a)
}

/// The warning that `reaction` can never happen, for a `reason` that is written at `place`.
fn never_happens(reaction: &Reaction, reason: &str, place: &Place) -> Diagnostic {
    Diagnostic::warning(format!("`{}` can never happen: {reason}", reaction.id)).at(place)
}
