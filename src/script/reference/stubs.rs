//! Writes the stubs, which declare the types of the modding API for luau-lsp.

use super::{
    fields::{lua_records, luau_type, meaning},
    functions::{Group, groups_of},
};
use crate::registry::read::{FieldDoc, RecordDoc};

/// The start of the file, with the types that are not records of the schema.
const PREAMBLE: &str = "\
-- The types of the Siltworks modding API, for luau-lsp. `siltworks new` wrote this, and the game does not load it.

--- \"water\", \"#metal\", \"*\", \"!glass\", or a list of those.
export type Match = string | { string }
--- A material, a list of equal odds, weights by material, or \"$field\".
export type Product = string | { string } | { [string]: number }
export type StateValue = number | boolean | string
export type Pen = { temperature: number?, state: { [string]: any }?, tint: (string | number)? }
export type WholeCell = { material: string, temperature: number?, state: { [string]: any }?, tint: (string | number)? }
--- \"#rgb\", \"#rrggbb\", \"#rrggbbaa\" or 0xRRGGBB.
export type Color = string | number
export type Style = { glow: number?, scale: number?, align: string?, flip: boolean?, color: Color? }
export type Figure = { shape: string, x: number, y: number, color: string, glow: number, [string]: any }
export type ToolUse = {
    material: string?, shift: boolean, secondary: boolean, from_x: number, from_y: number, options: { [string]: any }
}
export type Point = { x: number, y: number }
export type Sign = { x: number, y: number, text: string }
export type Sample = { density: number, temperature: number, vx: number, vy: number, vz: number }
export type BodyStats = {
    x: number, y: number, angle: number, vx: number, vy: number, spin: number,
    mass: number, inertia: number, cells: number, asleep: boolean, upright: boolean
}
export type Cavity = { x: number, y: number, open: boolean, pressure: number, volume: number, amount: number, temperature: number }
export type Particle = { x: number, y: number, z: number, vx: number, vy: number, vz: number, fx: number, fy: number, fz: number, density: number, pressure: number, material: string }
";

/// The text of `silt.d.luau`.
pub fn stubs() -> String {
    let mut text = PREAMBLE.to_owned();
    text += &format!("\nexport type Cell = {{\n{}}}\n", table_members("cell"));
    text += &format!("\nexport type Draw = {{\n{}}}\n", table_members("draw"));
    // A zone's options can be read from it too, which the last entry allows.
    text += &format!("\nexport type Zone = {{\n{}    [string]: any,\n}}\n", table_members("zone"));
    text += &format!("\nexport type Body = {{\n{}}}\n", table_members("body"));
    text += &format!("\nexport type Joint = {{\n{}    [string]: any,\n}}\n", table_members("joint"));
    for record in lua_records() {
        text += &record_type(&record);
    }
    text += &format!("\ndeclare silt: {{\n{}}}\n", table_members("silt"));
    text += &format!("\ndeclare world: {{\n{}}}\n", table_members("world"));
    text += "\ndeclare function test(name: string, body: () -> ()): ()\n";
    text
}

/// Declares every member of one table, with a blank line between its groups.
fn table_members(table: &str) -> String {
    let groups: Vec<String> = groups_of(table).map(group_members).collect();
    groups.join("\n")
}

/// Declares the members of a group, under a comment that introduces it.
fn group_members(group: &Group) -> String {
    let heading = format!("{}. {}", group.title, group.introduction);
    let mut text = format!("    -- {}\n\n", heading.trim_end());
    for member in group.members {
        text += &entry(member.name, member.luau_type, member.description);
    }
    text
}

/// Declares a record as a type.
fn record_type(record: &RecordDoc) -> String {
    let mut text = format!("\nexport type {} = {{\n", record.name);
    for field in &record.fields {
        text += &entry(field.name, &field_type(record, field), &meaning(record, field));
    }
    text + "}\n"
}

/// The type of a field, with a `?` unless the field is required.
fn field_type(record: &RecordDoc, field: &FieldDoc) -> String {
    let plain_type = luau_type(field);
    if record.needs.contains(&field.name) {
        plain_type
    } else if plain_type.contains(['|', '(']) {
        // Without brackets, the `?` would apply only to the end of a union or of a function's type.
        format!("({plain_type})?")
    } else {
        format!("{plain_type}?")
    }
}

/// One entry of a table's type, under the comment that an editor shows for it.
fn entry(name: &str, luau_type: &str, description: &str) -> String {
    format!("    --- {description}\n    {name}: {luau_type},\n")
}
