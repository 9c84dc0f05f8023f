//! Writes the reference page, in Markdown.

use super::{
    fields::{lua_records, luau_type, meaning},
    functions::{GROUPS, Group},
};
use crate::registry::{
    read::RecordDoc,
    schema::{FileDef, ManifestDef, PatchDef},
};

const INTRODUCTION: &str = "\
# Reference

<!-- Made from the schema: change that, and run the tests with SILTWORKS_UPDATE=1. -->

This page lists every field that a mod can write, and every Lua function. [Modding](modding.md) and
[Scripting](scripting.md) explain how they fit together. Units are cells, ticks (60 a second), °C and kg/m³.

A [`Match`](modding.md#tags-and-matches) picks out materials, and a [`Product`](modding.md#products) says what a cell
turns into. Types are written as in Luau: `{ string }` is a list of strings, `{ [string]: any }` is a table of named
entries, and `?` marks what may be left out or nil.
";

/// The text of `docs/reference.md`.
pub fn page() -> String {
    let mut text = INTRODUCTION.to_owned();
    text += "\n## Fields\n";
    let ron_records = [ManifestDef::doc(), FileDef::doc(), PatchDef::doc()];
    for record in ron_records.into_iter().chain(lua_records()) {
        text += &record_section(&record);
    }
    text += "\n## Lua\n";
    for group in GROUPS {
        text += &group_section(group);
    }
    text
}

/// A heading, and a table of the record's fields.
fn record_section(record: &RecordDoc) -> String {
    let title = record.called[..1].to_uppercase() + &record.called[1..];
    let mut text = format!("\n### {title} (`{}`)\n\n", record.name);
    text += "| field | type | meaning |\n|---|---|---|\n";
    for field in &record.fields {
        text += &format!("| `{}` | `{}` | {} |\n", field.name, escape_bars(&luau_type(field)), meaning(record, field));
    }
    text
}

/// A heading, the group's introduction if it has one, and a table of its members.
fn group_section(group: &Group) -> String {
    let mut text = format!("\n### {}\n\n", group.title);
    if !group.introduction.is_empty() {
        text += &format!("{}\n\n", group.introduction);
    }
    text += "| member | what it does |\n|---|---|\n";
    for member in group.members {
        let signature = signature(member.name, member.luau_type);
        text += &format!("| `{}` | {} |\n", escape_bars(&signature), member.description);
    }
    text
}

/// Writes a function as `name(arguments) -> result`, with no arrow if it returns nothing, and a value as `name: type`.
fn signature(name: &str, luau_type: &str) -> String {
    if luau_type.starts_with('(') {
        format!("{name}{}", luau_type.trim_end_matches(" -> ()"))
    } else {
        format!("{name}: {luau_type}")
    }
}

/// Escapes each `|`, which would otherwise end a cell of a Markdown table.
fn escape_bars(text: &str) -> String {
    text.replace('|', "\\|")
}
