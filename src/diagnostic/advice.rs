//! Guesses at what the writer of a faulty line meant.
//!
//! An *edit* is one character added, dropped or changed, or two neighbouring characters swapped.

/// A typo may have one edit for every this many bytes of the name, rounded up.
const BYTES_PER_EDIT: usize = 3;
/// A typo may have no more edits than this, however long the name is.
const MAX_EDITS: usize = 8;

/// Help that names the candidate which `name` is most likely a typo of, if one is close.
pub fn suggestion<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    Some(format!("did you mean `{}`?", nearest_spelling(name, candidates)?))
}

/// The candidate that is the fewest edits from `name`, ignoring case, if it is close enough to be a typo.
///
/// The part of a candidate after `mod:` is compared too, so that a bare name finds another mod's definition. A tie
/// goes to the candidate that sorts first, so the order in which they are given does not matter.
fn nearest_spelling<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let tolerance = name.len().div_ceil(BYTES_PER_EDIT).min(MAX_EDITS);
    let scored = candidates.into_iter().map(|candidate| {
        let bare = candidate.rsplit(':').next().unwrap_or(candidate);
        let edits_to_full = count_edits(&name, candidate, tolerance);
        let edits_to_bare = count_edits(&name, bare, tolerance);
        (edits_to_full.min(edits_to_bare), candidate)
    });
    let (edits, nearest) = scored.min()?;
    (edits <= tolerance).then_some(nearest)
}

/// The number of edits between a lower-case name and `candidate`. If their lengths alone differ by more than
/// `tolerance`, the costly comparison is skipped and the answer is `usize::MAX`.
fn count_edits(lower_case_name: &str, candidate: &str, tolerance: usize) -> usize {
    if candidate.len().abs_diff(lower_case_name.len()) > tolerance {
        return usize::MAX;
    }
    strsim::osa_distance(lower_case_name, &candidate.to_lowercase())
}

/// Help for a line with a syntax error, if the line has characters that a word processor may have put in.
pub fn typography_advice(line: &str) -> Option<&'static str> {
    if line.contains(['“', '”', '„', '‘', '’']) {
        Some("these are curly quotes: type straight ones, `\"`")
    } else if line.contains('\u{a0}') {
        Some("this line has a non-breaking space in it: type an ordinary one")
    } else {
        None
    }
}
