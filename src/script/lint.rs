//! Mistakes in Lua that would otherwise show only when their line runs.

use std::{collections::BTreeSet, sync::Arc};

use mlua::chunk::Compiler;

use super::Script;
use crate::diagnostic::{Diagnostic, Place, Source};

/// What every script has, besides Luau's own globals.
const PROVIDED: [&str; 5] = ["silt", "world", "require", "test", "_G"];

/// Which argument of a function is a material or a match, counted from 0.
const MATERIAL_ARGUMENTS: [(&str, usize); 8] =
    [("is", 2), ("set", 2), ("touching", 0), ("count", 0), ("find", 0), ("circle", 3), ("fill", 4), ("line", 4)];

/// The arguments of a call that `text` starts with and that ends on its line, and what follows it.
fn split_call(text: &str) -> Option<(Vec<&str>, &str)> {
    let (text, mut depth, mut start, mut arguments) = (text.strip_prefix('(')?.lines().next()?, 0, 0, Vec::new());
    for (at, letter) in text.char_indices() {
        if depth == 0 && matches!(letter, ',' | ')') {
            arguments.push(&text[std::mem::replace(&mut start, at + 1)..at]);
        }
        depth += i32::from("({[".contains(letter)) - i32::from(")}]".contains(letter));
        if depth < 0 {
            return Some((arguments, &text[at + 1..]));
        }
    }
    None
}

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
    pub fn lint(
        &self,
        source: &Arc<Source>,
        family: &[Arc<Source>],
        registry: &crate::registry::Registry,
    ) -> Vec<Diagnostic> {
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
        undefined.map(warn).chain(colons).chain(self.lint_names(source, registry)).collect()
    }

    /// Looks at the names of materials that are written out in calls of `cell` and `world`.
    fn lint_names(&self, source: &Arc<Source>, registry: &crate::registry::Registry) -> Vec<Diagnostic> {
        let text = &source.text;
        let place = |name: &str| {
            let start = name.as_ptr().addr() - text.as_ptr().addr();
            Place::new(source, start..start + name.len())
        };
        let calls = words(text).filter(|&(at, _)| text[..at].ends_with("cell.") || text[..at].ends_with("world."));
        let lint = |(at, function): (usize, &str)| {
            let (arguments, after) = split_call(&text[at + function.len()..])?;
            if function == "get" {
                let compared =
                    after.trim_start().strip_prefix("==").or(after.trim_start().strip_prefix("~="))?.trim_start();
                let name = compared.strip_prefix(['"', '\''])?.split(['"', '\'']).next()?;
                let warning =
                    Diagnostic::warning(format!("`get` gives a full id, which is never `{name}`")).at(&place(name));
                return (!name.contains(':') && !["empty", "edge"].contains(&name))
                    .then(|| warning.help("compare with `is` instead"));
            }
            let position = MATERIAL_ARGUMENTS.iter().find(|(name, _)| *name == function)?.1;
            let name = arguments
                .get(position)?
                .trim()
                .strip_prefix(['"', '\''])?
                .strip_suffix(['"', '\''])
                .filter(|name| !name.contains(['"', '\'']))?;
            let error = registry.matching([name], &source.owner).err()?;
            Some(
                error
                    .advice()
                    .into_iter()
                    .fold(Diagnostic::warning(error.message()).at(&place(name)), Diagnostic::help),
            )
        };
        calls.filter_map(lint).collect()
    }

    fn builtin_names(&self) -> Vec<String> {
        // The sandbox has put the globals behind a proxy.
        let globals = self.vm.lua().globals();
        let behind = globals.metatable().and_then(|it| it.raw_get::<mlua::Table>("__index").ok());
        behind.unwrap_or(globals).pairs::<String, mlua::Value>().flatten().map(|(name, _)| name).collect()
    }
}
