//! Finds the patch that is to blame for an error which shows in another mod's file.
//!
//! A patch can break a definition at a place that it has not written, as when it unsets a field that another needs.
//! Suspending the definition's mod would be no cure, and if that were the base mod, nothing would be left to play with.
//! A *suspect* is a patch that may have done so. The guilty one is found by compiling without some of the suspects.

use std::{collections::BTreeSet, sync::Arc};

use super::package::{Package, Provenance};
use crate::{
    diagnostic::{Diagnostic, Name, Place},
    registry::Report,
};

/// Moves the errors in `report` that one mod's patch has caused in another mod to that patch.
///
/// `order` is the mods in load order, and `patches` has the place of each patch. `faults_without` compiles without the
/// patches that have the numbers which it is given.
pub fn blame_patches(
    report: &mut Report,
    order: &[Arc<Package>],
    patches: &[Place],
    mut faults_without: impl FnMut(&[usize]) -> Report,
) {
    let mut moved = Report::new();
    for (position, package) in order.iter().enumerate() {
        let is_its_error = |fault: &Diagnostic| fault.is_error() && fault.owner() == Some(&package.name);
        let errors: BTreeSet<_> = report.iter().filter(|it| is_its_error(it)).map(Diagnostic::identity).collect();
        if errors.is_empty() {
            continue;
        }
        let suspects = suspects_for(position, order, patches);
        // This gives those of the errors that are there when only the first `count` suspects are applied.
        let mut errors_with = |count: usize| {
            let mut faults = faults_without(&suspects[count..]);
            faults.retain(|fault| errors.contains(&fault.identity()));
            faults
        };
        if suspects.is_empty() || !errors_with(0).is_empty() {
            continue;
        }

        // The mod is sound with the first `sound` suspects, and broken with the first `broken`.
        let (mut sound, mut broken) = (0, suspects.len());
        while broken - sound > 1 {
            let middle = sound.midpoint(broken);
            if errors_with(middle).is_empty() {
                sound = middle;
            } else {
                broken = middle;
            }
        }
        for error in errors_with(broken) {
            moved.push(moved_to(error, &patches[suspects[broken - 1]]));
        }
        // What a later patch has broken as well is found in the next attempt.
        report.retain(|fault| !is_its_error(fault));
    }
    report.append(&mut moved);
}

/// The numbers of the patches that are suspects for the errors of the mod at `position` in `order`.
///
/// The built-in mods work together, so any other mod is suspected of breaking one. For the rest, of two mods that do
/// not work together, the one that loads later is blamed.
fn suspects_for(position: usize, order: &[Arc<Package>], patches: &[Place]) -> Vec<usize> {
    let is_built_in = |package: &Package| package.provenance == Provenance::BuiltIn;
    let others = if is_built_in(&order[position]) { order } else { &order[position + 1..] };
    let suspected: BTreeSet<&Name> =
        others.iter().filter(|other| !is_built_in(other)).map(|other| &other.name).collect();
    (0..patches.len()).filter(|&number| suspected.contains(patches[number].owner())).collect()
}

/// Points an error at a patch, and keeps its own place in a note.
fn moved_to(mut error: Diagnostic, patch: &Place) -> Diagnostic {
    if let Some(place) = error.place() {
        let note = format!("this patch causes that at {place}");
        error = error.note(note);
    }
    error.at(patch)
}
