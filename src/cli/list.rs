//! `siltworks list`, which prints what the mods define. Each entry is made as JSON, and the text is made from that.

use serde_json::{Value, json};

use super::output::{Outcome, has_errors, print_diagnostics, print_line};
use crate::{
    diagnostic::Name,
    game::{Game, Options},
    mods::{Mod, Status},
    registry::{At, Field, Material, read::items},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

/// All the things of one kind.
struct Section {
    /// Its heading in the text, and its key in the JSON.
    title: &'static str,
    /// One JSON object for each thing, which has at least an `id`.
    entries: Vec<Value>,
}

impl Arguments {
    pub fn run(self, options: Options) -> Outcome {
        let game = Game::new(options)?;
        let diagnostics = game.diagnostics();
        print_diagnostics(&diagnostics);

        let sections = sections_of(&game);
        if self.json {
            print_line(Value::from_iter(sections.map(|section| (section.title, section.entries))));
        } else {
            for section in &sections {
                section.print();
            }
        }
        Ok(!has_errors(&diagnostics))
    }
}

fn sections_of(game: &Game) -> [Section; 5] {
    let registry = game.world().registry();
    let reactions = registry.reactions.iter().map(|reaction| json!({ "id": *reaction.id }));
    let rules = registry.rules.iter().map(|rule| json!({ "id": *rule.id }));
    let scenes = game.scenes().into_iter().map(|scene| json!({ "id": scene.id, "description": scene.description() }));
    [
        Section { title: "mods", entries: game.mods.iter().map(describe_mod).collect() },
        Section { title: "materials", entries: registry.defined().map(describe_material).collect() },
        Section { title: "reactions", entries: reactions.collect() },
        Section { title: "rules", entries: rules.collect() },
        Section { title: "scenes", entries: scenes.collect() },
    ]
}

fn describe_mod(entry: &Mod) -> Value {
    let package = &entry.package;
    let manifest = &package.manifest;
    json!({
        "id": *package.name,
        "version": manifest.version.value().as_deref(),
        "description": manifest.description.value().as_deref(),
        "authors": names_as_written(items(&manifest.authors)),
        "license": manifest.license.value().as_deref(),
        "url": manifest.url.value().as_deref(),
        "depends": names_as_written(items(&manifest.depends)),
        "optional": names_as_written(items(&manifest.optional)),
        "source": package.origin,
        "replaces": entry.replaces,
        "suspended": entry.status == Status::Suspended,
    })
}

fn names_as_written(names: &[At<Name>]) -> Vec<&str> {
    names.iter().map(|name| &*name.value).collect()
}

fn describe_material(material: &Material) -> Value {
    let tags: Vec<&str> = material.tags.iter().map(|tag| &**tag).collect();
    json!({
        "id": *material.id,
        "name": *material.label.name,
        "description": *material.label.description,
        "category": *material.label.category,
        "hidden": material.label.hidden,
        "kind": material.kind.name(),
        "color": material.appearance.colors[0].hex(),
        "tags": tags,
    })
}

impl Section {
    /// Prints the heading, and then a line for each entry, with the descriptions lined up.
    fn print(&self) {
        print_line(format_args!("{} ({})", self.title, self.entries.len()));
        let ids = self.entries.iter().filter_map(|entry| entry["id"].as_str());
        let id_width = ids.map(str::len).max().unwrap_or(0);
        for entry in &self.entries {
            print_line(line_for(entry, id_width).trim_end());
        }
    }
}

/// An entry as text, with its id padded to `id_width`. Only mods have more than a description.
fn line_for(entry: &Value, id_width: usize) -> String {
    let id = entry["id"].as_str().unwrap_or_default();
    let description = entry["description"].as_str().unwrap_or_default();
    let mut line = format!("  {id:id_width$}  {description}");
    if let Some(source) = entry["source"].as_str() {
        line += &format!(" [{source}]");
    }
    if let Some(earlier) = entry["replaces"].as_str() {
        line += &format!(" replaces {earlier}");
    }
    if entry["suspended"] == true {
        line += " SUSPENDED";
    }
    line
}
