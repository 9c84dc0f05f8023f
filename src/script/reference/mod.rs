//! The editor's stubs and the reference page, both made from the schema.

mod functions;

use self::functions::GROUPS;
use super::api::{SettingDef, SmokeZoneDef, SphZoneDef, ToolDef, WorldDef};
use crate::registry::{
    read::{FieldDoc, RecordDoc},
    schema::{BurnDef, EmitDef, HooksDef, LifetimeDef, MaterialDef, ReactionDef, RuleDef, ThresholdDef},
};

const PREAMBLE: &str = "\
-- The types of the Siltworks modding API, for luau-lsp. `siltworks new` wrote this, and the game does not load it.

--- \"water\", \"#metal\", \"*\", \"!glass\", or a list of those.
export type Match = string | { string }
--- A material, a list of equal odds, weights by material, or \"$field\".
export type Product = string | { string } | { [string]: number }
export type StateValue = number | boolean | string
export type Pen = { temperature: number?, state: { [string]: any }? }
export type Point = { x: number, y: number }
export type Sign = { x: number, y: number, text: string }
export type Sample = { density: number, temperature: number, vx: number, vy: number, vz: number }
export type Particle = { x: number, y: number, z: number, vx: number, vy: number, vz: number, fx: number, fy: number, fz: number, density: number, pressure: number, material: string }
";

/// Those that Lua can write, each after the ones that it uses.
fn records() -> [RecordDoc; 13] {
    #[rustfmt::skip]
    let all = [
        ThresholdDef::doc, BurnDef::doc, LifetimeDef::doc, EmitDef::doc, MaterialDef::doc, ReactionDef::doc, RuleDef::doc,
        HooksDef::doc, SettingDef::doc, ToolDef::doc, WorldDef::doc, SphZoneDef::doc, SmokeZoneDef::doc,
    ];
    all.map(|doc| doc())
}

/// The Luau type of a field, from its type in the schema.
fn type_of(field: &FieldDoc) -> String {
    let written: String = field.written_type.split_whitespace().collect();
    let known = match (&*written, field.name) {
        ("f32" | "f64" | "i64", _) => "number",
        ("bool", _) => "boolean",
        ("Name", _) => "string",
        ("Vec<At<Name>>", _) => "{ string }",
        ("Vec<Color>", _) => "string | { string }",
        ("MatchDef", _) => "Match",
        ("ProductDef", _) => "Product",
        ("StateDef", _) => "number | boolean",
        ("Table<At<Name>>", _) => "{ [string]: string }",
        ("Table<At<StateDef>>" | "Table<Node>", _) => "{ [string]: any }",
        ("Vector", _) => "{ number } | Point",
        ("Kind", _) => r#""solid" | "powder" | "liquid" | "gas""#,
        ("Direction", _) => r#""any" | "above" | "below" | "side""#,
        ("Symmetry", _) => r#""none" | "mirror_x" | "rotate""#,
        ("FunctionId", "on_change") => "(cell: Cell, old_id: string, old_state: { [string]: any }) -> ()",
        ("FunctionId", "on_react") => "(cell: Cell, dx: number, dy: number) -> ()",
        ("FunctionId", "on_use") => "(x: number, y: number, radius: number) -> ()",
        ("FunctionId", _) => "(cell: Cell) -> ()",
        (record, _) => record,
    };
    known.into()
}

fn meaning(record: &RecordDoc, field: &FieldDoc) -> String {
    let range = field
        .range
        .as_ref()
        .filter(|range| *range.end() < 1e8)
        .map(|range| format!("From {} to {}.", range.start(), range.end()));
    let default = (record.name == "MaterialDef")
        .then(|| crate::registry::default_of(field.name))
        .flatten()
        .map(|it| format!("Defaults to {it}."));
    let parts = field.lines.iter().map(|line| line.trim().to_owned()).chain(range).chain(default);
    parts.chain(record.needs.contains(&field.name).then(|| "Required.".into())).collect::<Vec<_>>().join(" ")
}

pub fn stubs() -> String {
    let members_of = |table: &str| -> String {
        let group = |group: &functions::Group| {
            let members = group
                .members
                .iter()
                .map(|(name, signature, about)| format!("    --- {about}\n    {name}: {signature},\n"));
            format!(
                "    -- {}\n\n{}",
                format!("{}. {}", group.title, group.about).trim_end(),
                members.collect::<String>()
            )
        };
        GROUPS.iter().filter(|group| group.tables.contains(&table)).map(group).collect::<Vec<_>>().join("\n")
    };
    let record = |record: RecordDoc| {
        let field = |field: &FieldDoc| {
            let (kind, is_needed) = (type_of(field), record.needs.contains(&field.name));
            let kind = if is_needed {
                kind
            } else if kind.contains(['|', '(']) {
                format!("({kind})?")
            } else {
                kind + "?"
            };
            format!("    --- {}\n    {}: {kind},\n", meaning(&record, field), field.name)
        };
        format!("\nexport type {} = {{\n{}}}\n", record.name, record.fields.iter().map(field).collect::<String>())
    };
    let [cell, zone, silt, world] = ["cell", "zone", "silt", "world"].map(members_of);
    format!(
        "{PREAMBLE}\nexport type Cell = {{\n{cell}}}\n\nexport type Zone = {{\n{zone}    [string]: any,\n}}\n{}\ndeclare silt: {{\n{silt}}}\n\n\
         declare world: {{\n{world}}}\n\ndeclare function test(name: string, body: () -> ()): ()\n",
        records().map(record).concat()
    )
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::{
        Game, Options,
        registry::schema::{FileDef, ManifestDef, PatchDef},
    };

    fn page() -> String {
        let escaped = |text: &str| text.replace('|', "\\|");
        let record = |record: RecordDoc| {
            let row =
                |it: &FieldDoc| format!("| `{}` | `{}` | {} |\n", it.name, escaped(&type_of(it)), meaning(&record, it));
            let title = record.called[..1].to_uppercase() + &record.called[1..];
            format!(
                "\n### {title} (`{}`)\n\n| field | type | meaning |\n|---|---|---|\n{}",
                record.name,
                record.fields.iter().map(row).collect::<String>()
            )
        };
        let group = |group: &functions::Group| {
            let rows = group.members.iter().map(|(name, signature, about)| {
                let joint = if signature.starts_with('(') { "" } else { ": " };
                format!("| `{name}{joint}{}` | {about} |\n", escaped(signature.trim_end_matches(" -> ()")))
            });
            format!(
                "\n### {}\n\n{}\n\n| member | what it does |\n|---|---|\n{}",
                group.title,
                group.about,
                rows.collect::<String>()
            )
            .replace("\n\n\n\n", "\n\n")
        };
        let fields: String =
            [ManifestDef::doc(), FileDef::doc(), PatchDef::doc()].into_iter().chain(records()).map(record).collect();
        format!(
            "# Reference\n\n<!-- Made from the schema: change that, and run the tests with SILTWORKS_UPDATE=1. -->\n\n\
             Every field and function. [Modding](modding.md) explains how they fit together, and what a `Match` and a `Product` are.\n\
             Units are cells, ticks (60 a second), °C and kg/m³.\n\n## Fields\n{fields}\n## Lua\n{}",
            GROUPS.iter().map(group).collect::<String>()
        )
    }

    #[test]
    fn the_reference_page_and_the_stubs_are_up_to_date() {
        for (path, expected) in [("docs/reference.md", page()), ("docs/silt.d.luau", stubs())] {
            let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
            if std::env::var_os("SILTWORKS_UPDATE").is_some() {
                std::fs::write(&path, &expected).unwrap();
            }
            let found = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
            assert!(found == expected, "{} is stale: run the tests with SILTWORKS_UPDATE=1", path.display());
        }
    }

    #[test]
    fn every_field_and_function_is_described() {
        for record in records() {
            record.fields.iter().for_each(|field| assert!(!field.lines.is_empty(), "{}.{}", record.name, field.name));
        }
        let folder = tempfile::tempdir().unwrap();
        let init = "silt.material('a', { kind = 'solid', on_create = function(cell) for key in cell do world.set(0, 0, 'wall') silt.storage[key] = true end end })
            silt.tool('keys', { on_use = function() local keys = {} for key in silt.storage do table.insert(keys, key) end error(table.concat(keys, ' '), 0) end })";
        std::fs::write(folder.path().join("t.lua"), init).unwrap();
        let mut game = Game::new(Options::default().mods(folder.path())).unwrap();
        game.eval("world.set(5, 5, 't:a') world.step(1) world.use_tool('t:keys', 0, 0, 0)").unwrap();
        let cell = format!("{} x y", game.diagnostics()[0].message());
        let mut keys = |table: &str| {
            game.eval(&format!("local keys = '' for key in {table} do keys ..= key .. ' ' end return keys")).unwrap()
        };
        let zone = keys("world.sph_zone {}") + &keys("world.smoke_zone {}") + "kind";
        for (table, found) in [("silt", keys("silt")), ("world", keys("world")), ("cell", cell), ("zone", zone)] {
            let described = GROUPS
                .iter()
                .filter(|group| group.tables.contains(&table))
                .flat_map(|group| group.members)
                .map(|it| it.0);
            assert_eq!(found.split_whitespace().collect::<BTreeSet<_>>(), described.collect(), "{table}");
        }
    }
}
