//! Finds mistakes in Lua that would otherwise show only when their line runs. `siltworks check` reports them.
//!
//! It looks for globals that nothing defines, for calls with a colon, and for wrong names of functions, controls and
//! materials.
//! They read the text, and do not parse it, so all that they find is a warning.

use std::{collections::BTreeSet, sync::Arc};

use mlua::{Table, Value, chunk::Compiler};

use super::{Script, offers, reference, withheld};
use crate::{
    diagnostic::{Diagnostic, Place, Source},
    registry::{Registry, names::ENGINE_MATERIALS},
};

/// The globals that the game gives to scripts, besides Luau's own.
const PROVIDED_GLOBALS: [&str; 5] = ["silt", "world", "require", "test", "_G"];

/// The tables whose functions take no `self`.
const API_TABLES: [&str; 3] = ["cell", "world", "silt"];

/// The functions of `cell` and `world` that take a material or a match, each with which argument it is, counted from 0.
const MATERIAL_ARGUMENTS: [(&str, usize); 11] = [
    ("ray", 5),
    ("pull", 4),
    ("loosen", 4),
    ("is", 2),
    ("set", 2),
    ("touching", 0),
    ("count", 0),
    ("find", 0),
    ("circle", 3),
    ("fill", 4),
    ("line", 4),
];

const QUOTES: [char; 2] = ['"', '\''];

/// A run of letters, digits and `_` that could be a name, with the text of its file on each side.
#[derive(Clone, Copy)]
struct Word<'a> {
    before: &'a str,
    text: &'a str,
    after: &'a str,
}

/// A call that ends on the line where it starts.
struct CallText<'a> {
    /// The text of each argument, with any spaces around it.
    arguments: Vec<&'a str>,
    /// What follows the closing bracket on that line.
    rest_of_line: &'a str,
}

impl Script {
    /// Returns the warnings for `source`. `sharing_globals` is every file whose globals it can see, itself included.
    pub fn lint(&self, source: &Arc<Source>, sharing_globals: &[Arc<Source>], registry: &Registry) -> Vec<Diagnostic> {
        let mut warnings = undefined_globals(source, sharing_globals, &self.builtin_names());
        warnings.extend(colon_calls(source));
        warnings.extend(wrong_material_names(source, registry));
        warnings.extend(unknown_functions(source));
        warnings.extend(self.unknown_controls(source));
        warnings
    }

    /// Warns of each `world.held("name")` whose name no control has.
    fn unknown_controls(&self, source: &Arc<Source>) -> Vec<Diagnostic> {
        let controls = &self.host.borrow().offers.controls;
        let mut warnings = Vec::new();
        for function in words(&source.text).filter(|word| word.text == "held" && word.before.ends_with("world.")) {
            if let Some(name) = split_call(function.after).and_then(|call| string_literal(call.arguments[0]))
                && let Err(error) = offers::find(controls, name, &source.owner, "control")
            {
                warnings.push(as_warning(&error, place_of(source, name)));
            }
        }
        warnings
    }

    /// The names of Luau's own globals, as the sandbox has left them.
    fn builtin_names(&self) -> Vec<String> {
        // The sandbox has put them behind the `__index` of an empty table.
        let globals = self.vm.lua().globals();
        let hidden = globals.metatable().and_then(|metatable| metatable.raw_get::<Table>("__index").ok());
        hidden.unwrap_or(globals).pairs::<String, Value>().flatten().map(|(name, _)| name).collect()
    }
}

/// Warns of each global that `source` uses and nothing defines, at the first mention of its name.
///
/// Whether a word is a global depends on scopes and on type annotations, which the compiler knows, so it is asked.
/// A name is used as a global exactly if a local of that name, put before the file, changes the bytecode. That takes
/// a compilation for each name, so cheaper tests come first.
fn undefined_globals(source: &Arc<Source>, sharing_globals: &[Arc<Source>], builtins: &[String]) -> Vec<Diagnostic> {
    let text = &source.text;
    let predefined: Vec<&str> = builtins.iter().map(String::as_str).chain(PROVIDED_GLOBALS).collect();
    let plain_bytecode = compile_after_local(text, "_unused_").unwrap_or_default();

    let mut checked: BTreeSet<&str> = predefined.iter().copied().collect();
    let mut warnings = Vec::new();
    for word in words(text) {
        let name = word.text;
        if !word.may_be_variable() || checked.contains(name) {
            continue;
        }
        checked.insert(name);
        // The bytecode holds the name of every global that is used, so a name that it lacks is none.
        let is_in_bytecode = plain_bytecode.windows(name.len()).any(|bytes| bytes == name.as_bytes());
        if !is_in_bytecode || sharing_globals.iter().any(|file| assigns(&file.text, name)) {
            continue;
        }
        if compile_after_local(text, name).is_some_and(|bytecode| bytecode != plain_bytecode) {
            warnings.push(undefined_global_warning(source, name, &predefined));
        }
    }
    warnings
}

/// Compiles `text` with a local called `name` before it. Returns `None` on a syntax error, as when that is a keyword.
fn compile_after_local(text: &str, name: &str) -> Option<Vec<u8>> {
    Compiler::new().set_optimization_level(0).compile(format!("local {name} = _G; {text}")).ok()
}

/// Makes the warning for `name`, which is a slice of the text of `source`.
fn undefined_global_warning(source: &Arc<Source>, name: &str, predefined: &[&str]) -> Diagnostic {
    let warning = Diagnostic::warning(format!("`{name}` is not defined")).at(&place_of(source, name));
    if let Some(advice) = withheld::advice_for(name) {
        return warning.help(advice);
    }
    if ["cell", "draw"].contains(&name) {
        return warning.help(format!("a hook is given it as an argument: `function({name})`"));
    }
    let other_words = words(&source.text).map(|word| word.text).filter(|&other| other != name);
    warning.suggest(name, other_words.chain(predefined.iter().copied()))
}

/// Whether some line of `text` seems to give the global `name` a value.
fn assigns(text: &str, name: &str) -> bool {
    let mut targets = text.lines().filter_map(assignment_targets).flat_map(|targets| targets.split(','));
    targets.any(|target| target.trim().trim_start_matches("_G.") == name)
}

/// What a line assigns to: the `a, b` of `a, b = 1, 2`, or the `f` of `function f()`.
fn assignment_targets(line: &str) -> Option<&str> {
    let line = line.trim();
    if let Some((targets, value)) = line.split_once('=') {
        let is_comparison = value.starts_with('=');
        let is_table_field = value.ends_with(',');
        if !is_comparison && !is_table_field {
            return Some(targets);
        }
    }
    line.strip_prefix("function ")?.split('(').next()
}

/// Warns of each call such as `cell:set(…)`, which would pass the table as the first argument.
fn colon_calls(source: &Arc<Source>) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for word in words(&source.text) {
        if API_TABLES.contains(&word.text) && word.is_before_colon_call() {
            let message = format!("`{}`'s functions are called with a dot, not a colon", word.text);
            warnings.push(Diagnostic::warning(message).at(&place_of(source, word.text)));
        }
    }
    warnings
}

/// Checks the names of materials that are written out in calls of `cell` and `world`.
fn wrong_material_names(source: &Arc<Source>, registry: &Registry) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for function in words(&source.text) {
        if !function.before.ends_with("cell.") && !function.before.ends_with("world.") {
            continue;
        }
        let Some(call) = split_call(function.after) else { continue };
        let warning = match function.text {
            "get" => comparison_with_short_name(source, &call),
            name => unknown_material(source, name, &call, registry),
        };
        warnings.extend(warning);
    }
    warnings
}

/// Warns of `get(…) == "sand"`, which never holds, because `get` returns `"base:sand"`.
fn comparison_with_short_name(source: &Arc<Source>, call: &CallText) -> Option<Diagnostic> {
    let rest = call.rest_of_line.trim_start();
    let compared = rest.strip_prefix("==").or(rest.strip_prefix("~="))?.trim_start();
    let name = compared.strip_prefix(QUOTES)?.split(QUOTES).next()?;
    if name.contains(':') || ENGINE_MATERIALS.contains(&name) {
        return None;
    }
    let warning = Diagnostic::warning(format!("`get` gives a full id, which is never `{name}`"));
    Some(warning.at(&place_of(source, name)).help("compare with `is` instead"))
}

/// Warns if `function` takes a material or a match, and is given a string that the registry would refuse.
fn unknown_material(source: &Arc<Source>, function: &str, call: &CallText, registry: &Registry) -> Option<Diagnostic> {
    let (_, index) = MATERIAL_ARGUMENTS.into_iter().find(|&(name, _)| name == function)?;
    let name = string_literal(call.arguments.get(index)?)?;
    let Err(error) = registry.matching([name], &source.owner) else {
        return registry.check_declared(name, &place_of(source, name));
    };
    Some(as_warning(&error, place_of(source, name)))
}

/// The warning of an `error` that would be raised at `place`.
fn as_warning(error: &Diagnostic, place: Place) -> Diagnostic {
    let warning = Diagnostic::warning(error.message()).at(&place);
    match error.advice() {
        Some(advice) => warning.help(advice),
        None => warning,
    }
}

/// Warns of each call of a function that `world` or `silt` does not have, unless the file has a variable of that name.
fn unknown_functions(source: &Arc<Source>) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for table in ["world", "silt"].into_iter().filter(|table| !source.text.contains(&format!("local {table} "))) {
        for owner in words(&source.text).filter(|word| word.text == table && word.may_be_variable()) {
            let Some((name, _)) = owner.after.strip_prefix('.').and_then(|rest| rest.split_once('(')) else { continue };
            let is_name = !name.is_empty() && name.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_');
            if is_name && !reference::members_of(table).any(|member| member == name) {
                let warning = Diagnostic::warning(format!("`{name}` is not part of `{table}`"));
                warnings.push(warning.at(&place_of(source, name)).suggest(name, reference::members_of(table)));
            }
        }
    }
    warnings
}

/// The text between the quotes, if `expression` is one quoted string and nothing more.
fn string_literal(expression: &str) -> Option<&str> {
    let inside = expression.trim().strip_prefix(QUOTES)?.strip_suffix(QUOTES)?;
    if inside.contains(QUOTES) { None } else { Some(inside) }
}

/// Splits the bracketed arguments that `text` starts with. Returns `None` unless they end on the same line.
fn split_call(text: &str) -> Option<CallText<'_>> {
    let line = text.strip_prefix('(')?.lines().next()?;
    let mut arguments = Vec::new();
    let mut argument_start = 0;
    // This counts the brackets that are open inside the call.
    let mut depth = 0;
    for (index, letter) in line.char_indices() {
        if depth == 0 && matches!(letter, ',' | ')') {
            arguments.push(&line[argument_start..index]);
            argument_start = index + 1;
        }
        match letter {
            '(' | '{' | '[' => depth += 1,
            ')' | '}' | ']' if depth == 0 => return Some(CallText { arguments, rest_of_line: &line[index + 1..] }),
            ')' | '}' | ']' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// Each word of `text` that does not follow a `--` on its line. Words inside strings are given too.
fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    let code = text.lines().map(|line| line.split("--").next().unwrap_or(line));
    let pieces = code.flat_map(|line| line.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_'));
    let names = pieces.filter(|piece| piece.starts_with(|letter: char| !letter.is_ascii_digit()));
    names.map(|name| {
        let start = offset_of(text, name);
        Word { before: &text[..start], text: name, after: &text[start + name.len()..] }
    })
}

impl Word<'_> {
    /// Whether it neither starts a string nor is a field. After `..`, which joins strings, it may be a variable.
    fn may_be_variable(self) -> bool {
        let is_field = self.before.ends_with('.') && !self.before.ends_with("..");
        !is_field && !self.before.ends_with(QUOTES)
    }

    /// Whether `:name(` follows it.
    fn is_before_colon_call(self) -> bool {
        let Some(method) = self.after.strip_prefix(':') else { return false };
        method.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_').starts_with('(')
    }
}

/// The place of `part`, which must be a slice of the text of `source`.
fn place_of(source: &Arc<Source>, part: &str) -> Place {
    let start = offset_of(&source.text, part);
    Place::new(source, start..start + part.len())
}

/// The byte of `text` at which `part` starts. It must be a slice of `text`.
fn offset_of(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
