//! Describes the fields of records. A *record* is a table of named fields that `record!` declares, such as a material.

use crate::registry::Sound;
use crate::{
    registry::{
        default_of,
        read::{FieldDoc, RecordDoc},
        schema::{
            BurnDef, ColorByDef, EmitDef, HooksDef, LifetimeDef, MaterialDef, ReactionDef, RuleDef, ThresholdDef,
        },
    },
    script::api::{
        BodyDef, ButtonDef, ConfigureDef, ControlDef, GeneratorDef, JointDef, JointOptionsDef, SettingDef,
        SmokeZoneDef, SphZoneDef, ToolDef, ToolUseDef, ViewDef, WorldDef,
    },
};

/// A range that reaches this high only keeps out absurd values, and is not worth stating.
const UNSTATED_RANGE_END: f64 = 1e8;

/// The records that Lua can write, each after the ones that it uses.
pub fn lua_records() -> Vec<RecordDoc> {
    vec![
        ThresholdDef::doc(),
        BurnDef::doc(),
        LifetimeDef::doc(),
        EmitDef::doc(),
        ColorByDef::doc(),
        MaterialDef::doc(),
        ReactionDef::doc(),
        RuleDef::doc(),
        HooksDef::doc(),
        SettingDef::doc(),
        ControlDef::doc(),
        ToolDef::doc(),
        ButtonDef::doc(),
        ViewDef::doc(),
        GeneratorDef::doc(),
        ToolUseDef::doc(),
        WorldDef::doc(),
        ConfigureDef::doc(),
        SphZoneDef::doc(),
        SmokeZoneDef::doc(),
        BodyDef::doc(),
        JointDef::doc(),
        JointOptionsDef::doc(),
    ]
}

/// The Luau type of a field, from its Rust type. A record has the same name in both.
pub fn luau_type(field: &FieldDoc) -> String {
    let rust_type: String = field.written_type.split_whitespace().collect();
    let luau_type = match rust_type.as_str() {
        "f32" | "f64" | "i64" => "number",
        "bool" => "boolean",
        "Name" => "string",
        "Vec<At<Name>>" if field.name == "key" => "string | { string }",
        "Vec<At<Name>>" => "{ string }",
        "Vec<Color>" => "string | { string }",
        "MatchDef" => "Match",
        "ProductDef" => "Product",
        "SettingValue" => "number | boolean | string",
        "Vec<SettingValue>" => "{ string } | { number }",
        "SettingKind" => r#""text" | "material" | "color""#,
        "Table<At<Name>>" => "{ [string]: string }",
        "Table<At<StateDef>>" | "Table<Node>" | "Table<OptionDef>" | "Node" => "{ [string]: any }",
        "Vector" => "{ number } | Point",
        "Kind" => r#""solid" | "powder" | "liquid" | "gas""#,
        "Direction" => r#""any" | "above" | "below" | "side""#,
        "Symmetry" => r#""none" | "mirror_x" | "rotate""#,
        "JointKind" => r#""hinge" | "slider" | "spring" | "rope" | "weld""#,
        "Sky" => r#""night" | "day" | "dusk" | "cycle" | "none" | "room" | "workshop" | "blueprint""#,
        "Sound" => return Sound::NAMES.map(|name| format!("\"{name}\"")).join(" | "),
        "BodyId" => "Body | number",
        "NumberOrOff" => "number | false",
        "FunctionId" => hook_type(field.name),
        record => record,
    };
    luau_type.into()
}

/// The Luau type of the function in the field `name`. The schema does not say what a hook is called with.
fn hook_type(name: &str) -> &'static str {
    match name {
        "on_change" => "(cell: Cell, old_id: string, old_state: { [string]: any }) -> ()",
        "on_react" => "(cell: Cell, dx: number, dy: number) -> ()",
        "on_impact" => "(cell: Cell, speed: number) -> ()",
        "on_use" | "on_release" => "(x: number, y: number, radius: number, use: ToolUse) -> ()",
        "on_press" | "on_generate" => "(options: { [string]: any }) -> ()",
        "on_draw" => "(draw: Draw) -> ()",
        "describe" => "(cell: Cell) -> string?",
        _ => "(cell: Cell) -> ()",
    }
}

/// Describes a field in one line: its doc comment, and then its range, its default and whether it is required.
pub fn meaning(record: &RecordDoc, field: &FieldDoc) -> String {
    let mut parts: Vec<String> = field.lines.iter().map(|line| line.trim().to_owned()).collect();
    if let Some(range) = &field.range
        && *range.end() < UNSTATED_RANGE_END
    {
        parts.push(format!("From {} to {}.", range.start(), range.end()));
    }
    if record.name == "MaterialDef"
        && let Some(default) = default_of(field.name)
    {
        parts.push(format!("Defaults to {default}."));
    }
    if record.needs.contains(&field.name) {
        parts.push("Required.".into());
    }
    parts.join(" ")
}
