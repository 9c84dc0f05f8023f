//! How one tree is laid over another: a material over its parent, or a patch over its target.
//!
//! A field of the upper tree replaces the same field of the lower one, except in the [`MERGED_FIELDS`], where that
//! happens one level further down. A *leaf* is a field that is replaced whole, such as `density` or `burn.at`.
//!
//! ```text
//! lower    (density: 900,  color: ["#111", "#222"],  burn: (at: 300, ticks: 60))
//! upper    (               color: "#fff",            burn: (at: 150)           )
//! result   (density: 900,  color: "#fff",            burn: (at: 150, ticks: 60))
//! ```

use rustc_hash::FxHashSet;

use super::{
    names::tag_name,
    node::{Entry, Node, Value},
    read::{self, At, Read, Report},
    schema::PatchDef,
};
use crate::diagnostic::{Diagnostic, Name};

/// The fields whose own fields merge. Any other is replaced whole.
const MERGED_FIELDS: [&str; 9] = ["color_by", "hotter", "colder", "burn", "lifetime", "emit", "state", "when", "key"];
/// The fields that are not inherited. Two single a material out in the palette, and the others would make a stamp turn
/// a child into a form of its parent.
const UNINHERITED_FIELDS: [&str; 4] = ["name", "hidden", "mirrors_into", "turns_into"];
/// The fields that a definition cannot do without, and so a patch cannot unset.
const ESSENTIAL_FIELDS: [&str; 6] = ["kind", "extends", "a", "of", "before", "after"];

/// Turns `material`, which holds the fields of a parent, into its `child`. The child's tags add to the parent's.
pub(super) fn apply_child(material: &mut Node, child: &Node) {
    for field in UNINHERITED_FIELDS {
        material.remove(field);
    }
    // A child's own colour must show, whatever its parent was drawn with.
    if child.get("color").is_some() {
        material.remove("texture");
        material.remove("icon");
        material.remove("color_by");
    }
    let parent_tags = material.get("tags").cloned();
    overlay(material, child, |_| true);
    if let Some(parent_tags) = parent_tags
        && child.get("tags").is_some()
    {
        add_tags(material, parent_tags.items());
    }
}

/// Applies `patch` to `target`, whose schema has `fields`. Returns the names that the patch lists under `unset`.
///
/// Besides the fields of its target, a patch can have *directives*, which are the fields of [`PatchDef`]. They and the
/// ordinary fields take effect in this order: `unset`, the ordinary fields, `add_tags`, `remove_tags`.
pub(super) fn apply_patch(target: &mut Node, patch: &Node, fields: &[&str], report: &mut Report) -> Vec<Name> {
    let has_tags = fields.contains(&"tags");
    let mut directives = Node::empty_map(&patch.place);
    for entry in patch.entries().unwrap_or_default() {
        let key = &*entry.key;
        // The directives other than `unset` are about tags, which only a material has.
        if key == "unset" || (has_tags && PatchDef::FIELDS.contains(&key)) {
            directives.insert(entry.clone());
        } else if !fields.contains(&key) {
            report.push(read::unknown_field(entry, "this patch", &[fields, PatchDef::FIELDS].concat()));
        }
    }
    let def = PatchDef::read(&directives, report).unwrap_or_default();

    let unset = read::items(&def.unset);
    for field in unset {
        unset_field(target, field, fields, report);
    }
    // A patched colour must show, whatever the target was drawn with.
    if patch.get("color").is_some() {
        target.remove("texture");
    }
    overlay(target, patch, |key| fields.contains(&key));
    if let Some(tags) = directives.get("add_tags") {
        add_tags(target, tags.items());
    }
    if let Some(tags) = &def.remove_tags {
        remove_tags(target, tags);
    }
    unset.iter().map(|field| field.value.clone()).collect()
}

/// Lays those fields of `changes` over `target` whose keys pass `is_wanted`.
fn overlay(target: &mut Node, changes: &Node, is_wanted: impl Fn(&str) -> bool) {
    let mut whole_fields = Vec::new();
    for entry in changes.entries().unwrap_or_default() {
        if !is_wanted(&entry.key) {
            continue;
        }
        if let Some(inner_fields) = merged_entries(entry)
            && let Some(record) = target.get_mut(&entry.key)
            && record.entries().is_some()
        {
            record.insert_all(inner_fields.to_vec());
        } else {
            whole_fields.push(entry.clone());
        }
    }
    target.insert_all(whole_fields);
}

/// The fields inside `entry`, if it is one of the [`MERGED_FIELDS`] and is written as named fields.
fn merged_entries(entry: &Entry) -> Option<&[Entry]> {
    if MERGED_FIELDS.contains(&&*entry.key) { entry.node.entries() } else { None }
}

/// Takes `field` out of `target`, whose schema has `fields`, or reports why that cannot be done.
fn unset_field(target: &mut Node, field: &At<Name>, fields: &[&str], report: &mut Report) {
    let name = &*field.value;
    if !fields.contains(&name) {
        let error = Diagnostic::error(format!("there is no field `{name}` to unset"));
        report.push(error.at(&field.place).suggest(name, fields.iter().copied()));
    } else if ESSENTIAL_FIELDS.contains(&name) {
        report.push(Diagnostic::error(format!("`{name}` cannot be unset")).at(&field.place));
    } else {
        target.remove(name);
    }
}

/// Puts `tags` after those that `material` has.
fn add_tags(material: &mut Node, tags: &[Node]) {
    if tags.is_empty() {
        return;
    }
    if let Some(Node { value: Value::List(present), .. }) = material.get_mut("tags") {
        present.extend_from_slice(tags);
        return;
    }
    let present = material.get("tags").map(Node::items).unwrap_or_default();
    let all = [present, tags].concat();
    material.set("tags", Value::List(all));
}

/// Takes the `unwanted` tags from `material`. A tag that is not text stays, so that reading it will report it.
fn remove_tags(material: &mut Node, unwanted: &[At<Name>]) {
    let Some(tags) = material.get("tags") else { return };
    let unwanted: FxHashSet<String> = unwanted.iter().map(|tag| tag_name(tag)).collect();
    let mut kept = tags.items().to_vec();
    kept.retain(|tag| tag.text().is_none_or(|text| !unwanted.contains(&tag_name(text))));
    material.set("tags", Value::List(kept));
}

/// A field that merging replaces whole.
pub(super) struct Leaf<'a> {
    /// The field's name, which inside a merged field has a dot in it, as in `burn.at`.
    pub path: String,
    pub entry: &'a Entry,
}

/// All the leaves of a definition or a patch.
pub(super) fn leaves(node: &Node) -> Vec<Leaf<'_>> {
    let mut leaves = Vec::new();
    for entry in node.entries().unwrap_or_default() {
        let Some(inner_fields) = merged_entries(entry) else {
            leaves.push(Leaf { path: entry.key.to_string(), entry });
            continue;
        };
        for inner in inner_fields {
            leaves.push(Leaf { path: format!("{}.{}", entry.key, inner.key), entry: inner });
        }
    }
    leaves
}
