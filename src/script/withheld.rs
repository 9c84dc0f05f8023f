//! The globals of other Luas that the sandbox leaves out on purpose, and what to do without them.

use super::lexer;

/// Each set of globals, with its help.
const WITHHELD: [(&[&str], &str); 5] = [
    (&["io", "os"], "mods have no files or clock: `silt.storage` keeps data, and `world.tick()` tells the time"),
    (&["load", "loadstring", "loadfile", "dofile", "package"], "mods have no compiler: `require` loads a mod's files"),
    (&["debug"], "mods have no `debug`: an error shows the calls that led to it, and `print` shows what is in a table"),
    (&["collectgarbage", "gcinfo"], "mods cannot see or drive the garbage collector: leave this out"),
    (&["getfenv", "setfenv", "newproxy"], "mods cannot reach environments or make userdata: use a table"),
];

/// Help for a script that uses the global `name`, if that is withheld.
pub fn advice_for(name: &str) -> Option<&'static str> {
    WITHHELD.into_iter().find(|(names, _)| names.contains(&name)).map(|(_, advice)| advice)
}

/// Help for one of Luau's own errors, if the `line` that raised it shows that the sandbox is the cause.
pub fn advice_for_error(message: &str, line: &str) -> Option<&'static str> {
    let tokens = lexer::tokens(line);
    if message.starts_with("attempt to modify a readonly table") && tokens.iter().any(|token| token.text == "_G") {
        return Some("`_G` is read-only: `x = 1` makes a global of this mod's own, and `require` shares between mods");
    }
    if !message.starts_with("attempt to call a nil value") && !message.starts_with("attempt to index nil") {
        return None;
    }
    let is_field = |index: usize| index > 0 && [".", ":"].contains(&tokens[index - 1].text);
    (0..tokens.len()).filter(|&index| !is_field(index)).find_map(|index| advice_for(tokens[index].text))
}
