//! `siltworks list`.

use serde_json::{Value, json};

use super::{Outcome, say, show};
use crate::{
    game::{Game, Options},
    mods::{Mod, Status},
    registry::{Field, Material, read::items},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

const SECTIONS: [&str; 5] = ["mods", "materials", "reactions", "rules", "scenes"];

impl Arguments {
    pub fn run(self, options: Options) -> Outcome {
        let game = Game::new(options)?;
        let is_sound = show(&game.diagnostics());
        let registry = game.world().registry().clone();
        let sections: [Vec<Value>; 5] = [
            game.mods.iter().map(describe_mod).collect(),
            registry.defined().map(describe_material).collect(),
            registry.reactions.iter().map(|reaction| json!({ "id": *reaction.id })).collect(),
            registry.rules.iter().map(|rule| json!({ "id": *rule.id })).collect(),
            game.scenes().iter().map(|scene| json!({ "id": scene.id, "description": scene.description() })).collect(),
        ];
        if self.json {
            say(Value::from_iter(SECTIONS.into_iter().zip(sections)));
        } else {
            SECTIONS.iter().zip(&sections).for_each(|(title, entries)| print_section(title, entries));
        }
        Ok(is_sound)
    }
}

fn describe_mod(Mod { package, status, replaces }: &Mod) -> Value {
    let manifest = &package.manifest;
    let [depends, optional] =
        [&manifest.depends, &manifest.optional].map(|list| Vec::from_iter(items(list).iter().map(|name| &*name.value)));
    json!({
        "id": *package.name,
        "version": manifest.version.value().as_deref(),
        "description": manifest.description.value().as_deref(),
        "depends": depends,
        "optional": optional,
        "source": package.origin,
        "replaces": replaces,
        "suspended": *status == Status::Suspended,
    })
}

fn describe_material(material: &Material) -> Value {
    json!({
        "id": *material.id,
        "name": *material.label.name,
        "description": *material.label.description,
        "category": *material.label.category,
        "hidden": material.label.hidden,
        "kind": material.kind.name(),
        "color": material.appearance.colors[0].hex(),
        "tags": Vec::from_iter(material.tags.iter().map(|tag| &**tag)),
    })
}

fn print_section(title: &str, entries: &[Value]) {
    say(format_args!("{title} ({})", entries.len()));
    let width = entries.iter().filter_map(|entry| entry["id"].as_str()).map(str::len).max().unwrap_or(0);
    for entry in entries {
        let text = |key: &str| entry[key].as_str().unwrap_or_default();
        let mut line = format!("  {:width$}  {}", text("id"), text("description"));
        line.extend(entry["source"].as_str().map(|source| format!(" [{source}]")));
        line.extend(entry["replaces"].as_str().map(|earlier| format!(" replaces {earlier}")));
        line.extend((entry["suspended"] == true).then_some(" SUSPENDED"));
        say(line.trim_end());
    }
}
