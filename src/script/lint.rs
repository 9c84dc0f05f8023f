//! Mistakes in Lua that would otherwise show only when their line runs.

use std::{collections::BTreeSet, sync::Arc};

use mlua::chunk::Compiler;

use super::Script;
use crate::diagnostic::{Diagnostic, Place, Source};

/// What every script has, besides Luau's own globals.
const PROVIDED: [&str; 5] = ["silt", "world", "require", "test", "_G"];

/// Each word that is not in a line comment, with where it starts.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let code = text.lines().map(|line| line.split("--").next().unwrap_or(line));
    let words = code.flat_map(|line| line.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_'));
    words
        .filter(|word| word.starts_with(|letter: char| !letter.is_ascii_digit()))
        .map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

/// Whether some line of `text` gives the global `name` a value.
fn assigns(text: &str, name: &str) -> bool {
    text.lines().map(str::trim).any(|line| {
        let targets = line
            .split_once('=')
            .filter(|(_, value)| !value.starts_with('=') && !value.ends_with(','))
            .map(|(targets, _)| targets);
        let declared = line.strip_prefix("function ").and_then(|rest| rest.split('(').next());
        targets
            .or(declared)
            .is_some_and(|targets| targets.split(',').any(|target| target.trim().trim_start_matches("_G.") == name))
    })
}

impl Script {
    /// `family` is every file whose globals `source` can see.
    pub fn lint(&self, source: &Arc<Source>, family: &[Arc<Source>]) -> Vec<Diagnostic> {
        let text = &source.text;
        let place = |at: usize, word: &str| Place::new(source, at..at + word.len());
        let colons = words(text).filter(|&(at, word)| {
            let method = text[at + word.len()..]
                .strip_prefix(':')
                .map(|rest| rest.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_'));
            ["cell", "world", "silt"].contains(&word) && method.is_some_and(|rest| rest.starts_with('('))
        });
        let colons = colons.map(|(at, word)| {
            Diagnostic::warning(format!("`{word}`'s functions are called with a dot, not a colon")).at(&place(at, word))
        });

        // The compiler knows scopes and types, so it is asked: a name is used as a global exactly if a
        // local of that name, put before the file, changes the bytecode.
        let compiled =
            |local: &str| Compiler::new().set_optimization_level(0).compile(format!("local {local} = _G; {text}")).ok();
        let plain = compiled("_unused_").unwrap_or_default();
        let builtins: Vec<String> = self.builtin_names();
        let mut seen: BTreeSet<&str> = builtins.iter().map(String::as_str).chain(PROVIDED).collect();
        let is_reference = |&(at, _): &(usize, &str)| {
            !text[..at].ends_with(['"', '\'']) && (!text[..at].ends_with('.') || text[..at].ends_with(".."))
        };
        let undefined = words(text).filter(is_reference).filter(|&(_, word)| {
            seen.insert(word)
                && plain.windows(word.len()).any(|bytes| bytes == word.as_bytes())
                && !family.iter().any(|file| assigns(&file.text, word))
                && compiled(word).is_some_and(|shadowed| shadowed != plain)
        });
        let warn = |(at, word): (usize, &str)| {
            let known = words(text)
                .map(|(_, other)| other)
                .filter(|&other| other != word)
                .chain(builtins.iter().map(String::as_str))
                .chain(PROVIDED);
            let warning = Diagnostic::warning(format!("`{word}` is not defined")).at(&place(at, word));
            match word {
                "io" | "os" | "debug" | "load" | "loadstring" | "dofile" => {
                    warning.help("mods have no files, clock or compiler; `world.tick()` tells the time")
                }
                _ => warning.suggest(word, known),
            }
        };
        undefined.map(warn).chain(colons).collect()
    }

    fn builtin_names(&self) -> Vec<String> {
        // The sandbox has put the globals behind a proxy.
        let globals = self.vm.lua.globals();
        let behind = globals.metatable().and_then(|it| it.raw_get::<mlua::Table>("__index").ok());
        behind.unwrap_or(globals).pairs::<String, mlua::Value>().flatten().map(|(name, _)| name).collect()
    }
}
