//! Finds mistakes in Lua that would otherwise show only when their line runs. `siltworks check` reports them.
//!
//! It looks for globals that nothing defines, for calls with a colon, and for wrong names of functions, controls and
//! materials.
//! It reads the tokens, and does not parse them, so all that it finds is a warning.

use std::{collections::BTreeSet, sync::Arc};

use mlua::{Table, Value, chunk::Compiler};

use super::{
    Script,
    lexer::{Token, tokens},
    offers, reference, withheld,
};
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

/// The arguments of a call are read for no more than this many tokens, so that unclosed brackets cannot make it slow.
const LONGEST_CALL: usize = 256;

/// A call of a function of one of the [`API_TABLES`], as in `world.set(…)`.
struct ApiCall<'a> {
    table: Token<'a>,
    function: Token<'a>,
    /// Whether it is written with `:` and not with `.`.
    has_colon: bool,
    /// The tokens of the file after its opening bracket.
    rest: &'a [Token<'a>],
}

impl Script {
    /// Returns the warnings for `source`. `sharing_globals` is every file whose globals it can see, itself included.
    pub fn lint(&self, source: &Arc<Source>, sharing_globals: &[Arc<Source>], registry: &Registry) -> Vec<Diagnostic> {
        let tokens = tokens(&source.text);
        let (with_colons, calls): (Vec<_>, Vec<_>) = api_calls(&tokens).into_iter().partition(|call| call.has_colon);
        let mut warnings = undefined_globals(source, &tokens, sharing_globals, &self.builtin_names());
        warnings.extend(with_colons.iter().map(|call| colon_warning(source, call)));
        warnings.extend(calls.iter().filter_map(|call| wrong_material_name(source, call, registry)));
        warnings.extend(unknown_functions(source, &calls));
        warnings.extend(calls.iter().filter_map(|call| self.unknown_control(source, call)));
        warnings
    }

    /// Warns of a `world.held("name")` whose name no control has.
    fn unknown_control(&self, source: &Arc<Source>, call: &ApiCall) -> Option<Diagnostic> {
        if (call.table.text, call.function.text) != ("world", "held") {
            return None;
        }
        let name = call.string_argument(0)?;
        let error = offers::find(&self.host.borrow().offers.controls, name.text, &source.owner, "control").err()?;
        Some(as_warning(&error, place_of(source, name)))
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
fn undefined_globals(
    source: &Arc<Source>,
    tokens: &[Token],
    sharing_globals: &[Arc<Source>],
    builtins: &[String],
) -> Vec<Diagnostic> {
    let text = &source.text;
    let predefined: Vec<&str> = builtins.iter().map(String::as_str).chain(PROVIDED_GLOBALS).collect();
    let plain_bytecode = compile_after_local(text, "_unused_").unwrap_or_default();

    let mut checked: BTreeSet<&str> = predefined.iter().copied().collect();
    let mut warnings = Vec::new();
    for (index, &word) in tokens.iter().enumerate() {
        let name = word.text;
        if !may_be_variable(tokens, index) || checked.contains(name) {
            continue;
        }
        checked.insert(name);
        // The bytecode holds the name of every global that is used, so a name that it lacks is none.
        let is_in_bytecode = plain_bytecode.windows(name.len()).any(|bytes| bytes == name.as_bytes());
        if !is_in_bytecode || sharing_globals.iter().any(|file| assigns(&file.text, name)) {
            continue;
        }
        if compile_after_local(text, name).is_some_and(|bytecode| bytecode != plain_bytecode) {
            warnings.push(undefined_global_warning(source, word, tokens, &predefined));
        }
    }
    warnings
}

/// Compiles `text` with a local called `name` before it. Returns `None` on a syntax error, as when that is a keyword.
fn compile_after_local(text: &str, name: &str) -> Option<Vec<u8>> {
    Compiler::new().set_optimization_level(0).compile(format!("local {name} = _G; {text}")).ok()
}

/// Makes the warning for `word`, which is one of the `tokens` of `source`.
fn undefined_global_warning(source: &Arc<Source>, word: Token, tokens: &[Token], predefined: &[&str]) -> Diagnostic {
    let name = word.text;
    let warning = Diagnostic::warning(format!("`{name}` is not defined")).at(&place_of(source, word));
    if let Some(advice) = withheld::advice_for(name) {
        return warning.help(advice);
    }
    if ["cell", "draw"].contains(&name) {
        return warning.help(format!("a hook is given it as an argument: `function({name})`"));
    }
    let other_words = tokens.iter().filter(|other| other.is_name() && other.text != name).map(|other| other.text);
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

/// The warning of a call such as `cell:set(…)`, which would pass the table as the first argument.
fn colon_warning(source: &Arc<Source>, call: &ApiCall) -> Diagnostic {
    let message = format!("`{}`'s functions are called with a dot, not a colon", call.table.text);
    Diagnostic::warning(message).at(&place_of(source, call.table))
}

/// Checks the name of a material that is written out in a call of `cell` or `world`.
fn wrong_material_name(source: &Arc<Source>, call: &ApiCall, registry: &Registry) -> Option<Diagnostic> {
    match (call.table.text, call.function.text) {
        ("silt", _) => None,
        (_, "get") => comparison_with_short_name(source, call),
        _ => unknown_material(source, call, registry),
    }
}

/// Warns of `get(…) == "sand"`, which never holds, because `get` returns `"base:sand"`.
fn comparison_with_short_name(source: &Arc<Source>, call: &ApiCall) -> Option<Diagnostic> {
    let (_, after_call) = call.split()?;
    let [first, second, compared, ..] = after_call else { return None };
    let name = string_contents(*compared)?;
    let is_comparison = matches!((first.text, second.text), ("=" | "~", "="));
    if !is_comparison || name.text.contains(':') || ENGINE_MATERIALS.contains(&name.text) {
        return None;
    }
    let warning = Diagnostic::warning(format!("`get` gives a full id, which is never `{}`", name.text));
    Some(warning.at(&place_of(source, name)).help("compare with `is` instead"))
}

/// Warns if a function takes a material or a match, and is given a string that the registry would refuse.
fn unknown_material(source: &Arc<Source>, call: &ApiCall, registry: &Registry) -> Option<Diagnostic> {
    let (_, index) = MATERIAL_ARGUMENTS.into_iter().find(|&(name, _)| name == call.function.text)?;
    let name = call.string_argument(index)?;
    let Err(error) = registry.matching([name.text], &source.owner) else {
        return registry.check_declared(name.text, &place_of(source, name));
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
fn unknown_functions(source: &Arc<Source>, calls: &[ApiCall]) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for table in ["world", "silt"].into_iter().filter(|table| !source.text.contains(&format!("local {table} "))) {
        for call in calls.iter().filter(|call| call.table.text == table) {
            let name = call.function.text;
            if !reference::members_of(table).any(|member| member == name) {
                let warning = Diagnostic::warning(format!("`{name}` is not part of `{table}`"));
                warnings.push(warning.at(&place_of(source, call.function)).suggest(name, reference::members_of(table)));
            }
        }
    }
    warnings
}

/// Finds every call of a function of the [`API_TABLES`].
fn api_calls<'a>(tokens: &'a [Token<'a>]) -> Vec<ApiCall<'a>> {
    let mut calls = Vec::new();
    for (index, &[table, separator, function, bracket]) in tokens.array_windows().enumerate() {
        // A colon with a space after it starts a type, as in `cell: typeof(other)`.
        let has_colon = separator.text == ":" && separator.end() == function.start;
        let is_call = (has_colon || separator.text == ".") && function.is_name() && bracket.text == "(";
        if is_call && API_TABLES.contains(&table.text) && may_be_variable(tokens, index) {
            calls.push(ApiCall { table, function, has_colon, rest: &tokens[index + 4..] });
        }
    }
    calls
}

impl<'a> ApiCall<'a> {
    /// The tokens of each argument, and those after the closing bracket. Returns `None` if that is not found.
    fn split(&self) -> Option<(Vec<&'a [Token<'a>]>, &'a [Token<'a>])> {
        let mut arguments = Vec::new();
        let mut argument_start = 0;
        // This counts the brackets that are open inside the call.
        let mut depth = 0;
        for (index, token) in self.rest.iter().enumerate().take(LONGEST_CALL) {
            if depth == 0 && matches!(token.text, "," | ")") {
                arguments.push(&self.rest[argument_start..index]);
                argument_start = index + 1;
            }
            match token.text {
                "(" | "{" | "[" => depth += 1,
                ")" | "}" | "]" if depth == 0 => return Some((arguments, &self.rest[index + 1..])),
                ")" | "}" | "]" => depth -= 1,
                _ => {}
            }
        }
        None
    }

    /// The text between the quotes, if the argument at `index` is one quoted string and nothing more.
    fn string_argument(&self, index: usize) -> Option<Token<'a>> {
        let (arguments, _) = self.split()?;
        let &[only] = *arguments.get(index)? else { return None };
        string_contents(only)
    }
}

/// The text between the quotes, if `token` is a quoted string.
fn string_contents(token: Token) -> Option<Token> {
    let text = token.text.strip_prefix(QUOTES)?.strip_suffix(QUOTES)?;
    Some(Token { text, start: token.start + 1 })
}

/// Whether the token at `index` is a name, and not that of a field. After `..`, which joins strings, it may be one.
fn may_be_variable(tokens: &[Token], index: usize) -> bool {
    let has_dot_before = |distance: usize| index >= distance && tokens[index - distance].text == ".";
    let is_field = has_dot_before(1) && !has_dot_before(2);
    tokens[index].is_name() && !is_field
}

fn place_of(source: &Arc<Source>, token: Token) -> Place {
    Place::new(source, token.start..token.end())
}
